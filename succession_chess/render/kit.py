"""What every painter works with."""

from typing import NamedTuple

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

    def card(self, box: Box, colour: Colour, unit: float) -> list[Stamp]:
        """The ground of one part of the panel."""
        return slab(box, colour, 10 * unit, self.theme.background)

    def emblem(self, piece: str, box: Box, colour: Colour | None = None) -> list[Stamp]:
        """A piece on a pale tile, where either colour shows on any card."""
        side = min(box.width, box.height)
        tile = Box.sized(box.left, round(box.centre[1] - side / 2), side, side)
        ground = plate(tile, colour or mix(self.theme.black_card, WHITE, 0.76), side / 6)
        return [*ground, self.pieces.figurine(piece, side * 0.92).around(*tile.centre)]

    def pill_size(self, text: str, size: float, widest: float) -> tuple[int, int]:
        width = self.lettering.width(text, Style(size, self.theme.text, 700)) + 1.5 * size
        return round(min(width, widest)), round(1.9 * size)

    def pill(self, text: str, size: float, colour: Colour, box: Box) -> list[Stamp]:
        """Bold words on a rounded plate."""
        style = Style(size, legible_on(colour), 700)
        words = self.lettering.line(text, style, box.inset(size / 2, 0), "centre", floor=0.6)
        return [*plate(box, colour, box.height / 2), *words]
