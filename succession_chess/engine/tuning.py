"""Fitting the evaluation's weights, so that it foretells how games end.

The evaluation is linear in its weights, and a logistic curve turns it into an expected score.
That makes the fit a logistic regression, held near the starting weights as firmly as games
kept out of the fit advise.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from succession_chess.engine.core.evaluation import WHOLE
from succession_chess.engine.core.terms import TERMS
from succession_chess.engine.searcher import Searcher
from succession_chess.engine.weights import LARGEST, Pair, Weights
from succession_chess.pgn import Game, Node
from succession_chess.rules import Variant

Floats = NDArray[np.float64]

POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
FOLDS = 5
"""One game in so many is kept out, to choose the firmness and to measure the error."""
_FIRMNESS = (1000, 300, 100, 30, 10, 3, 1)
_SLOPES = 1 / np.geomspace(80, 1000, 23)
_CHUNK = 20_000
_STEPS = 4


class Fit(NamedTuple):
    pairs: list[Pair]
    games: int
    positions: int
    error_before: float
    """The mean square error of the expected score, on the games kept out."""
    error_after: float


class _Record(NamedTuple):
    """One game's quiet positions."""

    counts: NDArray[np.int16]
    """A row a position: White's count of each term less Black's."""
    shares: Floats
    """What the opening's weights and the ending's count for in each."""
    plies: list[int]
    verdicts: Floats
    """The centipawns that the game notes for each move, or NaN."""
    points: float


class _Batch(NamedTuple):
    counts: NDArray[np.int16]
    shares: Floats
    targets: Floats

    def chunks(self) -> Iterator[tuple[Floats, Floats]]:
        """Features and targets, in pieces that keep the memory small."""
        for start in range(0, len(self.targets), _CHUNK):
            part = slice(start, start + _CHUNK)
            features = self.counts[part, :, None] * self.shares[part, None, :]
            yield features.reshape(-1, 2 * TERMS), self.targets[part]

    def scores(self, weights: Floats) -> Floats:
        return np.concatenate([features @ weights for features, _ in self.chunks()])

    def error(self, log_odds: Floats) -> float:
        return float(np.mean((_expected(log_odds) - self.targets) ** 2))


class Tuner:
    """Collects games, then fits the weights of each variant among them."""

    def __init__(self, searcher: Searcher, start: Weights) -> None:
        self._searcher, self._start = searcher, start
        self._seen: set[int] = set()
        self.records: dict[Variant, list[_Record]] = {}

    def add(self, game: Game) -> bool:
        """Whether the game is of use: it is new, and has a result and a quiet position."""
        points, nodes = POINTS.get(game.tags.get("Result", "")), game.mainline()
        plies = [ply for ply, node in enumerate(nodes) if _follows_calm(node)]
        # A repeat would count twice, and might be both in the fit and kept out of it.
        identity = hash((game.root.position, *(node.move for node in nodes)))
        if points is None or not plies or identity in self._seen:
            return False
        self._seen.add(identity)
        self._searcher.configure(game.variant, self._start)
        judge, before = self._searcher.state.judge, [game.root, *nodes]
        white, black = (np.asarray(judge.sides[color].counts) for color in range(2))
        counts, shares = np.zeros((len(plies), TERMS), np.int16), np.zeros((len(plies), 2))
        for row, ply in enumerate(plies):
            self._searcher.evaluate(before[ply].position)
            counts[row], phase = white - black, judge.phase / WHOLE
            shares[row] = np.array([phase, 1 - phase]) * judge.scale / WHOLE
        verdicts = np.array([_centipawns(node) for node in nodes])
        self.records.setdefault(game.variant, []).append(
            _Record(counts, shares, plies, verdicts, points)
        )
        return True

    def fit(
        self,
        variant: Variant,
        horizon: int | None = None,
        progress: Callable[[float, float], None] = lambda done, total: None,
    ) -> Fit:
        """With a `horizon`, the evaluations noted about so many half-moves later stand in for
        the result, which they foretell with less noise.
        """
        records = self.records[variant]
        start = np.array(self._start[variant.name], float).ravel()
        results = _batch(records, None, 0)
        scores = results.scores(start)
        slope = min(_SLOPES, key=lambda slope: results.error(slope * scores))
        kept_out = _batch(records[::FOLDS], horizon, slope)
        rest = _batch([r for n, r in enumerate(records) if n % FOLDS] or records, horizon, slope)
        stiffness = _stiffness(results.counts, start)
        errors = {}
        for firmness in _FIRMNESS:
            trial = _regress(rest, start, firmness * stiffness, slope)
            errors[firmness] = kept_out.error(slope * kept_out.scores(trial))
            progress(len(errors), len(_FIRMNESS) + 1)
        best = min(errors, key=errors.__getitem__)
        weights = _regress(_batch(records, horizon, slope), start, best * stiffness, slope)
        pairs = [(a, b) for a, b in weights.clip(-LARGEST, LARGEST).reshape(-1, 2).tolist()]
        before = kept_out.error(slope * kept_out.scores(start))
        return Fit(pairs, len(records), len(scores), before, errors[best])


def _follows_calm(node: Node) -> bool:
    """Whether the move was made out of no check, and changed no material."""
    played = node.played()
    in_check = played.before.checked_square() is not None
    return not (in_check or played.capture or played.move.promotion)


def _centipawns(node: Node) -> float:
    if node.evaluation and node.evaluation.mate:
        return 10_000 if node.evaluation.mate > 0 else -10_000
    centipawns = node.evaluation.centipawns if node.evaluation else None
    return np.nan if centipawns is None else centipawns


def _expected(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _batch(records: Iterable[_Record], horizon: int | None, slope: float) -> _Batch:
    parts = [(r.counts, r.shares, _targets(r, horizon, slope)) for r in records]
    return _Batch(*map(np.concatenate, zip(*parts, strict=True)))


def _targets(record: _Record, horizon: int | None, slope: float) -> Floats:
    targets = np.full(len(record.verdicts), record.points)
    if horizon:
        target, noted = record.points, _expected(slope * record.verdicts).tolist()
        for ply in reversed(range(len(targets))):
            if not np.isnan(noted[ply]):
                target += (noted[ply] - target) / horizon
            targets[ply] = target
    return targets[record.plies]


def _stiffness(counts: NDArray[np.int16], start: Floats) -> Floats:
    """How much each weight resists: less if it is large, more if its term counts high."""
    size = np.abs(counts).sum(axis=0) / np.maximum(1, np.count_nonzero(counts, axis=0))
    leeway = np.repeat(12 / np.maximum(1, size), 2) + 0.1 * np.abs(start)
    return np.asarray(leeway**-2)


def _regress(batch: _Batch, start: Floats, stiffness: Floats, slope: float) -> Floats:
    """Newton's method on the cross-entropy, plus a spring from each weight to its start."""
    weights = start
    for _ in range(_STEPS):
        gradient, curvature = stiffness * (weights - start), np.diag(stiffness)
        for features, targets in batch.chunks():
            expected = _expected(slope * (features @ weights))
            gradient += slope * (features.T @ (expected - targets))
            # The floor keeps a step modest where the games contradict a sure evaluation.
            features *= slope * np.sqrt(np.maximum(expected * (1 - expected), 0.03))[:, None]
            curvature += features.T @ features
        weights = weights - np.linalg.solve(curvature, gradient)
    return weights
