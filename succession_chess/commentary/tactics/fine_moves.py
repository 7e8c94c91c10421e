"""Why the obvious move would have failed, and the move that alone would do."""

from collections.abc import Iterator
from dataclasses import replace

from succession_chess.commentary.attacks import captures, captures_on, exchange, gain, profit
from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.material import is_recapture
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.positional.structure import pawns_on
from succession_chess.commentary.tactics.better import already_shown, purpose
from succession_chess.commentary.tactics.effects import decisive
from succession_chess.commentary.tactics.foresight import searched, threat_before
from succession_chess.commentary.tactics.sacrifices import PRAISE
from succession_chess.commentary.tactics.standing import LEVEL, standing, standing_claim
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import MarkedSquare
from succession_chess.rules import Move
from succession_chess.rules.pieces import EMPTY
from succession_chess.rules.squares import file_of

_HOPEFUL = 0.2
_FAILS = 0.12
"""The chances that an obvious move must lose, for its failure to be shown."""
_ONLY = 0.2
"""The chances by which a move must beat all others, to be called the only one."""


def obvious(moment: Moment) -> Iterator[Idea]:
    """The capture that the viewer expects, and why it was not played."""
    opinion, before, analyst = moment.opinion, moment.before, moment.analyst
    if not (analyst and opinion and opinion.chances) or opinion.chances < _HOPEFUL:
        return
    if opinion.line.evaluation and opinion.line.evaluation.mate:
        return
    least = max(profit(before, moment.move), 0)
    shown = {i.line[1] for i in moment.just_said if i.role == "obvious" and len(i.line) > 1}
    tempting = [move for move in captures(before) if profit(before, move) > least]
    tempting += _natural_recaptures(moment)
    move = max(tempting, key=lambda move: profit(before, move), default=None)
    if move is None or move in shown:
        return
    if profit(before, move) == 1 and any(idea.weight >= 0.5 for idea in moment.found):
        return  # nobody asks about a pawn in the middle of a combination
    for deep in (False, True):
        lines = analyst.lines(before, only=[move], deep=deep)
        if not (lines and (evaluation := lines[0].evaluation)):
            return
        if opinion.chances - chances(score(evaluation, moment.mover)) < _FAILS:
            return
    answer = searched(moment, lines[0]).later(1)
    if not (effect := decisive(answer)) or _was_coming(answer):
        return
    if effect.point.key != "wins" or (effect.plies <= 3 and profit(before, move) > 1):
        if moment.glyph in PRAISE:
            weight = 0.75
        elif profit(before, move) > 1:
            weight = 0.55
        else:
            weight = 0.35
        yield from effect.ideas("sacrifices.obvious", weight, "obvious", topic=("obvious", move))


def _natural_recaptures(moment: Moment) -> list[Move]:
    """Those by a piece, where the player chose to take back with a pawn, and to double it."""
    if not is_recapture(moment.move, moment.previous):
        return []
    square = moment.move.target
    doubled = pawns_on(moment.after, moment.mover, file_of(square))
    if square not in doubled or len(doubled) < 2:
        return []
    board = moment.before.board
    return [move for move in captures_on(moment.before, square) if board[move.origin] not in "Pp"]


def _was_coming(answer: Variation) -> bool:
    """Whether it was threatened anyway. To ignore a threat is not the obvious thing."""
    before, blow, old = answer.moment.before, answer.first.move, threat_before(answer.moment)
    was_loose = before.board[blow.target] != EMPTY and exchange(before, blow.target)
    return bool((old and old.first.move == blow) or (was_loose and not answer.recaptures))


def only_move(moment: Moment, ahead: Variation) -> Iterator[Idea]:
    """A quiet move that alone keeps the balance, or the advantage."""
    opinion, before, move = moment.opinion, moment.before, moment.move
    if not opinion or opinion.margin < _ONLY or gain(moment.played):
        return
    stands = standing(opinion.line.evaluation, moment.mover)
    flees = before.checked_square() is not None or exchange(before, move.origin)
    if flees or stands is None or stands < LEVEL or any(i.weight >= 0.5 for i in moment.found):
        return
    key = "only_defence" if stands == LEVEL else "only_try"
    claims = [moment.claim("best", alone=True), standing_claim((move,), moment.mover, stands)]
    point = Point(key, tuple(claims), squares=(MarkedSquare(move.target),))
    if shown := already_shown(ahead):
        point = replace(point, key="found", answers=shown)
    elif (effect := purpose(ahead)) and effect.plies == 1:
        why = effect.point
        point = Point(f"{key}_by", (*claims, *why.claims), {"effect": effect.clause}, why.arrows)
    yield point.idea(moment, "sacrifices", 0.5)
