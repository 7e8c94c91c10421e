"""The moves of a position. Whether they leave the mover in check is for `play` to say."""

from succession_chess.engine.core.board import attacked, forward, play, royal
from succession_chess.engine.core.encoding import (
    CASTLING,
    EMPTY,
    EN_PASSANT,
    KNIGHT,
    NOISY,
    PAWN,
    QUEEN,
    ROOK,
    WALL,
)
from succession_chess.engine.core.jit import entry, inline, jit
from succession_chess.engine.core.state import OFFICERS, PAWNS, Board, Castle, Frame, Rules, State


@inline
def _add(frame: Frame, origin: int, target: int, flags: int) -> None:
    frame.moves[frame.generated] = origin | target << 8 | flags
    frame.generated += 1


@inline
def _is_prey(board: Board, square: int) -> bool:
    piece, them = board.squares[square], 1 - board.turn
    return EMPTY < piece < WALL and piece & 1 == them and square != royal(board, them)


@jit
def _add_underpromotions(frame: Frame, origin: int, target: int, flags: int) -> None:
    for kind in range(KNIGHT, ROOK + 1):
        _add(frame, origin, target, kind << 16 | flags)


@jit
def add_noisy_moves(rules: Rules, board: Board, frame: Frame) -> None:
    us = board.turn
    for index in range(board.listed[OFFICERS + us]):
        origin = board.men[OFFICERS + us, index]
        piece = board.squares[origin]
        for direction in range(rules.directions[piece]):
            step = rules.steps[piece, direction]
            target, left = origin + step, rules.reach[piece] - 1
            while left and board.squares[target] == EMPTY:
                target += step
                left -= 1
            if _is_prey(board, target):
                _add(frame, origin, target, NOISY)
    for index in range(board.listed[PAWNS + us]):
        origin = board.men[PAWNS + us, index]
        ahead = origin + forward(us)
        promotion = QUEEN << 16 if rules.rank[us, origin] == rules.size - 2 else 0
        if promotion and board.squares[ahead] == EMPTY:
            _add(frame, origin, ahead, NOISY | promotion)
        for target in range(ahead - 1, ahead + 2, 2):
            if _is_prey(board, target):
                _add(frame, origin, target, NOISY | promotion)
                if promotion:
                    _add_underpromotions(frame, origin, target, NOISY)
    for index in range(2):
        target = board.passed[index]
        if target:
            for origin in range(target - forward(us) - 1, target - forward(us) + 2, 2):
                if board.squares[origin] == 2 * PAWN + us:
                    _add(frame, origin, target, NOISY | EN_PASSANT)


@jit
def _can_castle(rules: Rules, board: Board, castle: Castle) -> bool:
    ends = castle.leader, castle.leader_target, castle.rook, castle.rook_target
    for square in range(min(ends), max(ends) + 1):
        if board.squares[square] != EMPTY and square != castle.leader and square != castle.rook:
            return False
    if royal(board, board.turn) == castle.leader:
        for square in range(min(ends[:2]), max(ends[:2]) + 1):
            if attacked(rules, board, square, 1 - board.turn):
                return False
    return True


@jit
def add_quiet_moves(rules: Rules, board: Board, frame: Frame) -> None:
    us = board.turn
    for index in range(board.listed[OFFICERS + us]):
        origin = board.men[OFFICERS + us, index]
        piece = board.squares[origin]
        for direction in range(rules.directions[piece]):
            step = rules.steps[piece, direction]
            target, left = origin + step, int(rules.reach[piece])
            while left and board.squares[target] == EMPTY:
                _add(frame, origin, target, 0)
                target += step
                left -= 1
    for index in range(board.listed[PAWNS + us]):
        origin = board.men[PAWNS + us, index]
        target, rank = origin + forward(us), rules.rank[us, origin]
        left = rules.pawn_reach if rank == 1 else 1
        while left and board.squares[target] == EMPTY:
            if rank == rules.size - 2:
                _add_underpromotions(frame, origin, target, 0)
            else:
                _add(frame, origin, target, 0)
            target += forward(us)
            left -= 1
    for right in range(2 * us, 2 * us + 2):
        castle = rules.castles[right]
        if board.rights >> right & 1 and _can_castle(rules, board, castle):
            _add(frame, castle.leader, castle.rook, CASTLING)


@entry
def list_legal_moves(state: State, ply: int) -> int:
    """Put the legal moves at the start of the frame's list, and count them."""
    board, frame = state.boards[ply], state.frames[ply]
    frame.generated = count = 0
    add_noisy_moves(state.rules, board, frame)
    add_quiet_moves(state.rules, board, frame)
    for index in range(frame.generated):
        if play(state, ply, frame.moves[index]):
            frame.moves[count] = frame.moves[index]
            count += 1
    return count
