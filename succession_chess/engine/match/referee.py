"""One game's clocks and its end. The moves may come from engines or from a person."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from succession_chess.commentary.evaluation import after_move, score
from succession_chess.engine.client import Clocks, Engine, EngineError, Limit
from succession_chess.errors import UsageError
from succession_chess.messages import Figure, Message, Translatable
from succession_chess.pgn.game import Evaluation, Game, Node
from succession_chess.rules import BLACK, WHITE, Color, Ending, Move, Position
from succession_chess.rules.dead_endings import MATING_MEN, is_dead, lacks_the_men, winning_men
from succession_chess.rules.endings import repetitions
from succession_chess.rules.pieces import HEIRS, color_of, opponent

LAG = 0.1
"""The seconds by which a move may be late, for its way through the pipes."""

_RESIGN_MOVES = 4
_LAST_TRIES = 3
"""The quiet moves that each side gets when neither has the men to force mate."""
_SECONDS = r"([0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)"


class TimeControl(NamedTuple):
    """The seconds that each side has for the game, and gains with each move."""

    seconds: float
    increment: float = 0

    @staticmethod
    def parse(text: str) -> "TimeControl":
        """Read ``60``, ``10+0.1`` or, with minutes, ``5:00+3``."""
        plain = text.replace(",", ".").replace(" ", "")
        if found := re.fullmatch(rf"(?:([0-9]{{1,4}}):)?{_SECONDS}(?:\+{_SECONDS})?", plain):
            minutes, seconds, increment = (float(part or 0) for part in found.groups())
            if minutes or seconds:
                return TimeControl(60 * minutes + seconds, increment)
        raise UsageError("analysis.wrong_clock", text=text)

    def __str__(self) -> str:
        return f"{self.seconds:g}+{self.increment:g}" if self.increment else f"{self.seconds:g}"


@dataclass(frozen=True)
class Adjudication:
    """When to end a game that the rules would let go on. None turns a reason off."""

    repetitions: int | None = 3
    quiet_moves: int | None = 50
    """Moves by each side with no capture and no pawn's move. An ending of Succession Chess that
    could only come to that is drawn sooner."""
    max_moves: int | None = 300
    resign: int | None = None
    """The centipawns by which both engines must see one side ahead, for four moves each."""


class Verdict(NamedTuple):
    winner: Color | None
    reason: Translatable
    termination: str
    """The value of PGN's Termination tag."""

    @property
    def result(self) -> str:
        return Ending("", self.winner).result

    @property
    def kind(self) -> str:
        """An `Ending`'s kind; why it was adjudicated, such as repetition; or time, or fault."""
        if isinstance(self.reason, Ending):
            return self.reason.kind
        cause = self.reason.values.get("reason") if isinstance(self.reason, Message) else None
        if self.termination == "adjudication" and isinstance(cause, Message):
            return cause.kind.partition(".by_")[2].removesuffix("_of_five")
        return "time" if self.termination == "time forfeit" else "fault"

    @property
    def is_fault(self) -> bool:
        """Whether an engine crashed, hung or played an illegal move."""
        return self.termination in ("abandoned", "rules infraction")

    def text(self, lang: str = "en") -> str:
        kind = f"analysis.verdict_{self.winner or 'draw'}"
        return Message(kind, reason=self.reason).text(lang)


class _Turn(NamedTuple):
    move: Move
    evaluation: Evaluation | None = None
    clock: float | None = None


class Referee:
    """Follows a game from `start`, after the moves of `opening`, until there is a `verdict`."""

    def __init__(
        self,
        start: Position,
        opening: Iterable[Move] = (),
        *,
        clock: TimeControl | None = None,
        adjudication: Adjudication | None = None,
    ) -> None:
        self.start = start
        self.clocks = Clocks(clock.seconds, clock.seconds, clock.increment) if clock else None
        self._control = clock
        self._adjudication = adjudication or Adjudication()
        self._positions = [start]
        self._turns = [_Turn(move) for move in opening]
        for turn in self._turns:
            self._positions.append(self.position.play(turn.move).after)
        self.verdict = self._judge()

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self._turns]

    def ask(self, engine: Engine, limit: Limit | None = None) -> None:
        """Let an engine think, on the clock, and play its move. A fault of its own loses."""
        limit = replace(limit or Limit(), clocks=self.clocks)
        began = time.perf_counter()
        try:
            best = engine.search(self.start, self.moves, limit)[0]
        except EngineError as error:
            if error.kind in ("analysis.closed", "analysis.no_variant", "analysis.no_rules"):
                raise
            termination = "rules infraction" if error.kind == "analysis.illegal" else "abandoned"
            reason = Message(error.kind, **error.values)
            self.verdict = Verdict(opponent(self.position.turn), reason, termination)
        else:
            self.play(best.moves[0], time.perf_counter() - began, best.evaluation)

    def play(self, move: Move, seconds: float = 0, evaluation: Evaluation | None = None) -> None:
        """Play a move that took `seconds`, unless that was too long."""
        assert not self.verdict, "the game is over"
        mover, played = self.position.turn, self.position.play(move)
        if self.flag_fell(seconds):
            return
        left = None
        if self.clocks:
            left = max(0, self.clocks.of(mover) - seconds) + self.clocks.increment
            self.clocks = self.clocks._replace(**{mover: left})
        self._turns.append(_Turn(played.move, after_move(evaluation, mover), left))
        self._positions.append(played.after)
        self.verdict = self._judge()

    def flag_fell(self, seconds: float) -> bool:
        """Whether the side to move, having thought so long, is out of time. That ends the game."""
        position = self.position
        if not self.clocks or seconds <= self.clocks.of(position.turn) + LAG:
            return False
        other = opponent(position.turn)
        forces = [piece.upper() for _, piece in position.pieces() if color_of(piece) == other]
        if forces == ["K"] and not position.variant.house:
            self.verdict = Verdict(None, Message("analysis.flag_bare_king"), "time forfeit")
        else:
            self.verdict = Verdict(other, Message("analysis.flag"), "time forfeit")
        return True

    def game(self, lang: str = "en") -> Game:
        """The game so far, with its evaluations and clocks, and the verdict as its last comment."""
        node = root = Node(self.start)
        for move, evaluation, clock in self._turns:
            node = node.add(move)
            node.evaluation, node.clock = evaluation, None if clock is None else round(clock, 1)
        tags = {"Result": self.verdict.result if self.verdict else "*"}
        if self._control:
            tags["TimeControl"] = str(self._control)
        if self.verdict:
            tags["Termination"] = self.verdict.termination
            node.comment = self.verdict.text(lang)
        return Game(root, tags)

    def _judge(self) -> Verdict | None:
        position, rules = self.position, self._adjudication
        if ending := position.ending(self._reversible()):
            return Verdict(ending.winner, ending, "normal")
        five = "_of_five" if winning_men(position.variant) == MATING_MEN else ""
        if rules.quiet_moves and is_dead(position):
            return _adjudicated(None, f"dead_ending{five}")
        if rules.resign is not None and (leader := self._leader(rules.resign)):
            return _adjudicated(leader, "lead", pawns=Figure(f"{rules.resign / 100:g}"))
        # While an heir waits, every move brings the coronation nearer: nothing really repeats.
        history = [past for past in self._reversible() if not _heir_waits(past)]
        if rules.repetitions and repetitions(position, history) >= rules.repetitions:
            return _adjudicated(None, "repetition", count=rules.repetitions)
        quiet = len(history) if _heir_waits(self.start) else position.halfmove_clock
        if rules.quiet_moves and quiet >= 2 * rules.quiet_moves:
            return _adjudicated(None, "quiet", count=rules.quiet_moves)
        if rules.quiet_moves and quiet >= 2 * _LAST_TRIES and lacks_the_men(position):
            return None if self._sees_mate() else _adjudicated(None, f"too_few_men{five}")
        if rules.max_moves and len(self._turns) >= 2 * rules.max_moves:
            return _adjudicated(None, "length", count=rules.max_moves)
        return None

    def _reversible(self) -> list[Position]:
        """The earlier positions since the last capture or pawn's move."""
        return self._positions[-1 - self.position.halfmove_clock : -1]

    def _sees_mate(self) -> bool:
        return any(turn.evaluation and turn.evaluation.mate for turn in self._turns[-2:])

    def _leader(self, margin: int) -> Color | None:
        recent = [turn.evaluation for turn in self._turns[-2 * _RESIGN_MOVES :] if turn.evaluation]
        for color in (WHITE, BLACK):
            if sum(score(each, color) >= margin for each in recent) == 2 * _RESIGN_MOVES:
                return color
        return None


def _heir_waits(position: Position) -> bool:
    has_heir = any(heir in position.board.upper() for heir in HEIRS)
    return has_heir and position.variant.coronation is not None


def _adjudicated(winner: Color | None, kind: str, **values: object) -> Verdict:
    reason = Message("analysis.adjudicated", reason=Message(f"analysis.by_{kind}", **values))
    return Verdict(winner, reason, "adjudication")
