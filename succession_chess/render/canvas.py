"""An image that goes from one list of stamps to the next by repainting only what changed."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import compress, count, filterfalse
from operator import ne

from PIL import Image

from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import BLACK, Colour, mix


class Canvas:
    def __init__(self, size: tuple[int, int], background: Colour, alpha: int | None = None) -> None:
        """With an `alpha` for the background, the image is RGBA."""
        self._background, self._alpha = background, alpha
        self.image = painted([], Box(0, 0, *size), background, alpha)
        self._shown: list[Stamp] = []

    def show(self, stamps: list[Stamp]) -> tuple[Box, ...]:
        """Paint the stamps, first to last, and return the boxes that may have changed."""
        width, height = self.image.size
        dirty = _merged(
            (max(left, 0), max(top, 0), min(right, width), min(bottom, height))
            for _, left, top, right, bottom in _changed(self._shown, stamps)
        )
        self._shown = stamps.copy()
        for box in dirty:
            self.image.paste(painted(stamps, box, self._background, self._alpha), box)
        return dirty


def painted(
    stamps: list[Stamp], box: Box, background: Colour, alpha: int | None = None
) -> Image.Image:
    """The part of the picture that lies in a box."""
    left, top, right, bottom = box
    inside = [
        (sprite, x0 - left, y0 - top)
        for sprite, x0, y0, x1, y1 in stamps
        if x0 < right and left < x1 and y0 < bottom and top < y1
    ]
    # Painting on a background that is darkened by its alpha gives premultiplied colours.
    ground = background if alpha is None else mix(BLACK, background, alpha / 255)
    tile = Image.new("RGB", box.size, ground)
    for sprite, x, y in inside:
        tile.paste(sprite.paint, (x, y), sprite.mask)
    if alpha is None:
        return tile
    cover = Image.new("L", box.size, alpha)
    for sprite, x, y in inside:
        cover.paste(255, (x, y, x + sprite.width, y + sprite.height), sprite.mask)
    return Image.merge("RGBa", (*tile.split(), cover)).convert("RGBA")


def _changed(old: list[Stamp], new: list[Stamp]) -> set[Stamp]:
    """Stamps without which the two lists are the same, in order and in repeats."""
    start = _shared(old, new)
    old, new = old[start:], new[start:]
    end = _shared(old[::-1], new[::-1])
    old, new = old[: len(old) - end], new[: len(new) - end]
    changed = set(old).symmetric_difference(new)
    old, new = (list(filterfalse(changed.__contains__, each)) for each in (old, new))
    if old != new:  # seldom so, which spares most pictures the slow comparison
        for edit, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if edit != "equal":
                changed.update(old[a:b], new[c:d])
    return changed


def _shared(old: list[Stamp], new: list[Stamp]) -> int:
    """How many stamps both lists begin with."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _merged(boxes: Iterable[tuple[int, int, int, int]]) -> tuple[Box, ...]:
    """Boxes that cover the same pixels, with any that overlap joined into one."""
    apart: list[Box] = []
    for left, top, right, bottom in sorted(boxes, key=_largest_first):
        if right <= left or bottom <= top:
            continue
        while touched := [
            box
            for box in apart
            if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]
        ]:
            for box in touched:
                apart.remove(box)
                left, top = min(left, box.left), min(top, box.top)
                right, bottom = max(right, box.right), max(bottom, box.bottom)
        apart.append(Box(left, top, right, bottom))
    return tuple(apart)


def _largest_first(box: tuple[int, int, int, int]) -> tuple[int, ...]:
    left, top, right, bottom = box
    return (left - right) * (bottom - top), *box
