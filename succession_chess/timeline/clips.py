"""Timelines: stretches of pictures laid end to end, on exact frame boundaries."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from succession_chess.scene import Picture


def frame_of(seconds: Fraction, fps: Fraction) -> int:
    """The frame on which a boundary at this running time falls."""
    return (2 * seconds * fps + 1) // 2


class Cue(NamedTuple):
    """A sound effect: move, capture or crown."""

    frame: int
    sound: str


class Clip(NamedTuple):
    """A picture as a function of the frame, counted from the clip's start."""

    at: Callable[[int], Picture]
    changes: Sequence[int] = ()
    """Every frame whose picture may differ from the one before."""
    cues: Sequence[Cue] = ()


class Passage(NamedTuple):
    """A stretch of video that knows its length in seconds, but not yet its frames."""

    kind: str
    ply: int
    moves: tuple[str, ...]
    seconds: Fraction
    stage: Callable[[int], Clip]
    """Builds the clip for a number of frames. It is called only when pictures are wanted."""


@dataclass(frozen=True, slots=True)
class Segment:
    kind: str
    ply: int
    moves: tuple[str, ...]
    start_frame: int
    frames: int
    _passage: Passage = field(repr=False, compare=False)


class Timeline:
    """Lazy and seekable: it holds segments, and makes their scenes on demand."""

    def __init__(self, passages: Iterable[Passage], fps: Fraction) -> None:
        self.fps = fps
        self.segments: list[Segment] = []
        self.frames = 0
        self._staged: tuple[Segment, Clip] | None = None
        elapsed = Fraction(0)
        for passage in passages:
            elapsed += passage.seconds
            start, self.frames = self.frames, frame_of(elapsed, fps)
            if self.frames > start:
                self.segments.append(Segment(*passage[:3], start, self.frames - start, passage))

    @property
    def seconds(self) -> Fraction:
        return self.frames / self.fps

    def segment_at(self, frame: int) -> Segment:
        return self.segments[bisect_right(self.segments, frame, key=lambda s: s.start_frame) - 1]

    def picture_at(self, frame: int) -> Picture:
        segment = self.segment_at(frame)
        staged = self._staged  # a preview asks for frame after frame of one segment
        if not staged or staged[0] is not segment:
            staged = self._staged = segment, _clip(segment)
        return staged[1].at(frame - segment.start_frame)

    def stills(self) -> Iterator[tuple[Picture, int]]:
        """Each picture that differs from the one before, with the frames that it is held."""
        held: Picture | None = None
        count = 0
        for segment in self.segments:
            clip = _clip(segment)
            changes = {0, *(frame for frame in clip.changes if 0 < frame < segment.frames)}
            for start, end in pairwise([*sorted(changes), segment.frames]):
                picture = clip.at(start)
                if held is not None and picture != held:
                    yield held, count
                    count = 0
                held, count = picture, count + end - start
        if held is not None:
            yield held, count

    def cues(self) -> Iterator[Cue]:
        for segment in self.segments:
            for frame, sound in _clip(segment).cues:
                yield Cue(segment.start_frame + frame, sound)


def _clip(segment: Segment) -> Clip:
    return segment._passage.stage(segment.frames)
