"""The evaluation bar, and the graph of the game."""

from PIL import Image, ImageDraw

from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.shapes import FINE, inked, plate, smooth
from succession_chess.render.sprites import Box, Stamp, clipped, sprite
from succession_chess.render.theme import Colour, legible_on, mix
from succession_chess.scene import Gauge, Graph


def paint_gauge(kit: Kit, box: Box, unit: float, gauge: Gauge, flipped: bool) -> list[Stamp]:
    """White's share grows from White's side of the board. The leader's end has the number."""
    theme = kit.theme
    white_end, black_end = (
        (box.cut_top, box.cut_bottom) if flipped else (box.cut_bottom, box.cut_top)
    )
    stamps = plate(box, theme.black_card, 5 * unit)
    stamps += clipped(
        plate(box, theme.white_card, 5 * unit), white_end(box.height * gauge.share)[0]
    )
    half = (box.height + max(1, round(2 * unit))) / 2
    stamps += plate(white_end(half)[0].within(black_end(half)[0]), theme.accent)
    end, ground = (
        (white_end, theme.white_card) if gauge.share >= 0.5 else (black_end, theme.black_card)
    )
    style = Style(box.width * 0.42, legible_on(ground), 700)
    place = end(box.width * 0.8)[0].inset(unit, 0)
    return stamps + kit.lettering.line(gauge.text, style, place, "centre", 0.6)


def paint_graph(
    kit: Kit, box: Box, unit: float, graph: Graph | None, whole: bool = False
) -> list[Stamp]:
    """Unless `whole`, drawn up to the present move, so that it gives nothing away."""
    theme, inside = kit.theme, box.inset(8 * unit, 4 * unit)
    if inside.empty or not (graph and graph.shares):
        return []
    past = inside.cut_left(inside.width * graph.cursor / (len(graph.shares) - 1))[0]
    curve = _curve(graph.shares, inside.width, inside.height, theme.white_card)
    level = Box.sized(inside.left, inside.centre[1], inside.width, 1)
    cursor = Box.sized(round(past.right - unit), inside.top, max(1, round(2 * unit)), inside.height)
    return [
        *kit.card(box, theme.black_card, unit),
        *clipped([curve.at(inside.left, inside.top)], inside if whole else past),
        *plate(level, mix(theme.white_card, theme.black_card, 0.55)),
        *(plate(cursor, mix(theme.accent, theme.white_card, 0.1)) if graph.cursor >= 0 else ()),
    ]


@sprite
def _curve(shares: tuple[float, ...], width: int, height: int, colour: Colour) -> Image.Image:
    right, floor = width * FINE, height * FINE
    points = [
        (right * n / (len(shares) - 1), floor * (1 - share)) for n, share in enumerate(shares)
    ]

    def draw(pen: ImageDraw.ImageDraw) -> None:
        pen.polygon([(0, floor), *points, (right, floor)], 255)

    return inked(smooth(width, height, draw), colour)
