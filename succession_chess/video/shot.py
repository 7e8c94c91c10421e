"""What a video is made of: pictures, each held for some frames."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, as in Pillow."""


@dataclass(frozen=True)
class Shot:
    """A picture held for `frames`. Its maker may repaint it once the next one is asked for.

    `changed` covers all that differs from the shot before. None means that anything may.
    """

    image: Image
    frames: int
    changed: tuple[Box, ...] | None = None


@dataclass(frozen=True)
class Spec:
    """What is known of a video before its first shot."""

    size: tuple[int, int]
    fps: Fraction
    frames: int
    transparent: bool = False
    """Whether its pictures are RGBA."""

    @property
    def seconds(self) -> Fraction:
        return self.frames / self.fps


def changed_boxes(shot: Shot, grid: int = 1) -> list[Box]:
    """The shot's changes, grown to multiples of `grid`, inside the image, and never empty boxes."""
    width, height = shot.image.size
    whole = [(0, 0, width, height)]
    if shot.changed is None:
        return whole
    boxes: list[Box] = []
    for left, top, right, bottom in shot.changed:
        box = (
            max(0, left - left % grid),
            max(0, top - top % grid),
            min(width, right + -right % grid),
            min(height, bottom + -bottom % grid),
        )
        if box[0] < box[2] and box[1] < box[3]:
            _add(box, boxes)
    return boxes if sum(map(_area, boxes)) < width * height else whole


def union(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def _add(box: Box, boxes: list[Box]) -> None:
    """Add a box, joined to another if the two overlap so much that one box is less work."""
    left, top, right, bottom = box
    for index, other in enumerate(boxes):
        if other[0] > right or other[2] < left or other[1] > bottom or other[3] < top:
            continue
        joined = union(box, other)
        if _area(joined) <= _area(box) + _area(other):
            boxes[index] = joined
            return
    boxes.append(box)


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
