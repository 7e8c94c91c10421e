"""Painting a thumbnail, which must still be read at 170 pixels wide."""

from succession_chess.render import marks
from succession_chess.render.board import paint_board
from succession_chess.render.corners import Corners, clear_of
from succession_chess.render.grid import Grid
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Style
from succession_chess.render.paragraphs import Block, TextBox
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, clipped
from succession_chess.render.theme import legible_on, mix
from succession_chess.scene import Billing, Board, Poster, prose

# In units: pixels at 1280x720.
_SIZES = range(168, 40, -8)
_NAME, _PHOTO = 84, 210


def paint_poster(
    kit: Kit, size: tuple[int, int], poster: Poster, corners: Corners
) -> tuple[list[Stamp], Box]:
    """The stamps, and the place that is left for a logo."""
    frame = Box(0, 0, *size)
    is_wide = frame.width > frame.height
    side = min(*size, max(size) * 0.5625)
    unit = side / 720
    if is_wide:
        square, rest = (frame.cut_right if corners.logo.endswith("left") else frame.cut_left)(side)
    else:
        square, rest = frame.cut_bottom(side)
    square = square.inset((square.width - side) / 2, (square.height - side) / 2)
    rest = rest.inset(30 * unit, 26 * unit)
    logo = corners.logo_box(rest, 1.7 * unit)
    rest = clear_of(rest, [logo], 10 * unit)
    has_photos = any(player.photo for player in poster.players)
    height = _PHOTO + 58 if has_photos else (_NAME + 10) * len(poster.players)
    players, words = rest.cut_bottom(height * unit, 18 * unit)
    paint_players = _portraits if has_photos else _names
    stamps = _board(kit, Layout(frame, unit, square), poster)
    stamps += _words(kit, words, unit, poster.words)
    return stamps + paint_players(kit, players, unit, poster.players), logo


def _board(kit: Kit, layout: Layout, poster: Poster) -> list[Stamp]:
    """The arrows stop short, and the badge stands aside, so that the piece is seen whole."""
    board = poster.board
    grid, bare = Grid.of(board, layout.board), board._replace(badges=(), pointers=())
    drawn = marks.arrows(kit, grid, board.pointers, 0.34, rimmed=True)
    diameter = grid.square * 0.72
    inside = layout.board.inset(diameter / 2)
    for square, text in board.badges:
        drawn += marks.badge(kit, text, *_clear_corner(grid, board, square, inside), diameter)
    return paint_board(kit._replace(coordinates=False), layout, bare) + clipped(drawn, layout.board)


def _clear_corner(grid: Grid, board: Board, square: int, inside: Box) -> tuple[float, float]:
    """The corner of a square that is clearest of the arrows, and of the pieces."""
    x, y = grid.centre(square)
    ends = [[complex(*grid.centre(end)) for end in arrow[:2]] for arrow in board.pointers]
    inked = [a + (b - a) * step / 20 for a, b in ends for step in range(21)]
    inked += [complex(*grid.centre(at)) for at, piece in enumerate(board.pieces) if piece.isalpha()]
    corners = [
        complex(
            min(max(x + across * grid.square, inside.left), inside.right),
            min(max(y + down * grid.square, inside.top), inside.bottom),
        )
        for down in (-0.45, 0.45)
        for across in (0.6, -0.6)
    ]
    best = max(corners, key=lambda corner: round(min(abs(corner - each) for each in inked)))
    return best.real, best.imag


def _words(kit: Kit, box: Box, unit: float, text: str) -> list[Stamp]:
    """As large as they go with no word broken. The last line has the accent's colour."""

    def block(size: float) -> Block:
        style = Style(size * unit, kit.theme.text, 900)
        return TextBox(prose(text), {"prose": style}, box, 1, 1.06).typeset(kit.lettering)

    def is_whole(each: Block) -> bool:
        return each.whole and sum(map(len, each.rows)) <= len(text.split())

    chosen = next(filter(is_whole, map(block, _SIZES)), block(_SIZES[-1]))
    accent = mix(kit.theme.accent, kit.theme.text, 0.05)
    for row in chosen.rows[-1:]:
        row[:] = [word._replace(style=word.style._replace(colour=accent)) for word in row]
    place = box.inset(0, (box.height - chosen.height) / 2)
    ground = kit.backing(place.inset(-16 * unit), unit) if text else []
    return ground + chosen.stamps(kit.lettering, place, "centre")


def _names(kit: Kit, box: Box, unit: float, players: tuple[Billing, ...]) -> list[Stamp]:
    stamps = []
    for player in players:
        row, box = box.cut_top(_NAME * unit, 10 * unit)
        stamps += _name(kit, row, player)
    return stamps


def _portraits(kit: Kit, box: Box, unit: float, players: tuple[Billing, ...]) -> list[Stamp]:
    stamps, width = [], min((box.width - 14 * unit) / 2, 300 * unit)
    box = box.inset((box.width - len(players) * (width + 14 * unit) + 14 * unit) / 2, 0)
    for player in players:
        column, box = box.cut_left(width, 14 * unit)
        picture, name = column.cut_top(_PHOTO * unit, 4 * unit)
        picture = picture.inset((picture.width - picture.height) / 2, 0)
        stamps += kit.portrait(player.piece, player.photo, picture) + _name(kit, name, player)
    return stamps


def _name(kit: Kit, box: Box, player: Billing) -> list[Stamp]:
    ground = kit.theme.card_of(player.piece)
    style = Style(box.height * 0.7, legible_on(ground), 800)
    room = box.inset(box.height / 6, 0)
    name = TextBox(prose(player.name), {"prose": style}, room, 0.6, 1.1).typeset(kit.lettering)
    words = name.stamps(kit.lettering, room.inset(0, (room.height - name.height) / 2), "centre")
    return plate(box, ground, box.height / 6) + words
