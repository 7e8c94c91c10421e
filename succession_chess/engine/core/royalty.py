"""The evaluation's terms for heirs, last monarchs and ordinary kings. They need all attacks."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.board import forward, royal
from succession_chess.engine.core.encoding import (
    A1,
    BISHOP,
    EMPTY,
    KNIGHT,
    PAWN,
    QUEEN,
    SCIENTIST,
    SPAN,
    WALL,
    WHITE,
    WIDTH,
)
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.officers import ATTACKER
from succession_chess.engine.core.pawns import centrality
from succession_chess.engine.core.state import OFFICERS, PAWNS, Board, Judge, Rules

_COMPASS = 2 * QUEEN
"""A piece whose steps are the four straight directions, then the four diagonal ones."""
_FEW_FLIGHTS = 6


@inline
def _count_heir(rules: Rules, board: Board, judge: Judge, square: int, us: int) -> None:
    judge.counts[us, terms.UNCROWNED] += 1
    judge.counts[us, terms.WAITING] += board.countdown
    for direction in range(8):
        near = square + rules.steps[_COMPASS, direction]
        judge.counts[us, terms.HEIR_SHELTER] += board.squares[near] == 2 * PAWN + us
        if board.squares[near] != WALL:
            judge.counts[us, terms.HEIR_PRESSURE] += judge.attacks[1 - us, near] // ATTACKER


@jit
def _count_last_monarch(rules: Rules, board: Board, judge: Judge, seat: int, us: int) -> None:
    """A piece that moves like a queen is mated by leaving it no safe square on any line."""
    flights = 0
    for direction in range(8):
        step = rules.steps[_COMPASS, direction]
        square = seat + step
        while board.squares[square] == EMPTY:
            flights += judge.attacks[1 - us, square] == 0
            square += step
    judge.counts[us, terms.FLIGHTS] = flights
    judge.counts[us, terms.FEW_FLIGHTS] = max(0, _FEW_FLIGHTS - flights)
    if board.listed[OFFICERS + us] == 1:
        for square in range(A1, A1 + SPAN + 1):
            is_safe = (board.squares[square] == EMPTY) & (judge.attacks[1 - us, square] == 0)
            judge.counts[us, terms.ROOM] += is_safe


@jit
def _count_shelter(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    middle = min(max(rules.file[king], 1), rules.size - 2)
    for file in range(middle - 1, middle + 2):
        judge.counts[us, terms.KING_OPEN_FILE] += board.pawn_ranks[us, file + 1] == 0
        square = king + file - rules.file[king]
        for distance in range(min(4, rules.size - 1 - rules.rank[us, king])):
            square += forward(us)
            if board.squares[square] == 2 * PAWN + us and distance < 3:
                judge.counts[us, terms.SHELTER + distance] += 1
                break
            if board.squares[square] == 2 * PAWN + 1 - us:
                judge.counts[us, terms.STORM] += 1
                break


@jit
def _count_siege(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    blows = besiegers = 0
    for direction in range(11):
        # The ring around the king, and the three squares before that.
        beyond = 2 * forward(us) + direction - 9
        square = king + (rules.steps[_COMPASS, direction] if direction < 8 else beyond)
        attackers = judge.attacks[1 - us, square]
        if attackers and board.squares[square] != WALL:
            blows += attackers // ATTACKER
            besiegers |= attackers
            is_weak = direction < 8 and judge.attacks[us, square] < 2 * ATTACKER
            judge.counts[us, terms.WEAK_SQUARE] += is_weak
    kinds = 0
    for role in range(terms.AS_QUEEN + 1):
        judge.counts[us, terms.BESIEGER + role] = besiegers >> role & 1
        kinds += besiegers >> role & 1
    judge.counts[us, terms.SIEGE] = blows
    judge.counts[us, terms.SIEGE_SQUARED] = min(blows, 12) * max(0, kinds - 1)


@inline
def _safe_arrivals(board: Board, judge: Judge, square: int, us: int) -> int:
    """The enemy roles that can move to a square and not be taken there."""
    attackers, guards = judge.attacks[1 - us, square], judge.attacks[us, square]
    piece = board.squares[square]
    is_open = (piece == EMPTY) | (piece != WALL) & (piece & 1 == us)
    outnumbered = (guards == ATTACKER | 1 << terms.AS_KING) & (attackers >= 2 * ATTACKER)
    return attackers if is_open & ((guards == 0) | outnumbered) else 0


@jit
def _count_safe_checks(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    checkers = 0
    for direction in range(8):
        leap = king + rules.steps[2 * KNIGHT, direction]
        checkers |= _safe_arrivals(board, judge, leap, us) & 1 << terms.AS_KNIGHT
        sliders = 1 << terms.AS_QUEEN | 1 << (terms.AS_ROOK if direction < 4 else terms.AS_BISHOP)
        square = king
        for distance in range(rules.size):
            square += rules.steps[_COMPASS, direction]
            near = (distance < rules.reach[2 * SCIENTIST]) << terms.AS_SCIENTIST
            checkers |= _safe_arrivals(board, judge, square, us) & (sliders | near)
            if board.squares[square] != EMPTY:
                break
    for role in range(terms.AS_KNIGHT, terms.AS_QUEEN + 1):
        judge.counts[us, terms.SAFE_CHECK + role - terms.AS_KNIGHT] = checkers >> role & 1


@jit
def _count_bare_king(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    """He is mated at the edge, with the other king near; by a bishop, in a corner of its shade."""
    them, file, rank = 1 - us, rules.file[king], rules.rank[WHITE, king]
    judge.counts[us, terms.BARE_CENTRE] = centrality(rules, file) + centrality(rules, rank)
    hunter = royal(board, them)
    if hunter:
        apart = abs(file - rules.file[hunter]) + abs(rank - rules.rank[WHITE, hunter])
        judge.counts[us, terms.BARE_DISTANCE] = apart
    if board.count[2 * BISHOP + them] == 1 and board.bulk[them] == 2 * rules.bulk[2 * BISHOP]:
        for index in range(board.listed[OFFICERS + them]):
            square = board.men[OFFICERS + them, index]
            if board.squares[square] >> 1 == BISHOP:
                is_dark = (square - A1 + (square - A1) // WIDTH) % 2 == 0
                from_diagonal = abs(file + rank - rules.size + 1 if is_dark else file - rank)
                judge.counts[us, terms.BARE_CORNER] = rules.size - 1 - from_diagonal


@jit
def count_royalty(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    seat = royal(board, us)
    if not seat:
        for heir in range(us, 4, 2):
            if board.heirs[heir]:
                _count_heir(rules, board, judge, board.heirs[heir], us)
    elif rules.dynastic:
        _count_last_monarch(rules, board, judge, seat, us)
    elif board.bulk[us] == 0 and board.bulk[1 - us] and not board.listed[PAWNS + us]:
        _count_bare_king(rules, board, judge, seat, us)
    elif board.bulk[1 - us]:
        _count_shelter(rules, board, judge, seat, us)
        _count_siege(rules, board, judge, seat, us)
        _count_safe_checks(rules, board, judge, seat, us)
