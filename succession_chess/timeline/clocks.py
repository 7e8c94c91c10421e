"""The players' real time: a pace that follows it, and a clock that runs.

A move's segment shows the move and then waits for the answer. So it stands for the answer's time.
"""

from fractions import Fraction
from functools import cached_property
from math import ceil
from statistics import median

from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.pgn.clocks import thinking_times
from succession_chess.rules import WHITE
from succession_chess.scene import Picture, Scene
from succession_chess.timeline import facts
from succession_chess.timeline.segments import Animation

# In units of x.
USUAL, _QUICKEST, _SLOWEST = Fraction(3), Fraction(1), Fraction(9)
_TICKS = 10
"""The most times in a second of video that a clock changes. Each is a picture to encode."""


class Clocks:
    def __init__(self, game: Game, options: Options) -> None:
        self._game, self._options = game, options

    @cached_property
    def waits(self) -> dict[Node, float]:
        """For each position of the main line, the seconds that the next move took, if known."""
        times = thinking_times(self._game.mainline(), self._game.tags)
        return {node.parent: seconds for node, seconds in times.items() if node.parent}

    def units(self, node: Node) -> Fraction:
        """How many times x the segment of a move lasts."""
        options, x = self._options, self._options.x or 1
        if options.pace != "clock" or node not in self.waits:
            return USUAL
        speed = options.clock_speed or self._median / (USUAL * x)
        least = _QUICKEST if options.quickest is None else options.quickest / x
        most = max(_SLOWEST, least) if options.slowest is None else options.slowest / x
        units = Fraction(round(100 * self.waits[node] / speed / x), 100)
        return max(min(max(units, least), most), Fraction(1, 100))

    def running(
        self, animation: Animation, node: Node, left: float | None, frames: int
    ) -> Animation:
        """A move's animation, during which the other clock runs down from `left`."""
        options = self._options
        runs = options.clocks and (options.running_clock or options.pace == "clock")
        if not runs or left is None or node not in self.waits:
            return animation
        spent, is_white = min(self.waits[node], left), node.position.turn == WHITE
        ticks = max(1, min(ceil(spent), int(frames / options.fps * _TICKS), frames - 1))

        def at(frame: int) -> Picture:
            scene = animation.at(frame)
            if not (isinstance(scene, Scene) and (panel := scene.panel)):
                return scene
            face = facts.clock(left - spent * (frame * (ticks + 1) // frames) / ticks)
            white = panel.white._replace(active=is_white)
            black = panel.black._replace(active=not is_white)
            if is_white:
                white = white._replace(clock=face)
            else:
                black = black._replace(clock=face)
            return scene._replace(panel=panel._replace(white=white, black=black))

        changes = (ceil(tick * frames / (ticks + 1)) for tick in range(1, ticks + 1))
        return animation._replace(at=at, changes=[*animation.changes, *changes])

    @cached_property
    def _median(self) -> Fraction:
        shown = [seconds for node, seconds in self.waits.items() if seconds and node.parent]
        return Fraction(median(shown or [1]))
