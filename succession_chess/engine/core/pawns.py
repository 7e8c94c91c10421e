"""The evaluation's terms for pawns. They need the attacks of both sides."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.attacks import (
    ahead,
    beside,
    forward,
    has_king,
    occupied,
    pawns_of,
    royal,
)
from succession_chess.engine.core.bits import Bits, count
from succession_chess.engine.core.encoding import WHITE, WIDTH
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import Board, Judge, Rules


@inline
def spans(rules: Rules, squares: Bits, color: int) -> Bits:
    """Every square in front of these."""
    squares = ahead(rules, squares, color)
    for doubling in range(4):
        places = WIDTH << doubling
        squares |= squares << places if color == WHITE else squares >> places
    return squares & rules.inside


@jit
def _count_passer(rules: Rules, board: Board, judge: Judge, square: int, us: int) -> None:
    them, stop, counts = 1 - us, square + forward(us), judge.sides[us].counts
    left = rules.size - 1 - rules.rank[us, square]
    urgency = max(0, 6 - left)
    counts[terms.PASSED + min(left, 6) - 1] += 1
    counts[terms.PASSED_BLOCKED] += urgency * (stop in occupied(board))
    is_free = stop not in occupied(board) | judge.sides[them].attacked
    counts[terms.PASSED_FREE] += urgency * urgency * is_free
    counts[terms.PASSED_DEFENDED] += urgency * (square in judge.sides[us].attacked)
    if not (has_king(rules, board, us) and has_king(rules, board, them)):
        return
    own_king, enemy_king = royal(board, us), royal(board, them)
    counts[terms.PASSED_OWN_KING] += urgency * rules.distance[stop, own_king]
    counts[terms.PASSED_ENEMY_KING] += urgency * rules.distance[stop, enemy_king]
    race = rules.distance[square + left * forward(us), enemy_king] - (board.turn == them)
    if board.bulk[them] == 0 and race > left:
        counts[terms.UNSTOPPABLE] = 1


@jit
def count_pawns(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    own, other = judge.sides[us], judge.sides[1 - us]
    pawns, counts = pawns_of(board, us), own.counts
    front, back = spans(rules, pawns, us), spans(rules, pawns, 1 - us)
    supported, abreast = pawns & own.attacks[terms.AS_PAWN], pawns & beside(rules, pawns)
    held = ahead(rules, other.attacks[terms.AS_PAWN], 1 - us)
    counts[terms.MATERIAL] = count(pawns)
    counts[terms.DOUBLED] = count(pawns & back)
    counts[terms.ISOLATED] = count(pawns & ~beside(rules, front | pawns | back))
    counts[terms.BACKWARD] = count(pawns & held & ~beside(rules, front | pawns))
    counts[terms.SUPPORTED] = count(supported)
    counts[terms.ABREAST] = count(abreast)
    counts[terms.HANGING] = count(pawns & other.attacked & ~own.attacked)
    for square in pawns:
        centre, steps = rules.centre_file[square], rules.rank[us, square] - 1
        counts[terms.CENTRE_FILE] += centre
        counts[terms.ADVANCE] += steps
        counts[terms.CENTRAL_ADVANCE] += centre * min(steps, 3)
        counts[terms.CONNECTED_ADVANCE] += (square in supported | abreast) * steps * steps
    guarded = spans(rules, pawns_of(board, 1 - us), 1 - us)
    stopped = guarded | beside(rules, guarded) | back | rules.ranks[us, rules.size - 1]
    for square in pawns & ~stopped:
        _count_passer(rules, board, judge, square, us)
