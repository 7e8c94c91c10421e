"""The static evaluation: weigh the terms, let the network correct the sum, and scale the lead."""

from succession_chess.engine.core import terms
from succession_chess.engine.core.attacks import pawns_of
from succession_chess.engine.core.bits import count
from succession_chess.engine.core.encoding import BLACK, KNIGHT, QUEEN, STEPPER, WHITE
from succession_chess.engine.core.jit import entry, inline
from succession_chess.engine.core.network import feed, output
from succession_chess.engine.core.officers import begin_side, count_officers, count_threats
from succession_chess.engine.core.pawns import count_pawns
from succession_chess.engine.core.royalty import OUTRUN, count_royalty, hunting_power, is_hunted
from succession_chess.engine.core.state import Board, Judge, Rules, State
from succession_chess.engine.core.wiring import ENDING, GATE, GATE_UNIT, OPENING

WHOLE = 128
"""The phase of the opening, and the scale of a position that can be won."""
LEAST_GATE = WHOLE // 8
_FUTURE_QUEEN = 13
"""The hunting power that a pawn promises: a little less than a queen has."""
LIMIT = 20000
_SCIENTISTS = terms.MATERIAL + terms.AS_SCIENTIST


@inline
def _winnable(rules: Rules, board: Board, leader: int) -> int:
    """How much of a lead counts, given what it takes to mate."""
    force, pawns = board.bulk[leader], count(pawns_of(board, leader))
    if rules.hunts_are_long:
        if count(board.colors[leader]) < rules.winning_men:
            return 1
        defenders = (board.bulk[1 - leader] - rules.bulk[2 * QUEEN]) // 2
        prospects = hunting_power(board, leader) + _FUTURE_QUEEN * pawns - defenders
        return min(max(WHOLE * (prospects - OUTRUN) // 12, WHOLE // 16), WHOLE)
    if pawns or rules.winning_men == 1:
        return WHOLE
    lead = force - board.bulk[1 - leader]
    force -= rules.bulk[2 * QUEEN] * rules.last_is_wary  # the monarch counts only as a king does
    knights = count(board.kinds[KNIGHT] & board.colors[leader])
    if force <= rules.bulk[2 * KNIGHT] or (knights == 2 and force == 2 * rules.bulk[2 * KNIGHT]):
        return WHOLE // 16 if force and rules.stalemate_loses else 0
    return WHOLE // 4 if lead <= rules.bulk[2 * KNIGHT] else WHOLE


@inline
def uses_network(rules: Rules, board: Board, judge: Judge) -> bool:
    """Not against a lone king or a hunted monarch, where its noise would drown the way to the
    mate; nor with a monarch that steps, of which it has seen none.
    """
    fewest = min(count(board.colors[WHITE]), count(board.colors[BLACK]))
    is_hunt = fewest == 1 or is_hunted(rules, board, WHITE) or is_hunted(rules, board, BLACK)
    is_new = rules.last_steps != 0 and bool(board.kinds[STEPPER])
    return judge.has_network != 0 and not (is_hunt or is_new)


@inline
def _blended(rules: Rules, board: Board, judge: Judge, opening: int, ending: int) -> int:
    judge.lead = opening * judge.phase + ending * (WHOLE - judge.phase)
    judge.winnable = _winnable(rules, board, board.turn if judge.lead > 0 else 1 - board.turn)
    judge.gate = WHOLE
    return judge.lead * judge.winnable // (WHOLE * WHOLE * terms.UNIT)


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
    judge.sides[board.turn].counts[terms.TEMPO] = 1

    mover, other = judge.sides[board.turn].counts, judge.sides[1 - board.turn].counts
    premium = rules.scientist_premium * (mover[_SCIENTISTS] - other[_SCIENTISTS])
    opening = premium * judge.weights[OPENING, _SCIENTISTS] // WHOLE
    ending = premium * judge.weights[ENDING, _SCIENTISTS] // WHOLE
    for term in range(terms.TERMS):
        difference = mover[term] - other[term]
        opening += difference * judge.weights[OPENING, term]
        ending += difference * judge.weights[ENDING, term]
    judge.phase = min(WHOLE, WHOLE * (board.bulk[WHITE] + board.bulk[BLACK]) // rules.full_phase)
    score = _blended(rules, board, judge, opening, ending)
    if not uses_network(rules, board, judge) or abs(score) >= judge.overwhelming:
        return min(max(score, -LIMIT), LIMIT)
    feed(rules, board, judge)
    opening += output(judge, OPENING, board.turn)
    ending += output(judge, ENDING, board.turn)
    _blended(rules, board, judge, opening, ending)
    leader = board.turn if judge.lead > 0 else 1 - board.turn
    # In Succession Chess the gate has learnt how monarchs escape, which a house rule may prevent.
    if rules.hunts_are_long or not rules.dynastic:
        judge.gate = min(max(WHOLE + output(judge, GATE, leader) // GATE_UNIT, LEAST_GATE), WHOLE)
    score = judge.lead * judge.winnable * judge.gate // (WHOLE * WHOLE * WHOLE * terms.UNIT)
    return min(max(score, -judge.overwhelming), judge.overwhelming)
