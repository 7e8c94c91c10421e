"""Pieces are their FEN letters: upper case for White. A *kind* is the upper-case letter."""

from typing import Final, Literal, NamedTuple

from succession_chess.messages import Message

Color = Literal["white", "black"]
WHITE: Final = "white"
BLACK: Final = "black"
COLORS: tuple[Color, Color] = (WHITE, BLACK)

Piece = str
EMPTY = "."

KIND_NAMES = {
    "K": "king",
    "Q": "queen",
    "O": "prince",
    "I": "princess",
    "S": "scientist",
    "R": "rook",
    "B": "bishop",
    "N": "knight",
    "P": "pawn",
}
PROMOTIONS = "QRBN"
MONARCHS, HEIRS = "KQ", "OI"


class Gait(NamedTuple):
    """How a piece moves: in these directions, up to `reach` steps."""

    directions: tuple[tuple[int, int], ...]
    reach: int


STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
LEAPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
FAR = 9

STEPPER = Gait(STRAIGHT + DIAGONAL, 1)
SLIDER = Gait(STRAIGHT + DIAGONAL, FAR)
CHESSMEN = {
    "K": STEPPER,
    "Q": SLIDER,
    "R": Gait(STRAIGHT, FAR),
    "B": Gait(DIAGONAL, FAR),
    "N": Gait(LEAPS, 1),
}


def opponent(color: Color) -> Color:
    return BLACK if color == WHITE else WHITE


def color_of(piece: Piece) -> Color:
    return WHITE if piece.isupper() else BLACK


def colored(kinds: str, color: Color) -> str:
    return kinds if color == WHITE else kinds.lower()


def piece_name(piece: Piece) -> Message:
    """The bare name, as in "princess"."""
    return Message(f"rules.{KIND_NAMES[piece.upper()]}")


def the_piece(piece: Piece) -> Message:
    """The name as the subject of a sentence, as in "the princess"."""
    return Message(f"rules.the_{KIND_NAMES[piece.upper()]}")


def color_name(color: Color) -> Message:
    return Message(f"rules.{color}")
