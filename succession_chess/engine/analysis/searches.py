"""Longer and shorter searches, in proportion to the one that the user chose."""

import math
from collections.abc import Sequence
from typing import Protocol

from succession_chess.engine.client import Limit, Line
from succession_chess.rules import Move, Position

_GROWTH = 1.6
"""About how many times longer a search takes for each half-move of depth."""
_LEAST_PLIES = 4
_FOLLOW_UP = 0.1


class Searching(Protocol):
    """An `Engine`, or what stands in for one."""

    def search(
        self,
        start: Position,
        moves: Sequence[Move],
        limit: Limit,
        *,
        multipv: int = 1,
        only: Sequence[Move] = (),
    ) -> list[Line]: ...


def scaled(limit: Limit, times: float) -> Limit:
    """The limit of a search that takes about so many times as long."""
    return Limit(
        limit.depth and max(1, limit.depth + round(math.log(times, _GROWTH))),
        limit.nodes and math.ceil(limit.nodes * times),
        limit.seconds and limit.seconds * times,
    )


def whole_lines(
    engine: Searching,
    start: Position,
    moves: Sequence[Move],
    limit: Limit,
    count: int = 1,
    only: Sequence[Move] = (),
) -> list[Line]:
    """As `Engine.search`, but a line that the limit cut short is played on for a few moves."""

    def whole(line: Line) -> Line:
        while len(line.moves) < _LEAST_PLIES and (
            rest := engine.search(start, [*moves, *line.moves], scaled(limit, _FOLLOW_UP))
        ):
            line = line._replace(moves=line.moves + rest[0].moves)
        return line

    return [whole(line) for line in engine.search(start, moves, limit, multipv=count, only=only)]
