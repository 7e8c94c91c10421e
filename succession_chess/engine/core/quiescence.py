"""The search at the horizon: captures, promotions and answers to check, until all is quiet."""

from succession_chess.engine.core import table as entries
from succession_chess.engine.core.board import likely_key
from succession_chess.engine.core.encoding import DECIDED, MATE, MAX_PLY, NO_MOVE, NOISY
from succession_chess.engine.core.exchange import booty
from succession_chess.engine.core.jit import jit
from succession_chess.engine.core.node import (
    adopt_line,
    advance,
    corrected,
    count_node,
    is_drawn,
    raw_static,
)
from succession_chess.engine.core.ordering import (
    begin_moves,
    drop_quiet_moves,
    next_move,
    only_losing_captures_remain,
)
from succession_chess.engine.core.state import State
from succession_chess.engine.core.table import LOWER, UNKNOWN, UPPER, Table

_HOPE = 300
"""What a capture may bring besides its material."""
_CAPTURES_TRIED = 4


@jit
def quiesce(state: State, table: Table, ply: int, alpha: int, beta: int) -> int:
    board, frame = state.boards[ply], state.frames[ply]
    if state.stopped or ply >= MAX_PLY or is_drawn(state, ply):
        return 0
    principal = beta - alpha > 1
    word = entries.probe(table, board.key)
    if not principal and entries.settles(word, ply, beta):
        return entries.score_in(word, ply)

    static, best = UNKNOWN, ply - MATE
    if not board.in_check:
        static = raw_static(state, ply, word)
        best = frame.static = corrected(state, ply, static)
        if best >= beta:
            if not word:
                word = entries.pack(NO_MOVE, LOWER, 0, static, best, ply)
                entries.store(table, board.key, word, state.age)
            return best
        alpha = max(alpha, best)

    first = entries.move_in(word)
    begin_moves(frame, first if first & NOISY or board.in_check else NO_MOVE, board.in_check != 0)
    best_move, tried = NO_MOVE, 0
    while True:
        move = next_move(state, ply)
        if not move:
            break
        if best > -DECIDED:
            if only_losing_captures_remain(frame) or tried >= _CAPTURES_TRIED:
                break
            hope = frame.static + booty(state.rules, board, move) + _HOPE
            if not board.in_check and hope <= alpha:
                best = max(best, hope)
                continue
        entries.expect(table, likely_key(state.rules, board, move))
        if not advance(state, ply, move):
            continue
        tried += 1
        count_node(state)
        score = -quiesce(state, table, ply + 1, -beta, -alpha)
        if state.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if principal:
                adopt_line(state, ply, move, score)
            if score >= beta:
                break
        if frame.quiets_wanted and best > -DECIDED:
            drop_quiet_moves(state, ply, False)

    word = entries.pack(best_move, LOWER if best >= beta else UPPER, 0, static, best, ply)
    entries.store(table, board.key, word, state.age)
    return best
