"""The conversation with a UCI engine."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from succession_chess.commentary.evaluation import Line
from succession_chess.engine.client.command import Command, arguments_of
from succession_chess.engine.client.limit import Limit
from succession_chess.engine.client.lines import Ranking, legal_move
from succession_chess.engine.client.process import EngineError, EngineProcess
from succession_chess.engine.client.settings import Setting
from succession_chess.engine.client.watchdog import Watchdog
from succession_chess.engine.identity import AUTHOR, NAME, STILL_COMPILING
from succession_chess.errors import advice
from succession_chess.messages import Message, Notify, ignore
from succession_chess.rules import Move, Position, Variant, variant_named

Options = Mapping[str, object]
"""UCI options by name, in any case."""

PATIENCE = 10.0
COMPILE_SECONDS = 900.0

_ANALYSE_MODE = "UCI_AnalyseMode"
_UCI_VARIANTS = {"standard": "chess"}


class Engine:
    """A running UCI engine. Use it in a `with` block, or close it.

    Creating one never waits; the first use does. `stop` and `close` may be called from any thread
    at any time. An engine that crashes, answers nothing for `patience` seconds when it must, or
    plays an illegal move is killed, and raises `EngineError`.
    """

    def __init__(
        self,
        command: Command = None,
        options: Options | None = None,
        notify: Notify = ignore,
        *,
        patience: float = PATIENCE,
    ) -> None:
        arguments = arguments_of(command)
        self._command = command
        self._ours = command is None
        self._name = NAME if self._ours else Path(arguments[0]).name
        self._options = dict(options or {})
        self._notify = notify
        self.patience = patience
        self._settings: dict[str, Setting] = {}
        self._values: dict[str, str] = {}
        self._setting_up = self._greeted = self._answered_early = False
        self._compiling_until = 0.0
        self._game: tuple[Variant, bool] | None = None
        self._talking = threading.RLock()
        self._stopping = threading.Event()
        self._was_stopped = False
        """Whether the last search was sent `stop`, and so may have ended before its limit."""
        self._process = EngineProcess(arguments)

    def __enter__(self) -> Self:
        self._greet()
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        self._greet()
        return self._name

    @property
    def closed(self) -> bool:
        return self._process.closed

    @property
    def settings(self) -> list[Setting]:
        """The options that it declares."""
        self._greet()
        return list(self._settings.values())

    @property
    def _is_as_shipped(self) -> bool:
        """Whether it is our own engine, with no options."""
        return self._command is None and not self._options

    @property
    def _threads(self) -> int:
        return int(self._values.get("Threads", 1))

    def _copy(self) -> "Engine":
        """Another process, set up alike."""
        options = dict(self._options)
        if _ANALYSE_MODE in self._values:
            options[_ANALYSE_MODE] = self._values[_ANALYSE_MODE]
        return Engine(self._command, options, patience=self.patience)

    def offers(self, option: str) -> bool:
        self._greet()
        return option.lower() in self._settings

    def plays(self, variant: str | Variant) -> bool:
        game = variant_named(variant)
        name = _uci_name(game)
        if game.rules and not self.offers("Rules"):
            return False
        if not self.offers("UCI_Variant"):
            return name == "chess"
        return self._settings["uci_variant"].spelled(name) is not None

    def new_game(self, start: Position) -> None:
        """Forget earlier searches, so that the next are repeatable."""
        if not self.plays(start.variant.name):
            raise EngineError("analysis.no_variant", engine=self._name, game=start.variant.title)
        if not self.plays(start.variant):
            raise EngineError("analysis.no_rules", engine=self._name, rules=start.variant.rules)
        if start.chess960 and not self.offers("UCI_Chess960"):
            raise EngineError("analysis.no_variant", engine=self._name, game="Chess960")
        with self._exchange():
            self._set_if_offered("UCI_Variant", _uci_name(start.variant))
            if start.variant.rules or (self._game and self._game[0].rules):
                self._set("Rules", start.variant.rules or "<empty>")
            self._set_if_offered("UCI_Chess960", start.chess960)
            self._process.send("ucinewgame")
            self._ask("isready", "readyok")
            self._game = start.variant, start.chess960

    def search(
        self,
        start: Position,
        moves: Sequence[Move],
        limit: Limit,
        *,
        multipv: int = 1,
        only: Sequence[Move] = (),
        on_lines: Callable[[list[Line]], None] | None = None,
    ) -> list[Line]:
        """The best lines after `moves`, best first; none if there is no legal move.

        An engine without MultiPV gives one line. `only` restricts the first move; an engine that
        ignores it may give none. `on_lines` gets the lines so far whenever they change; if it
        raises, the engine is closed.
        """
        with self._talking:
            self._stopping.clear()
            if self._game != (start.variant, start.chess960):
                self.new_game(start)
            position, setup = _set_up(start, moves)
            if not position.legal_moves():
                return []
            with self._exchange():
                most = self._settings["multipv"].most if self.offers("MultiPV") else None
                self._set_if_offered("MultiPV", min(multipv, most or multipv))
                self._process.send(setup)
                restriction = ["searchmoves", *map(Move.uci, only)] if only else []
                self._process.send(" ".join([limit.command(), *restriction]))
                return self._follow(position, limit, Ranking(position, multipv, only), on_lines)

    @contextmanager
    def impartial(self) -> Iterator[None]:
        """Meanwhile our engine analyses as `best`, whatever its personality."""
        if not (self.offers(_ANALYSE_MODE) and self._ours):
            yield
            return
        with self._exchange():
            before = self._values.get(_ANALYSE_MODE, False)
            self._set(_ANALYSE_MODE, True)
        try:
            yield
        finally:
            if not self.closed:
                with self._exchange():
                    self._set(_ANALYSE_MODE, before)

    def stop(self) -> None:
        """Make the search that is running, if one is, return what it has."""
        self._stopping.set()

    def close(self) -> None:
        self._process.close()

    def _greet(self) -> None:
        if self._greeted:
            return
        with self._exchange():
            if self._greeted:
                return
            self._ask("uci", "uciok")
            if self._ours:
                self._wait_until_compiled()  # whatever it remarks after this is a complaint
            self._setting_up = True
            for name, value in self._options.items():
                self._set(name, value)
                if name.lower() == "variantpath":  # Fairy-Stockfish now knows more variants
                    self._ask("uci", "uciok")
            self._ask("isready", "readyok")
            self._setting_up, self._greeted = False, True

    def _wait_until_compiled(self) -> None:
        """Our engine does not keep a client waiting for long, but plays poorly until then."""
        self._ask("isready", "readyok")
        while self._answered_early and self._compiling():
            self._answered_early = False
            self._ask("isready", "readyok")

    def _follow(
        self,
        position: Position,
        limit: Limit,
        ranking: Ranking,
        on_lines: Callable[[list[Line]], None] | None,
    ) -> list[Line]:
        watchdog = Watchdog(limit, position.turn, self.patience, self._process.send)
        while (words := self._receive())[:1] != ["bestmove"]:
            if words:
                watchdog.hear(words)
                if words[0] == "info" and ranking.take(words) and on_lines:
                    on_lines(ranking.lines())
            if self._stopping.is_set():
                watchdog.stop()
            if self._compiling():
                watchdog.excuse()
            if watchdog.hung():
                raise EngineError("analysis.hung", engine=self._name)
        word = "".join(words[1:2])
        if not (best := legal_move(position, word)):
            raise EngineError("analysis.illegal", engine=self._name, move=word, fen=position.fen())
        if watchdog.pinging:
            self._wait_for("readyok")
        self._was_stopped = watchdog.has_stopped
        ranking.choose(best)
        return ranking.lines()

    def _set(self, name: str, value: object) -> None:
        if not (setting := self._settings.get(name.lower())):
            hint = advice(name, (setting.name for setting in self._settings.values()))
            kind = "analysis.unknown_option" if self._settings else "analysis.no_options"
            raise EngineError(kind, engine=self._name, option=name, advice=hint)
        if (text := setting.spelled(value)) is None:
            values = {"option": setting.name, "value": value, "allowed": setting.allowed()}
            raise EngineError("analysis.wrong_value", engine=self._name, **values)
        if self._values.get(setting.name) != text:
            self._values[setting.name] = text
            tail = "" if setting.kind == "button" else f" value {text}"
            self._process.send(f"setoption name {setting.name}{tail}")

    def _set_if_offered(self, name: str, value: object) -> None:
        if self.offers(name):
            self._set(name, value)

    def _ask(self, command: str, answer: str) -> None:
        self._process.send(command)
        self._wait_for(answer)

    def _wait_for(self, answer: str) -> None:
        patience = self.patience * (6 if self._ours else 2)  # for loading on a busy machine
        deadline = time.monotonic() + patience
        while self._receive()[:1] != [answer]:
            if self._compiling():
                deadline = time.monotonic() + patience
            if time.monotonic() > deadline:
                kind = "analysis.not_uci" if answer == "uciok" else "analysis.hung"
                raise EngineError(kind, engine=self._name)

    def _receive(self) -> list[str]:
        """The words of the next line, having noted what the engine says of itself."""
        line = self._process.receive()
        words = line.split()
        if words[:2] == ["id", "name"] and words[2:]:
            self._name = " ".join(words[2:])
        elif line == f"id author {AUTHOR}":
            self._ours = True
        elif setting := Setting.declared(line):
            self._settings[setting.name.lower()] = setting
        elif line == STILL_COMPILING:
            self._answered_early = True
        elif words[:2] == ["info", "string"] and self._ours:
            self._remark(" ".join(words[2:]))
        elif "depth" in words or "bestmove" in words:
            self._compiling_until = 0
        return words

    def _remark(self, text: str) -> None:
        """Our own engine speaks only when it must; others chatter."""
        if "compiling" in text.lower():
            self._compiling_until = time.monotonic() + COMPILE_SECONDS
            self._notify(Message("analysis.compiling"))
        elif self._setting_up:
            raise EngineError("analysis.refused", engine=self._name, text=text)
        else:
            self._notify(Message("analysis.remark", engine=self._name, text=text))

    def _compiling(self) -> bool:
        return time.monotonic() < self._compiling_until

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        """One thread talks at a time. After a broken exchange nothing that it says is reliable."""
        with self._talking:
            try:
                yield
            except EOFError:
                raise self._ended() from None
            except BaseException:
                self.close()
                raise

    def _ended(self) -> EngineError:
        if self.closed:
            return EngineError("analysis.closed", engine=self._name)
        self.close()
        status, last_words = self._process.epitaph()
        kind = "analysis.crashed_saying" if last_words else "analysis.crashed"
        return EngineError(kind, engine=self._name, status=status, text=last_words)


def _uci_name(variant: Variant) -> str:
    return _UCI_VARIANTS.get(variant.name, variant.name)


def _set_up(start: Position, moves: Sequence[Move]) -> tuple[Position, str]:
    """The position after the moves, and the command that sets it with its history."""
    position = start
    history: list[str] = []
    for move in moves:
        position = position.after(move)
        history.append(move.uci())
        if move.is_null:  # few engines take one
            start, history = position, []
    base = "startpos" if start == Position.start(start.variant) else f"fen {start.fen()}"
    return position, " ".join(["position", base, *(["moves", *history] if history else [])])
