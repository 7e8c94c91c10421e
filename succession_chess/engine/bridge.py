"""Between the rules package and the compiled core: games, positions and moves."""

import random
from collections.abc import Iterable
from itertools import chain, product
from typing import Any, cast

import numpy as np

from succession_chess.commentary.material import worth
from succession_chess.engine.core import terms
from succession_chess.engine.core.board import settle
from succession_chess.engine.core.encoding import (
    CASTLING,
    LETTERS,
    PIECES,
    PRINCE,
    SQUARES,
    STEPPER,
)
from succession_chess.engine.core.evaluation import WHOLE
from succession_chess.engine.core.movegen import list_legal_moves
from succession_chess.engine.core.records import dtype_of
from succession_chess.engine.core.state import Board, Rules, State
from succession_chess.engine.weights import GameWeights
from succession_chess.rules import BLACK, Move, Position, Square, Variant
from succession_chess.rules.dead_endings import MATING_MEN, winning_men
from succession_chess.rules.movegen import passing_pawn
from succession_chess.rules.moves import LONG
from succession_chess.rules.pieces import COLORS, colored, opponent
from succession_chess.rules.squares import STRIDE, file_of, rank_of, span

_OVERWHELMING = 2000
_BULK = {"P": 1, "N": 3, "B": 3, "R": 5, "S": 7, "Q": 10}
_ROLES = dict(zip("PNBRSQKOI", [*range(terms.AS_HEIR + 1), terms.AS_HEIR], strict=True))
_PIECES = {".": 0} | {
    colored(LETTERS[piece >> 1], COLORS[piece & 1]): piece for piece in range(2, PIECES)
}
_LINE_STEPS = STRIDE, 1, STRIDE + 1, STRIDE - 1
_BLANK_BOARD, _BLANK_RULES = np.zeros((), dtype_of(Board)), np.zeros((), dtype_of(Rules))


def _bits(squares: Iterable[Square]) -> Any:
    """A set of squares, as a record holds it."""
    high, low = divmod(sum(1 << square for square in squares), 1 << 64)
    return low, high


def _keys(seed: int, *shape: int) -> np.ndarray:
    """Random keys, the same on every machine."""
    data = random.Random(seed).randbytes(8 * int(np.prod(shape)))
    return np.frombuffer(data, "<i8").reshape(shape)


_ROOK_KEYS = _keys(0, SQUARES).tolist()


def load_variant(state: State, variant: Variant) -> None:
    state.rules = cast(Rules, _BLANK_RULES)
    rules = state.rules
    rules.size, rules.pawn_reach = variant.size, variant.pawn_reach
    rules.dynastic, rules.fifty_moves = bool(variant.house), variant.fide
    _load_house_rules(rules, variant)
    _load_board(rules, variant)
    _load_pieces(rules, variant)
    rules.piece_keys[:] = _keys(1, PIECES, SQUARES)
    rules.passed_keys[:] = _keys(2, SQUARES)
    rules.countdown_keys[:] = _keys(3, len(rules.countdown_keys))
    rules.turn_keys[:] = _keys(4, 2)


def _load_house_rules(rules: Rules, variant: Variant) -> None:
    rules.own_heirs = variant.heirs == "own"
    rules.last_steps = variant.last_monarch == "steps"
    rules.last_is_wary = variant.last_monarch == "wary"
    rules.bare_loses = variant.bare_monarch == "loses"
    rules.stalemate_loses = variant.stalemate == "loses"
    rules.last_role = terms.AS_LAST if variant.house and not rules.last_steps else terms.AS_KING
    rules.winning_men = winning_men(variant) if variant.house else 2
    rules.hunts_are_long = rules.winning_men == MATING_MEN
    rules.scientist_premium = round(WHOLE * (_strength("S", variant) - 1))


def _strength(kind: str, variant: Variant) -> float:
    """A piece's worth under the house rules, over that for which the weights were fitted."""
    if kind not in variant.gaits:
        return 1
    return worth(kind, variant) / worth(kind, variant.with_rules(""))


def _load_board(rules: Rules, variant: Variant) -> None:
    squares, last = variant.geometry.squares, variant.size - 1
    rank, file = np.divmod(np.arange(SQUARES), STRIDE)
    rules.rank[:], rules.file[:] = [rank, last - rank], file
    rules.centre_file[:] = np.minimum(file, last - file)
    rules.distance[:] = np.maximum(abs(rank - rank[:, None]), abs(file - file[:, None]))
    rules.inside = _bits(squares)
    rules.off_first_file = _bits(filter(file_of, squares))
    rules.dark = _bits(s for s in squares if (file_of(s) + rank_of(s)) % 2 == 0)
    rules.centre = _bits(s for s in squares if 1 < file_of(s) < last - 1 and 0 < rank_of(s) < last)
    for line in range(variant.size):
        rules.files[line] = _bits(s for s in squares if file_of(s) == line)
        rules.ranks[0, line] = rules.ranks[1, last - line] = _bits(
            s for s in squares if rank_of(s) == line
        )
    lines, between = rules.rays, rules.between  # NumPy is slow to find a field
    for origin, rays in variant.geometry.rays["Q"].items():
        for ray in rays:
            step = ray[0] - origin
            lines[origin, _LINE_STEPS.index(abs(step)), int(step > 0)] = _bits(ray)
            for distance, target in enumerate(ray):
                between[origin, target] = _bits(ray[:distance])


def _load_pieces(rules: Rules, variant: Variant) -> None:
    geometry, reach = variant.geometry, np.asarray(rules.reach)
    for kind, color in product(variant.kinds, COLORS):
        piece = _PIECES[colored(kind, color)]
        like = "Q" if kind in variant.house else kind
        rules.in_house[piece] = kind in (variant.house or "K")
        rules.bulk[piece] = round(_BULK.get(like, 0) * _strength(kind, variant))
        rules.role[piece] = _ROLES[like if kind == "K" else kind]
        rules.slides[piece] = kind != "P" and variant.gaits[kind].reach > 1
        for square in geometry.squares:
            rays = (
                (geometry.pawn_captures[color][square],)
                if kind == "P"
                else geometry.rays[kind][square]
            )
            reach[square, piece] = _bits(chain(*rays))
    if rules.last_steps:
        stepper, prince = (slice(2 * kind, 2 * kind + 2) for kind in (STEPPER, PRINCE))
        rules.in_house[stepper], rules.role[stepper] = True, terms.AS_KING
        reach[:, stepper] = reach[:, prince]
    officers = [piece for _, piece in Position.start(variant).pieces() if piece not in "Pp"]
    rules.full_phase = sum(int(rules.bulk[_PIECES[piece]]) for piece in officers)


def load_weights(state: State, weights: GameWeights) -> None:
    judge = state.judge
    judge.weights[:] = np.round(terms.UNIT * np.array(weights.pairs).T)
    judge.has_network, judge.overwhelming = bool(weights.network), _OVERWHELMING
    if weights.network:
        judge.network[:] = np.frombuffer(weights.network, "<i2").reshape(len(judge.network), -1)


def load_position(state: State, position: Position) -> None:
    """Make it the root. Its variant must be loaded."""
    state.boards[0] = _BLANK_BOARD
    board = state.boards[0]
    board.squares[:] = [_PIECES[letter] for letter in position.board]
    board.turn = black = position.turn == BLACK
    board.clock = position.halfmove_clock
    if coronation := position.variant.coronation:
        board.countdown = max(0, 2 * (coronation - position.fullmove) - black)
    if passed := position.en_passant:
        board.passed = _bits(passed)
        board.passer = passing_pawn(position.board, passed[0], opponent(position.turn)) or 0
    board.rights = _load_castles(state.rules, position)
    settle(state)


def _load_castles(rules: Rules, position: Position) -> int:
    """Describe the rights that the position has, and return their bits."""
    rights, kept, keys = 0, np.full(SQUARES, 15), [0] * 16
    for castle in position.castles:
        index = 2 * (castle.color == BLACK) + (castle.wing == LONG)
        leader, rook = castle.leader[1:], castle.rook[1:]
        way = {*span(*leader), *span(*rook)} - {leader[0], rook[0]}
        rules.castles[index] = *leader, *rook, _bits(way)
        rights |= 1 << index
        kept[[leader[0], rook[0]]] &= ~(1 << index)
        for held in range(len(keys)):
            if held >> index & 1:
                keys[held] ^= _ROOK_KEYS[rook[0]]
    rules.rights_kept[:], rules.rights_keys[:] = kept, keys
    return rights


def root_moves(state: State, position: Position) -> dict[Move, int]:
    """The legal moves of the loaded position, and the core's number for each."""
    count = list_legal_moves(state, 0)
    codes = np.asarray(state.frames[0].moves)[:count].tolist()
    return {decode(code, position): code for code in codes}


def decode(code: int, root: Position) -> Move:
    """A move of any position that follows from `root`."""
    origin, target, promotion = code & 255, code >> 8 & 255, code >> 16 & 15
    if code & CASTLING:
        return next(castle.move for castle in root.castles if castle.rook.origin == target)
    return Move(origin, target, LETTERS[promotion] if promotion else "")
