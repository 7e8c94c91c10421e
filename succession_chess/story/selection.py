"""Which of a game's ideas a film tells: the best, as far as there is time for them."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from succession_chess.commentary.ideas import DECISIVE, Idea
from succession_chess.commentary.judgement import BLUNDER, BRILLIANT, glyph_of
from succession_chess.commentary.understanding import for_level
from succession_chess.pgn import Node
from succession_chess.story.quotes import quoted

_WORTH_TELLING = {"club": 0.52, "beginner": 0.38}
_FILLER = 0.28
"""Rather than tell an idea that is worth less, a film hurries."""
_FOR_A_SILENCE, _LONG_SILENCE = 0.04, 9
"""What an idea gains for each half-move to the nearest one that is told, and for how many."""
_FOR_CROWDING, _FOR_REPEATING = 0.1, 0.07
"""What it loses for each other idea told at its move, and for each of its own kind in the film."""
_FOR_A_DETOUR = 0.12
"""What it loses if the film must leave the game for it, and has no other reason to stop there."""
_FOR_A_BEGINNER = 0.25
"""What it gains if it is basic, in a film for those who need that."""
_FOR_A_RULE = 0.25
"""What it gains if it teaches a rule, which is done once, at the move where the rule matters."""
_WORDS_A_MINUTE = 110
"""Below this, a film with no length of its own tells more. A voice takes off about a tenth."""
_BRISK, _HASTE = Fraction(2, 3), Fraction(1, 2)
_SPARE = Fraction(4, 5)
"""The share of a film's length beyond which its pace is neither raised nor lowered for a fit."""


class Ranking(NamedTuple):
    ideas: list[Idea]
    """The best first, and none before one that it needs."""
    essential: int
    worthwhile: int
    passable: int
    """How many of them a film must tell, how many it should, and how many are better than none."""
    reasons: frozenset[Idea]
    """Those without which a verdict or a sacrifice would be announced, and not explained."""


class Cut(NamedTuple):
    """What a film tells, and what it does with the moves between."""

    ideas: frozenset[Idea]
    haste: Fraction = Fraction(1)
    """The factor on the time of moves of which nothing is said."""
    calls_moves: bool = False
    """Whether those moves are read out, which is better than playing them ever more slowly."""


class Measure(NamedTuple):
    seconds: Fraction
    words: int


def is_essential(node: Node, idea: Idea) -> bool:
    """A blunder and a brilliancy are always explained, and the end is always told."""
    great = glyph_of(node) in (BLUNDER, BRILLIANT) and idea.weight >= DECISIVE / 2
    return great or idea.weight >= DECISIVE


def _explains(idea: Idea, news: Idea) -> bool:
    if any(claim.kind == "sacrifice" for claim in news.claims):
        return idea.needs is news or idea.key.startswith(("tactics.", "threats."))
    return idea.needs is news


def _is_news(idea: Idea) -> bool:
    """Whether it makes the viewer ask why. An annotator's note is its own answer."""
    offers = any(claim.kind == "sacrifice" for claim in idea.claims) and not quoted(idea)
    return idea.role == "move" and (offers or idea.key.startswith("verdicts."))


def ranked(ideas: Mapping[Node, Sequence[Idea]], turning_point: Node | None, level: str) -> Ranking:
    """Each next idea is the one that adds most to the film so far. The too basic come last."""
    suited = {idea for found in ideas.values() for idea in for_level(found, level)}
    waiting = {
        idea: (ply, node)
        for ply, node in enumerate(ideas)
        for idea in ideas[node]
        if idea in suited or idea.role != "threat"  # one that all can see is no use even as filler
    }
    essential = {
        idea
        for idea, (_, node) in waiting.items()
        if idea in suited
        and (is_essential(node, idea) or (node is turning_point and idea.weight >= DECISIVE / 2))
    }
    for idea in reversed(waiting):
        if idea in essential:
            essential.update(idea.premises)
    order: dict[Idea, float] = {}
    reasons = set()
    plies, crowds, kinds = [-1, len(ideas) + 2], Counter[int](), Counter[str]()

    def is_owed(idea: Idea) -> bool:
        told = [each for each in ideas[waiting[idea][1]] if each in order]
        unexplained = (n for n in told if _is_news(n) and not any(_explains(i, n) for i in told))
        return idea in suited and any(_explains(idea, news) for news in unexplained)

    def value(idea: Idea) -> float:
        ply, node = waiting[idea]
        if idea in essential:
            comes_first = node is turning_point or not node.children
            return 2 + idea.weight + (1 if comes_first else 0)
        detour = 0 if idea.line == (node.move,) else _FOR_A_DETOUR
        if crowds[ply] and is_owed(idea):
            return 1.5 + idea.weight / 2 - detour
        place = bisect_right(plies, ply)
        silence = min(ply - plies[place - 1], plies[place] - ply, _LONG_SILENCE)
        cost = _FOR_CROWDING * crowds[ply] + _FOR_REPEATING * kinds[idea.key]
        if not idea.needs:
            cost += detour
        if idea not in suited:
            return idea.weight - cost - 10
        if idea.teaches_a_rule:
            return idea.weight + _FOR_A_RULE
        if quoted(idea):
            cost = 0
        elif idea.basic:
            cost -= _FOR_A_BEGINNER
        return idea.weight + _FOR_A_SILENCE * silence - cost

    while ready := [idea for idea in waiting if all(p in order for p in idea.premises)]:
        best = max(ready, key=value)
        if is_owed(best):
            reasons.add(best)
        order[best] = value(best)
        ply, _ = waiting.pop(best)
        insort(plies, ply)
        if best.role != "coming":
            crowds[ply] += 1
        kinds[best.key] += 1

    def above(least: float) -> int:
        return next((n for n, worth in enumerate(order.values()) if worth < least), len(order))

    return Ranking(
        list(order),
        len(essential & order.keys()),
        above(_WORTH_TELLING[level]),
        above(_FILLER),
        frozenset(reasons - essential),
    )


def chosen(
    ranking: Ranking, measure: Callable[[Cut, bool], Measure], fit: Fraction | None, voiced: bool
) -> Cut:
    """`measure` times the film of a cut, with or without its voice."""
    film, every = cache(measure), len(ranking.ideas)
    plain = Cut(frozenset())

    def cut(count: int, like: Cut) -> Cut:
        if 0 < count < every and ranking.ideas[count] in ranking.reasons:
            count += 1  # news is not parted from its reason
        return like._replace(ideas=frozenset(ranking.ideas[:count]))

    def fullest(seconds: Fraction, like: Cut) -> Cut:
        counts = range(every + 1)
        count = bisect_right(counts, seconds, key=lambda n: film(cut(n, like), False).seconds)
        return cut(max(0, count - 1), like)

    def is_lively(count: int, like: Cut) -> bool:
        seconds, words = film(cut(count, like), False)
        return 60 * words >= _WORDS_A_MINUTE * seconds

    def within(seconds: Fraction) -> Cut:
        if film(cut(ranking.essential, plain), False).seconds > seconds * _SPARE:
            return fullest(seconds, plain._replace(haste=_HASTE))
        if film(cut(every, plain), False).seconds < seconds * _SPARE:
            calling = fullest(seconds, plain._replace(calls_moves=True))
            return calling if len(calling.ideas) >= ranking.worthwhile else cut(every, plain)
        return fullest(seconds, plain)

    if fit is None:
        pace = plain if is_lively(ranking.passable, plain) else plain._replace(haste=_BRISK)
        counts = range(ranking.worthwhile, ranking.passable)
        lively = bisect_left(counts, True, key=lambda count: is_lively(count, pace))
        return cut(counts.start + lively, pace)
    best = within(fit)
    if voiced:
        # Speech is slow to make, so a reader's time stands in for it, scaled by what is heard.
        best = within(fit * film(best, False).seconds / film(best, True).seconds)
        while best.ideas and (over := film(best, True).seconds - fit) > 0:
            best = fullest(film(best, False).seconds - over, best)
    return best
