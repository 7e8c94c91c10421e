"""The plain positional facts, which carry a commentary through quiet play.

Each is said once, at the move that makes it true, and only if the game shows that it lasted.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, Idea
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.outlook import Outlook
from succession_chess.commentary.positional import (
    development,
    kings,
    pawns,
    pieces,
    purposes,
    trades,
)

IN_A_FIGHT = (
    *development.FINDERS,
    *kings.FINDERS,
    *pawns.FINDERS,
    *pieces.FINDERS,
    *purposes.FINDERS,
    *trades.FINDERS,
)
_WHEN_DECIDED = (
    kings.hunt,
    pawns.passed,
    pawns.running,
    trades.ending,
    trades.queens_off,
    trades.material,
    trades.gained,
)
_MOST_OF_A_KIND = 3


def positional(moment: Moment) -> Iterator[Idea]:
    """The weightiest fact that is new after this half-move, and a second if it is as telling."""
    look = Outlook(moment)
    if not look.settled:
        return
    said = Counter(idea.key for ideas in moment.earlier.values() for idea in ideas)
    found = [
        idea
        for finder in _finders(look)
        for idea in finder(look)
        if idea.topic not in look.told
        and said[idea.key] < _MOST_OF_A_KIND
        and not (idea.basic and moment.found and not idea.needs)
    ]
    leading = sorted((idea for idea in found if not idea.needs), key=lambda idea: -idea.weight)
    # Beside a tactic or a mistake, only a weighty fact is worth the viewer's attention.
    busy = moment.is_mistake or any(idea.weight >= TACTIC for idea in moment.found)
    chosen = [] if busy else leading[:1]
    others = leading[len(chosen) :]
    if others and others[0].weight > INSTRUCTIVE:
        chosen.append(others[0])
    for idea in chosen:
        yield idea
        yield from (each for each in found if each.needs is idea)


def _finders(look: Outlook) -> Sequence[Callable[[Outlook], Iterator[Idea]]]:
    if not look.mate_is_coming:
        return _WHEN_DECIDED if look.decided else IN_A_FIGHT
    # All that still matters is what a tactic has just won.
    lately = (idea for ideas in list(look.moment.earlier.values())[-3:] for idea in ideas)
    return [trades.gained] if any(idea.area == "tactics" for idea in lately) else []
