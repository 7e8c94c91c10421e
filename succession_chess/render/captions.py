"""A storyteller's words: captions, and the names of pieces."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from succession_chess.render.grid import Grid
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Style
from succession_chess.render.marks import placed
from succession_chess.render.panel import note_room
from succession_chess.render.paragraphs import Block, TextBox
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import legible_on
from succession_chess.scene import Board, Point, Scene, centre_of, prose

_LINES = 3
"""The most that a caption has where there is no panel."""
_SMALLEST_NAME = 6


class _Place(NamedTuple):
    kind: Literal["note", "above", "below", "beside", "over"]
    box: Box
    size: float
    floor: float = 0.72


def caption_fits(kit: Kit, layout: Layout, scene: Scene) -> bool:
    return _text(kit, scene.caption, _place(layout, scene)).fits(kit.lettering)


def caption_height(kit: Kit, layout: Layout, scene: Scene) -> float:
    return _block(kit, scene.caption, _place(layout, scene)).height


def paint_caption(kit: Kit, layout: Layout, scene: Scene) -> list[Stamp]:
    place = _place(layout, scene)
    if place.kind == "over":
        return _over_board(kit, layout, scene, place)
    return _off_board(kit, scene.caption, place, layout.unit)


def _place(layout: Layout, scene: Scene) -> _Place:
    """In the panel's note; else next to the board; else on it."""
    if scene.panel and not layout.note.empty:
        room = note_room(layout, scene.panel.note)
        if layout.is_for_a_phone:
            return _Place("note", room, 33 * layout.unit, 0.8)
        return _Place("note", room, max(30 * layout.unit, layout.frame.height / 30))
    board = layout.board
    size = max(board.width / 25, 8)
    above = layout.free(layout.frame._replace(bottom=board.top - round(size * 1.4)))
    below = layout.free(layout.frame._replace(top=board.bottom)).inset(size, size / 2)
    beside = layout.frame._replace(left=max(board.right, layout.gauge.right))
    beside = layout.free(beside).inset(size * 0.8)
    if layout.is_for_a_phone and above.height >= size * 1.3 * _LINES:
        return _Place("above", above, size * 1.9, 0.75)
    if below.height >= size * 1.3 * _LINES:
        return _Place("below", below, size * 1.15)
    if beside.width >= size * 7:
        return _Place("beside", beside, min(size, beside.width / 8))
    size *= 0.9
    return _Place("over", _on_board(layout, size).cut_top(size * 1.3 * _LINES)[0], size)


def names(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    """A tag at the foot of each named piece, no wider than its square if a neighbour has one."""
    size = min(grid.square * 0.21, grid.box.width / 30)
    if size < _SMALLEST_NAME:
        return
    tagged, sliding = {label.square for label in board.names}, _sliding(board)
    for square, text in board.names:
        x, y = grid.pixel(sliding.get(square, centre_of(square)))
        in_the_dark = board.spotlight and square not in board.spotlight and board.darkness > 0.5
        if in_the_dark or grid.square_at(x, y) is None:
            continue
        crowded = square - 1 in tagged or square + 1 in tagged
        colour = kit.theme.accent if square in board.crowned else kit.theme.background
        style = Style(size, legible_on(colour), 600)
        room = grid.square * (0.98 if crowded else 2) - size * 0.6
        text, style = kit.lettering.fitted(text, style, room, 0.75)
        width, height = round(kit.lettering.width(text, style) + size * 0.6), round(size * 1.3)
        tag = placed(grid, x, y + grid.square / 2 - height * 0.15, width, height)
        yield from plate(tag, colour, height / 3, 0.92)
        yield from kit.lettering.line(text, style, tag, "centre")


@lru_cache(maxsize=2)
def _off_board(kit: Kit, caption: str, place: _Place, unit: float) -> list[Stamp]:
    block, box = _block(kit, caption, place), place.box
    spare = {"above": 1, "beside": 0.5}.get(place.kind, 0) * (box.height - block.height)
    box = box.cut_top(spare)[1].cut_top(block.height)[0]
    ground = [] if place.kind == "note" else kit.backing(box.inset(-place.size / 3), unit)
    align: Literal["centre", "start"] = "centre" if place.kind in ("above", "below") else "start"
    return ground + block.stamps(kit.lettering, box, align)


def _on_board(layout: Layout, size: float) -> Box:
    return layout.board.inset(size * 1.2, size * 0.8)


def _over_board(kit: Kit, layout: Layout, scene: Scene, place: _Place) -> list[Stamp]:
    """On a plate of its own, clear of the action."""
    size = place.size
    block, room = _block(kit, scene.caption, place), _on_board(layout, size)
    low, high = room.cut_bottom(block.height)[0], room.cut_top(block.height)[0]
    middle = room.inset(0, (room.height - block.height) / 2)

    def ground(box: Box) -> Box:
        return box.inset((box.width - block.width) / 2 - size * 0.7, -size * 0.4)

    def harm(box: Box) -> list[int]:
        """The action that it would cover; then, in a close view, the pieces."""
        if not (board := scene.board):
            return []
        grid = Grid.of(board, layout.board)
        pieces = [at for at, piece in enumerate(board.pieces) if board.camera and piece.isalpha()]
        return [
            sum(not grid.box_of(square).within(ground(box)).empty for square in squares)
            for squares in (_action(board), pieces)
        ]

    box = min((low, high, middle), key=harm)
    stamps = plate(ground(box), kit.theme.background, size / 2, 0.9)
    return stamps + block.stamps(kit.lettering, box, "centre")


@lru_cache(maxsize=4)
def _block(kit: Kit, caption: str, place: _Place) -> Block:
    return _text(kit, caption, place).typeset(kit.lettering)


def _text(kit: Kit, caption: str, place: _Place) -> TextBox:
    styles = {"prose": Style(place.size, kit.theme.text, 500)}
    # Paging may offer all the rest of a long caption. This many spaces alone overflow the box.
    across, down = (max(0, side) / place.size + 1 for side in (place.box.width, place.box.height))
    most = int(10 * across * down)
    beyond = "".join(caption.split(maxsplit=most)[most:])
    return TextBox(prose(caption.removesuffix(beyond)), styles, place.box, place.floor, leading=1.3)


def _action(board: Board) -> set[int]:
    ends = (square for pointer in board.pointers for square in pointer[:2])
    rings = (ring.square for ring in board.rings)
    checked = () if board.check is None else (board.check,)
    return {*board.last_move, *board.crowned, *board.spotlight, *ends, *rings, *checked}


def _sliding(board: Board) -> dict[int, Point]:
    """Where the pieces under way have got to, by the squares that they are bound for."""
    if board.ceremony < 1:
        return {}
    points = (figure.at for figure in reversed(board.figures))
    return dict(zip(board.last_move[1::2], points, strict=False))
