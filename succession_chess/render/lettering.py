"""One line of text, in as many fonts as its letters need. It never overflows its box."""

import math
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from succession_chess.render.fonts import OURS, Fonts, font, is_right_to_left
from succession_chess.render.pieces import PieceSet
from succession_chess.render.shapes import inked
from succession_chess.render.signs import SERIF_I, SIGNS, sign_mask, sign_width
from succession_chess.render.sprites import Box, Stamp, sprite
from succession_chess.render.theme import Colour

Align = Literal["left", "centre", "right"]

_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPkqrbnp", strict=True))
_FIGURINE_SIZE = 1.15
_PRINCESS = re.compile(r"\bI(?=[a-j]?\d{0,2}x?[a-j]\d)")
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
    """None for one figurine or one chess sign, which we draw ourselves."""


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
            elif run.text in SIGNS:
                drawn = _sign(run.text, size, style.weight, style.colour)
                stamps.append(drawn.at(left, baseline - round(size * 0.85)))
            else:
                side = size * _FIGURINE_SIZE
                figurine = self._pieces.figurine(_FIGURINES[run.text], side)
                stamps.append(figurine.at(left, baseline - side * 0.9))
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
        text = _PRINCESS.sub(SERIF_I, unicodedata.normalize("NFC", text))
        if text.isascii() and text.isprintable():
            return (_Run(text, OURS),) if text else ()
        runs: list[_Run] = []
        for character in filter(_is_visible, text):
            file = None
            if runs and character == " " and is_right_to_left(runs[-1].text[-1]):
                file = runs[-1].file  # one run, so that the shaper puts the words in order
            elif character not in SIGNS and character not in _FIGURINES:
                file = self._fonts.file_for(character)
                character, file = (character, file) if file else ("?", OURS)
            if file and runs and runs[-1].file == file:
                character = runs.pop().text + character
            runs.append(_Run(character, file))
        return tuple(runs)


def _is_visible(character: str) -> bool:
    selects_a_variant = "\ufe00" <= character <= "\ufe0f"
    return not selects_a_variant and unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def _slack(size: int) -> int:
    """Room for strokes that reach beyond their letter's advance."""
    return size // 6 + 1


@lru_cache(maxsize=8192)
def _advance(run: _Run, size: int, weight: int) -> float:
    if run.file is None:
        return sign_width(run.text, size) if run.text in SIGNS else size * _FIGURINE_SIZE
    return font(run.file, size, weight).getlength(run.text)


@sprite
def _drawn(run: _Run, size: int, weight: int, colour: Colour) -> Image.Image:
    assert run.file
    width = math.ceil(_advance(run, size, weight)) + 2 * _slack(size)
    mask = Image.new("L", (width, math.ceil(size * _HEIGHT)))
    origin = _slack(size), round(size * _ASCENT)
    ImageDraw.Draw(mask).text(origin, run.text, 255, font(run.file, size, weight), anchor="ls")
    return inked(mask, colour)


@sprite
def _sign(sign: str, size: int, weight: int, colour: Colour) -> Image.Image:
    return inked(sign_mask(sign, size, weight), colour)
