"""One line of text, in as many fonts as its letters need. It never overflows its box."""

import math
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from succession_chess.render.fonts import OURS, Fonts, font, is_right_to_left
from succession_chess.render.pieces import PieceSet
from succession_chess.render.shapes import inked
from succession_chess.render.sprites import Box, Stamp, sprite
from succession_chess.render.theme import Colour

Align = Literal["left", "centre", "right"]

_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPkqrbnp", strict=True))
_FIGURINE_SIZE = 1.15
# Chess signs that our typeface lacks, as they are typed.
_TYPED = str.maketrans({"⩲": "+=", "⩱": "=+", "∓": "−/+", "⨀": "⊙", "⇆": "↔", "⯹": "=∞"})
_CAP_HEIGHT = 0.73
_ASCENT, _HEIGHT = 1.1, 1.45


class Style(NamedTuple):
    size: float
    colour: Colour
    weight: int = 400

    @property
    def pixels(self) -> int:
        return max(1, round(self.size))


class _Run(NamedTuple):
    text: str
    file: Path | None
    """None for figurines, which come from the piece set."""


class Lettering:
    def __init__(self, fonts: Fonts, pieces: PieceSet) -> None:
        self._fonts = fonts
        self._pieces = pieces
        self._runs = lru_cache(maxsize=4096)(self._split)

    def width(self, text: str, style: Style) -> float:
        return sum(_advance(run, style.pixels, style.weight) for run in self._runs(text))

    def write(self, text: str, style: Style, left: float, middle: float) -> list[Stamp]:
        """Text whose capitals are centred on the height `middle`."""
        size = style.pixels
        baseline = round(middle + size * _CAP_HEIGHT / 2)
        stamps = []
        for run in self._runs(text):
            if run.file:
                drawn = _drawn(run, size, style.weight, style.colour)
                stamps.append(drawn.at(left - _slack(size), baseline - round(size * _ASCENT)))
            else:
                side = size * _FIGURINE_SIZE
                stamps += [
                    self._pieces.sprite(piece, side).at(left + n * side, baseline - side * 0.9)
                    for n, piece in enumerate(run.text)
                ]
            left += _advance(run, size, style.weight)
        return stamps

    def line(
        self, text: str, style: Style, box: Box, align: Align = "left", floor: float = 0.75
    ) -> list[Stamp]:
        """Text in a box: shrunk to `floor` of its size if need be, then cut with an ellipsis."""
        text, style = self.fitted(text, style, box.width, floor)
        spare = box.width - self.width(text, style)
        left = box.left + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
        return self.write(text, style, left, box.centre[1])

    def fitted(self, text: str, style: Style, room: float, floor: float = 1) -> tuple[str, Style]:
        text = text[:400]
        smallest = max(1, math.ceil(style.size * floor))
        while self.width(text, style) > room and style.pixels > smallest:
            style = style._replace(size=style.pixels - 1)
        if self.width(text, style) <= room:
            return text, style
        kept = self.prefix(text, style, room - self.width("…", style)).rstrip()
        return kept and f"{kept}…", style

    def prefix(self, text: str, style: Style, room: float) -> str:
        """As much of the text as fits."""
        fits, too_long = 0, min(len(text), 400) + 1
        while too_long - fits > 1:
            middle = (fits + too_long) // 2
            if self.width(text[:middle], style) <= room:
                fits = middle
            else:
                too_long = middle
        return text[:fits]

    def _split(self, text: str) -> tuple[_Run, ...]:
        if text.isascii() and text.isprintable():
            return (_Run(text, OURS),) if text else ()
        letters: list[_Run] = []
        for character in unicodedata.normalize("NFC", text).translate(_TYPED):
            if (
                unicodedata.category(character) in ("Cc", "Cf", "Cs")
                or "\ufe00" <= character <= "\ufe0f"
            ):
                continue
            if character in _FIGURINES:
                letters.append(_Run(_FIGURINES[character], None))
            elif letters and character == " " and is_right_to_left(letters[-1].text):
                # Words that run from right to left stay in one run, for the shaper to order.
                letters.append(_Run(character, letters[-1].file))
            else:
                file = self._fonts.file_for(character)
                letters.append(_Run(character, file) if file else _Run("?", OURS))
        return tuple(
            _Run("".join(letter.text for letter in run), file)
            for file, run in groupby(letters, key=lambda letter: letter.file)
        )


def _slack(size: int) -> int:
    """Room for strokes that reach beyond their letter's advance."""
    return size // 6 + 1


@lru_cache(maxsize=8192)
def _advance(run: _Run, size: int, weight: int) -> float:
    if run.file is None:
        return len(run.text) * size * _FIGURINE_SIZE
    return font(run.file, size, weight).getlength(run.text)


@sprite
def _drawn(run: _Run, size: int, weight: int, colour: Colour) -> Image.Image:
    assert run.file
    width = math.ceil(_advance(run, size, weight)) + 2 * _slack(size)
    mask = Image.new("L", (width, math.ceil(size * _HEIGHT)))
    origin = _slack(size), round(size * _ASCENT)
    ImageDraw.Draw(mask).text(origin, run.text, 255, font(run.file, size, weight), anchor="ls")
    return inked(mask, colour)
