"""A game against an engine, or between two, written into a document as it is played."""

import random
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from succession_chess.commentary.evaluation import after_move, score
from succession_chess.engine import Adjudication, Clocks, Engine, Limit, Line, Referee, TimeControl
from succession_chess.engine.match import Verdict
from succession_chess.gui.state import engines
from succession_chess.gui.state.document import Document
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress, Task, in_background
from succession_chess.messages import Message
from succession_chess.rules import Color, Move, Position
from succession_chess.rules.pieces import opponent

PAUSE = 0.5
"""The least time between a move and an engine's answer, so that the eye can follow."""

_OPENING_PLIES, _OPENING_MARGIN = 6, 15
_NO_ADJUDICATION = Adjudication(None, None, None)


class Level(NamedTuple):
    depth: int | None
    seconds: float
    """The most for a move, where there is no clock."""
    margin: int
    """An outside engine plays any of its best moves within so many centipawns of the best."""
    variety: int = 0
    """Ours plays as `human` instead, with this much of its option Variety."""


LEVELS = (
    Level(1, 1, 400, 400),
    Level(2, 1, 180, 300),
    Level(3, 1, 80, 200),
    Level(4, 1, 40, 100),
    Level(6, 1, 20, 50),
    Level(8, 2, 0),
    Level(12, 2, 0),
    Level(None, 3, 0),
)


class Machine(NamedTuple):
    engine: Engine
    level: Level


def seat(
    sides: Mapping[Color, tuple[EngineEntry, Level]], start: Position, progress: Progress
) -> dict[Color, Machine]:
    """Start the engines and let each search once, so that no clock runs while they load."""
    machines = {}
    try:
        for color, (entry, level) in sides.items():
            if level.variety and entry.command is None:
                entry, level = _as_a_person(entry, level.variety), level._replace(margin=0)
            engine = engines.start(entry, progress)
            machines[color] = Machine(engine, level)
            engine.search(start, [], Limit(depth=1))
        progress(1, 1)
    except Exception:
        for machine in machines.values():
            machine.engine.close()
        raise
    return machines


def _as_a_person(entry: EngineEntry, variety: int) -> EngineEntry:
    """The entry's own options come last, so that its user may choose another personality."""
    options = {"Personality": "human", "Variety": str(variety), "Seed": str(random.getrandbits(29))}
    return replace(entry, options=options | entry.options)


class Contest:
    """The window calls `tick` many times a second, and `play` with the person's moves."""

    def __init__(
        self,
        document: Document,
        machines: dict[Color, Machine],
        control: TimeControl | None,
        lang: str,
    ) -> None:
        self.document = document
        self.machines = machines
        self.over = False
        self.thoughts: dict[Color, tuple[Position, Line]] = {}
        """The best line that each engine has, and the position that it is from."""
        self._paused_at: float | None = None
        self._control = control
        self._lang = lang
        self._thought: Task[tuple[Line, float]] | None = None
        self._score: int | None = None
        self._past_clocks: list[Clocks | None] = []
        self._referee = self._new_referee()
        self._since = time.monotonic()

    @property
    def turn(self) -> Color:
        return self._referee.position.turn

    @property
    def verdict(self) -> Verdict | None:
        return self._referee.verdict

    @property
    def has_person(self) -> bool:
        return len(self.machines) < 2

    @property
    def awaits_person(self) -> bool:
        return not self.over and self.turn not in self.machines

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def can_take_back(self) -> bool:
        return self.awaits_person and len(self._past_clocks) >= 2

    def clock(self, color: Color) -> float | None:
        if not (clocks := self._referee.clocks):
            return None
        used = self._elapsed() if color == self.turn and not self.over else 0
        return max(0, clocks.of(color) - used)

    def play(self, move: Move) -> None:
        self._record(Line((move,)), self._elapsed())

    def toggle_pause(self) -> None:
        """The clocks stop. A search that has begun goes on, but its move waits."""
        now = time.monotonic()
        if self._paused_at is not None:
            self._since += now - self._paused_at
        self._paused_at = None if self.paused else now

    def tick(self) -> None:
        if self.over or self.paused:
            return
        if self.verdict or self._referee.flag_fell(self._elapsed()):
            self._finish()
        elif machine := self.machines.get(self.turn):
            self._thought = self._thought or Task(lambda _: self._think(machine))
            if self._thought.wait() and time.monotonic() - self._since >= PAUSE:
                self._answer(self._thought)

    def take_back(self) -> None:
        """The engine's last move and the person's. The clocks go back too."""
        if self.can_take_back:
            clocks = self._past_clocks[-2]
            del self._past_clocks[-2:]
            game = self.document.game
            self.document.cut_after([game.root, *game.mainline()][-3])
            self._referee = self._new_referee()
            self._referee.clocks, self._since = clocks, time.monotonic()

    def resign(self) -> None:
        (winner,) = self.machines
        reason = Message(f"gui_engines.{opponent(winner)}_resigns")
        self._referee.verdict = Verdict(winner, reason, "normal")
        self._finish()

    def offer_draw(self) -> bool:
        """The engine agrees unless it thinks that it stands better."""
        agreed = self._score is not None and self._score <= 0
        if agreed:
            self._referee.verdict = Verdict(None, Message("gui_engines.agreed"), "normal")
            self._finish()
        return agreed

    def stop(self, wait: float = 0) -> None:
        """Leave the game as it stands."""
        self.over = True
        for thread in [in_background(each.engine.close) for each in self.machines.values()]:
            thread.join(wait)

    def _new_referee(self) -> Referee:
        game = self.document.game
        # A person is held only to draws that the rules have; two engines must end somewhere.
        rules = Adjudication()
        if self.has_person:
            rules = Adjudication(max_moves=None) if game.variant.fide else _NO_ADJUDICATION
        moves = [node.move for node in game.mainline() if node.move]
        return Referee(game.root.position, moves, clock=self._control, adjudication=rules)

    def _elapsed(self) -> float:
        """What the side to move has used. The pause after an engine's search costs it nothing."""
        if self._thought and self._thought.wait():
            try:
                return self._thought.result()[1]
            except Exception:
                return 0
        return (self._paused_at or time.monotonic()) - self._since

    def _think(self, machine: Machine) -> tuple[Line, float]:
        referee, level, began = self._referee, machine.level, time.monotonic()

        def hear(lines: list[Line]) -> None:
            if lines:
                self.thoughts[referee.position.turn] = referee.position, lines[0]

        limit = Limit(level.depth, seconds=level.seconds)
        if referee.clocks:
            limit = replace(limit, seconds=None, clocks=referee.clocks)
        start = referee.start
        opening = start == Position.start(start.variant) and len(referee.moves) < _OPENING_PLIES
        # So that no two games are alike. A personality with variety sees to that itself.
        margin = level.margin
        if opening and not (margin or level.variety):
            margin = _OPENING_MARGIN
        count = 5 if margin else 1
        lines = machine.engine.search(start, referee.moves, limit, multipv=count, on_lines=hear)
        chosen = _any_within(margin, lines, self.turn)
        hear([chosen])
        return chosen, time.monotonic() - began

    def _answer(self, thought: Task[tuple[Line, float]]) -> None:
        self._thought = None
        try:
            line, seconds = thought.result()
        except Exception:
            self.stop()
            raise
        self._score = score(line.evaluation, self.turn) if line.evaluation else None
        self._record(line, seconds)

    def _record(self, line: Line, seconds: float) -> None:
        referee, mover = self._referee, self.turn
        if not referee.flag_fell(seconds):
            self._past_clocks.append(referee.clocks)
            referee.play(line.moves[0], seconds, line.evaluation)
            self._since = time.monotonic()
            clock = round(referee.clocks.of(mover), 1) if referee.clocks else None
            # A person is not told what the opponent thinks.
            evaluation = None if self.has_person else after_move(line.evaluation, mover)
            self.document.append(line.moves[0], evaluation, clock)
        if self.verdict:
            self._finish()

    def _finish(self) -> None:
        assert self.verdict
        self.stop()
        tags = {"Result": self.verdict.result, "Termination": self.verdict.termination}
        self.document.conclude(tags, self.verdict.text(self._lang))


def _any_within(margin: int, lines: list[Line], mover: Color) -> Line:
    """One of the lines that are nearly as good as the first. A mate is never put off."""
    best = lines[0].evaluation
    if not best or best.mate:
        return lines[0]
    least = score(best, mover) - margin
    return random.choice([n for n in lines if n.evaluation and score(n.evaluation, mover) >= least])
