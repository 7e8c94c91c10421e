"""A half-move seen with hindsight: what it changed, and whether the change lasted."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from succession_chess.commentary import attacks
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.ideas import Idea, Player
from succession_chess.commentary.judgement import BLUNDER, DUBIOUS, MISTAKE, winner_of
from succession_chess.commentary.moment import Moment
from succession_chess.messages import say
from succession_chess.pgn import Node
from succession_chess.pgn.game import Arrow, Ink, MarkedSquare
from succession_chess.rules import Color, Played, Position, Square
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import COLORS, EMPTY, opponent

Facts = Callable[[Position, Color], Mapping[Hashable, Sequence[Square]]]
"""The facts of one kind about a side: each under a name that outlives a move, with its squares."""

_LASTS = 6
"""Half-moves for which a fact must hold."""
_ENOUGH = 3
"""The half-moves that will do, where the game ends before that."""
_HORIZON = 12
_DECIDED_CHANCES, _DECIDED_LEAD = 0.92, 5


class Form(NamedTuple):
    """One of the forms, divided by "|", that a message lists: "two pawns" among the numbers."""

    kind: str
    place: int

    def text(self, lang: str) -> str:
        return say(self.kind, lang).split("|")[self.place]


class Outlook:
    def __init__(self, moment: Moment) -> None:
        self.moment, self.now, self.mover = moment, moment.after, moment.mover
        self.enemy = opponent(self.mover)
        self.origin, self.target = moment.move.origin, moment.move.target
        self.kind = moment.before.board[self.origin].upper()
        self.future = list(islice(moment.node.line(), _HORIZON))
        self.settled = _is_settled(moment.node)

    @cached_property
    def exchange(self) -> list[Played]:
        """This move, after those of the exchange that it ends."""
        plays, node = [self.moment.played], self.moment.node.parent
        while node and node.parent and not _is_settled(node):
            plays.insert(0, node.played())
            node = node.parent
        return plays

    @property
    def was(self) -> Position:
        return self.exchange[0].before

    @cached_property
    def told(self) -> set[Hashable]:
        """The topics of all the half-moves before."""
        return {idea.topic for ideas in self.moment.earlier.values() for idea in ideas}

    @property
    def mate_is_coming(self) -> bool:
        opinion = self.moment.opinion
        if opinion and opinion.line.evaluation and opinion.line.evaluation.mate:
            return True
        return is_mate(self.future[-1].position if self.future else self.now)

    @property
    def decided(self) -> bool:
        """Whether one side is so far ahead that small advantages no longer matter."""
        opinion = self.moment.opinion
        if opinion and opinion.chances is not None:
            return max(opinion.chances, 1 - opinion.chances) >= _DECIDED_CHANCES
        won = winner_of(self.moment.game) is not None
        return (won and len(self.future) < 8) or abs(attacks.balance(self.now)) >= _DECIDED_LEAD

    @cached_property
    def is_sound(self) -> bool:
        """Whether the move deserves credit for what it achieves."""
        return self.moment.glyph not in (DUBIOUS, MISTAKE, BLUNDER)

    @cached_property
    def is_quiet(self) -> bool:
        """A sound move of one piece, by free choice, that neither takes nor checks."""
        played = self.moment.played
        checks = (each.checked_square() is not None for each in (played.before, played.after))
        plain = len(played.travels) == 1 and not (played.capture or played.move.promotion)
        return plain and self.is_sound and not any(checks)

    def goes_on(self, plies: int = _LASTS) -> bool:
        """Whether enough moves follow to show that a fact lasts for so many half-moves."""
        return len(self.future) >= min(plies, _ENOUGH)

    def lasts(self, holds: Callable[[Position], object], plies: int = _LASTS) -> bool:
        """Whether something is so now, and stays so. A game that stops at once shows nothing."""
        later = (node.position for node in self.future[:plies])
        return self.goes_on(plies) and all(map(holds, (self.now, *later)))

    def stays(self, square: Square, plies: int = 4) -> bool:
        """Whether the piece on a square is safe there, and remains."""
        piece = self.now.board[square]
        remains = self.lasts(lambda position: position.board[square] == piece, plies)
        return remains and not attacks.exchange(self.now, square)

    def news(
        self, facts: Facts, colors: Iterable[Color] = COLORS, plies: int = _LASTS
    ) -> Iterator[tuple[Color, Hashable, Sequence[Square]]]:
        """The facts that have just come true, and will last: whose, which, and where."""
        for color in colors:
            for name, squares in facts(self.now, color).items():
                later = (facts(node.position, color) for node in self.future[:plies])
                new = name not in facts(self.was, color) and self.goes_on(plies)
                if new and all(name in each for each in later):
                    yield color, name, squares

    def idea(
        self,
        key: str,
        weight: float,
        *claims: Claim,
        owner: Color | None = None,
        once: Hashable = None,
        arrows: Iterable[Arrow] = (),
        squares: Iterable[MarkedSquare] = (),
        basic: bool = False,
        needs: Idea | None = None,
        **values: object,
    ) -> Idea:
        """An idea whose `side` is the owner of the fact, by default the mover.

        It is told once for each value of `once`, and by default once for each side.
        """
        owner = owner or self.mover
        sides = {"side": Player(owner), "other": Player(opponent(owner))}
        idea = self.moment.idea(
            key,
            weight,
            claims,
            arrows=arrows,
            squares=squares,
            basic=basic,
            needs=needs,
            topic=(key, owner) if once is None else once,
        )
        return replace(idea, values={**idea.values, **sides, **values})


def marked(squares: Iterable[Square], ink: Ink = "green") -> list[MarkedSquare]:
    return [MarkedSquare(square, ink) for square in squares]


def fan(origin: Square, targets: Iterable[Square], ink: Ink = "green") -> list[Arrow]:
    return [Arrow(origin, target, ink) for target in targets]


def _is_settled(node: Node) -> bool:
    """False for a capture that the game answers with another, at once or after a check."""
    if not (node.parent and _captures(node)):
        return True
    later = list(islice(node.line(), 3))
    if not later:
        assert node.move
        return not attacks.exchange(node.position, node.move.target)
    checks = (each.position.checked_square() is not None for each in (node, later[0]))
    return not any(map(_captures, later if any(checks) else later[:1]))


def _captures(node: Node) -> bool:
    assert node.parent
    return node.position.board.count(EMPTY) > node.parent.position.board.count(EMPTY)
