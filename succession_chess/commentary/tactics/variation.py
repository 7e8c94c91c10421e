"""A line of play from the position before a half-move, and what it comes to."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from succession_chess.commentary.attacks import balance, exchange, gain
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.evaluation import score
from succession_chess.commentary.ideas import TACTIC, Idea, PieceAt, Role
from succession_chess.commentary.material import is_recapture
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.search import settle
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.pgn import Arrow, Evaluation, MarkedSquare
from succession_chess.rules import Color, Move, Played, Position, Square
from succession_chess.rules.movegen import is_mate

SHORT = 7
"""The most half-moves in which a gain must show, to be explained."""
_COMPENSATION = 200
"""How many centipawns of a gain may be paid for by the opponent's play."""
_FOR_A_PAWN = 45
"""What each pawn of a gain, up to four, must add to the evaluation."""


def bears_out(
    with_it: Evaluation | None, without: Evaluation | None, side: Color, won: int
) -> bool:
    """Whether a side is as much better off as a gain of material would make it, if known."""
    if not (with_it and without) or without.mate:
        return True
    return score(with_it, side) - score(without, side) >= _FOR_A_PAWN * min(won, 4)


@dataclass(frozen=True)
class Point:
    """Something that a move does, which may become a sentence or a clause of one."""

    key: str
    claims: tuple[Claim, ...] = ()
    values: Mapping[str, object] = field(default_factory=dict)
    arrows: tuple[Arrow, ...] = ()
    squares: tuple[MarkedSquare, ...] = ()
    weight: float = TACTIC
    topic: Hashable = None
    basic: bool = False
    answers: Idea | None = None

    def idea(
        self,
        moment: Moment,
        catalogue: str,
        weight: float | None = None,
        role: Role = "move",
        needs: Idea | None = None,
    ) -> Idea:
        """As a sentence of its own, said while the board shows the move played."""
        weight = self.weight if weight is None else weight
        idea = moment.idea(f"{catalogue}.{self.key}", weight, self.claims, role=role, needs=needs)
        return replace(
            idea,
            values={**idea.values, **self.values},
            arrows=self.arrows,
            squares=self.squares,
            topic=self.topic,
            basic=self.basic,
            answers=self.answers,
        )


class Win(NamedTuple):
    plies: int
    """From the variation's start to its last capture."""
    gain: int
    spoils: Spoils


@dataclass(frozen=True, eq=False)
class Variation:
    moment: Moment
    moves: tuple[Move, ...]
    evaluation: Evaluation | None = None
    start: int = 0
    """Which of the moves it is about. Half-moves are counted from there."""
    since: int = 0
    """From which of the moves material is counted."""

    @cached_property
    def _all(self) -> list[Played]:
        plays, position = [], self.moment.before
        for move in self.moves:
            plays.append(position.report(move))
            position = plays[-1].after
        return plays

    @cached_property
    def plays(self) -> list[Played]:
        return self._all[self.start :]

    @property
    def first(self) -> Played:
        return self.plays[0]

    @property
    def previous(self) -> Played | None:
        """The opponent's move before the first."""
        return self._all[self.start - 1] if self.start else self.moment.previous

    @property
    def side(self) -> Color:
        return self.first.before.turn

    @property
    def recaptures(self) -> bool:
        return is_recapture(self.first.move, self.previous)

    @property
    def takes_back(self) -> bool:
        """Whether the reply captures the piece that has moved."""
        taken = self.plays[1].capture if len(self.plays) > 1 else None
        return bool(taken and taken.square == self.first.move.target)

    def later(self, plies: int) -> "Variation":
        return replace(self, start=self.start + plies)

    def line(self, plies: int = 1) -> tuple[Move, ...]:
        return self.moves[: self.start + plies]

    def position(self, plies: int = 1) -> Position:
        return self.plays[plies - 1].after if plies else self.first.before

    def piece(self, square: Square, plies: int = 1) -> PieceAt:
        return self.moment.piece(square, self.line(plies))

    def claim(self, kind: str, *squares: Square, plies: int = 1, **details: object) -> Claim:
        return Claim(kind, self.line(plies), squares, details)

    def takes(self, square: Square, by: Square | None = None, within: int = 5) -> bool:
        """Whether the piece on `square` soon falls, wherever it goes; to that on `by`, if given."""
        for played in self.plays[1:within]:
            if played.capture and played.capture.square == square:
                return by in (None, played.move.origin)
            for travel in played.travels:
                square = travel.target if travel.origin == square else square
                by = travel.target if travel.origin == by else by
        return False

    @cached_property
    def mates(self) -> bool:
        """Whether the line ends with its side giving mate."""
        end = self._all[-1].after
        return end.turn != self.side and is_mate(end)

    @property
    def forces_mate(self) -> bool:
        """Whether its mate is known to hold against every defence."""
        known = self.evaluation
        return self.mates and (
            len(self.plays) == 1 or bool(known and known.mate and score(known, self.side) > 0)
        )

    @property
    def pays(self) -> bool:
        """Whether it mates or wins material, even if the captures take long to end."""
        if not self.plays:
            return False
        if self.mates or (self.win and self.win.gain > self.debt):
            return True
        ours = self._gains[::2]
        kept = (min(ours[turn : turn + 4]) for turn in range(min(3, len(ours) - 2)))
        won = max(kept, default=0)
        return self._is_believed(won) and won > self.debt + 1

    @cached_property
    def debt(self) -> int:
        """The material just lost that a plain recapture would bring back, and so is no gain."""
        node = self.moment.node.parent
        if self.start or not (node and node.parent and node.move):
            return 0
        earlier = (each.position for each in (node.parent, node.parent.parent) if each)
        lead = min(balance(position, self.side) for position in earlier)
        owed = max(0, lead - balance(node.position, self.side))
        return min(owed, exchange(node.position, node.move.target)) if owed else 0

    @cached_property
    def win(self) -> Win | None:
        """The material that the side wins within a short line, and keeps."""
        if not self.plays:
            return None
        gains = self._gains
        best: Win | None = None
        for ply, played in enumerate(self.plays[:SHORT]):
            enough = best.gain if best else 0
            # A pawn more is worth a longer line only if little is won, and the captures go on.
            if best and (ply > best.plies + 1 or best.gain > 2):
                enough += 1
            if gain(played) and gains[ply] > enough and self._keeps(ply, gains):
                spoils = Spoils.of(self._all[self.since : self.start + ply + 1], self.side)
                best = Win(ply + 1, gains[ply], spoils)
        return best if best and self._is_believed(best.gain) else None

    def wins_claim(self) -> Claim:
        assert self.win
        change = balance(self.position(self.win.plies)) - balance(self.moment.before)
        return self.claim("wins", plies=self.win.plies, gain=change)

    @cached_property
    def _gains(self) -> list[int]:
        """The side's gain so far, after each half-move."""
        base = balance(self._all[self.since].before, self.side)
        return [balance(played.after, self.side) - base for played in self.plays]

    def _is_believed(self, won: int) -> bool:
        """Material that the evaluation does not show is given back beyond the line's end."""
        lead = balance(self._all[self.since].before, self.side) + won
        least = min(100 * lead - _COMPENSATION, _COMPENSATION)
        return not self.evaluation or score(self.evaluation, self.side) >= least

    def _keeps(self, ply: int, gains: list[int]) -> bool:
        played, rest = self.plays[ply], self.plays[ply + 1 :]
        ours = played.before.turn == self.side
        if exchange(played.after, played.move.target) or (ours and rest and gain(rest[0])):
            return False
        if len(rest) < 2:
            return not ours or -settle(played.after).lead >= balance(played.after, self.side)
        least = gains[ply] - 1 if gains[ply] > 2 else gains[ply]  # a piece may cost a pawn
        next_turn = ply + 2 if ours else ply + 1
        ahead = range(next_turn, min(len(gains), ply + 5), 2)
        return self.mates or all(max(gains[each : each + 3 : 2]) >= least for each in ahead)
