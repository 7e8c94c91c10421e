"""What the full search and the quiescence search both do at a position."""

from succession_chess.engine.core.board import play
from succession_chess.engine.core.encoding import DECIDED, NULL_MOVE
from succession_chess.engine.core.evaluation import evaluate
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.ordering import gesture_of
from succession_chess.engine.core.state import BIASES, REMEMBERED, State
from succession_chess.engine.core.table import UNKNOWN, static_in

_FADING = 300
_BIAS_UNIT = 64
_BIAS_LIMIT = 120 * _BIAS_UNIT


@jit
def advance(state: State, ply: int, move: int) -> bool:
    """Play a move of the search, if it is legal."""
    if not play(state, ply, move):
        return False
    is_null = move == NULL_MOVE
    state.frames[ply].gesture = 0 if is_null else gesture_of(state.boards[ply], move)
    state.frames[ply + 1].line_length = 0
    state.keys[REMEMBERED + ply + 1] = state.boards[ply + 1].key
    state.deepest = max(state.deepest, ply + 1)
    return True


@inline
def count_node(state: State) -> None:
    state.nodes += 1
    if state.nodes >= state.node_limit:
        state.stopped = True


@jit
def is_drawn(state: State, ply: int) -> bool:
    """A position met twice in the line, or three times in the game, leads nowhere.

    The 10x10 games have no such rule, but this is what makes the stronger side progress.
    """
    board = state.boards[ply]
    if state.rules.fifty_moves and board.clock >= 100 + board.in_check:
        return True
    seen = False
    for back in range(4, min(board.reversible, REMEMBERED + ply) + 1, 2):
        if state.keys[REMEMBERED + ply - back] == board.key:
            if seen or back < ply:
                return True
            seen = True
    return False


@inline
def raw_static(state: State, ply: int, word: int) -> int:
    """The evaluation, from the table's entry if it has one."""
    return evaluate(state, ply) if static_in(word) == UNKNOWN else static_in(word)


@inline
def corrected(state: State, ply: int, static: int) -> int:
    """Less its usual error with these pawns, and fading while nothing is pushed or taken."""
    board = state.boards[ply]
    static += state.lessons.bias[board.turn, board.pawn_key & BIASES - 1] // _BIAS_UNIT
    # Little enough that giving up a piece never pays for starting the count anew.
    return static - min(max(static, -_FADING), _FADING) * min(board.clock, 100) // 200


@jit
def learn_bias(state: State, ply: int, score: int, depth: int) -> None:
    if abs(score) >= DECIDED:
        return
    board = state.boards[ply]
    index = board.turn, board.pawn_key & BIASES - 1
    error = min(max(score - state.frames[ply].static, -150), 150)
    bias = state.lessons.bias[index] + error * min(depth + 1, 12) // 4
    state.lessons.bias[index] = min(max(bias, -_BIAS_LIMIT), _BIAS_LIMIT)


@jit
def adopt_line(state: State, ply: int, move: int, score: int) -> None:
    """Make this move and the best play after it the best line from here."""
    frame, child = state.frames[ply], state.frames[ply + 1]
    frame.line[0], frame.line_score = move, score
    for index in range(child.line_length):
        frame.line[index + 1] = child.line[index]
    frame.line_length = child.line_length + 1
