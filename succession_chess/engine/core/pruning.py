"""Which moves the search may skip, and which it may look at less deeply."""

from succession_chess.engine.core.encoding import NOISY
from succession_chess.engine.core.exchange import wins_at_least
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.ordering import drop_quiet_moves, gives_direct_check, reputation
from succession_chess.engine.core.state import State

PLY_FRACTION = 256
"""`State.reductions` counts in these parts of a half-move."""


@inline
def is_improving(state: State, ply: int) -> bool:
    """Whether the mover stands better than on its previous turn."""
    if ply < 2 or state.boards[ply].in_check:
        return False
    return state.frames[ply].static > state.frames[ply - 2].static


@jit
def is_futile(state: State, ply: int, move: int, depth: int, tried: int, alpha: int) -> bool:
    """Whether to skip a move. Once the quiet moves look hopeless, all but checks go."""
    board, frame = state.boards[ply], state.frames[ply]
    if move & NOISY or gives_direct_check(state, ply, move):
        return depth <= 8 and not wins_at_least(state.rules, board, move, -200 * depth)
    if tried >= (7 + 3 * depth * depth // 2) >> (not is_improving(state, ply)):
        drop_quiet_moves(state, ply, True)
        return True
    reduced = max(0, depth - state.reductions[min(depth, 63), min(tried, 63)] // PLY_FRACTION)
    if reduced <= 7 and not board.in_check and frame.static + 90 + 90 * reduced <= alpha:
        drop_quiet_moves(state, ply, True)
        return True
    if depth <= 4 and reputation(state, ply, move) < -4000 * depth:
        return True
    return reduced <= 8 and not wins_at_least(state.rules, board, move, -25 * reduced * reduced)


@jit
def reduction(state: State, ply: int, move: int, depth: int, tried: int, expected: int) -> int:
    """By how many half-moves to shorten the search of a late move, which is already played.

    `expected` is -1 on the principal variation, 1 where a cut-off is expected, and else 0.
    """
    frame = state.frames[ply]
    plies = expected + (not is_improving(state, ply)) - state.boards[ply + 1].in_check
    plies -= (move & NOISY != 0) + (move == frame.killer)
    parts = state.reductions[min(depth, 63), min(tried, 63)] + plies * PLY_FRACTION
    if not move & NOISY:
        parts -= reputation(state, ply, move) // 40
    return min(max(parts // PLY_FRACTION, 0), depth - 2)
