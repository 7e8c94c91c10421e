"""What a move does to a board: succession and coronation included."""

from succession_chess.engine.core.attacks import attacked, exposed, pawn_attacks, royal
from succession_chess.engine.core.bits import Bits, count, nothing, only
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
    STEPPER,
)
from succession_chess.engine.core.jit import entry, inline, jit
from succession_chess.engine.core.state import COUNTDOWN_KEYS, Board, Rules, State

_LONGEST_WAIT = 120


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
def heirs(board: Board) -> Bits:
    return board.kinds[PRINCE] | board.kinds[PRINCESS]


@inline
def wait(board: Board) -> int:
    """The half-moves by which an heir is worth less than a monarch. A coronation that never comes
    is no worse than a distant one, as the heir still inherits.
    """
    return board.countdown if 0 < board.countdown < _LONGEST_WAIT else _LONGEST_WAIT


@inline
def successors(rules: Rules, board: Board, monarch: int) -> Bits:
    """The heir that would follow this piece, if there is one."""
    own = heirs(board) & board.colors[monarch & 1]
    rightful = own & board.kinds[PRINCE if monarch >> 1 == KING else PRINCESS]
    return rightful if rightful or rules.own_heirs else own


@inline
def _toggle(rules: Rules, board: Board, piece: int, square: int, change: int) -> None:
    """Count a piece in or out of the board's sets and totals."""
    color = piece & 1
    board.colors[color] ^= only(square)
    board.kinds[piece >> 1] ^= only(square)
    if piece >> 1 == PAWN:
        board.pawn_key ^= rules.piece_keys[piece, square]
        return
    board.officer_key ^= rules.piece_keys[piece, square]
    board.bulk[color] += change * rules.bulk[piece]
    board.house[color] += change * rules.in_house[piece]
    board.seats[color] += change * rules.in_house[piece] * square


@jit
def _put(rules: Rules, board: Board, piece: int, square: int) -> None:
    _toggle(rules, board, piece, square, 1)
    board.squares[square] = piece


@jit
def _lift(rules: Rules, board: Board, square: int) -> int:
    piece = board.squares[square]
    _toggle(rules, board, piece, square, -1)
    board.squares[square] = EMPTY
    board.rights &= rules.rights_kept[square]
    return piece


@jit
def _crown(rules: Rules, board: Board, square: int) -> None:
    heir = _lift(rules, board, square)
    _put(rules, board, 2 * (KING if heir >> 1 == PRINCE else QUEEN) + (heir & 1), square)


@inline
def _capture(rules: Rules, board: Board, square: int) -> None:
    fallen = _lift(rules, board, square)
    board.clock = board.reversible = 0
    if QUEEN <= fallen >> 1 <= KING:
        for square in successors(rules, board, fallen):
            _crown(rules, board, square)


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
        guarded = pawn_attacks(rules, board, 1 - us)
        board.passed = rules.between[origin, target] & guarded


@jit
def _set_gaits(rules: Rules, board: Board) -> None:
    """A monarch steps for as long as it is the last. With no heir left, a king is as a queen."""
    for square in board.kinds[STEPPER] | board.kinds[QUEEN] | board.kinds[KING]:
        color = board.squares[square] & 1
        is_last = board.house[color] == 1
        if is_last != (square in board.kinds[STEPPER]):
            _lift(rules, board, square)
            _put(rules, board, 2 * (STEPPER if is_last else QUEEN) + color, square)


@inline
def _is_bare(rules: Rules, board: Board) -> bool:
    us = board.turn
    return rules.bare_loses != 0 and board.house[us] == 1 and count(board.colors[us]) == 1


@jit
def _is_barred(rules: Rules, board: Board, move: int) -> bool:
    """Whether a house rule forbids the move."""
    travels = not move & (NULL_MOVE | CASTLING)
    if rules.last_is_wary and travels and origin_of(move) == royal(board, board.turn):
        for square in rules.between[origin_of(move), target_of(move)]:
            if attacked(rules, board, square, 1 - board.turn):
                return True
    return _is_bare(rules, board)


@jit
def _conclude(rules: Rules, board: Board) -> None:
    """Work out what follows from the rest of the board."""
    if not heirs(board):
        board.countdown = 0
    board.in_check = exposed(rules, board, board.turn) or _is_bare(rules, board)
    # While an heir waits, the same pieces a move later are another position.
    board.key = (
        board.pawn_key
        ^ board.officer_key
        ^ rules.countdown_keys[board.countdown & COUNTDOWN_KEYS - 1]
        ^ rules.turn_keys[board.turn]
        ^ rules.rights_keys[board.rights]
    )
    for square in board.passed:
        board.key ^= rules.passed_keys[square]


@inline
def likely_key(rules: Rules, board: Board, move: int) -> int:
    """The key after a move, if the move changes nothing but its two squares."""
    origin, target, keys = origin_of(move), target_of(move), rules.piece_keys
    piece, victim = board.squares[origin], board.squares[target]
    return (
        board.key
        ^ keys[piece, origin]
        ^ keys[piece, target]
        ^ keys[victim, target] * (victim != EMPTY)
        ^ rules.countdown_keys[board.countdown & COUNTDOWN_KEYS - 1]
        ^ rules.countdown_keys[max(0, board.countdown - 1) & COUNTDOWN_KEYS - 1]
        ^ rules.turn_keys[0]
        ^ rules.turn_keys[1]
    )


@entry
def settle(state: State) -> None:
    """Complete a root board of which only the squares, rights and counters are filled in."""
    rules, board = state.rules, state.boards[0]
    for square in range(len(board.squares)):
        if board.squares[square] != EMPTY:
            _put(rules, board, board.squares[square], square)
    if rules.last_steps:
        _set_gaits(rules, board)
    _conclude(rules, board)


@inline
def loses_without_a_move(rules: Rules, board: Board) -> bool:
    return board.in_check != 0 or rules.stalemate_loses != 0


@entry
def play(state: State, ply: int, move: int) -> bool:
    """Make the next board from this one, and say whether the move was legal."""
    state.boards[ply + 1] = state.boards[ply]
    rules, board = state.rules, state.boards[ply + 1]
    if rules.last_is_wary | rules.bare_loses and _is_barred(rules, board, move):
        return False
    board.clock += 1
    board.reversible += 1
    board.passed = nothing()
    if move == NULL_MOVE:
        board.reversible = 0
    elif move & CASTLING:
        _castle(rules, board, move)
    else:
        _travel(rules, board, move)
    if board.countdown == 1:
        for square in heirs(board):
            _crown(rules, board, square)
    board.countdown = max(0, board.countdown - 1)
    if rules.last_steps:
        _set_gaits(rules, board)
    if exposed(rules, board, board.turn):
        return False
    board.turn ^= 1
    _conclude(rules, board)
    return True
