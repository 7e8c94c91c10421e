"""The moves of a position. Whether they leave the mover in check is for `play` to say."""

from succession_chess.engine.core.attacks import (
    ahead,
    attacked,
    attacks_from,
    forward,
    occupied,
    officers_of,
    pawn_attacks,
    pawns_of,
    royal,
)
from succession_chess.engine.core.bits import only
from succession_chess.engine.core.board import play
from succession_chess.engine.core.encoding import (
    CASTLING,
    EN_PASSANT,
    KNIGHT,
    NOISY,
    PAWN,
    QUEEN,
    ROOK,
)
from succession_chess.engine.core.jit import entry, inline, jit
from succession_chess.engine.core.state import Board, Castle, Frame, Rules, State


@inline
def _add(frame: Frame, origin: int, target: int, flags: int) -> None:
    frame.moves[frame.generated] = origin | target << 8 | flags
    frame.generated += 1


@jit
def _add_underpromotions(frame: Frame, origin: int, target: int, flags: int) -> None:
    for kind in range(KNIGHT, ROOK + 1):
        _add(frame, origin, target, kind << 16 | flags)


@jit
def add_noisy_moves(rules: Rules, board: Board, frame: Frame) -> None:
    us, blockers = board.turn, occupied(board)
    prey = board.colors[1 - us] & ~only(royal(board, 1 - us))
    for origin in officers_of(board, us):
        for target in attacks_from(rules, board.squares[origin], origin, blockers) & prey:
            _add(frame, origin, target, NOISY)
    pawns, last_rank = pawns_of(board, us), rules.ranks[us, rules.size - 1]
    for target in ahead(rules, pawns, us) & last_rank & ~blockers:
        _add(frame, target - forward(us), target, NOISY | QUEEN << 16)
    for target in pawn_attacks(rules, board, us) & (prey | board.passed):
        flags = NOISY | EN_PASSANT if target in board.passed else NOISY
        for origin in rules.reach[target, 2 * PAWN + 1 - us] & pawns:
            if target in last_rank:
                _add(frame, origin, target, flags | QUEEN << 16)
                _add_underpromotions(frame, origin, target, flags)
            else:
                _add(frame, origin, target, flags)


@jit
def _can_castle(rules: Rules, board: Board, castle: Castle) -> bool:
    if castle.needs_empty & occupied(board):
        return False
    if royal(board, board.turn) == castle.leader:
        for square in rules.between[castle.leader, castle.leader_target] | only(castle.leader):
            if attacked(rules, board, square, 1 - board.turn):
                return False
    return True


@jit
def add_quiet_moves(rules: Rules, board: Board, frame: Frame) -> None:
    us, blockers = board.turn, occupied(board)
    for origin in officers_of(board, us):
        for target in attacks_from(rules, board.squares[origin], origin, blockers) & ~blockers:
            _add(frame, origin, target, 0)
    arrivals = ahead(rules, pawns_of(board, us), us) & ~blockers
    last_rank = rules.ranks[us, rules.size - 1]
    for target in arrivals & last_rank:
        _add_underpromotions(frame, target - forward(us), target, 0)
    for steps in range(1, rules.pawn_reach + 1):
        for target in arrivals & ~last_rank:
            _add(frame, target - steps * forward(us), target, 0)
        arrivals = ahead(rules, arrivals & rules.ranks[us, 1 + steps], us) & ~blockers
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
