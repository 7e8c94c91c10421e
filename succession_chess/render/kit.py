"""What every painter works with."""

from pathlib import Path
from typing import NamedTuple

from succession_chess.render import channel
from succession_chess.render.lettering import Lettering, Style
from succession_chess.render.pieces import PieceSet
from succession_chess.render.shapes import plate, slab
from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import WHITE, Colour, Theme, legible_on, mix


class Kit(NamedTuple):
    theme: Theme
    pieces: PieceSet
    lettering: Lettering
    coordinates: bool
    plain: bool = True
    """Whether the background is the theme's colour. Else no words may stand right on it."""

    def card(self, box: Box, colour: Colour, unit: float) -> list[Stamp]:
        """The ground of one part of the panel."""
        if not self.plain:
            return plate(box, colour, 10 * unit)
        return slab(box, colour, 10 * unit, self.theme.background)

    def backing(self, box: Box, unit: float) -> list[Stamp]:
        """What words need behind them where they have no card."""
        return [] if self.plain else plate(box, self.theme.background, 10 * unit, 0.9)

    def portrait(self, piece: str, photo: Path | None, box: Box) -> list[Stamp]:
        """A player's photo, or else their king."""
        if not photo:
            return self.emblem(piece, box)
        tile = _tile(box)
        return [channel.photo(photo, tile, tile.width / 6)]

    def emblem(self, piece: str, box: Box, colour: Colour | None = None) -> list[Stamp]:
        """A piece on a pale tile, where either colour shows on any card."""
        tile = _tile(box)
        ground = plate(tile, colour or mix(self.theme.black_card, WHITE, 0.76), tile.width / 6)
        return [*ground, self.pieces.figurine(piece, tile.width * 0.92).around(*tile.centre)]

    def pill_size(self, text: str, size: float, widest: float) -> tuple[int, int]:
        width = self.lettering.width(text, Style(size, self.theme.text, 700)) + 1.5 * size
        return round(min(width, widest)), round(1.9 * size)

    def pill(self, text: str, size: float, colour: Colour, box: Box) -> list[Stamp]:
        """Bold words on a rounded plate."""
        style = Style(size, legible_on(colour), 700)
        words = self.lettering.line(text, style, box.inset(size / 2, 0), "centre", floor=0.6)
        return [*plate(box, colour, box.height / 2), *words]


def _tile(box: Box) -> Box:
    """The largest square at the left of a box, halfway down."""
    side = min(box.size)
    return Box.sized(box.left, round(box.centre[1] - side / 2), side, side)
