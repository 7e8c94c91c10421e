"""The engine as a UCI program. One thread reads commands; another searches, in their order."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from succession_chess.engine.identity import AUTHOR, NAME, STILL_COMPILING
from succession_chess.engine.limits import Limits
from succession_chess.engine.loader import Loader
from succession_chess.engine.protocol import ProtocolError, Settings, info_lines, read_limits
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message, Notify, Translatable
from succession_chess.rules import Move, MoveError, Position

if TYPE_CHECKING:
    from succession_chess.engine.searcher import Report, Searcher

_SETOPTION = re.compile(r"name\s+(.*?)(?:\s+value(?:\s+(.*))?)?", re.IGNORECASE)

_READY_SECONDS = 3
"""How long `isready` waits for a compilation. Clients give an engine up after ten seconds."""


@dataclass
class _Job:
    """What the searching thread has been asked to do."""

    needs_stop: bool = False
    """Whether it would never end by itself."""
    is_pondering: bool = False
    halt: threading.Event = field(default_factory=threading.Event)
    pondered: threading.Event = field(default_factory=threading.Event)
    """Set by `ponderhit` or `stop`."""
    future: Future[None] = field(init=False)

    @property
    def is_waiting(self) -> bool:
        """Whether only a further command can end it."""
        return self.needs_stop or (self.is_pondering and not self.pondered.is_set())


class _Task(NamedTuple):
    """What a `go` asks for, with all that it depends on as it then was."""

    settings: Settings
    is_new_game: bool
    game: list[Position]
    limits: Limits


class Server:
    def __init__(self, settings: Settings, write: Callable[[str], None], notify: Notify) -> None:
        self._settings, self._write, self._notify = settings, write, notify
        self._writing = threading.Lock()
        self._worker = ThreadPoolExecutor(1)
        self._jobs: list[_Job] = []
        self._loader = Loader(self._announce)
        self._has_input = True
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
            "ponderhit": self._ponder_hit,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    @property
    def is_compiling(self) -> bool:
        return self._loader.is_compiling

    def serve(self, lines: Iterable[str]) -> None:
        """Obey until `quit`, or until the input ends and the searches with a limit are done."""
        try:
            if all(map(self._obey, lines)):
                self._has_input = False
                self._loader.finish()
                self._halt(job for job in self._jobs if job.is_waiting)
                for job in self._jobs:
                    self._wait_for(job)
        finally:
            self._stop("")
            self._worker.shutdown()

    def _wait_for(self, job: _Job) -> None:
        """Keep writing meanwhile: if the client has died, that fails, and we do not outlive it."""
        while wait([job.future], timeout=1).not_done:
            with self._writing:
                if (searcher := self._loader.searcher) and not job.halt.is_set():
                    self._write(f"info nodes {searcher.state.nodes}")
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

    def _announce(self, message: Message) -> None:
        self._notify(message)
        self._tell(message)

    def _get_ready(self, _: str) -> None:
        self._loader.start()
        if self._pending():
            self._say_ready()
        elif searcher := self._loader.searcher:
            self._prepare(searcher, self._settings, self._is_new_game)
            self._is_new_game = False
            self._say_ready()
        else:
            self._submit(_Job(), self._say_ready_soon)

    def _say_ready_soon(self, job: _Job) -> None:
        self._wait_for_compilation(job.halt, time.monotonic() + _READY_SECONDS)
        self._say_ready()

    def _wait_for_compilation(self, halt: threading.Event, until: float) -> None:
        self._loader.wait(halt, until)
        if not self._has_input:  # then nobody keeps the time
            self._loader.finish()

    def _say_ready(self) -> None:
        if self.is_compiling:
            self._say(STILL_COMPILING)
        self._say("readyok")

    def _prepare(self, searcher: Searcher, settings: Settings, is_new_game: bool) -> None:
        try:
            searcher.resize(settings.megabytes)
        except MemoryError:
            self._tell(Message("engine.no_memory", megabytes=settings.megabytes))
        searcher.configure(settings.game, settings.weights)
        if is_new_game:
            searcher.new_game()

    def _set_option(self, text: str) -> None:
        if not (match := _SETOPTION.fullmatch(text)):
            raise ProtocolError("engine.bad_setoption")
        self._settings = self._settings.with_option(" ".join(match[1].split()), match[2] or "")
        if self._settings.game is not self._game[0].variant:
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
        self._loader.start()
        if misfit := self._settings.misfit:
            self._tell(Message("engine.rules_unused", reason=misfit))
        words, game = text.split(), [*self._game]
        limits = read_limits(words, game[-1], self._settings.overhead)
        settings = self._settings
        if limits.is_endless:  # nobody waits for a move, so this is analysis
            settings = replace(settings, analysing=True)
        task = _Task(settings, self._is_new_game, game, limits)
        self._submit(_Job(limits.is_endless, "ponder" in words), partial(self._answer, task))
        self._is_new_game = False

    def _submit(self, job: _Job, work: Callable[[_Job], None]) -> None:
        job.future = self._worker.submit(work, job)
        self._jobs = [*self._pending(), job]

    def _answer(self, task: _Task, job: _Job) -> None:
        is_timed = task.limits.deadline() is not None
        if job.is_pondering and is_timed:
            # The clock starts at `ponderhit`. The search then begins again, with a full table.
            moves = self._search(task._replace(limits=task.limits.untimed()), job.pondered)
            job.pondered.wait()
            if not job.halt.is_set():
                moves = self._search(task._replace(is_new_game=False), job.halt)
        else:
            moves = self._search(task, job.halt)
            if job.is_pondering:
                job.pondered.wait()
            if job.needs_stop:
                job.halt.wait()
        job.halt.set()
        expected = f" ponder {moves[1].uci()}" if task.settings.ponder and moves[1:] else ""
        self._say(f"bestmove {moves[0].uci() if moves else '(none)'}{expected}")

    def _search(self, task: _Task, halt: threading.Event) -> Sequence[Move]:
        """The best line. If it is due before the compilation ends, just a sensible move."""
        settings, is_new_game, game, limits = task
        if not (searcher := self._loader.searcher):
            from succession_chess.engine.stopgap import stopgap_move

            began, seconds = time.monotonic(), limits.deadline()
            move = stopgap_move(game[-1], limits.moves)
            self._wait_for_compilation(halt, inf if seconds is None else began + seconds)
            if not (searcher := self._loader.searcher):
                self._say(STILL_COMPILING)
                return [move] if move else []
            if self._has_input:
                limits = limits.after(time.monotonic() - began)

        def show(report: Report) -> None:
            self._say(*info_lines(report))

        from succession_chess.engine.personality.leanings import Temper

        temper = Temper(settings.personality, settings.variety / 100, settings.seed)
        self._prepare(searcher, settings, is_new_game)
        report = searcher.search(
            game,
            limits,
            lines=settings.lines,
            temper=None if settings.analysing else temper,
            signal=halt,
            on_report=show,
        )
        return report.lines[0].moves

    def _pending(self) -> list[_Job]:
        for job in self._jobs:
            if job.future.done():
                job.future.result()  # a failure, such as a closed output, ends the program
        return [job for job in self._jobs if not job.future.done()]

    def _stop(self, _: str) -> None:
        self._halt(self._jobs)

    def _ponder_hit(self, _: str) -> None:
        for job in self._pending():
            if job.is_pondering and not job.pondered.is_set():
                self._signal(job.halt if job.needs_stop else job.pondered, job.pondered)

    def _halt(self, jobs: Iterable[_Job]) -> None:
        for job in jobs:
            self._signal(job.halt, job.pondered)

    def _signal(self, *signals: threading.Event) -> None:
        for signal in signals:
            signal.set()
            if searcher := self._loader.searcher:
                searcher.halt(signal)
