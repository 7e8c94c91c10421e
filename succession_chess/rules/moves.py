"""A move, and the facts about it that a position needs or reports."""

from typing import NamedTuple

from succession_chess.rules.pieces import Color, Piece, color_of
from succession_chess.rules.squares import Square, square_name

SHORT = "O-O"
LONG = "O-O-O"


class Move(NamedTuple):
    """Castling is the heir's or king's own move, or in Chess960 the king taking his rook."""

    origin: Square
    target: Square
    promotion: str = ""

    @property
    def is_null(self) -> bool:
        return self.origin == self.target

    def uci(self) -> str:
        if self.is_null:
            return "0000"
        return square_name(self.origin) + square_name(self.target) + self.promotion.lower()


NULL_MOVE = Move(0, 0)


class Travel(NamedTuple):
    piece: Piece
    origin: Square
    target: Square


class Castle(NamedTuple):
    """A right to castle: the king or heir who leads, the rook, and the move that does it."""

    wing: str
    leader: Travel
    rook: Travel
    move: Move

    @property
    def color(self) -> Color:
        return color_of(self.leader.piece)


class Capture(NamedTuple):
    piece: Piece
    square: Square


class Crowning(NamedTuple):
    square: Square
    heir: Piece
    monarch: Piece
