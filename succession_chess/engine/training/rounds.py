"""Training from nothing but self-play: play, fit, and play again with what was learnt."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from succession_chess.engine.core.evaluation import LIMIT
from succession_chess.engine.searcher import Searcher
from succession_chess.engine.training import regression
from succession_chess.engine.training.descent import descend
from succession_chess.engine.training.samples import Samples, best_slope, expected, foresight
from succession_chess.engine.training.self_play import SelfPlayed, self_play
from succession_chess.engine.weights import GameWeights
from succession_chess.messages import Figure, say
from succession_chess.rules import VARIANTS, Position, Variant

SHARES = (0.2, 0.2, 0.25, 0.35)
"""Of the positions, for each round. Better weights play more of them."""
_BATCH = 10_000
"""Positions that one worker plays at a time, from a seed of their own."""
_KEPT_OUT = 25
"""One game in so many measures the error."""
_HORIZON = 12
"""Half-moves. At this effort the result of a game is too noisy to learn from."""
_FIRMNESS = 2
_EPOCHS = 3


class Plan(NamedTuple):
    positions: int
    nodes: int
    seed: int


class Round(NamedTuple):
    variant: Variant
    weights: GameWeights
    games: int
    positions: int
    """Played so far."""
    errors: tuple[float, float, float]
    """On the games kept out: of the starting weights, of the refitted terms, and of the network."""

    def text(self, lang: str = "en") -> str:
        before, terms, network = (Figure(f"{error:.5f}") for error in self.errors)
        sizes = {"game": self.variant.title, "games": self.games, "positions": self.positions}
        return say("engine.trained", lang, before=before, terms=terms, network=network, **sizes)


def train(
    variant: Variant,
    start: GameWeights,
    plan: Plan,
    workers: int,
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> Iterator[Round]:
    """The result of each round. It depends on the plan, and not on the number of workers."""
    seeds = np.random.SeedSequence([plan.seed, list(VARIANTS).index(variant.name)])
    weights, played, slope = start, 0, 0.0
    parts: list[Samples] = []
    for share in SHARES:
        games = []
        for batch in _play(variant, weights, round(share * plan.positions), plan, seeds, workers):
            games += batch
            played += sum(len(game.scores) - 1 for game in batch)
            progress(min(played, plan.positions), plan.positions)
        slope = slope or _slope(games)
        parts += [_samples(game, slope) for game in games]
        weights, errors = _fit(variant, start, parts, slope, np.random.default_rng(*seeds.spawn(1)))
        yield Round(variant, weights, len(parts), played, errors)


def _play(
    variant: Variant,
    weights: GameWeights,
    positions: int,
    plan: Plan,
    seeds: np.random.SeedSequence,
    workers: int,
) -> Iterator[list[SelfPlayed]]:
    def play_batch(seed: np.random.SeedSequence) -> list[SelfPlayed]:
        searcher, dice = _searcher(variant, weights), np.random.default_rng(seed)
        return self_play(searcher, Position.start(variant), plan.nodes, size, dice)

    size = min(_BATCH, positions)
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(play_batch, seeds.spawn(math.ceil(positions / size)))
    finally:
        pool.shutdown(cancel_futures=True)


def _searcher(variant: Variant, weights: GameWeights) -> Searcher:
    searcher = Searcher()
    searcher.resize(1)
    searcher.configure(variant, {variant.name: weights})
    searcher.state.judge.overwhelming = LIMIT  # the network learns from every position
    return searcher


def _slope(games: list[SelfPlayed]) -> float:
    scores = [game.scores[game.plies] for game in games]
    results = [np.full(len(game.plies), expected(game.scores[-1] / 1000)) for game in games]
    return best_slope(np.concatenate(scores), np.concatenate(results))


def _samples(game: SelfPlayed, slope: float) -> Samples:
    chances = expected(slope * game.scores)
    return Samples(game.boards, foresight(chances, chances[-1], _HORIZON)[game.plies])


def _fit(
    variant: Variant,
    start: GameWeights,
    games: list[Samples],
    slope: float,
    dice: np.random.Generator,
) -> tuple[GameWeights, tuple[float, float, float]]:
    """The terms first, so that they can stand alone; then a network for what they miss."""
    kept_out = Samples.joined(games[::_KEPT_OUT])
    samples = Samples.joined([game for n, game in enumerate(games) if n % _KEPT_OUT] or games)

    def error(weights: GameWeights) -> float:
        return kept_out.error(regression.scores(_searcher(variant, weights).state, kept_out), slope)

    state = _searcher(variant, GameWeights(start.pairs)).state
    pairs = regression.changed(state, regression.regress(state, samples, slope, _FIRMNESS))
    refit = GameWeights(pairs)
    network = descend(_searcher(variant, refit).state, samples, slope, _EPOCHS, dice)
    whole = GameWeights(pairs, network)
    errors = error(start), error(refit), error(whole)
    return whole if errors[2] < errors[1] else refit, errors
