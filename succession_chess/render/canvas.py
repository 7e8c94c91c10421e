"""An image that goes from one list of stamps to the next by repainting only what changed."""

from collections.abc import Iterable

from PIL import Image

from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import Colour


class Canvas:
    def __init__(self, size: tuple[int, int], background: Colour) -> None:
        self.image = Image.new("RGB", size, background)
        self._background = background
        self._shown: set[Stamp] = set()

    def show(self, stamps: list[Stamp]) -> tuple[Box, ...]:
        """Paint the stamps, first to last, and return the boxes that may have changed."""
        wanted = set(stamps)
        frame = Box(0, 0, *self.image.size)
        dirty = _merged(stamp.box.within(frame) for stamp in wanted ^ self._shown)
        self._shown = wanted
        for box in dirty:
            self.image.paste(painted(stamps, box, self._background), box)
        return dirty


def painted(stamps: list[Stamp], box: Box, background: Colour) -> Image.Image:
    """The part of the picture that lies in a box."""
    left, top, right, bottom = box
    tile = Image.new("RGB", (box.width, box.height), background)
    for sprite, x0, y0, x1, y1 in stamps:
        if x0 < right and left < x1 and y0 < bottom and top < y1:
            tile.paste(sprite.paint, (x0 - left, y0 - top), sprite.mask)
    return tile


def _merged(boxes: Iterable[Box]) -> tuple[Box, ...]:
    """Boxes that cover the same pixels, with any that overlap joined into one."""
    apart: list[Box] = []
    for left, top, right, bottom in sorted(boxes, key=lambda box: (-box.width * box.height, box)):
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
