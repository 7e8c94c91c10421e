"""What is drawn on the board to point something out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from succession_chess.render import shapes
from succession_chess.render.corners import overlap
from succession_chess.render.grid import Grid
from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.sprites import Box, Stamp, faded, resized
from succession_chess.render.theme import BLACK, WHITE, Colour, legible_on, mix
from succession_chess.scene import Board, Countdown, Pointer, Tone

JUDGEMENT_INKS = {
    "!": "green",
    "!!": "green",
    "!?": "blue",
    "?!": "yellow",
    "?": "red",
    "??": "red",
    "✗": "red",
}


def arrows(
    kit: Kit, grid: Grid, pointers: Iterable[Pointer], short_by: float, *, rimmed: bool = False
) -> list[Stamp]:
    """A pale rim keeps an arrow clear of a dark or a busy board."""
    shafts, numbers, drawn = [], [], Counter[tuple[int, int]]()
    for origin, target, ink, number in pointers:
        (x0, y0), (x1, y1), colour = grid.centre(origin), grid.centre(target), kit.theme.ink(ink)
        dashed = ink == "tertiary"
        if ink in ("secondary", "tertiary"):
            colour = mix(colour, BLACK, 0.22)  # it lies on a board of its own hue
        if origin != target:
            draw = partial(shapes.arrow, (x0, y0), (x1, y1), grid.square, dashed, short_by)
            if rimmed:
                shafts.append(draw(WHITE, rim=0.045))
            shafts.append(draw(colour))
        if number:
            # Near the tail and to its left, so that arrows along one line keep their numbers apart.
            step = grid.square / (abs(complex(x1 - x0, y1 - y0)) or 1)
            across, down = (x1 - x0) * step, (y1 - y0) * step
            along = 0.42 + 0.4 * drawn[origin, target]
            drawn[origin, target] += 1
            x, y = x0 + along * across + 0.24 * down, y0 + along * down - 0.24 * across
            numbers += _disc(kit, str(number), colour, x, y, grid.square * 0.42)
    return shafts + numbers


def rings(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    for square, ink in board.rings:
        box, colour = grid.box_of(square), kit.theme.ink(ink)
        yield from shapes.plate(box, colour, opacity=0.35)
        yield from shapes.frame(box, max(1, round(grid.square / 16)), colour)


def targets(grid: Grid, board: Board) -> Iterator[Stamp]:
    for square in board.targets:
        diameter, thickness = (0.3, 0.15) if board.pieces[square] == "." else (0.98, 0.08)
        dot = shapes.ring(round(grid.square * diameter), grid.square * thickness, BLACK, 80)
        yield dot.around(*grid.centre(square))


def halos(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    """Rays that open behind a new monarch and stay, and a wave that runs out from the throne."""
    gold, progress = kit.theme.accent, board.ceremony
    opened = min(1, progress * 2.5) * (2.6 + 1.6 * progress * (1 - progress) * 4)
    for square in board.crowned:
        rays = shapes.sunburst(round(grid.square * 3), mix(gold, WHITE, 0.1))
        light = shapes.glow(round(grid.square * 2), mix(gold, WHITE, 0.65))
        x, y = grid.centre(square)
        yield resized(rays, round(grid.square * opened)).around(x, y)
        yield resized(light, round(grid.square * opened * 0.62)).around(x, y)
        if progress < 1:
            wave = shapes.ring(round(grid.square * (1 + 6 * progress)), grid.square * 0.09, gold)
            yield faded(wave, 1 - progress).around(x, y)
        else:
            rim = max(1, round(grid.square / 16))
            yield from shapes.frame(grid.box_of(square), rim, mix(gold, BLACK, 0.15))


def badges(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    diameter = grid.square * 0.44
    inside = grid.box.inset(diameter / 2 + 1)
    for square, text in board.badges:
        box = grid.box_of(square)
        x, y = box.right - diameter / 5, box.top + diameter / 5
        if overlap(box, grid.box):
            x, y = min(x, inside.right), max(y, inside.top)
        yield from badge(kit, text, x, y, diameter)


def badge(kit: Kit, text: str, x: float, y: float, diameter: float) -> list[Stamp]:
    ink = JUDGEMENT_INKS.get(text)
    return _disc(kit, text, kit.theme.ink(ink) if ink else kit.theme.black_card, x, y, diameter)


def label(kit: Kit, room: Box, size: float, tone: Tone, text: str) -> list[Stamp]:
    """A side line's rank and name, on a pill at the right of the room."""
    if not text.endswith("?"):  # a story's "What if?" has no rank
        text = f"{2 if tone == 'secondary' else 3} · {text}"
    text = text.upper()
    width, height = kit.pill_size(text, size, room.width)
    box = Box.sized(room.right - width, round(room.centre[1] - height / 2), width, height)
    return kit.pill(text, size, kit.theme.ink(tone), box)


def countdown(kit: Kit, box: Box, count: Countdown) -> list[Stamp]:
    """The seconds that are left, in a ring that empties."""
    theme, side = kit.theme, box.width
    style = Style(side * 0.5, legible_on(theme.black_card), 800)
    return [
        shapes.ring(side, side, theme.black_card).around(*box.centre),
        shapes.ring(side, side / 9, theme.accent, share=count.left / count.whole).around(
            *box.centre
        ),
        *kit.lettering.line(str(count.left), style, box, "centre"),
    ]


def banner(kit: Kit, grid: Grid, board: Board) -> list[Stamp]:
    if not board.banner:
        return []
    size = grid.box.width / 34
    width, height = kit.pill_size(board.banner, size, grid.box.width * 0.94)
    box = _clear_place(grid, board.pieces, board.crowned, board.last_move, width, height)
    rim = box.inset(-max(1, size / 10))
    stamps = shapes.plate(rim, legible_on(kit.theme.accent), rim.height / 2)
    stamps += kit.pill(board.banner, size, kit.theme.accent, box)
    return [
        stamp._replace(sprite=faded(stamp.sprite, board.ceremony * 3 - 0.5)) for stamp in stamps
    ]


@lru_cache(maxsize=4)
def _clear_place(
    grid: Grid,
    pieces: str,
    crowned: tuple[int, ...],
    moved: tuple[int, ...],
    width: int,
    height: int,
) -> Box:
    """Where it hides the fewest pieces, near the crowning."""
    x, y = grid.centre(crowned[0]) if len(crowned) == 1 else grid.box.centre
    weights = {square: 1.0 for square, piece in enumerate(pieces) if piece != "."}
    weights |= dict.fromkeys(moved, 4.0) | dict.fromkeys(crowned, 50.0)
    boxes = {square: grid.box_of(square).inset(grid.square / 8) for square in weights}

    def cost(box: Box) -> float:
        left, top, right, bottom = box
        hidden = sum(
            weights[square]
            for square, (x0, y0, x1, y1) in boxes.items()
            if y0 < bottom and top < y1 and x0 < right and left < x1
        )
        down = abs(box.centre[1] - y) / grid.square
        return hidden + 0.15 * abs(down - 2) + 0.1 * abs(box.centre[0] - x) / grid.square

    steps = range(-grid.size, grid.size + 1)
    places = (
        placed(grid, x + across * grid.square, grid.centre(10 * rank)[1], width, height)
        for rank in range(grid.size)
        for across in steps[::2]
    )
    return min(places, key=cost)


def placed(grid: Grid, x: float, y: float, width: int, height: int) -> Box:
    """A box of this size around a point, pushed back onto the board if need be."""
    inside = grid.box.inset(height / 8)
    left = min(max(x - width / 2, inside.left), inside.right - width)
    top = min(max(y - height / 2, inside.top), inside.bottom - height)
    return Box.sized(round(left), round(top), width, height)


def _disc(kit: Kit, text: str, colour: Colour, x: float, y: float, diameter: float) -> list[Stamp]:
    side = 2 * round(diameter / 2)
    rim = max(1, side // 14)
    x, y = round(x), round(y)
    box = Box.sized(x - side / 2, y - side / 2, side, side).inset(rim * 1.5)
    return [
        shapes.ring(side, side, WHITE).around(x, y),
        shapes.ring(side - 2 * rim, side, colour).around(x, y),
        *kit.lettering.line(text, Style(side * 0.6, legible_on(colour), 800), box, "centre", 0.4),
    ]
