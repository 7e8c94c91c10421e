"""RGB shots to YUV 4:2:0, converting only what changed.

The matrix is BT.601 at every size, and every format is tagged so: readers that ignore tags,
OpenCV among them, assume it. Pillow does the work, which spares a render NumPy's import.
"""

from typing import NamedTuple, cast

from PIL import Image

from succession_chess.video.shot import Shot, changed_boxes

_LUMA = (0.256788, 0.504129, 0.097906, 16)
_CHROMA = (
    *(-0.148223, -0.290993, 0.439216, 128),
    *(0.439216, -0.367788, -0.071427, 128),
    *(0, 0, 0, 0),
)


class Patch(NamedTuple):
    """A part of a picture, at an even corner."""

    left: int
    top: int
    y: Image.Image
    u: Image.Image
    v: Image.Image


def patches(shot: Shot) -> list[Patch]:
    """What the shot changes. They stay good when its image is repainted."""
    found = []
    for box in changed_boxes(shot, grid=2):
        rgb = shot.image.crop(box)
        rgb = rgb if rgb.mode == "RGB" else rgb.convert("RGB")
        chroma = rgb.reduce(2).convert("RGB", _CHROMA)
        found.append(
            Patch(*box[:2], rgb.convert("L", _LUMA), chroma.getchannel(0), chroma.getchannel(1))
        )
    return found


def alpha_patches(shot: Shot) -> list[Patch]:
    """The same of its alpha, as the luma of a picture with no colour."""
    found = []
    for box in changed_boxes(shot, grid=2):
        alpha = shot.image.crop(box).getchannel("A")
        grey = Image.new("L", (alpha.width // 2, alpha.height // 2), 128)
        found.append(Patch(*box[:2], alpha, grey, grey))
    return found


class Planes:
    """The latest picture in `data`: luma, then two half-size chroma planes."""

    def __init__(self, size: tuple[int, int]) -> None:
        area, half = size[0] * size[1], (size[0] // 2, size[1] // 2)
        self.data = memoryview(bytearray(area * 3 // 2))
        self._y = _image_on(self.data, size)
        self._u = _image_on(self.data[area:], half)
        self._v = _image_on(self.data[area * 5 // 4 :], half)

    def update(self, changes: list[Patch]) -> None:
        for left, top, y, u, v in changes:
            self._y.paste(y, (left, top))
            self._u.paste(u, (left // 2, top // 2))
            self._v.paste(v, (left // 2, top // 2))


def _image_on(memory: memoryview, size: tuple[int, int]) -> Image.Image:
    """A grey image whose pixels are that memory: `tobytes` would copy every frame twice."""
    image = Image.frombuffer("L", size, cast(bytes, memory), "raw", "L", 0, 1)
    image.readonly = False
    return image
