"""A player's card: name, clock, house and captured pieces."""

from functools import lru_cache
from itertools import pairwise

from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, clipped
from succession_chess.render.theme import WHITE, Colour, legible_on, mix, pale
from succession_chess.scene import Player, Rank


@lru_cache(maxsize=8)
def paint_player(
    kit: Kit, box: Box, unit: float, player: Player, king: str, titled: bool
) -> list[Stamp]:
    ground = kit.theme.white_card if king.isupper() else kit.theme.black_card
    stamps = kit.card(box, ground, unit)
    if player.active:
        stamps += clipped(plate(box, kit.theme.accent, 10 * unit), box.cut_left(7 * unit)[0])
    inside = box.inset(18 * unit, 5 * unit)
    if not player.house:
        icon, inside = inside.cut_left(54 * unit, 14 * unit)
        stamps += kit.emblem(king, icon)
    alone = not (player.house or player.captured)
    above, below = inside.cut_top(inside.height if alone else 32 * unit)
    stamps += _name_and_clock(kit, above, unit, player, ground)
    below = below.inset(0, 2 * unit)
    muted = _title_style(unit, mix(legible_on(ground), ground, 0.3))
    members = sum(len(rank.pieces) for rank in player.house)
    tile = min(below.height + 3 * unit, below.width * 0.6 / max(1, members))
    for rank in player.house:
        if titled or rank.station == "last":
            title, below = below.cut_left(
                kit.lettering.width(rank.title.upper(), muted) + 1, 7 * unit
            )
            stamps += kit.lettering.line(rank.title.upper(), muted, title)
        row, below = below.cut_left(tile * len(rank.pieces), 12 * unit)
        stamps += _house(kit, row, unit, rank)
    return stamps + _captured(kit, below, player.captured, to_the_right=bool(player.house))


def has_room_for_titles(kit: Kit, box: Box, unit: float, player: Player) -> bool:
    """The titles of a house's ranks give way before its pieces, or the captured ones, do."""
    style = _title_style(unit, WHITE)
    widths = (
        kit.lettering.width(rank.title.upper(), style) + (20 + 37 * len(rank.pieces)) * unit
        for rank in player.house
    )
    return sum(widths) < box.width - 140 * unit


def _title_style(unit: float, colour: Colour) -> Style:
    return Style(12 * unit, colour, 600)


def _name_and_clock(kit: Kit, box: Box, unit: float, player: Player, ground: Colour) -> list[Stamp]:
    ink = legible_on(ground)
    stamps = []
    if player.clock:
        clock, box = box.cut_right(96 * unit, 8 * unit)
        style = Style(22 * unit, ink if player.active else mix(ink, ground, 0.35), 600)
        stamps += kit.lettering.line(player.clock, style, clock, "right")
    aside = " · ".join(filter(None, (player.rating, player.remark)))
    small = Style(16 * unit, mix(ink, ground, 0.3), 500)
    reserved = kit.lettering.width(player.rating[:12], small) + 11 * unit if player.rating else 0
    name, style = kit.lettering.fitted(
        player.name, Style(22 * unit, ink, 700), box.width - reserved, 0.72
    )
    named, rest = box.cut_left(kit.lettering.width(name, style), 10 * unit)
    stamps += kit.lettering.write(name, style, named.left, named.centre[1])
    return stamps + kit.lettering.line(
        aside, small, rest._replace(top=rest.top + round(4 * unit)), floor=0.85
    )


def _house(kit: Kit, box: Box, unit: float, rank: Rank) -> list[Stamp]:
    theme = kit.theme
    colours = {"reigning": pale(theme.accent), "last": pale(theme.check, 150)}
    step = box.width / len(rank.pieces)
    stamps = []
    for number, piece in enumerate(rank.pieces):
        tile = Box.sized(round(box.left + number * step), box.top, step - 3 * unit, box.height)
        stamps += kit.emblem(piece, tile, colours.get(rank.station))
    return stamps


def _captured(kit: Kit, box: Box, pieces: str, to_the_right: bool) -> list[Stamp]:
    """In a row, like pieces closer together, and all closer as the room runs out."""
    side = box.height * 0.85
    if not pieces or box.width < side:
        return []
    offsets = [0.0]
    for previous, piece in pairwise(pieces):
        offsets.append(offsets[-1] + side * (0.38 if piece == previous else 0.8))
    squeeze = min(1, (box.width - side) / (offsets[-1] or 1))
    left = box.right - side - offsets[-1] * squeeze if to_the_right else box.left - side / 8
    return [
        kit.pieces.figurine(piece, side).at(left + offset * squeeze, box.centre[1] - side / 2)
        for piece, offset in zip(pieces, offsets, strict=True)
    ]
