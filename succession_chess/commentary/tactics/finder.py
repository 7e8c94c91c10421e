"""The tactical ideas of one half-move, with the more telling one silencing the lesser."""

from collections.abc import Iterator

from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, Idea
from succession_chess.commentary.judgement import DUBIOUS
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics import (
    fine_moves,
    mates,
    mistakes,
    promotions,
    sacrifices,
    threats,
)
from succession_chess.commentary.tactics.combinations import preparation, tactics
from succession_chess.commentary.tactics.foresight import as_played, expected, is_good
from succession_chess.commentary.tactics.pins import self_pin
from succession_chess.commentary.tactics.standing import LOST, standing
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.rules.movegen import is_mate


def tactical(moment: Moment) -> Iterator[Idea]:
    if is_mate(moment.after):
        yield from mates.mate(moment)
        return
    ahead = expected(moment)
    if is_good(moment):
        yield from _of_a_good_move(moment, ahead)
    yield from mistakes.mistake(moment, ahead)
    yield from mistakes.oversight(moment, ahead)
    yield from mistakes.quicker_mate(moment)


def _of_a_good_move(moment: Moment, ahead: Variation) -> Iterator[Idea]:
    points = _points(moment, ahead)
    yield from sacrifices.forced(moment)
    yield from sacrifices.sacrifice(moment, ahead, has_point=bool(points))
    yield from (point.idea(moment, "tactics") for point in points)
    if pinned := self_pin(ahead):
        yield pinned.idea(moment, "tactics")
    yield from promotions.promotion(moment, ahead)
    if not any(idea.weight >= TACTIC for idea in moment.found):
        yield from mates.mate_begins(moment)
    if moment.glyph == DUBIOUS:
        return
    if not any(point.weight > INSTRUCTIVE for point in points):
        yield from threats.parries(moment, ahead)
        found = threats.threatens(moment, ahead)
        yield from (idea for idea in found if not points or idea.weight >= INSTRUCTIVE)
    yield from fine_moves.only_move(moment, ahead)
    yield from fine_moves.obvious(moment)


def _points(moment: Moment, ahead: Variation) -> list[Point]:
    """The move's best tactic, and a second if it is as real."""
    points = tactics(ahead)
    if standing(ahead.evaluation, moment.mover) == LOST:
        return [point for point in points[:1] if point.weight > INSTRUCTIVE]
    if ahead.pays and not any(point.weight > INSTRUCTIVE for point in points):
        # The move wins against the best defence too, so the game's own may show how.
        points = tactics(as_played(moment)) or points
    if not points and (first_step := preparation(ahead)):
        return [first_step]
    return points[:1] + [point for point in points[1:2] if point.weight > INSTRUCTIVE]
