"""Telling an engine that thinks from one that hangs."""

import math
import time
from collections.abc import Callable

from succession_chess.engine.client.limit import Limit
from succession_chess.engine.client.lines import number
from succession_chess.rules import Color

_SLOWEST_NODES_A_SECOND = 5_000


class Watchdog:
    """Watches one search. It has hung when `isready` or `stop` goes unanswered for `patience`.

    An engine that overruns its limit is sent `stop`. One that is silent, with no time limit to
    hold it to, is soon sent `isready`, which UCI has it answer at once even as it searches.
    """

    def __init__(
        self, limit: Limit, turn: Color, patience: float, send: Callable[[str], None]
    ) -> None:
        self._limit = limit
        self._patience = patience
        self._send = send
        self._started = self._heard = self._reported = time.monotonic()
        self._due = self._started + _allowance(limit, turn, patience)
        self._pinged = self._stopped = math.inf

    @property
    def pinging(self) -> bool:
        return self._pinged < math.inf

    @property
    def has_stopped(self) -> bool:
        return self._stopped < math.inf

    def hear(self, words: list[str]) -> None:
        self._heard = time.monotonic()
        if words == ["readyok"]:
            self._pinged = math.inf
        elif words[0] == "info":
            self._reported = self._heard
            if self._limit.depth and (number(words, "depth") or 0) > 2 * self._limit.depth + 10:
                self.stop()

    def excuse(self) -> None:
        """The engine is compiling itself: start counting again."""
        now = time.monotonic()
        self._due += now - self._started
        self._started = self._heard = self._reported = now
        self._stopped = max(self._stopped, now)

    def stop(self) -> None:
        if not self.has_stopped:
            self._stopped = time.monotonic()
            self._send("stop")

    def hung(self) -> bool:
        now = time.monotonic()
        if now > self._due or self._stalled(now):
            self.stop()
        timed = self._limit.seconds or self._limit.clocks
        if now > self._heard + self._patience / 5 and not (timed or self.pinging):
            self._pinged = now
            self._send("isready")
        return now > min(self._stopped, max(self._pinged, self._heard)) + self._patience

    def _stalled(self, now: float) -> bool:
        """A depth can take any time, but hardly ten times as long as all the depths before it."""
        usual = max(3 * self._patience, 10 * (self._reported - self._started))
        return bool(self._limit.depth or self._limit.nodes) and now > self._reported + usual


def _allowance(limit: Limit, turn: Color, patience: float) -> float:
    """The seconds after which the search is surely late."""
    seconds = [math.inf]
    if limit.seconds:
        seconds.append(limit.seconds + patience / 10)
    if limit.clocks:
        seconds.append(limit.clocks.of(turn) + patience / 10)
    if limit.nodes:
        seconds.append(limit.nodes / _SLOWEST_NODES_A_SECOND + patience)
    return min(seconds)
