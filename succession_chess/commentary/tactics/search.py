"""What the board itself proves, with no engine: mates in one, and how the captures end."""

from functools import lru_cache
from typing import NamedTuple

from succession_chess.commentary.attacks import balance, captures, profit, royal
from succession_chess.commentary.evaluation import has_lost
from succession_chess.rules import Move, Position
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import opponent

_MATE = 1000
_DEPTH = 5


class Proof(NamedTuple):
    lead: int
    """In material at the line's end, for the side to move at its start."""
    moves: tuple[Move, ...] = ()


@lru_cache(maxsize=512)
def mates_in_one(position: Position) -> tuple[Move, ...]:
    if royal(position, opponent(position.turn)) is None and not position.variant.house:
        return ()
    return tuple(move for move in position.legal_moves() if is_mate(position.after(move)))


@lru_cache(maxsize=512)
def settle(position: Position) -> Proof:
    """The best that the side to move can do by captures alone."""
    return _search(position, -_MATE, _MATE, _DEPTH)


@lru_cache(maxsize=128)
def best_defence(position: Position) -> Proof:
    """The best that the side to move can do by any move, and then by captures."""
    return _search(position, -_MATE, _MATE, _DEPTH, every_move=True)


def _search(position: Position, low: int, high: int, depth: int, every_move: bool = False) -> Proof:
    best = Proof(balance(position, position.turn))
    in_check = position.checked_square() is not None
    is_bare = position.variant.is_bare(position.board, position.turn)
    if every_move or is_bare or (in_check and depth > 0):
        moves = sorted(position.legal_moves(), key=lambda move: -profit(position, move))
        best = Proof(-_MATE if moves or has_lost(position) else 0)
    elif best.lead >= high or depth <= -_DEPTH:
        return best
    else:
        least = 0 if depth > 0 else 1  # beyond its depth, the search no longer tries even trades
        moves = [move for move in captures(position) if profit(position, move) >= least]
    for move in moves:
        reply = _search(position.after(move), -high, -max(low, best.lead), depth - 1)
        if -reply.lead > best.lead:
            best = Proof(-reply.lead, (move, *reply.moves))
        if best.lead >= high:
            break
    return best
