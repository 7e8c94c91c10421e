"""What a match says of the game itself: how often it is drawn, how long it lasts, how it ends."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from succession_chess.engine.match.play import MatchGame
from succession_chess.engine.match.score import Z_95, Score
from succession_chess.messages import Figure, Message
from succession_chess.rules import BLACK, WHITE, Variant


class Estimate(NamedTuple):
    value: float
    error: float | None
    """Half the width of its 95% interval. One game gives none."""

    @staticmethod
    def mean(values: Sequence[float]) -> "Estimate":
        error = Z_95 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
        return Estimate(fmean(values), error)

    @staticmethod
    def share(points: Sequence[float]) -> "Estimate":
        """Of values from 0 to 1. Two of each extreme are added for the error, after Agresti and
        Coull, so that a run of equal results does not pass for certainty.
        """
        return Estimate(fmean(points), Estimate.mean([*points, 0, 0, 1, 1]).error)

    def written(self, digits: int, scale: int = 1) -> str:
        numbers = (self.value,) if self.error is None else (self.value, self.error)
        return Figure(" ± ".join(f"{scale * number:.{digits}f}" for number in numbers))


class Statistics:
    """Takes a match's games as they end, and keeps only their figures."""

    def __init__(self) -> None:
        self.score = Score()
        self.names = ("", "")
        self._variants: set[Variant] = set()
        self._endings: list[str] = []
        self._white_points: list[float] = []
        self._lengths: list[int] = []
        self._by_capture: list[int] = []
        self._by_coronation: list[int] = []

    def add(self, played: MatchGame) -> None:
        self.score, self.names = self.score.plus(played.points), played.names
        self._variants.add(played.game.variant)
        self._endings.append(played.verdict.kind)
        self._white_points.append({WHITE: 1, BLACK: 0, None: 0.5}[played.verdict.winner])
        plays = [node.played() for node in played.game.mainline()]
        self._lengths.append((len(plays) + 1) // 2)
        # A monarch that falls on the last move before the coronation is still succeeded.
        succeeded = sum(
            len(each.after.variant.crownings(each.before.board, each.capture.piece, False))
            for each in plays
            if each.capture
        )
        self._by_capture.append(succeeded)
        self._by_coronation.append(sum(len(each.crownings) for each in plays) - succeeded)

    @property
    def draws(self) -> Estimate:
        return Estimate.share([points == 0.5 for points in self._white_points])

    @property
    def white_score(self) -> Estimate:
        return Estimate.share(self._white_points)

    @property
    def length(self) -> Estimate:
        """In moves of each side."""
        return Estimate.mean(self._lengths)

    @property
    def endings(self) -> dict[str, Estimate]:
        """The share of each `Verdict.kind` that occurred, the commonest first."""
        counts = Counter(sorted(self._endings)).most_common()
        return {kind: Estimate.share([e == kind for e in self._endings]) for kind, _ in counts}

    @property
    def crownings(self) -> dict[str, Estimate]:
        """Of both sides, in a game."""
        counts = {"by_capture": self._by_capture, "by_coronation": self._by_coronation}
        return {cause: Estimate.mean(each) for cause, each in counts.items()}

    def lines(self) -> Iterator[Message]:
        yield Message("statistics.heading", count=self.score.games)
        yield Message("statistics.draws", share=self.draws.written(0, 100))
        yield Message("statistics.white_score", share=self.white_score.written(0, 100))
        yield Message("statistics.length", moves=self.length.written(0))
        if any(variant.house for variant in self._variants):
            for cause, each in self.crownings.items():
                yield Message(f"statistics.crownings_{cause}", number=each.written(2))
        for kind, share in self.endings.items():
            how = Message(f"statistics.by_{kind}")
            yield Message("statistics.ending", how=how, share=share.written(0, 100))

    def facts(self) -> dict[str, object]:
        """For JSON. The game is named if all the openings were of one."""
        variant, *others = self._variants
        elo = Estimate(self.score.elo, self.score.error)
        return {
            "variant": None if others else variant.name,
            "rules": None if others else variant.rules,
            "games": self.score.games,
            "first": self.names[0],
            "second": self.names[1],
            "score": self.score._asdict(),
            "elo": _plain(elo),
            "draws": _plain(self.draws),
            "white_score": _plain(self.white_score),
            "length": _plain(self.length),
            "endings": {kind: _plain(share) for kind, share in self.endings.items()},
            "crownings": {cause: _plain(each) for cause, each in self.crownings.items()},
        }


def _plain(estimate: Estimate) -> dict[str, float | None]:
    return {
        name: round(number, 4) if number is not None and math.isfinite(number) else None
        for name, number in estimate._asdict().items()
    }
