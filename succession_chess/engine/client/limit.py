"""How long an engine is asked to search."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from succession_chess.errors import UsageError
from succession_chess.rules import WHITE, Color


class Clocks(NamedTuple):
    """The seconds that each side has left, and gains with each move."""

    white: float
    black: float
    increment: float = 0

    def of(self, color: Color) -> float:
        return self.white if color == WHITE else self.black


@dataclass(frozen=True)
class Limit:
    """When a search ends: at the first of these to be reached. With none, when it is stopped."""

    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    clocks: Clocks | None = None

    def __post_init__(self) -> None:
        for name, value in (("depth", self.depth), ("nodes", self.nodes), ("time", self.seconds)):
            if value is not None and not 0 < value < math.inf:
                raise UsageError("analysis.not_positive", option=f"--{name}", value=value)

    def command(self) -> str:
        numbers = {"depth": self.depth, "nodes": self.nodes}
        if self.seconds:
            numbers["movetime"] = max(1, round(1000 * self.seconds))
        if self.clocks:
            white, black, increment = (round(1000 * seconds) for seconds in self.clocks)
            numbers |= {"wtime": max(1, white), "btime": max(1, black)}
            numbers |= {"winc": increment, "binc": increment}
        words = [f"{name} {number}" for name, number in numbers.items() if number]
        return f"go {' '.join(words) or 'infinite'}"
