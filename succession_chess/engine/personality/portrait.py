"""A player's style in words: what they do more or less than people would, in the same positions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from succession_chess.engine.core.cues import TASTES
from succession_chess.engine.match.score import Z_95
from succession_chess.engine.personality.choices import Choices
from succession_chess.engine.personality.learning import LIKELY, SURE, Trial, chances, ratio
from succession_chess.engine.personality.style import Personality
from succession_chess.messages import Figure, Message, say

ENOUGH_GAMES = 40
_MISTAKE = 100
_NOTABLE = 1.1
"""A smaller ratio is no trait, however sure."""
_LEAST_TIMES = 8


class Trait(NamedTuple):
    name: str
    observed: int
    expected: float
    certainty: float
    """The difference, in standard errors."""

    def text(self, lang: str = "en") -> str:
        more, less = say(f"personality.{self.name}", lang).split("|")
        return say(
            "personality.trait",
            lang,
            trait=more if self.observed > self.expected else less,
            certainty=Message(f"personality.{'sure' if self.certainty >= SURE else 'likely'}"),
            observed=self.observed,
            expected=round(self.expected),
        )


def traits(games: Sequence[Choices], people: Personality) -> list[Trait]:
    """Those that chance would hardly give, the surest first."""
    names = (*TASTES, "mistake")
    observed, expected = np.zeros((2, len(names), len(games)))
    for index, game in enumerate(games):
        kinds = np.column_stack([game.cues[:, : len(TASTES)], game.losses >= _MISTAKE])
        observed[:, index] = kinds[game.played].sum(axis=0)
        expected[:, index] = chances(people, game) @ kinds
    found = []
    for name, seen, due in zip(names, observed, expected, strict=True):
        if max(seen.sum(), due.sum()) >= _LEAST_TIMES and due.any():
            times, error = ratio(seen, due)
            # A few games may agree by luck, so the error is never less than that of a count.
            error = max(error / Z_95, max(times, 1) ** 0.5 / due.sum() ** 0.5)
            if abs(times - 1) >= LIKELY * error and not 1 / _NOTABLE < times < _NOTABLE:
                found.append(Trait(name, int(seen.sum()), due.sum(), abs(times - 1) / error))
    return sorted(found, key=lambda trait: -trait.certainty)


def portrait(
    name: str, games: Sequence[Choices], people: Personality, trial: Trial | None
) -> Iterator[Message | Trait]:
    """Line by line."""
    moves = sum(len(game.sizes) for game in games)
    yield Message("personality.studied", name=name, games=len(games), moves=moves)
    if len(games) < ENOUGH_GAMES:
        yield Message("personality.few_games", enough=ENOUGH_GAMES)
    found = traits(games, people)
    yield Message("personality.traits" if found else "personality.no_traits")
    yield from found
    if trial:
        gain, error = (100 * each for each in trial.gain)
        verdict = "gain" if gain > error else "loss" if gain < -error else "no_gain"
        yield Message(
            f"personality.{verdict}",
            before=Figure(f"{100 * trial.before:.1f}"),
            after=Figure(f"{100 * trial.after:.1f}"),
            gain=Figure(f"{gain:+.1f} ± {error:.1f}"),
        )
