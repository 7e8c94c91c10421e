"""Principal variation search.

Code that is to be cached may call itself, with arguments of the same types (so no constants),
but not through another function.
"""

from succession_chess.engine.core import table as entries
from succession_chess.engine.core.attacks import officers_of, royal
from succession_chess.engine.core.bits import only
from succession_chess.engine.core.board import likely_key, loses_without_a_move
from succession_chess.engine.core.encoding import (
    DECIDED,
    INFINITE,
    MATE,
    MAX_PLY,
    NO_MOVE,
    NOISY,
    NULL_MOVE,
)
from succession_chess.engine.core.jit import entry, inline
from succession_chess.engine.core.node import (
    adopt_line,
    advance,
    corrected,
    count_node,
    is_drawn,
    learn_bias,
    raw_static,
)
from succession_chess.engine.core.ordering import begin_moves, learn, next_move
from succession_chess.engine.core.pruning import is_futile, is_improving, reduction
from succession_chess.engine.core.quiescence import quiesce
from succession_chess.engine.core.state import State
from succession_chess.engine.core.table import EXACT, LOWER, UNKNOWN, UPPER, Table


@inline
def _root_index(state: State, move: int) -> int:
    """`State.root_count`, if the move is not to be tried."""
    index = 0
    while index < state.root_count and state.root_moves[index] != move:
        index += 1
    return index


@inline
def _leaned(score: int, leaning: int) -> int:
    """No taste outweighs a mate."""
    return score + leaning if abs(score) < DECIDED else score


@inline
def _may_pass(state: State, ply: int) -> bool:
    """Not twice in a row, nor with only a royal piece and pawns, where moving may be a burden."""
    board = state.boards[ply]
    others = officers_of(board, board.turn) & ~only(royal(board, board.turn))
    return bool(others) and state.frames[ply - 1].gesture != 0


@inline
def _may_be_singular(state: State, ply: int, depth: int, word: int) -> bool:
    return (
        depth >= 8
        and 0 < ply < 2 * state.root_depth
        and entries.bound_in(word) & LOWER != 0
        and entries.depth_in(word) >= depth - 3
        and abs(entries.score_in(word, ply)) < DECIDED
    )


@entry
def search(
    state: State, table: Table, ply: int, depth: int, alpha: int, beta: int, cut: bool
) -> int:
    """The score for the side to move; only a bound, if outside the window. Void once stopped.

    `cut` says that the position is expected to fail high. The root tries `State.root_moves` only,
    and adds its leaning to the score of each.
    """
    board, frame = state.boards[ply], state.frames[ply]
    principal, excluded = beta - alpha > 1, frame.excluded
    if depth <= 0 or ply >= MAX_PLY or state.stopped:
        return quiesce(state, table, ply, alpha, beta)
    if ply:
        if state.selective and is_drawn(state, ply):
            return 0
        if alpha >= MATE - ply - 1:
            return alpha
        if beta <= ply - MATE:
            return beta

    word = entries.probe(table, board.key)
    remembered = entries.score_in(word, ply)
    speculative = state.selective != 0 and ply > 0 and not principal and not excluded
    if speculative and entries.depth_in(word) >= depth and entries.settles(word, ply, beta):
        return remembered

    static, frame.static = UNKNOWN, -INFINITE
    state.frames[ply + 1].killer = NO_MOVE
    if not board.in_check:
        static = raw_static(state, ply, word)
        frame.static = corrected(state, ply, static)
    if speculative and not board.in_check and abs(beta) < DECIDED:
        guess = remembered if entries.settles(word, ply, frame.static) else frame.static
        margin = 75 * (depth - is_improving(state, ply)) + 10
        if depth <= 8 and beta + margin <= guess < DECIDED:
            return (guess + beta) // 2
        if depth <= 3 and guess + 250 * depth < alpha and board.house[1 - board.turn] != 1:
            score = quiesce(state, table, ply, alpha, beta)
            if score <= alpha:
                return score
        if (
            depth >= 3
            and guess >= beta
            and _may_pass(state, ply)
            and advance(state, ply, NULL_MOVE)
        ):
            count_node(state)
            shallow = depth - 4 - depth // 4 - min((guess - beta) // 200, 3)
            score = -search(state, table, ply + 1, shallow, -beta, 1 - beta, not cut)
            if score >= beta:
                return score if score < DECIDED else beta

    if state.stopped:
        return 0

    first = entries.move_in(word) if ply else int(state.root_moves[0])
    extension = 0
    if state.selective and not excluded:
        if not first:
            depth -= depth >= 4 and (principal or cut)
        elif _may_be_singular(state, ply, depth, word):
            # If every other move is clearly worse, the table's move deserves a deeper look.
            bar = remembered - 2 * depth
            frame.excluded = first
            score = search(state, table, ply, (depth - 1) // 2, bar - 1, bar, cut)
            frame.excluded = NO_MOVE
            if state.stopped or score >= bar >= beta:
                return bar
            extension = 1 if score < bar else -1 if remembered >= beta else 0

    best, best_move, tried = -INFINITE, NO_MOVE, 0
    begin_moves(frame, first, True)
    while True:
        move = next_move(state, ply)
        if not move:
            break
        index = 0 if ply else _root_index(state, move)
        if move == excluded or (not ply and index == state.root_count):
            continue
        may_skip = state.selective != 0 and ply > 0 and best > -DECIDED and alpha < DECIDED
        entries.expect(table, likely_key(state.rules, board, move))
        if may_skip and is_futile(state, ply, move, depth, tried, alpha):
            continue
        if not advance(state, ply, move):
            continue
        tried += 1
        if not (state.selective or depth > 1 or state.boards[ply + 1].in_check):
            best = max(best, 0)  # no mate, which is all that was asked
            continue
        count_node(state)
        rest = depth - 1 + (extension if move == first else 0)
        leaning = 0 if ply else state.leanings[index]
        low, high = _leaned(alpha, -leaning), _leaned(beta, -leaning)
        score = low + 1
        if state.selective and depth >= 3 and tried > 1 + principal:
            less = reduction(state, ply, move, depth, tried, cut - principal)
            reduced = less > 0
            if reduced:
                score = -search(state, table, ply + 1, rest - less, -low - 1, -low, reduced)
        if score > low and (tried > 1 or not principal):
            score = -search(state, table, ply + 1, rest, -low - 1, -low, not cut)
        if score > low and principal:
            score = -search(state, table, ply + 1, rest, -high, -low, cut)
        if state.stopped:
            return 0
        score = _leaned(score, leaning)
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if principal:
                adopt_line(state, ply, move, score)
            if score >= beta:
                learn(state, ply, move, depth)
                break
        if frame.tried_count < len(frame.tried):
            frame.tried[frame.tried_count] = move
            frame.tried_count += 1

    if not tried:
        return alpha if excluded else ply - MATE if loses_without_a_move(state.rules, board) else 0
    if ply and not excluded:
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        word = entries.pack(best_move, bound, min(depth, MAX_PLY), static, best, ply)
        if state.selective or abs(best) >= DECIDED:
            entries.store(table, board.key, word, state.age)
        surprising = bound & (LOWER if best > frame.static else UPPER)
        if state.selective and surprising and not (board.in_check or best_move & NOISY):
            learn_bias(state, ply, best, depth)
    return best
