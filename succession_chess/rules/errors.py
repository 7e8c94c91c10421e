"""What can be wrong with a position or a move."""

from succession_chess.errors import SuccessionError


class FenError(SuccessionError):
    """The text is not a position of this game."""


class MoveError(SuccessionError):
    """A move cannot be played. Its text is the reason alone, without the move."""


class InvalidMoveError(MoveError):
    """The text does not spell a move."""


class IllegalMoveError(MoveError):
    """The rules forbid the move here."""


class AmbiguousMoveError(MoveError):
    """More than one piece can make the move."""
