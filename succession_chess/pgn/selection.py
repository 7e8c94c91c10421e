"""Which games of a file are wanted."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from succession_chess.errors import UsageError
from succession_chess.pgn.errors import PgnError, excerpt

T = TypeVar("T")


@dataclass(frozen=True)
class Selection:
    """Numbers of games, counted from 1. By default, all."""

    ranges: tuple[tuple[int, int | None], ...] = ((1, None),)
    """The first and last of each run; None goes on to the end of the file."""

    @staticmethod
    def parse(text: "str | int | Selection | None") -> "Selection":
        """From a number, or a list of numbers and ranges such as ``1,3-5,7-``."""
        if text is None or isinstance(text, Selection):
            return text or Selection()
        return Selection(tuple(_range(item, str(text)) for item in str(text).split(",")))

    @property
    def single(self) -> int | None:
        """The game's number, if exactly one is asked for."""
        first = self.ranges[0][0]
        return first if set(self.ranges) == {(first, first)} else None

    def __contains__(self, number: int) -> bool:
        return any(first <= number <= (last or number) for first, last in self.ranges)

    def pick(self, games: Iterable[T], name: str) -> Iterator[T]:
        """The wanted games of the file `name`, read no further than the last of them.

        Once those that exist are yielded, a missing one raises a `PgnError`.
        """
        final = max(last or math.inf for _, last in self.ranges)
        count = 0
        for count, game in enumerate(games, 1):
            if count in self:
                yield game
            if count == final:
                return
        if not count:
            raise PgnError("pgn.no_games", name=name)
        missing = [max(first, count + 1) for first, last in self.ranges if (last or first) > count]
        if missing:
            raise PgnError("pgn.no_such_game", name=name, number=min(missing), count=count)


def _range(item: str, whole: str) -> tuple[int, int | None]:
    if match := re.fullmatch(r"([0-9]{1,15})(?:\s*([-–])\s*([0-9]{1,15})?)?", item.strip()):
        first = int(match[1])
        last: int | None = first
        if match[2]:
            last = int(match[3]) if match[3] else None
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise UsageError("pgn.bad_selection", text=excerpt(whole))
