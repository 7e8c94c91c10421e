"""A match's score, and the difference in strength that it suggests."""

import math
from typing import NamedTuple

from succession_chess.messages import Figure, Message

Z_95 = 1.96


class Score(NamedTuple):
    """From the first engine's side."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def plus(self, points: float) -> "Score":
        """With one more game, worth 1, 0.5 or 0."""
        return Score(
            self.wins + (points == 1), self.draws + (points == 0.5), self.losses + (points == 0)
        )

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def fraction(self) -> float:
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def elo(self) -> float:
        """Infinite if one side took every point."""
        return _elo(self.fraction)

    @property
    def error(self) -> float:
        """Half the width of the Elo's 95% interval. Infinite if every game ended alike."""
        mean = self.fraction
        if self.games in (self.wins, self.draws, self.losses):
            return math.inf
        variance = (self.wins + self.draws / 4) / self.games - mean**2
        elo_a_point = 400 / (math.log(10) * mean * (1 - mean))
        return Z_95 * math.sqrt(variance / self.games) * elo_a_point

    def summary(self, first: str, second: str) -> Message:
        percent = Figure(f"{100 * self.fraction:.1f}")
        names = {"first": first, "second": second}
        return Message("analysis.score", percent=percent, **names, **self._asdict())

    def text(self, lang: str = "en") -> str:
        """The Elo difference with its error, or what can be said without them."""
        if math.isfinite(self.error):
            elo, error = f"{round(self.elo):+}", round(self.error)
            return Message("analysis.elo", elo=elo, error=error).text(lang)
        if not self.games or self.draws:
            return Message("analysis.elo_unknown").text(lang)
        # The least strength that would sweep this many games one time in twenty.
        bound = _elo(0.05 ** (1 / self.games))
        if self.wins:
            return Message("analysis.elo_at_least", elo=f"{round(bound):+}").text(lang)
        return Message("analysis.elo_at_most", elo=f"{round(-bound):+}").text(lang)


def _elo(fraction: float) -> float:
    if fraction in (0, 1):
        return math.inf if fraction else -math.inf
    return 400 * math.log10(fraction / (1 - fraction))
