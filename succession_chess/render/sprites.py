"""A picture is a list of stamps: small cached images, each at a place."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import NamedTuple, ParamSpec

from PIL import Image

INK = "ink"
"""In the `info` of a grey image: the one colour that it is the mask of."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def sized(left: float, top: float, width: float, height: float) -> "Box":
        return Box(round(left), round(top), round(left + width), round(top + height))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    def inset(self, across: float, down: float | None = None) -> "Box":
        x, y = round(across), round(across if down is None else down)
        return Box(self.left + x, self.top + y, self.right - x, self.bottom - y)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and the rest. The other three cuts are alike."""
        edge = self.top + round(height)
        return self._replace(bottom=edge), self._replace(top=edge + round(gap if height else 0))

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        edge = self.bottom - round(height)
        return self._replace(top=edge), self._replace(bottom=edge - round(gap if height else 0))

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        edge = self.left + round(width)
        return self._replace(right=edge), self._replace(left=edge + round(gap if width else 0))

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        edge = self.right - round(width)
        return self._replace(left=edge), self._replace(right=edge - round(gap if width else 0))


NOWHERE = Box(0, 0, 0, 0)


class Sprite:
    """An image that is compared by identity, so that two lists of stamps are quick to compare."""

    __slots__ = ("height", "image", "mask", "paint", "width")

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.width, self.height = image.size
        self.paint: Image.Image | tuple[int, int, int] = image.info.get(INK, image)
        self.mask = None if image.mode == "RGB" else image

    def at(self, left: float, top: float) -> "Stamp":
        left, top = round(left), round(top)
        return Stamp(self, left, top, left + self.width, top + self.height)

    def around(self, x: float, y: float) -> "Stamp":
        return self.at(x - self.width / 2, y - self.height / 2)


class Stamp(NamedTuple):
    sprite: Sprite
    left: int
    top: int
    right: int
    bottom: int

    @property
    def box(self) -> Box:
        return Box(*self[1:])


class _Shelf:
    """Sprites in the order of their last use, and how many bytes they take."""

    def __init__(self) -> None:
        self.weight = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Sprite | None:
        with self._lock:
            if found := self._sprites.get(key):
                self._sprites.move_to_end(key)
            return found

    def put(self, key: Hashable, made: Sprite) -> None:
        with self._lock:
            if self._sprites.setdefault(key, made) is made:
                self.weight += _weight(made)

    def trim(self, budget: int) -> None:
        with self._lock:
            while self.weight > budget and len(self._sprites) > _FEWEST:
                self.weight -= _weight(self._sprites.popitem(last=False)[1])


# Apart, so that a few boards and long arrows do not push out every piece and word.
_SMALL, _LARGE = _Shelf(), _Shelf()
_LARGE_FROM = 200_000
_FEWEST = 8
_Arguments = ParamSpec("_Arguments")


def sprite(draw: Callable[_Arguments, Image.Image]) -> Callable[_Arguments, Sprite]:
    """Draw once for each set of arguments, and keep the result while it is in use."""

    @wraps(draw)
    def cached(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> Sprite:
        key = draw, arguments, *named.items()
        if found := _SMALL.get(key) or _LARGE.get(key):
            return found
        made = Sprite(draw(*arguments, **named))
        (_SMALL if _weight(made) < _LARGE_FROM else _LARGE).put(key, made)
        # Memory stays flat. The small ones get the room that the large leave, or 5 MB at least.
        _LARGE.trim(10 << 20)
        _SMALL.trim(max(5 << 20, (19 << 20) - _LARGE.weight))
        return made

    return cached


def _weight(kept: Sprite) -> int:
    return kept.width * kept.height * (1 if kept.image.mode == "L" else 4) + 1000


def clipped(stamps: list[Stamp], box: Box) -> list[Stamp]:
    """The stamps, less all that lies outside a box."""
    left, top, right, bottom = box
    kept = []
    for stamp in stamps:
        if (
            left <= stamp.left
            and top <= stamp.top
            and stamp.right <= right
            and stamp.bottom <= bottom
        ):
            kept.append(stamp)
        elif not (part := stamp.box.within(box)).empty:
            x, y = part.left - stamp.left, part.top - stamp.top
            kept.append(_part(stamp.sprite, (x, y, x + part.width, y + part.height)).at(*part[:2]))
    return kept


def faded(whole: Sprite, opacity: float) -> Sprite:
    return whole if opacity >= 1 else _faded(whole, round(max(0, opacity) * 32))


@sprite
def _part(whole: Sprite, box: tuple[int, int, int, int]) -> Image.Image:
    return whole.image.crop(box)


@sprite
def _faded(whole: Sprite, thirty_seconds: int) -> Image.Image:
    levels = [alpha * thirty_seconds // 32 for alpha in range(256)]
    if whole.image.mode == "L":
        return whole.image.point(levels)
    image = whole.image.convert("RGBA")
    image.putalpha(image.getchannel("A").point(levels))
    return image


@sprite
def resized(whole: Sprite, side: int) -> Image.Image:
    return whole.image.resize((max(1, side), max(1, side)), Image.Resampling.BICUBIC)
