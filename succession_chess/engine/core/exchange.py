"""What a move wins or loses once both sides have captured on its square."""

from succession_chess.engine.core.attacks import aiming_at, occupied
from succession_chess.engine.core.bits import Bits, only
from succession_chess.engine.core.board import origin_of, promotion_of, successors, target_of, wait
from succession_chess.engine.core.encoding import BLACK, CASTLING, EN_PASSANT, KING, NOWHERE, WHITE
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import Board, Rules

PAWN_VALUE = 100
_PRICELESS = 20000
_WAITING_COST = 2
_CRIPPLING = 700
"""What a monarch loses by having to step."""


@inline
def price(rules: Rules, board: Board, piece: int) -> int:
    """What a side loses with this piece. While an heir lives, a monarch costs only that heir."""
    value = PAWN_VALUE * rules.bulk[piece]
    if not rules.in_house[piece]:
        return value
    color = piece & 1
    if board.house[color] == 1:
        return _PRICELESS
    if rules.last_steps and board.house[color] == 2:
        value += _CRIPPLING
    is_heir = piece >> 1 > KING
    return (
        value - _WAITING_COST * wait(board) if is_heir or successors(rules, board, piece) else value
    )


@inline
def booty(rules: Rules, board: Board, move: int) -> int:
    """What a noisy move gains at once."""
    taken = PAWN_VALUE if move & EN_PASSANT else price(rules, board, board.squares[target_of(move)])
    return taken + PAWN_VALUE * rules.bulk[2 * promotion_of(move)]


@inline
def _cheapest(rules: Rules, board: Board, square: int, pieces: Bits, blockers: Bits) -> int:
    """The least of these pieces that has a clear way to the square, or NOWHERE."""
    cheapest, least = NOWHERE, _PRICELESS + 1
    for origin in pieces:
        cost = price(rules, board, board.squares[origin])
        if cost < least and not rules.between[square, origin] & blockers:
            cheapest, least = origin, cost
    return cheapest


@jit
def wins_at_least(rules: Rules, board: Board, move: int, threshold: int) -> bool:
    if move & CASTLING:
        return threshold <= 0
    origin = origin_of(move)
    piece = board.squares[origin]
    gain = booty(rules, board, move)
    risk = price(rules, board, 2 * promotion_of(move) + board.turn if promotion_of(move) else piece)
    if gain < threshold or gain - risk >= threshold:
        return gain >= threshold
    square, color = target_of(move), 1 - board.turn
    blockers = occupied(board) ^ only(origin)
    aiming = aiming_at(rules, board, square, WHITE) | aiming_at(rules, board, square, BLACK)
    # The side that is behind must capture, and stays behind if even that is too little.
    behind = gain - threshold + 1
    while True:
        origin = _cheapest(rules, board, square, aiming & board.colors[color] & blockers, blockers)
        if origin == NOWHERE or risk < behind:
            return color != board.turn
        behind, risk = risk - behind + 1, price(rules, board, board.squares[origin])
        blockers ^= only(origin)
        color ^= 1
