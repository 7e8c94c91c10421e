"""The choices that players made: every legal move, what it looked like, and what it was worth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import local
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from succession_chess.engine import bridge
from succession_chess.engine.core.cues import CUES
from succession_chess.engine.core.search import search
from succession_chess.engine.limits import Limits
from succession_chess.engine.personality.habits import Cues, Floats
from succession_chess.engine.personality.leanings import stakes, survey_moves
from succession_chess.engine.searcher import Searcher
from succession_chess.pgn import Game
from succession_chess.rules import Color, Move, Position

Indices = NDArray[np.int64]

_DEPTH = 4
"""Of the search against which styles are fitted."""
_WINDOW = 300
"""All moves that are worse by so many centipawns count alike."""
_DECIDED = 1000


class Choices(NamedTuple):
    """The moves of many positions, one position after another."""

    cues: Cues
    losses: Floats
    """Against the best move, in centipawns of a level game."""
    played: NDArray[np.bool_]
    sizes: Indices
    """How many moves each position has."""

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        empty = np.zeros((0, CUES), np.int16), np.zeros(0), np.zeros(0, bool), np.zeros(0, int)
        return cls(*map(np.concatenate, zip(empty, *parts, strict=True)))

    @property
    def starts(self) -> Indices:
        return np.cumsum(self.sizes) - self.sizes

    def chances(self, log_odds: Floats) -> Floats:
        """Each move's, among those of its position."""
        odds = np.exp(log_odds - self._each(np.maximum, log_odds))
        return odds / self._each(np.add, odds)

    def hits(self, log_odds: Floats) -> Floats:
        """For each position, whether the likeliest move was played. A tie is shared."""
        likeliest = log_odds == self._each(np.maximum, log_odds)
        return np.asarray(likeliest / self._each(np.add, likeliest.astype(float)))[self.played]

    def _each(self, operation: np.ufunc, values: Floats) -> Floats:
        return np.repeat(operation.reduceat(values, self.starts), self.sizes)


class Turns(NamedTuple):
    """The moves to be studied in one game."""

    game: Game
    colors: Sequence[Color]
    numbers: range = range(4, 61)
    """The first moves come from memory, and the last from a short clock."""

    def __call__(self) -> Iterator[tuple[list[Position], Move]]:
        """The game up to each, and the move."""
        positions = [self.game.root.position]
        for node in self.game.root.line():
            before = positions[-1]
            is_due = before.turn in self.colors and before.fullmove in self.numbers
            if is_due and node.move and not node.move.is_null:
                yield [*positions], node.move
            positions.append(node.position)


def study(
    games: Sequence[Turns],
    workers: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
    depth: int = _DEPTH,
) -> list[Choices]:
    """Those of each game that left a choice, in a game still open. At depth 0 nothing is lost."""
    own = local()

    def study_game(turns: Turns) -> Choices:
        if not hasattr(own, "searcher"):
            own.searcher = Searcher()
            own.searcher.resize(1)
        own.searcher.new_game()
        found = (_choice(own.searcher, game, move, depth) for game, move in turns())
        return Choices.joined(filter(None, found))

    pool, studied = ThreadPoolExecutor(workers), []
    try:
        for choices in pool.map(study_game, games):
            studied.append(choices)
            progress(len(studied), len(games))
    finally:
        pool.shutdown(cancel_futures=True)
    return studied


def _choice(searcher: Searcher, game: list[Position], move: Move, depth: int) -> Choices | None:
    searcher.begin(game)
    legal = bridge.root_moves(searcher.state, game[-1])
    if len(legal) < 2 or move not in legal:
        return None
    codes, losses = list(legal.values()), np.zeros(len(legal))
    found = survey_moves(searcher.state, searcher.table, game, codes)
    if depth:
        best = searcher.search(game, Limits(depth=depth - 1)).lines[0].score
        if abs(best) >= _DECIDED:
            return None
        scores = np.array([_score(searcher, code, depth, best) for code in codes])
        losses = np.minimum(scores.max() - scores, _WINDOW) / stakes(found)
    return Choices(
        found, losses, np.array([each == move for each in legal]), np.array([len(legal)])
    )


def _score(searcher: Searcher, code: int, depth: int, best: int) -> int:
    state, low = searcher.state, best - _WINDOW
    state.root_moves[0], state.root_count, state.root_depth = code, 1, depth
    return max(low, search(state, searcher.table, 0, depth, low, best + _WINDOW, False))
