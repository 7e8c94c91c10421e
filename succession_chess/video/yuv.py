"""RGB shots to YUV 4:2:0, converting only what changed.

The matrix is BT.601 at every size, and every format is tagged so: readers that ignore tags,
OpenCV among them, assume it. Pillow does the work, which spares a render NumPy's import.
"""

from PIL import Image

from succession_chess.video.shot import Shot, changed_boxes

_STUDIO_RANGE = [round(16 + grey * 219 / 255) for grey in range(256)]
_CHROMA = (
    *(-0.148223, -0.290993, 0.439216, 128),
    *(0.439216, -0.367788, -0.071427, 128),
    *(0, 0, 0, 0),
)


class Planes:
    """The latest picture, as luma and two half-size chroma planes."""

    def __init__(self, size: tuple[int, int]) -> None:
        half = (size[0] // 2, size[1] // 2)
        self._y, self._u, self._v = (Image.new("L", side) for side in (size, half, half))

    def update(self, shot: Shot) -> None:
        for box in changed_boxes(shot, grid=2):
            patch = shot.image.crop(box)
            self._y.paste(patch.convert("L").point(_STUDIO_RANGE), box)
            chroma = patch.reduce(2).convert("RGB", _CHROMA)
            corner = (box[0] // 2, box[1] // 2)
            self._u.paste(chroma.getchannel(0), corner)
            self._v.paste(chroma.getchannel(1), corner)

    def data(self) -> list[bytes]:
        return [plane.tobytes() for plane in (self._y, self._u, self._v)]
