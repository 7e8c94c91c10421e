"""A channel's own pictures: its logo, its background, and the players' photos."""

from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from succession_chess.render.pictures import load_picture
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, sprite
from succession_chess.render.theme import BLACK, Colour
from succession_chess.render.versions import FileVersion

_UNREADABLE = "render.bad_picture"
_FACE = 0.5, 0.25
"""Where a portrait is cropped around: a face is usually high in it."""


def shape_of(path: Path) -> float:
    """A picture's width over its height. A file that is no picture fails here."""
    width, height = load_picture(FileVersion.of(path), 256, 256, _UNREADABLE).size
    return width / height


def logo(path: Path, box: Box, corner: str) -> Stamp:
    drawn = _fitted(FileVersion.of(path), box.width, box.height)
    left = box.left if corner.endswith("left") else box.right - drawn.width
    return drawn.at(left, box.centre[1] - drawn.height / 2)


def background(path: Path, size: tuple[int, int], colour: Colour | None) -> Image.Image:
    """The picture, filling a frame. What shows through it is `colour`, or with None nothing."""
    image = _filling(FileVersion.of(path), size, (0.5, 0.5))
    if colour is None:
        return image
    ground = Image.new("RGB", size, colour)
    ground.paste(image, (0, 0), image)
    return ground


def photo(path: Path, box: Box, radius: float) -> Stamp:
    return _photo(FileVersion.of(path), box.width, box.height, round(radius)).at(*box[:2])


@sprite
def _fitted(file: FileVersion, width: int, height: int) -> Image.Image:
    return load_picture(file, width, height, _UNREADABLE)


@sprite
def _photo(file: FileVersion, width: int, height: int, radius: int) -> Image.Image:
    size = max(1, width), max(1, height)
    image = _filling(file, size, _FACE)
    (outline,) = plate(Box(0, 0, *size), BLACK, radius)
    if outline.sprite.image.mode == "L":
        image.putalpha(ImageChops.multiply(image.getchannel("A"), outline.sprite.image))
    return image


def _filling(file: FileVersion, size: tuple[int, int], centre: tuple[float, float]) -> Image.Image:
    shape = min(max(shape_of(file.path), 0.25), 4)  # a sliver is enlarged, rather than fill memory
    width = max(size[0], round(size[1] * shape))
    image = load_picture(file, width, max(size[1], round(width / shape)), _UNREADABLE)
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=centre)
