"""A piece set: our SVG drawings, with a user's own SVG or PNG files in front of them."""

import re
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image

from succession_chess import assets
from succession_chess.cache import Cache
from succession_chess.errors import UsageError
from succession_chess.protection import protect
from succession_chess.render.pictures import load_picture
from succession_chess.render.sprites import Sprite, resized
from succession_chess.render.versions import FileVersion

_OURS = assets.FOLDER / "pieces"
_FIGURINE_DRAWING = 128
_BYTES_ON_DISK = 50_000_000
_KINDS = {
    "king": "K",
    "queen": "Q",
    "rook": "R",
    "bishop": "B",
    "knight": "N",
    "pawn": "P",
    "prince": "O",
    "princess": "I",
    "scientist": "S",
}
_FILE_NAME = re.compile(rf"(w|b|white|black)[-_ ]?([kqrbnpois]|{'|'.join(_KINDS)})\.(?:svg|png)")


class PieceSet:
    def __init__(self, folder: Path | None = None) -> None:
        self._drawings = _drawings_in(_OURS)
        if folder:
            if not folder.is_dir():
                raise UsageError("render.no_pieces_folder", path=folder)
            theirs = _drawings_in(folder)
            if not theirs:
                raise UsageError("render.no_pieces", path=folder)
            for drawing in theirs.values():
                protect(drawing.path)
                _rasterised(drawing, 8)  # so that a broken file is found before the video begins
            self._drawings |= theirs

    def sprite(self, piece: str, size: float, scale: float = 1) -> Sprite:
        """A piece, by its FEN letter, to fill a square of `size` pixels."""
        drawing, side = self._drawings[piece], max(1, round(size))
        if scale == 1:
            return _rasterised(drawing, side)
        return resized(_rasterised(drawing, 2 * side), round(side * scale))

    def figurine(self, piece: str, size: float) -> Sprite:
        """A small piece for the panel. All sizes come from one drawing, as that is quicker."""
        if size > _FIGURINE_DRAWING * 0.7:
            return self.sprite(piece, size)
        return resized(self.sprite(piece, _FIGURINE_DRAWING), round(size))

    def passing(self, piece: str, size: float) -> Sprite:
        """A piece at a size that lasts one frame of a zoom, and is not worth its own drawing."""
        side = max(1, round(size))
        return resized(self.sprite(piece, 1 << side.bit_length()), side)


def _drawings_in(folder: Path) -> dict[str, FileVersion]:
    drawings = {}
    for path in sorted(folder.iterdir()):  # an SVG sorts after its PNG twin, and replaces it
        if match := _FILE_NAME.fullmatch(path.name.lower()):
            kind = _KINDS.get(match[2], match[2].upper())
            piece = kind if match[1][0] == "w" else kind.lower()
            drawings[piece] = FileVersion.of(path)
    return drawings


@lru_cache(maxsize=96)
def _rasterised(drawing: FileVersion, side: int) -> Sprite:
    """Dearer than any other sprite, so kept apart from those that come and go, and ours on disk."""
    if drawing.path.parent != _OURS:
        return Sprite(_drawn(drawing, side))
    key = f"{side} {drawing.path.read_text(encoding='utf-8')}"
    if kept := _on_disk().get(key):
        return Sprite(Image.frombytes("RGBA", (side, side), kept))
    image = _drawn(drawing, side)
    _on_disk().put(key, image.tobytes())
    return Sprite(image)


@cache
def _on_disk() -> Cache:
    return Cache("pieces", _BYTES_ON_DISK)


def _drawn(drawing: FileVersion, side: int) -> Image.Image:
    image = load_picture(drawing, side, side, "render.bad_piece")
    square = Image.new("RGBA", (side, side))
    square.paste(image, (round((side - image.width) / 2), round((side - image.height) / 2)))
    return square
