"""An engine's process, as lines of text to send and to wait for."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from succession_chess.errors import SuccessionError
from succession_chess.processes import Child

_LONGEST_LINE = 1 << 16
_QUIT_SECONDS = 0.5


class EngineError(SuccessionError):
    """An engine cannot be started, misbehaved, or cannot do what was asked."""


class EngineProcess:
    """Threads serve the pipes, so that no engine can block us by not reading or by flooding."""

    def __init__(self, arguments: list[str]) -> None:
        try:
            self._child = Child(arguments)
        except FileNotFoundError as error:
            raise EngineError("analysis.not_found", program=arguments[0]) from error
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise EngineError("analysis.no_start", program=arguments[0], reason=reason) from error
        self.closed = False
        self._last_words = ""
        self._outgoing: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._incoming: queue.Queue[str] = queue.Queue(1000)
        self._closing = threading.Lock()
        _started(self._write)
        self._reader, self._listener = _started(self._read), _started(self._listen)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def receive(self) -> str:
        """The next line, or "" after a moment of silence. EOFError once it can say no more."""
        if self.closed:
            raise EOFError
        ended = not self._reader.is_alive() or self._child.wait(0) is not None
        try:
            return self._incoming.get(timeout=0.05)
        except queue.Empty:
            if ended:
                raise EOFError from None
            return ""

    def close(self) -> None:
        with self._closing:
            if self.closed:
                return
            self.closed = True
            try:
                for line in ("stop", "quit", None):
                    self._outgoing.put(line)
                self._child.wait(_QUIT_SECONDS)
            finally:
                self._child.kill()

    def epitaph(self) -> tuple[int | None, str]:
        """Once closed: the exit status, and the last line of standard error."""
        self._listener.join(_QUIT_SECONDS)
        return self._child.wait(0), self._last_words

    def _write(self) -> None:
        with suppress(OSError), self._child.stdin as pipe:
            while (line := self._outgoing.get()) is not None:
                pipe.write(line.encode(errors="replace") + b"\n")
                pipe.flush()

    def _read(self) -> None:
        with self._child.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                while not self.closed:
                    with suppress(queue.Full):
                        self._incoming.put(_text(line), timeout=0.1)
                        break

    def _listen(self) -> None:
        with self._child.stderr as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                self._last_words = _text(line)[:200] or self._last_words


def _started(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="engine", daemon=True)
    thread.start()
    return thread


def _text(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace").strip()
