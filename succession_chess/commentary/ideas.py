"""One thing worth saying about a half-move, not yet in words."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from succession_chess.commentary.claims import Claim
from succession_chess.pgn import Node
from succession_chess.pgn.game import Arrow, MarkedSquare
from succession_chess.rules import Color, Move, Position, Square
from succession_chess.rules.pieces import Piece

Role = Literal["move", "threat", "refutation", "better", "obvious", "coming"]
"""What an idea is about: the move itself, its threat, how it is punished, what to play instead,
why the obvious move fails, or what would have followed the game's last move."""

DECISIVE, TACTIC, INSTRUCTIVE, MINOR = 1.0, 0.7, 0.4, 0.2
"""Weights: the game turns on it; a real tactic; worth learning; only for a slow film."""


class Player(NamedTuple):
    """A side, to be called by its colour or by its player's name."""

    color: Color


class PieceAt(NamedTuple):
    piece: Piece
    square: Square
    seen: tuple[Node, Square] | None = None
    """Where the game itself shows this piece, by which its name is found."""


class SquareAt(NamedTuple):
    square: Square


class Moves(NamedTuple):
    """Moves to be written as notation, in order."""

    position: Position
    moves: tuple[Move, ...]
    numbered: bool = False
    """Whether the first has its number, as in ``12...Nxe5``."""


@dataclass(frozen=True, eq=False)
class Idea:
    key: str
    """Its sentence's kind in a catalogue, where each line of a message is one wording."""
    values: Mapping[str, object]
    """Of the types above, numbers, anything `Translatable`, or lists: "a, b and c"."""
    claims: tuple[Claim, ...]
    """All that the sentence states about the board."""
    weight: float
    role: Role
    line: tuple[Move, ...]
    """What the board plays while this is said, from the position before the half-move."""
    arrows: tuple[Arrow, ...] = ()
    """On the position after `line`: red for danger, green for good, yellow for attention."""
    squares: tuple[MarkedSquare, ...] = ()
    basic: bool = False
    """Whether only a beginner needs it."""
    needs: "Idea | None" = None
    """An earlier idea of the same half-move, without which this one makes no sense."""
    topic: Hashable = None
    """Ideas of one topic are not told twice within a few moves."""
    answers: "Idea | None" = None
    """A threat of the half-move before, which the viewer must have heard of."""

    @property
    def premises(self) -> list["Idea"]:
        return [idea for idea in (self.needs, self.answers) if idea]

    @property
    def area(self) -> str:
        """The catalogue that holds its sentence, such as "tactics"."""
        return self.key.partition(".")[0]

    @property
    def is_verdict(self) -> bool:
        """Whether it judges the move played, rather than giving the reasons."""
        return self.role == "move" and self.area == "verdicts"

    @property
    def teaches_a_rule(self) -> bool:
        """Whether it tells what the 10x10 games have, and chess has not."""
        return self.area in ("dynasty", "large")

    def states(self, kind: str) -> bool:
        """Whether it makes a claim of this kind."""
        return any(claim.kind == kind for claim in self.claims)
