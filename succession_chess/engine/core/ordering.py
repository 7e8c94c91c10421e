"""The order in which moves are tried, and learning it from those that succeed."""

from succession_chess.engine.core.attacks import royal, strikes
from succession_chess.engine.core.board import origin_of, target_of
from succession_chess.engine.core.encoding import (
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    NOISY,
    NOWHERE,
    SQUARES,
)
from succession_chess.engine.core.exchange import booty, wins_at_least
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.movegen import add_noisy_moves, add_quiet_moves
from succession_chess.engine.core.state import Board, Frame, State
from succession_chess.engine.core.threats import map_threats, promise

_FIRST, _LIST_NOISY, _NOISY, _REST = range(4)
_PROMISING = 1 << 20
"""Added to the rank of a noisy move; taken off twice when it turns out to lose material."""
_KILLER = 1 << 17
_MEMORY = 1 << 14
"""No lesson grows past this."""


@inline
def gesture_of(board: Board, move: int) -> int:
    return SQUARES * board.squares[origin_of(move)] + target_of(move)


@inline
def _earlier_gesture(state: State, ply: int, back: int) -> int:
    return state.frames[ply - back].gesture if ply >= back else 0


@inline
def reputation(state: State, ply: int, move: int) -> int:
    """How well a quiet move has done: anywhere, and after each of the last two half-moves."""
    board, lessons = state.boards[ply], state.lessons
    gesture = gesture_of(board, move)
    return (
        lessons.quiet[board.turn, origin_of(move), target_of(move)]
        + lessons.sequel[_earlier_gesture(state, ply, 1), gesture]
        + lessons.sequel[_earlier_gesture(state, ply, 2), gesture]
    )


@inline
def gives_direct_check(state: State, ply: int, move: int) -> bool:
    board = state.boards[ply]
    king, piece = royal(board, 1 - board.turn), board.squares[origin_of(move)]
    return king != NOWHERE and strikes(state.rules, board, piece, target_of(move), king)


@inline
def begin_moves(frame: Frame, first: int, quiets_wanted: bool) -> None:
    frame.first = first
    frame.quiets_wanted = quiets_wanted
    frame.stage = _FIRST
    frame.picked = frame.generated = frame.tried_count = 0


@jit
def drop_quiet_moves(state: State, ply: int, keep_checks: bool) -> None:
    frame = state.frames[ply]
    frame.quiets_wanted = False
    kept = frame.picked
    for index in range(frame.picked, frame.generated):
        move = frame.moves[index]
        if move & NOISY or (keep_checks and gives_direct_check(state, ply, move)):
            frame.moves[kept] = move
            kept += 1
    frame.generated = kept


@jit
def _list_noisy(state: State, ply: int) -> None:
    rules, board, frame = state.rules, state.boards[ply], state.frames[ply]
    add_noisy_moves(rules, board, frame)
    for index in range(frame.generated):
        move = frame.moves[index]
        victim = board.squares[target_of(move)] >> 1
        rank = 16 * booty(rules, board, move) - 16 * rules.bulk[board.squares[origin_of(move)]]
        rank += state.lessons.noisy[gesture_of(board, move), victim] >> 2
        frame.moves[index] |= _PROMISING + rank << MOVE_BITS


@jit
def _list_quiet(state: State, ply: int) -> None:
    rules, board, frame = state.rules, state.boards[ply], state.frames[ply]
    start = frame.generated
    add_quiet_moves(rules, board, frame)
    map_threats(rules, board, state.threats)
    for index in range(start, frame.generated):
        move = frame.moves[index]
        rank = _KILLER if move == frame.killer else reputation(state, ply, move)
        rank += promise(rules, board, state.threats, move)
        frame.moves[index] |= rank << MOVE_BITS


@inline
def _bring_best_forward(frame: Frame) -> int:
    best, where = frame.moves[frame.picked], frame.picked
    for index in range(frame.picked + 1, frame.generated):
        if frame.moves[index] > best:
            best, where = frame.moves[index], index
    frame.moves[where] = frame.moves[frame.picked]
    frame.moves[frame.picked] = best
    return best


@jit
def next_move(state: State, ply: int) -> int:
    """The table's move, sound captures, quiet moves, losing captures, and then NO_MOVE.

    Each kind is listed only when it is reached, as most positions need only the first.
    """
    frame = state.frames[ply]
    if frame.stage == _FIRST:
        frame.stage = _LIST_NOISY
        if frame.first:
            return frame.first
    if frame.stage == _LIST_NOISY:
        frame.stage = _NOISY
        _list_noisy(state, ply)
    while True:
        ranked = _bring_best_forward(frame) if frame.picked < frame.generated else NO_MOVE
        move = ranked & MOVE_MASK
        if frame.stage == _NOISY and ranked <= 0:
            frame.stage = _REST
            if frame.quiets_wanted:
                _list_quiet(state, ply)
        elif not move:
            return NO_MOVE
        elif frame.stage == _NOISY and not wins_at_least(state.rules, state.boards[ply], move, 0):
            frame.moves[frame.picked] -= 2 * _PROMISING << MOVE_BITS
        else:
            frame.picked += 1
            if move != frame.first:
                return move


@inline
def only_losing_captures_remain(frame: Frame) -> bool:
    return frame.stage == _REST and not frame.quiets_wanted


@inline
def _nudged(value: int, bonus: int) -> int:
    return value + bonus - value * abs(bonus) // _MEMORY


@jit
def _teach(state: State, ply: int, move: int, bonus: int) -> None:
    board, lessons = state.boards[ply], state.lessons
    gesture = gesture_of(board, move)
    if move & NOISY:
        capture = gesture, board.squares[target_of(move)] >> 1
        lessons.noisy[capture] = _nudged(lessons.noisy[capture], bonus)
        return
    path = board.turn, origin_of(move), target_of(move)
    lessons.quiet[path] = _nudged(lessons.quiet[path], bonus)
    for back in range(1, 3):
        pair = _earlier_gesture(state, ply, back), gesture
        lessons.sequel[pair] = _nudged(lessons.sequel[pair], bonus)


@jit
def learn(state: State, ply: int, refutation: int, depth: int) -> None:
    """Favour the move that caused a cut-off over those tried before it."""
    frame = state.frames[ply]
    bonus = min(300 * depth - 150, 2400)
    _teach(state, ply, refutation, bonus)
    for index in range(frame.tried_count):
        if frame.tried[index] & NOISY or not refutation & NOISY:
            _teach(state, ply, frame.tried[index], -bonus)
    if not refutation & NOISY:
        frame.killer = refutation
