"""Which moves deserve `!` or `!!`: sound sacrifices, and only moves that are hard to see."""

from collections.abc import Sequence

from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.judgement import BRILLIANT, GOOD, Opinion
from succession_chess.commentary.material import (
    is_escape,
    is_recapture,
    offered_square,
    stays_given,
)
from succession_chess.rules import Move, Played

_AS_GOOD = 0.02
_BETTER = 0.04
_ONLY = 0.15
PLAYABLE = 0.4
"""The least chances that a fine move leaves."""
_WON_ANYWAY = 0.85
"""What the best other move may keep. Above `WON`, so that the finish of an attack is praised."""


def may_deserve_praise(opinion: Opinion, previous: Played | None) -> bool:
    """Whether it is best or as good, in an open game, and a sacrifice or a quiet only move."""
    if opinion.chances is None or not (opinion.others and (other := opinion.others[0].evaluation)):
        return False
    played = opinion.played
    is_open = chances(score(other, played.before.turn)) < _WON_ANYWAY
    if not (is_open and opinion.chances >= PLAYABLE and opinion.loss <= _AS_GOOD):
        return False
    if is_recapture(played.move, previous):
        return False
    if played.before.checked_square() is not None:
        return False
    return bool(acceptances(opinion)) or (opinion.margin >= _ONLY and _is_quiet(played))


def acceptances(opinion: Opinion) -> list[Move]:
    """The replies that take what the move offers; none if it is no sacrifice."""
    square = offered_square(opinion.played, opinion.line.moves[1:])
    return [move for move in opinion.played.after.legal_moves() if move.target == square]


def praise(opinion: Opinion, accepted: Sequence[Move], *, is_obvious: bool) -> int | None:
    """The glyph of a move that `may_deserve_praise`.

    `accepted` is the best play after a sacrifice is taken, beginning with the capture.
    `is_obvious` says that a glance at the position finds the move.
    """
    if accepted and stays_given(opinion.played, accepted):
        return BRILLIANT if opinion.margin >= _BETTER else GOOD
    return GOOD if opinion.margin >= _ONLY and not is_obvious else None


def _is_quiet(played: Played) -> bool:
    """Anyone takes what is on offer, makes a queen, gives mate, or saves a piece under attack."""
    is_plain = played.capture or played.move.promotion or played.after.ending()
    return not (is_plain or is_escape(played))
