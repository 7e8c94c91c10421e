"""The evaluation's terms for heirs, last monarchs and ordinary kings. They need all attacks."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.attacks import (
    ahead,
    attacks_from,
    beside,
    diagonal_from,
    occupied,
    officers_of,
    pawns_of,
    royal,
    straight_from,
)
from succession_chess.engine.core.bits import Bits, count, lowest, only
from succession_chess.engine.core.board import heirs, wait
from succession_chess.engine.core.encoding import (
    BISHOP,
    KNIGHT,
    NOWHERE,
    PRINCE,
    QUEEN,
    SCIENTIST,
    SQUARES,
    WHITE,
)
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import Board, Judge, Rules

OUTRUN = 61
"""On an open board a monarch outruns this much hunting power: three queens and two rooks."""
_AMPLE = 69
"""More than this, as five queens have, mates readily. With less, a pawn had better run."""
_FEW_FLIGHTS = 6


@inline
def hunting_power(board: Board, color: int) -> int:
    """Against a monarch, the number of officers matters as well as their bulk."""
    return board.bulk[color] + 4 * count(officers_of(board, color))


@inline
def is_hunted(rules: Rules, board: Board, color: int) -> bool:
    """Whether a monarch is left with pawns at most, against a queen's worth more."""
    queen = rules.bulk[2 * QUEEN]
    is_outnumbered = board.bulk[color] <= queen and board.bulk[1 - color] >= 2 * queen
    return rules.hunts_are_long != 0 and is_outnumbered


@inline
def _count_heirs(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    counts = judge.sides[us].counts
    counts[terms.HOUSE_OF_TWO] = board.house[us] == 2
    for square in heirs(board) & board.colors[us]:
        ring = rules.reach[square, 2 * PRINCE]
        counts[terms.UNCROWNED] += 1
        counts[terms.WAITING] += wait(board)
        counts[terms.HEIR_SHELTER] += count(ring & pawns_of(board, us))
        counts[terms.HEIR_PRESSURE] += count(ring & judge.sides[1 - us].attacked)


@jit
def _count_checks(rules: Rules, board: Board, judge: Judge, king: int, safe: Bits, us: int) -> None:
    """The checks that the enemy can give from `safe` squares, and the pieces that he pins."""
    counts, other = judge.sides[us].counts, judge.sides[1 - us]
    safe &= ~board.colors[1 - us]
    straight = straight_from(rules, king, occupied(board))
    diagonal = diagonal_from(rules, king, occupied(board))
    near = (straight | diagonal) & rules.reach[king, 2 * SCIENTIST]
    checks = rules.reach[king, 2 * KNIGHT], diagonal, straight, near, straight | diagonal
    for index in range(len(checks)):
        arrivals = checks[index] & safe & other.attacks[terms.AS_KNIGHT + index]
        counts[terms.SAFE_CHECK + index] = bool(arrivals)
    for square in officers_of(board, 1 - us) & rules.reach[king, 2 * QUEEN]:
        shields = rules.between[king, square] & occupied(board)
        if count(shields) == 1 and king in rules.reach[square, board.squares[square]]:
            counts[terms.PINNED] += bool(shields & officers_of(board, us))


@jit
def _count_bare_king(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    """He is mated at the edge, with the other king near; by a bishop, in a corner of its shade."""
    counts, file, rank = judge.sides[us].counts, rules.file[king], rules.rank[WHITE, king]
    counts[terms.BARE_CENTRE] = rules.centre_file[king] + min(rank, rules.size - 1 - rank)
    hunter = royal(board, 1 - us)
    if hunter != NOWHERE:
        apart = abs(file - rules.file[hunter]) + abs(rank - rules.rank[WHITE, hunter])
        counts[terms.BARE_DISTANCE] = apart
    if count(board.kinds[BISHOP]) == 1 and board.bulk[1 - us] == 2 * rules.bulk[2 * BISHOP]:
        bishop = lowest(board.kinds[BISHOP])
        is_dark = (rules.file[bishop] + rules.rank[WHITE, bishop]) & 1 == 0
        from_diagonal = abs(file + rank - rules.size + 1 if is_dark else file - rank)
        counts[terms.BARE_CORNER] = rules.size - 1 - from_diagonal


@jit
def _count_last_monarch(rules: Rules, board: Board, judge: Judge, seat: int, us: int) -> None:
    """A piece that moves like a queen is mated by leaving it no safe square on any line."""
    counts = judge.sides[us].counts
    safe = rules.inside & ~(board.colors[us] | judge.sides[1 - us].attacked)
    blockers = occupied(board) | ~safe if rules.last_is_wary else occupied(board)
    flights = count(attacks_from(rules, 2 * QUEEN, seat, blockers) & safe)
    counts[terms.FLIGHTS] = flights
    counts[terms.FEW_FLIGHTS] = max(0, _FEW_FLIGHTS - flights)
    if board.bulk[us] > rules.bulk[2 * QUEEN]:
        unguarded = ~judge.sides[us].attacked | judge.sides[1 - us].twice & ~judge.sides[us].twice
        _count_checks(rules, board, judge, seat, unguarded, us)
        return
    if not rules.hunts_are_long:
        _count_bare_king(rules, board, judge, seat, us)
        return
    # Against a lone one, first make queens, and close the net when there are enough.
    if is_hunted(rules, board, us):
        for square in pawns_of(board, 1 - us):
            counts[terms.RUNNER] = max(counts[terms.RUNNER], rules.rank[1 - us, square] - 1)
    if hunting_power(board, 1 - us) > (_AMPLE if pawns_of(board, 1 - us) else OUTRUN):
        counts[terms.NET] = max(0, SQUARES // 2 - count(safe))
        counts[terms.CORNERED] = max(0, 2 * _FEW_FLIGHTS - flights)


@inline
def _count_shelter(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    counts, pawns = judge.sides[us].counts, pawns_of(board, us)
    file = min(max(rules.file[king], 1), rules.size - 2)
    for near in range(file - 1, file + 2):
        counts[terms.KING_OPEN_FILE] += not rules.files[near] & pawns
    row = only(king + file - rules.file[king])
    row |= beside(rules, row)
    for distance in range(3):
        row = ahead(rules, row, us)
        counts[terms.SHELTER + distance] = count(row & pawns)
        counts[terms.STORM] += count(row & pawns_of(board, 1 - us))
        row &= ~(pawns | pawns_of(board, 1 - us))


@inline
def _count_siege(rules: Rules, board: Board, judge: Judge, king: int, us: int) -> None:
    own, other = judge.sides[us], judge.sides[1 - us]
    counts = own.counts
    besiegers = 0
    for role in range(terms.AS_KNIGHT, terms.AS_QUEEN + 1):
        besiegers += counts[terms.BESIEGER + role]
    counts[terms.BESIEGER + terms.AS_PAWN] = count(own.zone & other.attacks[terms.AS_PAWN])
    counts[terms.SIEGE_SQUARED] = min(counts[terms.SIEGE], 12) * min(max(0, besiegers - 1), 4)
    weak = other.attacked & own.attacks[terms.AS_KING] & ~own.twice
    counts[terms.WEAK_SQUARE] = count(weak)
    _count_checks(rules, board, judge, king, ~own.attacked | weak & other.twice, us)


@jit
def count_royalty(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    seat = royal(board, us)
    if seat == NOWHERE:
        _count_heirs(rules, board, judge, us)
    elif rules.last_role == terms.AS_LAST:
        _count_last_monarch(rules, board, judge, seat, us)
    elif board.bulk[1 - us] and count(board.colors[us]) == 1:
        _count_bare_king(rules, board, judge, seat, us)
    elif board.bulk[1 - us]:
        _count_shelter(rules, board, judge, seat, us)
        _count_siege(rules, board, judge, seat, us)
