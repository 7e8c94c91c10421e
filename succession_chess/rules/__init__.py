"""Succession Chess, Scientist Chess and standard chess: positions, legal moves, FEN and SAN."""

from succession_chess.rules.endings import Ending
from succession_chess.rules.errors import (
    AmbiguousMoveError,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    MoveError,
)
from succession_chess.rules.house_rules import RulesError
from succession_chess.rules.moves import NULL_MOVE, Move
from succession_chess.rules.pieces import BLACK, WHITE, Color
from succession_chess.rules.position import Played, Position, perft
from succession_chess.rules.squares import SQUARES, Square, square_name
from succession_chess.rules.variants import VARIANTS, Variant, variant_named

__all__ = [
    "BLACK",
    "NULL_MOVE",
    "SQUARES",
    "VARIANTS",
    "WHITE",
    "AmbiguousMoveError",
    "Color",
    "Ending",
    "FenError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "Played",
    "Position",
    "RulesError",
    "Square",
    "Variant",
    "perft",
    "square_name",
    "variant_named",
]
