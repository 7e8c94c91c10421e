"""The evaluation's terms for the pieces other than pawns, and the map of attacks."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.attacks import (
    ahead,
    attacks_from,
    beside,
    has_king,
    occupied,
    officers_of,
    pawns_of,
    royal,
)
from succession_chess.engine.core.bits import count, nothing
from succession_chess.engine.core.encoding import BISHOP, KNIGHT, NOWHERE, PAWN, ROOK
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.pawns import spans
from succession_chess.engine.core.state import Board, Judge, Rules

_FEW_MOVES = 5


@inline
def role_of(rules: Rules, board: Board, piece: int) -> int:
    is_last = rules.in_house[piece] & (board.house[piece & 1] == 1)
    return rules.last_role if is_last else rules.role[piece]


@jit
def begin_side(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    """Clear the last position's findings, and map the pawns' attacks and the king's zone."""
    own = judge.sides[us]
    for term in range(len(own.counts)):
        own.counts[term] = 0
    men = count(board.colors[us])
    if men <= terms.FEW and (rules.dynastic or men == 1):
        own.counts[terms.FEW_MEN + max(men, 1) - 1] = 1
    for role in range(len(own.attacks)):
        own.attacks[role] = nothing()
    stops = ahead(rules, pawns_of(board, us), us)
    own.attacked = own.attacks[terms.AS_PAWN] = beside(rules, stops)
    own.twice = stops << 1 & (stops & rules.off_first_file) >> 1 & rules.off_first_file
    own.zone = nothing()
    if has_king(rules, board, us):
        ring = rules.reach[royal(board, us), board.squares[royal(board, us)]]
        own.zone = ring | ahead(rules, ring, us)


@inline
def _count_bishops(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    counts, bishops = judge.sides[us].counts, board.kinds[BISHOP]
    own = bishops & board.colors[us]
    counts[terms.BISHOP_PAIR] = count(own) >= 2
    if count(own) == 1:
        shade = rules.dark if own & rules.dark else ~rules.dark
        counts[terms.BISHOP_PAWNS] = count(pawns_of(board, us) & shade)
        counts[terms.OPPOSITE_BISHOPS] = count(bishops) == 2 and count(bishops & shade) == 1


@jit
def count_officers(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    """Their material, places, mobility and blows at the king. It adds their attacks to the map."""
    own, other = judge.sides[us], judge.sides[1 - us]
    counts, blockers = own.counts, occupied(board)
    roomy, king = ~(board.colors[us] | other.attacks[terms.AS_PAWN]), royal(board, 1 - us)
    for square in officers_of(board, us):
        role, rank = role_of(rules, board, board.squares[square]), rules.rank[us, square]
        attacks = attacks_from(rules, board.squares[square], square, blockers)
        own.twice |= own.attacked & attacks
        own.attacked |= attacks
        own.attacks[role] |= attacks
        moves, blows = count(attacks & roomy), count(attacks & other.zone)
        counts[terms.MATERIAL + (terms.AS_QUEEN if role == terms.AS_HEIR else role)] += 1
        counts[terms.CENTRE_FILE + role] += rules.centre_file[square]
        counts[terms.CENTRE_RANK + role] += min(rank, rules.size - 1 - rank)
        counts[terms.ADVANCE + role] += rank
        counts[terms.AT_HOME + role] += rank == 0
        counts[terms.MOBILITY + role] += moves
        counts[terms.CRAMPED + role] += max(0, _FEW_MOVES - moves)
        if king != NOWHERE:
            counts[terms.KING_DISTANCE + role] += rules.distance[king, square] - rules.size // 2
        other.counts[terms.BESIEGER + role] += blows > 0
        other.counts[terms.SIEGE] += blows

    _count_bishops(rules, board, judge, us)
    counts[terms.CASTLING_RIGHTS] = (board.rights >> 2 * us & 1) + (board.rights >> 2 * us + 1 & 1)
    minors = (board.kinds[KNIGHT] | board.kinds[BISHOP]) & board.colors[us]
    chased = beside(rules, spans(rules, pawns_of(board, 1 - us), 1 - us))
    counts[terms.OUTPOST] = count(minors & own.attacks[terms.AS_PAWN] & ~chased)
    for square in board.kinds[ROOK] & board.colors[us]:
        pawns = rules.files[rules.file[square]] & board.kinds[PAWN]
        counts[terms.OPEN_FILE] += not pawns
        counts[terms.HALF_OPEN_FILE] += bool(pawns) & (not pawns & board.colors[us])


@jit
def count_threats(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    own, other = judge.sides[us], judge.sides[1 - us]
    for square in officers_of(board, us) & other.attacked:
        role, lesser = role_of(rules, board, board.squares[square]), other.attacks[terms.AS_PAWN]
        if role > terms.AS_BISHOP:
            lesser |= other.attacks[terms.AS_KNIGHT] | other.attacks[terms.AS_BISHOP]
        if role > terms.AS_ROOK:
            lesser |= other.attacks[terms.AS_ROOK]
        if role > terms.AS_SCIENTIST:
            lesser |= other.attacks[terms.AS_SCIENTIST]
        own.counts[terms.HARRIED + role] += square in lesser
        own.counts[terms.HANGING + role] += square not in lesser | own.attacked
    safe = ~other.attacks[terms.AS_PAWN] & (own.attacked | ~other.attacked)
    pushed = ahead(rules, pawns_of(board, us), us) & safe & ~occupied(board)
    forked = beside(rules, ahead(rules, pushed, us)) & officers_of(board, 1 - us)
    own.counts[terms.PUSH_THREAT] = count(forked)
    own.counts[terms.SPACE] = count(spans(rules, pawns_of(board, us), 1 - us) & safe & rules.centre)
