"""A storyteller's words on the board: captions, and the names of pieces."""

from collections.abc import Iterator

from succession_chess.render.cards import Painted
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Grid, Layout
from succession_chess.render.lettering import Style
from succession_chess.render.marks import placed
from succession_chess.render.paragraphs import typeset
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Stamp
from succession_chess.scene import Board, Scene, prose


def paint_caption(kit: Kit, layout: Layout, scene: Scene) -> Painted:
    """Like a subtitle, along the board's lower edge."""
    size = max(layout.board.width / 27, 9)
    room = layout.board.inset(size * 1.3, size)
    room = room.cut_bottom(size * 5.5)[0]
    block = typeset(
        kit.lettering, prose(scene.caption), {"prose": Style(size, kit.theme.text, 600)}, room
    )
    box = room.cut_bottom(block.height)[0]
    width = max((row[-1].right for row in block.rows), default=0)
    ground = box.inset((box.width - width) / 2 - size * 0.7, -size * 0.4)
    stamps = plate(ground, kit.theme.background, size / 2, 0.9)
    return Painted(stamps + block.stamps(kit.lettering, box, "centre"), block.whole)


def names(kit: Kit, grid: Grid, board: Board) -> Iterator[Stamp]:
    size = min(grid.square * 0.2, grid.box.width / 32)
    for square, text in board.names:
        box = grid.box_of(square)
        if not box.within(grid.box).empty:
            width, height = kit.pill_size(text, size, grid.square * 2.6)
            place = placed(grid, box.centre[0], box.bottom + height * 0.3, width, height)
            yield from kit.pill(text, size, kit.theme.background, place)
