"""What a move wins or loses once both sides have captured on its square."""

from succession_chess.engine.core.board import (
    origin_of,
    pawn_attacker,
    promotion_of,
    strikes,
    target_of,
)
from succession_chess.engine.core.encoding import CASTLING, EMPTY, EN_PASSANT, PRINCE
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import OFFICERS, Board, Rules

PAWN_VALUE = 100
_PRICELESS = 20000
_WAITING_COST = 2


@inline
def price(rules: Rules, board: Board, piece: int) -> int:
    """What a side loses with this piece. While an heir lives, a monarch costs only that heir."""
    value = PAWN_VALUE * rules.bulk[piece]
    if not rules.in_house[piece]:
        return value
    color = piece & 1
    if board.house[color] == 1:
        return _PRICELESS
    has_heir = board.count[2 * PRINCE + color] + board.count[2 * PRINCE + 2 + color]
    return value - _WAITING_COST * board.countdown if has_heir else value


@inline
def booty(rules: Rules, board: Board, move: int) -> int:
    """What a noisy move gains at once."""
    taken = PAWN_VALUE if move & EN_PASSANT else price(rules, board, board.squares[target_of(move)])
    return taken + PAWN_VALUE * rules.bulk[2 * promotion_of(move)]


@inline
def _cheapest_attacker(rules: Rules, board: Board, square: int, color: int) -> int:
    cheapest, lowest = pawn_attacker(board, square, color), _PRICELESS + 1
    if cheapest:
        return cheapest
    for index in range(board.listed[OFFICERS + color]):
        origin = board.men[OFFICERS + color, index]
        piece = board.squares[origin]
        if strikes(rules, board, piece, origin, square) and price(rules, board, piece) < lowest:
            cheapest, lowest = origin, price(rules, board, piece)
    return cheapest


@jit
def _recapture(rules: Rules, board: Board, square: int, color: int, prize: int) -> int:
    """The most that `color` gains by taking the piece worth `prize` there, or by declining."""
    origin = _cheapest_attacker(rules, board, square, color)
    if not origin:
        return 0
    piece = board.squares[origin]
    board.squares[origin] = EMPTY
    loss = _recapture(rules, board, square, 1 - color, price(rules, board, piece))
    board.squares[origin] = piece
    return max(0, prize - loss)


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
    board.squares[origin] = EMPTY
    loss = _recapture(rules, board, target_of(move), 1 - board.turn, risk)
    board.squares[origin] = piece
    return gain - loss >= threshold
