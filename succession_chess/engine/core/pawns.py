"""The evaluation's terms for pawns."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.board import forward, royal
from succession_chess.engine.core.encoding import EMPTY, PAWN, SPAN, WHITE
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import PAWNS, Board, Judge, Rules


@inline
def centrality(rules: Rules, line: int) -> int:
    """How far a file or a rank is from the edge."""
    return min(line, rules.size - 1 - line)


@inline
def ranks_ahead(rules: Rules, square: int, color: int) -> int:
    """A mask for `Board.pawn_ranks`."""
    bit = 1 << rules.rank[WHITE, square]
    return -2 * bit if color == WHITE else bit - 1


@inline
def pawns_beside(board: Board, file: int, color: int) -> int:
    return board.pawn_ranks[color, file] | board.pawn_ranks[color, file + 2]


@jit
def _count_passer(rules: Rules, board: Board, judge: Judge, square: int, us: int) -> None:
    them, stop = 1 - us, square + forward(us)
    left = max(1, rules.size - 1 - rules.rank[us, square])
    urgency = max(0, 6 - left)
    judge.counts[us, terms.PASSED + min(left, 6) - 1] += 1
    if board.squares[stop] != EMPTY:
        judge.counts[us, terms.PASSED_BLOCKED] += urgency
    elif judge.attacks[them, stop] == 0:
        judge.counts[us, terms.PASSED_FREE] += urgency * urgency
    own_king, enemy_king = royal(board, us), royal(board, them)
    if rules.dynastic or not (own_king and enemy_king) or rules.file[stop] < 0:
        return
    judge.counts[us, terms.PASSED_OWN_KING] += urgency * rules.distance[SPAN + stop - own_king]
    judge.counts[us, terms.PASSED_ENEMY_KING] += urgency * rules.distance[SPAN + stop - enemy_king]
    race = rules.distance[SPAN + square + left * forward(us) - enemy_king] - (board.turn == them)
    if board.bulk[them] == 0 and race > left:
        judge.counts[us, terms.UNSTOPPABLE] = 1


@jit
def count_pawns(rules: Rules, board: Board, judge: Judge, us: int) -> None:
    """Their structure, and whether they hang. It needs the attacks of both sides."""
    them, pawn = 1 - us, 2 * PAWN + us
    judge.counts[us, terms.MATERIAL] = board.listed[PAWNS + us]
    for index in range(board.listed[PAWNS + us]):
        square = board.men[PAWNS + us, index]
        file, steps = rules.file[square], rules.rank[us, square] - 1
        ahead, neighbours = ranks_ahead(rules, square, us), pawns_beside(board, file, us)
        supported = judge.attacks[us, square] & 1 << terms.AS_PAWN
        abreast = int(board.squares[square + 1] == pawn) | int(board.squares[square - 1] == pawn)
        doubled = board.pawn_ranks[us, file + 1] & ahead != 0
        held = judge.attacks[them, square + forward(us)] & 1 << terms.AS_PAWN
        judge.counts[us, terms.CENTRE_FILE] += centrality(rules, file)
        judge.counts[us, terms.ADVANCE] += steps
        judge.counts[us, terms.CENTRAL_ADVANCE] += centrality(rules, file) * min(steps, 3)
        judge.counts[us, terms.DOUBLED] += doubled
        judge.counts[us, terms.ISOLATED] += neighbours == 0
        judge.counts[us, terms.BACKWARD] += held & (neighbours & ~ahead == 0)
        judge.counts[us, terms.SUPPORTED] += supported
        judge.counts[us, terms.ABREAST] += abreast
        judge.counts[us, terms.CONNECTED_ADVANCE] += (supported | abreast) * steps * steps
        judge.counts[us, terms.HANGING] += (judge.attacks[us, square] == 0) & (
            judge.attacks[them, square] != 0
        )
        guards = pawns_beside(board, file, them) | board.pawn_ranks[them, file + 1]
        if not (guards & ahead or doubled):
            _count_passer(rules, board, judge, square, us)
