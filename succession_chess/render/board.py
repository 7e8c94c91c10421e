"""Painting the board: squares, pieces, and everything drawn on them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from PIL import Image

from succession_chess.render import captions, marks, shapes
from succession_chess.render.grid import Grid
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Style
from succession_chess.render.sprites import Box, Stamp, clipped, faded, sprite
from succession_chess.render.theme import BLACK, Colour, is_dark, mix
from succession_chess.scene import Board, Pointer, Tone

_SHADE = (10, 10, 10)


def paint_board(kit: Kit, layout: Layout, board: Board) -> list[Stamp]:
    grid = Grid.of(board, layout.board)
    below, above = _at_rest(kit, layout, grid, board._replace(figures=()))
    risen = [
        *(marks.halos(kit, grid, board) if board.ceremony < 1 else ()),
        *_figures(kit, grid, board),
    ]
    # A piece that rises on the last rank may lean out over the frame.
    reach = grid.box if board.camera else grid.box.inset(-14 * layout.unit)
    tags = clipped(list(captions.names(kit, grid, board)), grid.box) if board.names else []
    return below + clipped(risen, reach) + above + tags


@lru_cache(maxsize=1)
def _at_rest(kit: Kit, layout: Layout, grid: Grid, board: Board) -> tuple[list[Stamp], list[Stamp]]:
    """What lies below and above the pieces in motion."""
    # A signal lies under the pieces, like a track, unless that would hide some of it.
    signals = [p for p in board.pointers if p.ink == board.tone and not p.number]
    tracks = [p for p in signals if not board.spotlight and _is_clear(board, p)]
    dimmed = bool(board.spotlight) and any(is_dark(kit.theme.ink(p.ink)) for p in board.pointers)
    below = [
        *_ground(kit, grid, board.tone, board.last_move),
        *_check(kit, grid, board),
        *marks.rings(kit, grid, board),
        *(marks.halos(kit, grid, board) if board.ceremony >= 1 else ()),
        *marks.arrows(kit, grid, tracks, short_by=0.3),
        *_standing(kit, grid, board.pieces, zooming=bool(board.camera and board.camera.span % 1)),
        *_veil(grid, board),
    ]
    above = [
        *marks.targets(grid, board),
        *marks.arrows(kit, grid, [p for p in signals if p not in tracks], 0.3, rimmed=dimmed),
        *marks.arrows(
            kit, grid, [p for p in board.pointers if p not in signals], 0.1, rimmed=dimmed
        ),
        *marks.badges(kit, grid, board),
        *marks.banner(kit, grid, board),
    ]
    return clipped(below, grid.box) + _frame(kit, layout, board.tone), clipped(above, grid.box)


def _is_clear(board: Board, pointer: Pointer) -> bool:
    """Whether it runs along a line on which nothing stands. A knight's does not."""
    (x0, y0), (x1, y1) = divmod(pointer.origin, 10), divmod(pointer.target, 10)
    steps = max(abs(x1 - x0), abs(y1 - y0))
    if not steps or {abs(x1 - x0), abs(y1 - y0)} - {0, steps}:
        return False
    stride = (pointer.target - pointer.origin) // steps
    return all(board.pieces[pointer.origin + n * stride] == "." for n in range(1, steps))


def _frame(kit: Kit, layout: Layout, tone: Tone) -> list[Stamp]:
    """Solid for the secondary line, dashed for the tertiary, and none for the move played."""
    if tone == "move":
        # Pale squares on a pale ground need an edge.
        lost = abs(sum(kit.theme.light_squares) - sum(kit.theme.background)) < 60
        edge = layout.board.inset(-max(1, layout.unit))
        return shapes.frame(edge, max(1, round(layout.unit)), kit.theme.muted) if lost else []
    inside = layout.heading.empty  # with no panel there is no margin
    thickness = max(2, round((3 if inside else 6) * layout.unit))
    box = layout.board if inside else layout.board.inset(-thickness)
    return shapes.frame(box, thickness, kit.theme.ink(tone), 20 if tone == "tertiary" else 0)


@lru_cache(maxsize=2)
def _ground(kit: Kit, grid: Grid, tone: Tone, last_move: tuple[int, ...]) -> list[Stamp]:
    colours = kit.theme.squares(tone)
    stamps = [_squares(grid, *colours).at(grid.box.left, grid.box.top)]
    highlight = kit.theme.last_move if tone == "move" else kit.theme.ink(tone)
    for box in map(grid.box_of, dict.fromkeys(last_move)):
        stamps += shapes.plate(box, highlight, opacity=0.5 if tone == "move" else 0.26)
        if len(set(highlight)) == 1:  # in grey, it could pass for a dark square
            stamps += shapes.frame(box, max(1, round(grid.square / 30)), highlight)
    return stamps + (_coordinates(kit, grid, *colours) if kit.coordinates else [])


def _is_dark(square: int) -> bool:
    return sum(divmod(square, 10)) % 2 == 0


@sprite
def _squares(grid: Grid, light: Colour, dark: Colour) -> Image.Image:
    image = Image.new("RGB", (grid.box.width, grid.box.height), light)
    x, y = grid.box[:2]
    for square, (left, top, right, bottom) in _boxes(grid).items():
        if _is_dark(square):
            image.paste(dark, (left - x, top - y, right - x, bottom - y))
    return image


@lru_cache(maxsize=6)
def _coordinates(kit: Kit, grid: Grid, light: Colour, dark: Colour) -> list[Stamp]:
    """In the corners of the edge squares, so that the board can fill the frame's height."""
    side = min(grid.square, 1.5 * grid.box.width / grid.size)
    size = max(side * 0.18, min(9, side * 0.27))
    # Under a camera, they keep to the edges of what it shows.
    file, rank = (round(at) for at in grid.point_at(grid.box.left + 1, grid.box.bottom - 1))
    inks = Style(size, mix(dark, BLACK, 0.35), 600), Style(size, mix(dark, BLACK, 0.62), 600)
    stamps = []
    for n in range(grid.size):
        square = 10 * n + file
        box = grid.box_of(square).inset(size / 5, size / 8).cut_top(size * 1.1)[0]
        stamps += kit.lettering.line(str(n + 1), inks[_is_dark(square)], box)
        square = 10 * rank + n
        box = grid.box_of(square).inset(size / 8, size / 6).cut_bottom(size)[0]
        stamps += kit.lettering.line("abcdefghij"[n], inks[_is_dark(square)], box, "right")
    return stamps


def _check(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    if board.check is not None:
        yield shapes.glow(round(grid.square * 1.35), kit.theme.check).around(
            *grid.centre(board.check)
        )


@lru_cache(maxsize=2)
def _standing(kit: Kit, grid: Grid, pieces: str, zooming: bool) -> list[Stamp]:
    draw = kit.pieces.passing if zooming else kit.pieces.sprite
    boxes = _boxes(grid)
    shown = [(p, boxes[square]) for square, p in enumerate(pieces) if p != "."]
    if zooming:
        shown = [(piece, box) for piece, box in shown if not box.within(grid.box).empty]
    sprites = {piece: draw(piece, grid.square) for piece in {piece for piece, _ in shown}}
    return [sprites[piece].at(*box[:2]) for piece, box in shown]


def _figures(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    for piece, point, opacity, scale in board.figures:
        drawn = faded(kit.pieces.sprite(piece, grid.square, scale), opacity)
        x, y = grid.pixel(point)
        if scale > 1 and not board.camera:
            # It grows towards the middle, so that the frame's edge does not cut off its crown.
            half = drawn.width * 0.45
            x = min(max(x, grid.box.left + half), grid.box.right - half)
            y = min(max(y, grid.box.top + half), grid.box.bottom - half)
        yield drawn.around(x, y)


def _veil(grid: Grid, board: Board) -> Iterator[Stamp]:
    if not (board.spotlight and board.darkness):
        return
    boxes = _boxes(grid)
    for (_, lit), run in groupby(boxes, lambda square: (square // 10, square in board.spotlight)):
        if not lit:
            left, top, right, bottom = zip(*map(boxes.__getitem__, run), strict=True)
            strip = Box(min(left), top[0], max(right), bottom[0]).within(grid.box)
            yield from shapes.plate(strip, _SHADE, opacity=0.6 * board.darkness)


@lru_cache(maxsize=2)
def _boxes(grid: Grid) -> dict[int, Box]:
    squares = (10 * rank + file for rank in range(grid.size) for file in range(grid.size))
    return {square: grid.box_of(square) for square in squares}
