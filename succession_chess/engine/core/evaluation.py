"""The static evaluation: count the terms for each side, and weigh the differences."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.attacks import pawns_of
from succession_chess.engine.core.bits import count
from succession_chess.engine.core.encoding import BLACK, KNIGHT, QUEEN, ROOK, WHITE
from succession_chess.engine.core.jit import entry, inline
from succession_chess.engine.core.officers import begin_side, count_officers, count_threats
from succession_chess.engine.core.pawns import count_pawns
from succession_chess.engine.core.royalty import count_royalty
from succession_chess.engine.core.state import Board, Rules, State

WHOLE = 128
"""The phase of the opening, and the scale of a position that can be won."""
_LIMIT = 20000


@inline
def _winnable(rules: Rules, board: Board, leader: int) -> int:
    """How much of a lead counts, given what it takes to mate."""
    force, pawns = board.bulk[leader], count(pawns_of(board, leader))
    if rules.dynastic:
        # On an open board a monarch outruns anything less than about five queens.
        prospects = force + 9 * pawns - (board.bulk[1 - leader] - rules.bulk[2 * QUEEN]) // 2
        return min(max(WHOLE * (prospects - 20) // 32, WHOLE // 8), WHOLE)
    if pawns:
        return WHOLE
    lead = force - board.bulk[1 - leader]
    knights = count(board.kinds[KNIGHT] & board.colors[leader])
    if force < rules.bulk[2 * ROOK] or (knights == 2 and force == 2 * rules.bulk[2 * KNIGHT]):
        return 0
    return WHOLE // 4 if lead <= rules.bulk[2 * KNIGHT] else WHOLE


@entry
def evaluate(state: State, ply: int) -> int:
    """Centipawns, for the side to move."""
    rules, board, judge = state.rules, state.boards[ply], state.judge
    for color in range(2):
        begin_side(rules, board, judge, color)
    for color in range(2):
        count_officers(rules, board, judge, color)
    for color in range(2):
        count_pawns(rules, board, judge, color)
        count_threats(rules, board, judge, color)
        count_royalty(rules, board, judge, color)
    own, other = judge.sides[board.turn].counts, judge.sides[1 - board.turn].counts
    own[terms.TEMPO] = 1

    opening = ending = 0
    for term in range(terms.TERMS):
        difference = own[term] - other[term]
        opening += difference * judge.weights[0, term]
        ending += difference * judge.weights[1, term]
    judge.phase = min(WHOLE, WHOLE * (board.bulk[WHITE] + board.bulk[BLACK]) // rules.full_phase)
    score = opening * judge.phase + ending * (WHOLE - judge.phase)
    judge.scale = _winnable(rules, board, board.turn if score > 0 else 1 - board.turn)
    return min(max(score * judge.scale // (WHOLE * WHOLE * terms.UNIT), -_LIMIT), _LIMIT)
