"""The evaluation's terms for the pieces other than pawns, and the map of attacks."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.board import forward
from succession_chess.engine.core.encoding import BISHOP, EMPTY, WALL
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.pawns import centrality, pawns_beside, ranks_ahead
from succession_chess.engine.core.state import OFFICERS, PAWNS, Board, Judge, Rules

ATTACKER = 1 << len(terms.ROLES)
"""What each attacker adds to a square of `Judge.attacks`, besides its role's bit."""
_BY_PAWN = 1 << terms.AS_PAWN
_BY_MINOR = _BY_PAWN | 1 << terms.AS_KNIGHT | 1 << terms.AS_BISHOP
_BY_MIDDLING = _BY_MINOR | 1 << terms.AS_ROOK | 1 << terms.AS_SCIENTIST
_FEW_MOVES = 5


@inline
def _role_of(rules: Rules, board: Board, piece: int) -> int:
    is_last = rules.dynastic and rules.in_house[piece] and board.house[piece & 1] == 1
    return terms.AS_LAST if is_last else rules.role[piece]


@inline
def _mark(judge: Judge, color: int, square: int, role: int) -> None:
    judge.attacks[color, square] = (judge.attacks[color, square] | 1 << role) + ATTACKER


@inline
def map_pawn_attacks(board: Board, judge: Judge, us: int) -> None:
    for index in range(board.listed[PAWNS + us]):
        ahead = board.men[PAWNS + us, index] + forward(us)
        _mark(judge, us, ahead - 1, terms.AS_PAWN)
        _mark(judge, us, ahead + 1, terms.AS_PAWN)


@inline
def _map_attacks(rules: Rules, board: Board, judge: Judge, origin: int, role: int) -> int:
    """Mark what an officer attacks, and count its moves to squares that no pawn guards."""
    piece = board.squares[origin]
    us, moves = piece & 1, 0
    for direction in range(rules.directions[piece]):
        step = rules.steps[piece, direction]
        square, left = origin + step, rules.reach[piece] - 1
        while left and board.squares[square] == EMPTY:
            _mark(judge, us, square, role)
            moves += ~judge.attacks[1 - us, square] & _BY_PAWN
            square += step
            left -= 1
        _mark(judge, us, square, role)
        found = board.squares[square]
        is_open = (found == EMPTY) | (found != WALL) & (found & 1 != us)
        moves += is_open & ~judge.attacks[1 - us, square] & _BY_PAWN
    return moves


@jit
def count_officers(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    """Their material, places and mobility. It needs the pawns' attacks, and adds their own."""
    them = 1 - us
    judge.counts[us, terms.BISHOP_PAIR] = board.count[2 * BISHOP + us] >= 2
    for index in range(board.listed[OFFICERS + us]):
        square = board.men[OFFICERS + us, index]
        role = _role_of(rules, board, board.squares[square])
        file, rank = rules.file[square], rules.rank[us, square]
        moves = _map_attacks(rules, board, judge, square, role)
        judge.counts[us, terms.MATERIAL + (terms.AS_QUEEN if role == terms.AS_HEIR else role)] += 1
        judge.counts[us, terms.CENTRE_FILE + role] += centrality(rules, file)
        judge.counts[us, terms.CENTRE_RANK + role] += centrality(rules, rank)
        judge.counts[us, terms.ADVANCE + role] += rank
        judge.counts[us, terms.AT_HOME + role] += rank == 0
        judge.counts[us, terms.MOBILITY + role] += moves
        judge.counts[us, terms.CRAMPED + role] += max(0, _FEW_MOVES - moves)
        if role == terms.AS_ROOK and not board.pawn_ranks[us, file + 1]:
            is_open = not board.pawn_ranks[them, file + 1]
            judge.counts[us, terms.OPEN_FILE if is_open else terms.HALF_OPEN_FILE] += 1
        elif role <= terms.AS_BISHOP and judge.attacks[us, square] & _BY_PAWN:
            chasers = pawns_beside(board, file, them) & ranks_ahead(rules, square, us)
            judge.counts[us, terms.OUTPOST] += chasers == 0


@jit
def count_threats(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    for index in range(board.listed[OFFICERS + us]):
        square = board.men[OFFICERS + us, index]
        attackers = judge.attacks[1 - us, square]
        if attackers:
            role = _role_of(rules, board, board.squares[square])
            lesser = _BY_MINOR if role < terms.AS_QUEEN else _BY_MIDDLING
            if attackers & (_BY_PAWN if role <= terms.AS_BISHOP else lesser):
                judge.counts[us, terms.HARRIED + role] += 1
            elif not judge.attacks[us, square]:
                judge.counts[us, terms.HANGING + role] += 1
