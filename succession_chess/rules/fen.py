"""FEN for every board, with X-FEN and Shredder-FEN castling for Chess960."""

import re
from collections.abc import Iterable

from succession_chess.rules import movegen
from succession_chess.rules.errors import FenError
from succession_chess.rules.moves import LONG, SHORT, Castle, Move, Travel
from succession_chess.rules.pieces import BLACK, EMPTY, WHITE, Color, color_of, colored, opponent
from succession_chess.rules.position_data import PositionData
from succession_chess.rules.squares import (
    FILES,
    SQUARE_PATTERN,
    SQUARES,
    STRIDE,
    Square,
    file_of,
    square_at,
    square_name,
)
from succession_chess.rules.variants import VARIANTS, Variant

Fields = tuple[Variant, str, Color, tuple[Castle, ...], tuple[Square, ...], int, int, bool]

_DEFAULTS = ("", "w", "-", "-", "0", "1")
_TURNS: dict[str, Color] = {"w": WHITE, "b": BLACK}
_WINGS = {"K": SHORT, "Q": LONG}


def read(text: str, variant: Variant | None, chess960: bool) -> Fields:
    """A position's fields. Those missing from the end of the text take their usual values."""
    words = text.split()
    if not 1 <= len(words) <= len(_DEFAULTS):
        raise FenError("rules.fen_fields", count=len(words))
    placement, side, rights, passed, clock, number = *words, *_DEFAULTS[len(words) :]
    variant = variant or fitting_variant(placement, VARIANTS.values())
    board = _read_board(placement, variant)
    if side.lower() not in _TURNS:
        raise FenError("rules.fen_turn", text=side)
    turn = _TURNS[side.lower()]
    fullmove = max(1, _read_number(number))
    variant.validate(board, fullmove)
    castles, chess960 = _read_castles(rights, variant, board, chess960 and variant.fide)
    en_passant = _read_passed(passed, variant, board, opponent(turn))
    return variant, board, turn, castles, en_passant, _read_number(clock), fullmove, chess960


def write(position: PositionData) -> str:
    size = position.variant.size
    rows = (position.board[rank * STRIDE :][:size] for rank in reversed(range(size)))
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    rights = "".join(_right_letter(position, castle) for castle in position.castles) or "-"
    passed = "".join(map(square_name, position.en_passant)) or "-"
    counts = f"{position.halfmove_clock} {position.fullmove}"
    return f"{placement} {position.turn[0]} {rights} {passed} {counts}"


def fitting_variant(text: str, variants: Iterable[Variant]) -> Variant:
    """The first that suits a FEN's board and pieces best."""
    placement = "".join(text.split()[:1])
    kinds = set(filter(str.isalpha, placement.upper()))
    return min(
        variants,
        key=lambda v: (abs(v.size - placement.count("/") - 1), len(kinds - set(v.kinds))),
    )


def _read_board(placement: str, variant: Variant) -> str:
    rows = placement.split("/")
    if len(rows) != variant.size:
        raise FenError("rules.fen_ranks", found=len(rows), size=variant.size, game=variant.title)
    letters = variant.kinds + variant.kinds.lower() + "0123456789"
    board = ""
    for rank, row in enumerate(reversed(rows), 1):
        if strange := [letter for letter in row if letter not in letters]:
            raise FenError("rules.fen_piece", letter=strange[0], game=variant.title)
        cells = re.sub(r"10|\d", lambda run: EMPTY * int(run[0]), row)
        if len(cells) != variant.size:
            raise FenError("rules.fen_rank_length", rank=rank, found=len(cells), size=variant.size)
        board += cells.ljust(STRIDE, EMPTY)
    return board.ljust(STRIDE * STRIDE, EMPTY)


def _read_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", word):
        raise FenError("rules.fen_number", text=word)
    return int(word)


def _read_castles(
    rights: str, variant: Variant, board: str, chess960: bool
) -> tuple[tuple[Castle, ...], bool]:
    """The rights whose pieces are in place, and whether they make the game Chess960."""
    if not re.fullmatch(r"-|[KQkqA-Ha-h]+" if variant.fide else r"-|[KQkq]+", rights):
        raise FenError("rules.fen_castling", text=rights)
    claims = {}  # keyed so that they sort as KQkq
    for letter in rights.strip("-"):
        if claim := _claim(letter, variant, board):
            wing, leader, _ = claim
            claims[color_of(leader.piece) == BLACK, wing == LONG] = claim
    chess960 = chess960 or any(
        file_of(leader.origin) != variant.wings[wing].origin
        or file_of(rook.origin) not in (0, variant.size - 1)
        for wing, leader, rook in claims.values()
    )
    castles = tuple(
        Castle(wing, leader, rook, Move(leader.origin, rook.origin if chess960 else leader.target))
        for _, (wing, leader, rook) in sorted(claims.items())
    )
    return castles, chess960


def _claim(letter: str, variant: Variant, board: str) -> tuple[str, Travel, Travel] | None:
    """The wing and the two travels that one letter of the castling field stands for."""
    color = color_of(letter)
    first = square_at(0, 0 if color == WHITE else variant.size - 1)
    row = board[first : first + variant.size]
    rook = colored("R", color)
    named = FILES.find(letter.lower())
    wing = _WINGS.get(letter.upper()) or (SHORT if named > row.find(colored("K", color)) else LONG)
    if not (way := variant.wings.get(wing)):
        return None
    leader = colored(way.leader, color)
    origin = row.find(leader)
    outermost = row.rfind(rook) if wing == SHORT else row.find(rook)
    rook_file = named if named >= 0 else outermost
    if origin < 0 or row[rook_file] != rook or (rook_file > origin) != (wing == SHORT):
        return None
    if not variant.fide and (origin != way.origin or rook_file not in (0, variant.size - 1)):
        return None
    return (
        wing,
        Travel(leader, first + origin, first + way.target),
        Travel(rook, first + rook_file, first + way.rook_target),
    )


def _right_letter(position: PositionData, castle: Castle) -> str:
    letter = colored("K" if castle.wing == SHORT else "Q", castle.color)
    if _claim(letter, position.variant, position.board) == castle[:3]:
        return letter
    return colored(FILES[file_of(castle.rook.origin)].upper(), castle.color)


def _read_passed(field: str, variant: Variant, board: str, mover: Color) -> tuple[Square, ...]:
    """The squares named, less any that no pawn of `mover` can just have passed."""
    if not re.fullmatch(rf"-|({SQUARE_PATTERN}){{1,2}}", field):
        raise FenError("rules.fen_en_passant", text=field)
    squares = sorted({SQUARES[name] for name in re.findall(SQUARE_PATTERN, field)})
    if not all(map(variant.geometry.holds, squares)):
        raise FenError("rules.fen_en_passant", text=field)
    start = 1 if mover == WHITE else variant.size - 2
    passed = []
    for square in squares:
        steps = variant.geometry.pawn_steps[mover][square_at(file_of(square), start)]
        can_be_passed = square in steps[:-1] and board[square] == EMPTY
        if can_be_passed and movegen.passing_pawn(board, square, mover) in steps:
            passed.append(square)
    return tuple(passed)
