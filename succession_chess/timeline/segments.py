"""A timeline: segments laid end to end on exact frame boundaries, with their words and sounds."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from succession_chess.scene import Picture
from succession_chess.timeline.narration import PlacedText
from succession_chess.timeline.steps import Step


def frame_of(seconds: Fraction, fps: Fraction) -> int:
    """The frame on which a boundary at this running time falls."""
    return (2 * seconds * fps + 1) // 2


class Cue(NamedTuple):
    """A sound effect: move, capture, crown or tick."""

    frame: int
    sound: str


class Animation(NamedTuple):
    """A picture as a function of the frame, counted from its segment's start."""

    at: Callable[[int], Picture]
    changes: Sequence[int] = ()
    """Every frame whose picture may differ from the one before."""
    cues: Sequence[Cue] = ()
    losses: frozenset[str] = frozenset()
    """What its time is too short for: "cut" words, "hurried" ones, or a "shortened" line."""


@dataclass(frozen=True, slots=True)
class Segment:
    kind: str
    ply: int
    moves: tuple[str, ...]
    start_frame: int
    frames: int
    step: Step = field(repr=False, compare=False)
    """The step that made it."""
    _animate: Callable[[], Animation] = field(repr=False, compare=False)


class Timeline:
    """Lazy and seekable: it holds segments, and makes their scenes on demand."""

    def __init__(self, fps: Fraction) -> None:
        self.fps = fps
        self.tempo = Fraction(1)
        """The factor on every x."""
        self.segments: list[Segment] = []
        self.texts: list[PlacedText] = []
        """The captions and notes, in order."""
        self._animated: tuple[Segment, Animation] | None = None

    @property
    def frames(self) -> int:
        if not self.segments:
            return 0
        last = self.segments[-1]
        return last.start_frame + last.frames

    @property
    def seconds(self) -> Fraction:
        return self.frames / self.fps

    def starts(self) -> Iterator[tuple[Fraction, Step]]:
        """Each step that has a segment, with the running time at which it begins."""
        step = None
        for segment in self.segments:
            if segment.step is not step:
                step = segment.step
                yield segment.start_frame / self.fps, step

    def segment_at(self, frame: int) -> Segment:
        return self.segments[bisect_right(self.segments, frame, key=lambda s: s.start_frame) - 1]

    def picture_at(self, frame: int) -> Picture:
        segment = self.segment_at(frame)
        animated = self._animated  # a preview asks for frame after frame of one segment
        if not animated or animated[0] is not segment:
            animated = self._animated = segment, segment._animate()
        return animated[1].at(frame - segment.start_frame)

    def stills(self) -> Iterator[tuple[Picture, int]]:
        """Each picture that differs from the one before, with the frames that it is held."""
        held: Picture | None = None
        count = 0
        for segment in self.segments:
            animation = segment._animate()
            changes = {0, *(frame for frame in animation.changes if 0 < frame < segment.frames)}
            for start, end in pairwise([*sorted(changes), segment.frames]):
                picture = animation.at(start)
                if held is not None and picture != held:
                    yield held, count
                    count = 0
                held, count = picture, count + end - start
        if held is not None:
            yield held, count

    def losses(self) -> Iterator[tuple[str, Segment]]:
        for segment in self.segments:
            yield from ((loss, segment) for loss in sorted(segment._animate().losses))

    def cues(self) -> Iterator[Cue]:
        for segment in self.segments:
            for frame, sound in segment._animate().cues:
                yield Cue(segment.start_frame + frame, sound)
