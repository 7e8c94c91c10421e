"""Fitting a personality to a player's choices.

A move's log-odds are linear in what it loses, in the habits of people, and in the tastes. That is
a conditional logit, with a spring from each weight to where it began. Sacrifices cost too much for
it, and pass there for oversights, so a liking for them is learnt from how many were made.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from succession_chess.engine.core.cues import MONARCH_SACRIFICE, SACRIFICE, TASTES
from succession_chess.engine.match.score import Z_95
from succession_chess.engine.personality.choices import Choices
from succession_chess.engine.personality.habits import Floats, shipped_habits
from succession_chess.engine.personality.leanings import preferences
from succession_chess.engine.personality.style import LARGEST, Personality

SURE, LIKELY = 3.5, 2.6
"""Standard errors. They are high because twenty things are looked at."""
_FOLDS = 5
_PAWN = 100
_LEEWAY = 0.5
"""By how much players differ, in the log-odds of a taste, of habit, or of a pawn lost."""
_BLIND = 0.5
"""The share of moves that a short search says nothing about: the player saw further, or not so
far. Left in, they would teach that a pawn hardly matters."""
_STEPS = 20


class Estimate(NamedTuple):
    value: float
    error: float
    """Half the width of its 95% interval."""


class Trial(NamedTuple):
    """How often a personality's likeliest move was played, in games that it had not seen."""

    before: float
    after: float
    gain: Estimate


def learn(games: Sequence[Choices], start: Personality, name: str) -> Personality:
    choices = Choices.joined(games)
    habits = shipped_habits().log_odds(choices.cues)
    features = np.column_stack([-choices.losses / _PAWN, habits, choices.cues[:, : len(TASTES)]])
    first = np.array([_PAWN, start.habit, *(start.tastes.get(taste, 0) for taste in TASTES)])
    weights = _conditional_logit(
        choices, features, first / start.temperature, choices.chances(habits)
    )
    temperature = np.clip(_PAWN / max(weights[0], 1e-9), 1, LARGEST)
    habit, *tastes = np.clip(weights[1:] * temperature, -LARGEST, LARGEST).tolist()
    pupil = Personality(name, habit, float(temperature), dict(zip(TASTES, tastes, strict=True)))
    usual = chances(start, choices)
    for cue in (MONARCH_SACRIFICE, SACRIFICE):
        pupil = _emboldened(pupil, choices, usual, cue)
    return pupil


def log_odds(personality: Personality, choices: Choices) -> Floats:
    return (preferences(personality, choices.cues) - choices.losses) / personality.temperature


def chances(personality: Personality, choices: Choices) -> Floats:
    """How often each move would be played, counting those that the search says nothing about."""
    blind = choices.chances(shipped_habits().log_odds(choices.cues))
    return _BLIND * blind + (1 - _BLIND) * choices.chances(log_odds(personality, choices))


def try_out(games: Sequence[Choices], start: Personality) -> Trial:
    """Each fifth of the games is foretold by what the others teach. It takes two or more."""
    before, after = np.zeros((2, len(games)))
    for fold in range(min(_FOLDS, len(games))):
        pupil = learn([game for n, game in enumerate(games) if n % _FOLDS != fold], start, "")
        for index in range(fold, len(games), _FOLDS):
            game = games[index]
            before[index], after[index] = (
                game.hits(log_odds(p, game)).sum() for p in (start, pupil)
            )
    moves = np.array([len(game.sizes) for game in games])
    return Trial(
        before.sum() / moves.sum(), after.sum() / moves.sum(), ratio(after - before, moves)
    )


def ratio(counts: Floats, bases: Floats) -> Estimate:
    """Of two sums over games. The error is between games, whose moves are not independent."""
    value = counts.sum() / bases.sum()
    spread = np.sum((counts - value * bases) ** 2) * len(counts) / max(1, len(counts) - 1)
    return Estimate(float(value), float(Z_95 * np.sqrt(spread) / bases.sum()))


def _emboldened(pupil: Personality, choices: Choices, usual: Floats, cue: int) -> Personality:
    """With its taste raised until it makes such moves as often as the player meant to."""
    is_kind = choices.cues[:, cue] != 0
    made = is_kind[choices.played].sum()
    if (meant := int(made - usual @ is_kind)) <= LIKELY * np.sqrt(made):
        return pupil
    liking = pupil.temperature * log_odds(pupil, choices)
    offer, other = (
        np.maximum.reduceat(np.where(which, liking, -np.inf), choices.starts)
        for which in (is_kind, ~is_kind)
    )
    price = np.sort(other - offer)[meant - 1]
    taste = min(pupil.tastes[TASTES[cue]] + max(price, 0), LARGEST)
    return replace(pupil, tastes={**pupil.tastes, TASTES[cue]: float(taste)})


def _conditional_logit(choices: Choices, features: Floats, start: Floats, blind: Floats) -> Floats:
    """Newton's method, with steps held short, for a rare taste's curvature is little guide.

    A move counts for less if its `blind` chance, by habit alone, explains it better.
    """
    weights, starts = start, choices.starts
    for _ in range(_STEPS):
        likely = choices.chances(features @ weights)
        meant = (1 - _BLIND) * likely[choices.played]
        trust = meant / (meant + _BLIND * blind[choices.played])
        trusted = features * np.repeat(trust, choices.sizes)[:, None]
        means = np.add.reduceat(features * likely[:, None], starts)
        gradient = (likely - choices.played) @ trusted + (weights - start) / _LEEWAY**2
        curvature = (trusted.T * likely) @ features - (means.T * trust) @ means
        step = np.linalg.solve(curvature + np.eye(len(start)) / _LEEWAY**2, gradient)
        weights = weights - step / max(1, np.abs(step).max() / 2)
        if np.abs(step).max() < 0.01:
            break
    return weights
