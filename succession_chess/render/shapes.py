"""Smooth shapes. Pillow's own edges are jagged, so each is drawn large and scaled down."""

import math
from collections.abc import Callable

from PIL import Image, ImageChops, ImageDraw

from succession_chess.render.sprites import INK, Box, Sprite, Stamp, sprite
from succession_chess.render.theme import Colour

FINE = 3


def smooth(width: int, height: int, draw: Callable[[ImageDraw.ImageDraw], object]) -> Image.Image:
    """The mask that `draw` paints, on a canvas `FINE` times the size."""
    mask = Image.new("L", (max(1, width) * FINE, max(1, height) * FINE))
    draw(ImageDraw.Draw(mask))
    return mask.reduce(FINE)


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    mask.info[INK] = colour
    return mask


def plate(box: Box, colour: Colour, radius: float = 0, opacity: float = 1) -> list[Stamp]:
    """A filled rectangle, perhaps with round corners."""
    if box.empty:
        return []
    corner = min(round(radius), box.width // 2, box.height // 2)
    return [_plate(box.width, box.height, colour, corner, round(255 * opacity)).at(*box[:2])]


def slab(box: Box, colour: Colour, radius: float, background: Colour) -> list[Stamp]:
    """A plate that lies right on the background. Being opaque, it is much quicker to paint."""
    return [_slab(s.sprite, background).at(s.left, s.top) for s in plate(box, colour, radius)]


@sprite
def _slab(shape: Sprite, background: Colour) -> Image.Image:
    image = Image.new("RGB", (shape.width, shape.height), background)
    image.paste(shape.paint, (0, 0), shape.mask)
    return image


@sprite
def _plate(width: int, height: int, colour: Colour, radius: int, alpha: int) -> Image.Image:
    if not radius:
        return Image.new("RGB" if alpha == 255 else "RGBA", (width, height), (*colour, alpha))
    mask = Image.new("L", (width, height), alpha)
    reach = 2 * radius * FINE - 1
    disc = smooth(2 * radius, 2 * radius, lambda pen: pen.ellipse((0, 0, reach, reach), alpha))
    for x, left in ((0, 0), (radius, width - radius)):
        for y, top in ((0, 0), (radius, height - radius)):
            mask.paste(disc.crop((x, y, x + radius, y + radius)), (left, top))
    return inked(mask, colour)


@sprite
def ring(
    diameter: int, thickness: float, colour: Colour, alpha: int = 255, share: float = 1
) -> Image.Image:
    """A circle's outline, or a `share` of it from the top; or a disc, if it is thick enough."""
    bounds = 0, 0, max(1, diameter) * FINE - 1, max(1, diameter) * FINE - 1
    width = math.ceil(thickness * FINE)

    def draw(pen: ImageDraw.ImageDraw) -> None:
        pen.ellipse(bounds, None, alpha, width)
        if share < 1:
            pen.pieslice(bounds, -90, 270 - 360 * share, 0)

    return inked(smooth(diameter, diameter, draw), colour)


@sprite
def glow(diameter: int, colour: Colour) -> Image.Image:
    return inked(_falloff(diameter, 0.35), colour)


@sprite
def sunburst(diameter: int, colour: Colour) -> Image.Image:
    """Sixteen rays that fade outwards."""
    bounds = (0, 0, max(1, diameter) * FINE, max(1, diameter) * FINE)

    def rays(pen: ImageDraw.ImageDraw) -> None:
        for ray in range(16):
            pen.pieslice(bounds, ray * 22.5 - 6, ray * 22.5 + 6, 255)

    return inked(
        ImageChops.multiply(smooth(diameter, diameter, rays), _falloff(diameter, 0.6)), colour
    )


def _falloff(diameter: int, core: float) -> Image.Image:
    """Opaque out to `core` of the radius, then fading to nothing at the rim."""
    rim = 255 / math.sqrt(2)
    levels = [round(255 * min(1, max(0, (1 - far / rim) / (1 - core)))) for far in range(256)]
    return Image.radial_gradient("L").point(levels).resize((max(1, diameter),) * 2)


def arrow(
    start: tuple[float, float],
    end: tuple[float, float],
    square: float,
    dashed: bool,
    short_by: float,
    colour: Colour,
    rim: float = 0,
) -> Stamp:
    """From one square's centre towards another's, stopping `short_by` squares before it.

    With a `rim` it is larger all round, by so much of a square.
    """
    across, down = round(end[0] - start[0]), round(end[1] - start[1])
    margin = math.ceil(square * (0.3 + rim))
    drawn = _arrow(across, down, square, margin, colour, dashed, short_by, rim)
    return drawn.at(start[0] + min(0, across) - margin, start[1] + min(0, down) - margin)


@sprite
def _arrow(
    across: int,
    down: int,
    square: float,
    margin: int,
    colour: Colour,
    dashed: bool,
    short_by: float,
    rim: float,
) -> Image.Image:
    distance = math.hypot(across, down) or 1
    ux, uy = across / distance * square, down / distance * square
    x0, y0 = margin - min(0, across), margin - min(0, down)
    tip = distance / square - short_by
    neck = tip - 0.4
    tail = min(0.3 - short_by, neck - 0.25) if short_by > 0.2 else 0.28

    def draw(pen: ImageDraw.ImageDraw) -> None:
        def polygon(*corners: tuple[float, float]) -> None:
            points = [(x0 + ux * a - uy * b, y0 + uy * a + ux * b) for a, b in corners]
            fine = [(x * FINE, y * FINE) for x, y in points]
            pen.polygon(fine, 225)
            if rim:
                pen.line([*fine, *fine[:2]], 225, round(2 * rim * square * FINE), "curve")

        polygon((tip, 0), (neck, 0.27), (neck, -0.27))
        front = neck + 0.01
        while front > tail + 0.05:
            back = max(tail, front - 0.2) if dashed else tail
            polygon((back, 0.09), (front, 0.09), (front, -0.09), (back, -0.09))
            front = back - 0.12

    return inked(smooth(abs(across) + 2 * margin, abs(down) + 2 * margin, draw), colour)


def frame(box: Box, thickness: int, colour: Colour, dashes: int = 0) -> list[Stamp]:
    """A line just inside a box, solid or with so many dashes to a side."""
    top, bottom = box.cut_top(thickness)[0], box.cut_bottom(thickness)[0]
    left, right = box.cut_left(thickness)[0], box.cut_right(thickness)[0]
    sides = (top, bottom, left, right)
    return [_side(side.width, side.height, colour, dashes).at(*side[:2]) for side in sides]


@sprite
def _side(width: int, height: int, colour: Colour, dashes: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    for dash in range(dashes):
        start, end = (round((dash + part) * max(width, height) / dashes) for part in (0.3, 0.7))
        mask.paste(0, (start, 0, end, height) if width > height else (0, start, width, end))
    return inked(mask, colour)
