"""Between the rules package and the compiled core: games, positions and moves."""

import random

import numpy as np

from succession_chess.engine.core import board as boards
from succession_chess.engine.core import encoding, terms
from succession_chess.engine.core.encoding import LETTERS, SPAN, SQUARES, WALL, WIDTH
from succession_chess.engine.core.movegen import list_legal_moves
from succession_chess.engine.core.records import dtype_of
from succession_chess.engine.core.state import Board, State
from succession_chess.rules import BLACK, Move, Position, Variant
from succession_chess.rules.movegen import passing_pawn
from succession_chess.rules.moves import LONG
from succession_chess.rules.pieces import Gait, opponent
from succession_chess.rules.squares import STRIDE, file_of, rank_of

_BULK = {"P": 1, "N": 3, "B": 3, "R": 5, "S": 7, "Q": 10}
_ROLES = dict(zip("PNBRSQKOI", [*range(terms.AS_HEIR + 1), terms.AS_HEIR], strict=True))
_PLACES = [encoding.A1 + WIDTH * rank_of(s) + file_of(s) for s in range(STRIDE * STRIDE)]
"""The core's number for each square."""
_SQUARES = {place: square for square, place in enumerate(_PLACES)}
_PIECES = {
    letter: 2 * kind + color
    for kind, upper in enumerate(LETTERS)
    for color, letter in reversed(list(enumerate([upper, upper.lower()])))
}
_BLANK = np.zeros((), dtype_of(Board))


def _keys(seed: int, *shape: int) -> np.ndarray:
    """Random keys, the same on every machine."""
    data = random.Random(seed).randbytes(8 * int(np.prod(shape)))
    return np.frombuffer(data, "<i8").reshape(shape)


_ROOK_KEYS = _keys(0, SQUARES).tolist()


def load_variant(state: State, variant: Variant) -> None:
    rules = state.rules
    rules.size, rules.pawn_reach = variant.size, variant.pawn_reach
    rules.dynastic, rules.fifty_moves = bool(variant.house), variant.fide
    rules.file[:], rules.rank[:], rules.step_toward[:], rules.reach[:] = -1, 0, 0, 0
    for square in variant.geometry.squares:
        place, rank = _PLACES[square], rank_of(square)
        rules.file[place] = file_of(square)
        rules.rank[0, place], rules.rank[1, place] = rank, variant.size - 1 - rank
    up, across = np.divmod(np.arange(-SPAN, SPAN + 1) + WIDTH // 2, WIDTH)
    rules.distance[:] = np.maximum(abs(up), abs(across - WIDTH // 2))
    for letter, gait in variant.gaits.items():
        for piece in _PIECES[letter], _PIECES[letter.lower()]:
            _load_gait(state, piece, gait)
    house = variant.house or "K"
    for letter, piece in _PIECES.items():
        kind = letter.upper()
        like = "Q" if kind in variant.house else kind
        rules.in_house[piece] = kind in house
        rules.bulk[piece] = _BULK.get(like, 0)
        rules.role[piece] = _ROLES.get(like if kind == "K" else kind, 0)
    officers = [piece for _, piece in Position.start(variant).pieces() if piece not in "Pp"]
    rules.full_phase = sum(int(rules.bulk[_PIECES[piece]]) for piece in officers)
    rules.piece_keys[:] = _keys(1, WALL, SQUARES)
    rules.passed_keys[:] = _keys(2, SQUARES)
    rules.countdown_keys[:] = _keys(3, len(rules.countdown_keys))
    rules.turn_keys[:] = _keys(4, 2)


def _load_gait(state: State, piece: int, gait: Gait) -> None:
    rules = state.rules
    rules.reach[piece], rules.directions[piece] = gait.reach, len(gait.directions)
    for direction, (across, up) in enumerate(gait.directions):
        step = rules.steps[piece, direction] = WIDTH * up + across
        for distance in range(1, gait.reach + 1):
            rules.step_toward[piece, SPAN + distance * step] = step


def load_position(state: State, position: Position) -> None:
    """Make it the root. Its variant must be loaded."""
    state.boards[0] = _BLANK
    board = state.boards[0]
    squares = [WALL] * SQUARES
    for square in position.variant.geometry.squares:
        squares[_PLACES[square]] = _PIECES[position.board[square]]
    board.squares[:] = squares
    board.turn = black = position.turn == BLACK
    board.clock = position.halfmove_clock
    if coronation := position.variant.coronation:
        board.countdown = max(0, 2 * (coronation - position.fullmove) - black)
    for index, square in enumerate(position.en_passant):
        board.passed[index] = _PLACES[square]
        board.passer = _PLACES[passing_pawn(position.board, square, opponent(position.turn)) or 0]
    _load_castles(state, position)
    boards.settle(state)


def _load_castles(state: State, position: Position) -> None:
    rules = state.rules
    rights, kept, keys = 0, np.full(SQUARES, 15), [0] * 16
    for castle in position.castles:
        index = 2 * (castle.color == BLACK) + (castle.wing == LONG)
        places = [_PLACES[square] for square in (*castle.leader[1:], *castle.rook[1:])]
        leader, _, rook, _ = rules.castles[index] = tuple(places)
        rights |= 1 << index
        kept[leader] &= ~(1 << index)
        kept[rook] &= ~(1 << index)
        keys = [key ^ _ROOK_KEYS[rook] * (held >> index & 1) for held, key in enumerate(keys)]
    rules.rights_kept[:], rules.rights_keys[:], state.boards[0].rights = kept, keys, rights


def root_moves(state: State, position: Position) -> dict[Move, int]:
    """The legal moves of the loaded position, and the core's number for each."""
    count = list_legal_moves(state, 0)
    codes = np.asarray(state.frames[0].moves)[:count].tolist()
    return {decode(code, position): code for code in codes}


def decode(code: int, root: Position) -> Move:
    """A move of any position that follows from `root`."""
    origin, target, promotion = _SQUARES[code & 255], _SQUARES[code >> 8 & 255], code >> 16 & 15
    if code & encoding.CASTLING:
        return next(castle.move for castle in root.castles if castle.rook.origin == target)
    return Move(origin, target, LETTERS[promotion] if promotion else "")
