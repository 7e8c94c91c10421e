"""Attacks, and what a move does to a board: succession and coronation included."""

from succession_chess.engine.core.encoding import (
    CASTLING,
    EMPTY,
    EN_PASSANT,
    KING,
    NULL_MOVE,
    PAWN,
    PRINCE,
    PRINCESS,
    QUEEN,
    SPAN,
    WHITE,
    WIDTH,
)
from succession_chess.engine.core.jit import copy, entry, inline, jit
from succession_chess.engine.core.state import OFFICERS, PAWNS, Board, Rules, State


@inline
def origin_of(move: int) -> int:
    return move & 255


@inline
def target_of(move: int) -> int:
    return move >> 8 & 255


@inline
def promotion_of(move: int) -> int:
    return move >> 16 & 15


@inline
def forward(color: int) -> int:
    return WIDTH - 2 * WIDTH * color


@inline
def royal(board: Board, color: int) -> int:
    """The square of the piece that can be in check, or 0."""
    return board.seats[color] if board.house[color] == 1 else 0


@inline
def strikes(rules: Rules, board: Board, piece: int, origin: int, target: int) -> bool:
    """Whether a piece on `origin` would attack `target`."""
    step = rules.step_toward[piece, SPAN + target - origin]
    if not step:
        return False
    square = origin + step
    while square != target and board.squares[square] == EMPTY:
        square += step
    return square == target


@inline
def pawn_attacker(board: Board, square: int, color: int) -> int:
    behind = square - forward(color)
    if board.squares[behind - 1] == 2 * PAWN + color:
        return behind - 1
    return behind + 1 if board.squares[behind + 1] == 2 * PAWN + color else 0


@jit
def attacked(rules: Rules, board: Board, square: int, color: int) -> bool:
    for index in range(board.listed[OFFICERS + color]):
        origin = board.men[OFFICERS + color, index]
        if strikes(rules, board, board.squares[origin], origin, square):
            return True
    return pawn_attacker(board, square, color) != 0


@inline
def exposed(rules: Rules, board: Board, color: int) -> bool:
    square = royal(board, color)
    return square != 0 and attacked(rules, board, square, 1 - color)


@inline
def _tally(rules: Rules, board: Board, piece: int, square: int, change: int) -> int:
    """Count a piece in or out of the board's totals, and name its list."""
    color = piece & 1
    board.count[piece] += change
    if piece >> 1 == PAWN:
        board.pawn_key ^= rules.piece_keys[piece, square]
        board.pawn_ranks[color, rules.file[square] + 1] ^= 1 << rules.rank[WHITE, square]
        return PAWNS + color
    board.officer_key ^= rules.piece_keys[piece, square]
    board.bulk[color] += change * rules.bulk[piece]
    board.house[color] += change * rules.in_house[piece]
    board.seats[color] += change * rules.in_house[piece] * square
    if piece >> 1 >= PRINCE:
        board.heirs[piece - 2 * PRINCE] ^= square
    return OFFICERS + color


@jit
def _put(rules: Rules, board: Board, piece: int, square: int) -> None:
    group = _tally(rules, board, piece, square, 1)
    board.squares[square] = piece
    board.men[group, board.listed[group]] = square
    board.listed[group] += 1


@jit
def _lift(rules: Rules, board: Board, square: int) -> int:
    piece = board.squares[square]
    group = _tally(rules, board, piece, square, -1)
    board.squares[square] = EMPTY
    board.rights &= rules.rights_kept[square]
    board.listed[group] -= 1
    index = 0
    while board.men[group, index] != square:
        index += 1
    board.men[group, index] = board.men[group, board.listed[group]]
    return piece


@jit
def _crown(rules: Rules, board: Board, heir: int) -> bool:
    """Crown this prince or princess, if alive."""
    square = board.heirs[heir - 2 * PRINCE]
    if square:
        _lift(rules, board, square)
        _put(rules, board, 2 * (KING if heir >> 1 == PRINCE else QUEEN) + (heir & 1), square)
    return square != 0


@inline
def _capture(rules: Rules, board: Board, square: int) -> None:
    fallen = _lift(rules, board, square)
    board.clock = board.reversible = 0
    if board.countdown and QUEEN <= fallen >> 1 <= KING:
        heir = 2 * (PRINCE if fallen >> 1 == KING else PRINCESS) + (fallen & 1)
        if not _crown(rules, board, heir):
            _crown(rules, board, heir ^ 2 * (PRINCE ^ PRINCESS))


@inline
def _castle(rules: Rules, board: Board, move: int) -> None:
    origin, target = origin_of(move), target_of(move)
    castle = rules.castles[2 * board.turn + (target < origin)]
    leader, rook = _lift(rules, board, origin), _lift(rules, board, target)
    _put(rules, board, leader, castle.leader_target)
    _put(rules, board, rook, castle.rook_target)


@inline
def _travel(rules: Rules, board: Board, move: int) -> None:
    origin, target, us = origin_of(move), target_of(move), board.turn
    piece = _lift(rules, board, origin)
    victim = board.passer if move & EN_PASSANT else target
    if board.squares[victim] != EMPTY:
        _capture(rules, board, victim)
    _put(rules, board, 2 * promotion_of(move) + us if promotion_of(move) else piece, target)
    if piece >> 1 == PAWN:
        board.clock = board.reversible = 0
        board.passer = target
        for index in range(abs(target - origin) // WIDTH - 1):
            square = origin + (index + 1) * forward(us)
            board.passed[index] = square if pawn_attacker(board, square, 1 - us) else 0


@jit
def _conclude(rules: Rules, board: Board) -> None:
    """Work out what follows from the rest of the board."""
    if not (board.heirs[0] | board.heirs[1] | board.heirs[2] | board.heirs[3]):
        board.countdown = 0
    board.in_check = exposed(rules, board, board.turn)
    # While an heir waits, the same pieces a move later are another position.
    board.key = (
        board.pawn_key
        ^ board.officer_key
        ^ rules.countdown_keys[board.countdown]
        ^ rules.turn_keys[board.turn]
        ^ rules.rights_keys[board.rights]
        ^ rules.passed_keys[board.passed[0]]
        ^ rules.passed_keys[board.passed[1]]
    )


@entry
def settle(state: State) -> None:
    """Complete a root board of which only the squares, rights and counters are filled in."""
    rules, board = state.rules, state.boards[0]
    for square in range(len(board.squares)):
        if rules.file[square] >= 0 and board.squares[square] != EMPTY:
            _put(rules, board, board.squares[square], square)
    _conclude(rules, board)


@entry
def play(state: State, ply: int, move: int) -> bool:
    """Make the next board from this one, and say whether the move was legal."""
    copy(state.boards[ply], state.boards[ply + 1])
    rules, board = state.rules, state.boards[ply + 1]
    board.clock += 1
    board.reversible += 1
    board.passed[0] = board.passed[1] = 0
    if move == NULL_MOVE:
        board.reversible = 0
    elif move & CASTLING:
        _castle(rules, board, move)
    else:
        _travel(rules, board, move)
    if board.countdown == 1:
        for heir in range(2 * PRINCE, 2 * PRINCESS + 2):
            _crown(rules, board, heir)
    board.countdown = max(0, board.countdown - 1)
    if exposed(rules, board, board.turn):
        return False
    board.turn ^= 1
    _conclude(rules, board)
    return True
