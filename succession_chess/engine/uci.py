"""The engine as a UCI program. One thread reads commands; another searches, in their order."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, NamedTuple

from succession_chess.engine.identity import AUTHOR, NAME
from succession_chess.engine.limits import Limits
from succession_chess.engine.protocol import ProtocolError, Settings, info_lines, read_limits
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message, Notify, Translatable
from succession_chess.rules import MoveError, Position

if TYPE_CHECKING:
    from succession_chess.engine.searcher import Report, Searcher

_SETOPTION = re.compile(r"name\s+(.*?)(?:\s+value(?:\s+(.*))?)?", re.IGNORECASE)


class _Job(NamedTuple):
    halt: threading.Event
    is_endless: bool
    future: Future[None]


class Server:
    def __init__(self, settings: Settings, write: Callable[[str], None], notify: Notify) -> None:
        self._settings, self._write, self._notify = settings, write, notify
        self._writing = threading.Lock()
        self._worker = ThreadPoolExecutor(1)
        self._jobs: list[_Job] = []
        self._searcher: Searcher | None = None
        self._is_new_game = False
        self._game = [settings.start(["startpos"])]
        self._moves: list[str] = []
        self._commands: dict[str, Callable[[str], None]] = {
            "uci": self._identify,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "ponderhit": self._stop,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Obey until `quit`, or until the input ends and the searches with a limit are done."""
        try:
            if all(map(self._obey, lines)):
                self._halt(job for job in self._jobs if job.is_endless)
                for job in self._jobs:
                    self._wait_for(job)
        finally:
            self._stop("")
            self._worker.shutdown()

    def _wait_for(self, job: _Job) -> None:
        """Keep writing meanwhile: if the client has died, that fails, and we do not outlive it."""
        while wait([job.future], timeout=1).not_done:
            with self._writing:
                if not job.halt.is_set():
                    self._write(f"info nodes {self._loaded().state.nodes}")
        job.future.result()

    def _obey(self, line: str) -> bool:
        """Whether to go on. Unknown words before a command are skipped, as the protocol asks."""
        for word in re.finditer(r"[^\s\ufeff]+", line):
            if word[0] == "quit":
                return False
            if command := self._commands.get(word[0]):
                try:
                    command(line[word.end() :].strip())
                except SuccessionError as error:
                    self._tell(error)
                return True
        if line.strip():
            self._tell(Message("engine.no_command", text=line.split()[0][:40]))
        return True

    def _say(self, *lines: str) -> None:
        with self._writing:
            self._write("\n".join(lines))

    def _tell(self, message: Translatable) -> None:
        # Clients read this in any encoding, and some give up on what they cannot decode.
        text = message.text("en").translate(str.maketrans("“”", '""'))
        self._say("info string " + " ".join(text.encode("ascii", "replace").decode().split()))

    def _identify(self, _: str) -> None:
        identity = f"id name {NAME}", f"id author {AUTHOR}"
        self._say(*identity, *self._settings.declarations(), "uciok")

    def _loaded(self) -> Searcher:
        # In the reading thread: on Windows, loading libraries waits for a pending read to end.
        if self._searcher is None:
            from succession_chess.engine.searcher import Searcher

            self._searcher = Searcher(self._announce)
        return self._searcher

    def _announce(self, message: Message) -> None:
        self._notify(message)
        self._tell(message)

    def _get_ready(self, _: str) -> None:
        self._loaded()
        if not self._pending():
            self._prepare(self._settings, self._is_new_game)
            self._is_new_game = False
        self._say("readyok")

    def _prepare(self, settings: Settings, is_new_game: bool) -> None:
        searcher = self._loaded()
        try:
            searcher.resize(settings.megabytes)
        except MemoryError:
            self._tell(Message("engine.no_memory", megabytes=settings.megabytes))
        searcher.configure(settings.variant, settings.weights)
        if is_new_game:
            searcher.new_game()

    def _set_option(self, text: str) -> None:
        if not (match := _SETOPTION.fullmatch(text)):
            raise ProtocolError("engine.bad_setoption")
        self._settings = self._settings.with_option(" ".join(match[1].split()), match[2] or "")
        if self._settings.variant is not self._game[0].variant:
            self._set_position("startpos")

    def _new_game(self, _: str) -> None:
        self._is_new_game = True

    def _set_position(self, text: str) -> None:
        head, _, tail = text.partition("moves")
        start, moves = self._settings.start(head.split()), tail.split()
        # A client repeats the whole game before each move.
        if start != self._game[0] or moves[: len(self._moves)] != self._moves:
            self._game, self._moves = [start], []
        for word in moves[len(self._moves) :]:
            try:
                move = self._game[-1].parse_move(word)
            except MoveError as error:
                raise ProtocolError("engine.bad_move", move=word[:40], reason=error) from None
            self._game.append(self._game[-1].after(move))
            self._moves.append(word)

    def _go(self, text: str) -> None:
        self._loaded()
        words, halt = text.split(), threading.Event()
        limits = read_limits(words, self._game[-1], self._settings.overhead)
        task = self._settings, self._is_new_game, [*self._game], limits, halt
        self._jobs = self._pending()
        self._jobs.append(_Job(halt, limits.is_endless, self._worker.submit(self._search, *task)))
        self._is_new_game = False

    def _search(
        self,
        settings: Settings,
        is_new_game: bool,
        game: list[Position],
        limits: Limits,
        halt: threading.Event,
    ) -> None:
        def show(report: Report) -> None:
            self._say(*info_lines(report))

        self._prepare(settings, is_new_game)
        report = self._loaded().search(
            game, limits, lines=settings.lines, signal=halt, on_report=show
        )
        moves = report.lines[0].moves
        if limits.is_endless:
            halt.wait()
        halt.set()
        self._say(f"bestmove {moves[0].uci() if moves else '(none)'}")

    def _pending(self) -> list[_Job]:
        for job in self._jobs:
            if job.future.done():
                job.future.result()  # a failure, such as a closed output, ends the program
        return [job for job in self._jobs if not job.future.done()]

    def _stop(self, _: str) -> None:
        self._halt(self._jobs)

    def _halt(self, jobs: Iterable[_Job]) -> None:
        for job in jobs:
            self._loaded().halt(job.halt)
