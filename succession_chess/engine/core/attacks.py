"""Which squares a piece attacks, and which pieces attack a square."""

from succession_chess.engine.core.bits import Bits, highest, lowest, nothing, only
from succession_chess.engine.core.encoding import (
    BISHOP,
    BLACK,
    NOWHERE,
    PAWN,
    PRINCESS,
    ROOK,
    WHITE,
    WIDTH,
)
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import Board, Rules
from succession_chess.engine.core.terms import AS_KING


@inline
def occupied(board: Board) -> Bits:
    return board.colors[WHITE] | board.colors[BLACK]


@inline
def pawns_of(board: Board, color: int) -> Bits:
    return board.kinds[PAWN] & board.colors[color]


@inline
def officers_of(board: Board, color: int) -> Bits:
    return ~board.kinds[PAWN] & board.colors[color]


@inline
def royal(board: Board, color: int) -> int:
    """The square of the piece that can be in check, or NOWHERE."""
    return board.seats[color] if board.house[color] == 1 else NOWHERE


@inline
def has_king(rules: Rules, board: Board, color: int) -> bool:
    """Whether the piece that can be in check moves as an ordinary king does."""
    return board.house[color] == 1 and rules.last_role == AS_KING


@inline
def forward(color: int) -> int:
    return WIDTH - 2 * WIDTH * color


@inline
def ahead(rules: Rules, squares: Bits, color: int) -> Bits:
    return squares << WIDTH & rules.inside if color == WHITE else squares >> WIDTH


@inline
def beside(rules: Rules, squares: Bits) -> Bits:
    return squares << 1 & rules.off_first_file | (squares & rules.off_first_file) >> 1


@inline
def pawn_attacks(rules: Rules, board: Board, color: int) -> Bits:
    return beside(rules, ahead(rules, pawns_of(board, color), color))


@inline
def _along(rules: Rules, square: int, line: int, blockers: Bits) -> Bits:
    """Subtracting the nearest blocker below from those above flips all between the two."""
    below, above = rules.rays[square, line, 0], rules.rays[square, line, 1]
    nearest = only(highest(below & blockers | only(0)))
    upper = above & blockers
    return (below | above) & (upper ^ (upper - nearest))


@inline
def straight_from(rules: Rules, square: int, blockers: Bits) -> Bits:
    return _along(rules, square, 0, blockers) | _along(rules, square, 1, blockers)


@inline
def diagonal_from(rules: Rules, square: int, blockers: Bits) -> Bits:
    return _along(rules, square, 2, blockers) | _along(rules, square, 3, blockers)


@inline
def attacks_from(rules: Rules, piece: int, square: int, blockers: Bits) -> Bits:
    reach = rules.reach[square, piece]
    if not rules.slides[piece]:
        return reach
    lines = nothing()
    if piece >> 1 != BISHOP:
        lines |= straight_from(rules, square, blockers)
    if piece >> 1 != ROOK:
        lines |= diagonal_from(rules, square, blockers)
    return lines & reach


@inline
def strikes(rules: Rules, board: Board, piece: int, origin: int, target: int) -> bool:
    """Whether a piece on `origin` would attack `target`."""
    in_reach = target in rules.reach[origin, piece]
    return in_reach and not rules.between[target, origin] & occupied(board)


@inline
def aiming_at(rules: Rules, board: Board, square: int, color: int) -> Bits:
    """The pieces that would attack a square if nothing stood between."""
    found = nothing()
    for kind in range(PAWN, PRINCESS + 1):
        found |= board.kinds[kind] & rules.reach[square, 2 * kind + 1 - color]
    return found & board.colors[color]


@jit
def attacked(rules: Rules, board: Board, square: int, color: int) -> bool:
    left = aiming_at(rules, board, square, color)
    while left and rules.between[square, lowest(left)] & occupied(board):
        left &= left - only(0)
    return bool(left)


@inline
def exposed(rules: Rules, board: Board, color: int) -> bool:
    return board.house[color] == 1 and attacked(rules, board, board.seats[color], 1 - color)
