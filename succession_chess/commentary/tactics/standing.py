"""How a side stands, in the few words that an engine's evaluation can bear."""

from succession_chess.commentary.claims import Claim
from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.tactics.variation import Variation
from succession_chess.pgn import Evaluation
from succession_chess.rules import Color, Move

LOST, WORSE, LEVEL, BETTER, WINNING = range(-2, 3)
NAMES = {LOST: "lost", WORSE: "worse", LEVEL: "level", BETTER: "better", WINNING: "winning"}

_SLIGHT, _CLEAR, _DECISIVE = 0.06, 0.1, 0.27
"""Chances above a half: two thirds of a pawn, a little over one, and about three and a half."""


def standing(evaluation: Evaluation | None, side: Color) -> int | None:
    """None if it is not known, or lies too near the border between level and better."""
    if not evaluation:
        return None
    lead = chances(score(evaluation, side)) - 0.5
    if _SLIGHT < abs(lead) < _CLEAR:
        return None
    if abs(lead) < _CLEAR:
        return LEVEL
    size = WINNING if abs(lead) >= _DECISIVE else BETTER
    return size if lead > 0 else -size


def is_ahead(variation: Variation) -> bool:
    """Whether the side that begins it is known to stand better."""
    return (standing(variation.evaluation, variation.side) or LEVEL) > LEVEL


def standing_claim(line: tuple[Move, ...], side: Color, stands: int) -> Claim:
    return Claim("standing", line, (), {"side": side, "is": NAMES[stands]})


def confirmed(variation: Variation) -> int | None:
    """The standing after a variation's first move, unless a search from there disagrees."""
    stands, analyst = standing(variation.evaluation, variation.side), variation.moment.analyst
    again = analyst.lines(variation.position(), deep=True) if analyst else []
    if stands is None or not (again and again[0].evaluation):
        return stands
    second = standing(again[0].evaluation, variation.side)
    if second is not None and (stands == second or stands * second > 0):
        return min(stands, second, key=abs)
    return None
