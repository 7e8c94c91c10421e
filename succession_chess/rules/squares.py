"""Squares. One numbering serves every board: ``10 * rank + file``, so a1 is 0 and j10 is 99."""

Square = int

STRIDE = 10
FILES = "abcdefghij"

_NAMES = tuple(f"{file}{rank}" for rank in range(1, STRIDE + 1) for file in FILES)
SQUARES = {name: square for square, name in enumerate(_NAMES)}
SQUARE_PATTERN = r"[a-j](?:10|[1-9])"


def square_at(file: int, rank: int) -> Square:
    return rank * STRIDE + file


def file_of(square: Square) -> int:
    return square % STRIDE


def rank_of(square: Square) -> int:
    return square // STRIDE


def square_name(square: Square) -> str:
    return _NAMES[square]


def place_name(file: int | None, rank: int | None) -> str:
    """As much of a square's name as is known: "e4", "e", "4" or nothing."""
    letter = "" if file is None else FILES[file]
    return letter if rank is None else f"{letter}{rank + 1}"


def span(one: Square, other: Square) -> range:
    """The squares from one to the other along a rank, both included."""
    return range(min(one, other), max(one, other) + 1)
