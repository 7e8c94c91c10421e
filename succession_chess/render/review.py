"""Painting the table of a game's review: accuracy and mistakes, a column for each side."""

from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.marks import JUDGEMENT_INKS
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import legible_on
from succession_chess.scene import Figures

ROW = 40


def paint_table(kit: Kit, box: Box, unit: float, table: tuple[Figures, ...]) -> list[Stamp]:
    theme, lettering = kit.theme, kit.lettering
    black, rest = box.cut_right(box.width * 0.29, 6 * unit)
    white, labels = rest.cut_right(black.width, 6 * unit)
    columns = ((white, theme.white_card), (black, theme.black_card))
    stamps = [stamp for column, ground in columns for stamp in plate(column, ground, 10 * unit)]
    for index, (glyph, label, *cells) in enumerate(table):
        row = Box.sized(box.left, box.top + index * box.height / len(table), box.width, ROW * unit)
        sign, words = labels.within(row).cut_left(34 * unit if glyph else 0, 6 * unit)
        if glyph:
            stamps += lettering.line(
                glyph, Style(22 * unit, theme.writing(JUDGEMENT_INKS[glyph]), 800), sign
            )
        stamps += lettering.line(label, Style(22 * unit, theme.text, 500), words, floor=0.6)
        for (column, ground), cell in zip(columns, cells, strict=True):
            style = Style((28 if "%" in cell else 22) * unit, legible_on(ground), 700)
            place = column.within(row).inset(6 * unit, 0)
            stamps += lettering.line(cell, style, place, "centre", floor=0.55)
    return stamps
