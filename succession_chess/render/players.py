"""A player's card: name, clock, house and captured pieces."""

from functools import lru_cache
from itertools import pairwise

from succession_chess.render.kit import Kit
from succession_chess.render.layout import FULL_CARD, SLIM_CARD
from succession_chess.render.lettering import Style
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, clipped
from succession_chess.render.theme import WHITE, Colour, legible_on, mix, pale
from succession_chess.scene import Player, Rank

_TIGHTEST = 0.4
"""Captured pieces that would be squeezed beyond this are a heap, and are left out."""


@lru_cache(maxsize=8)
def paint_player(
    kit: Kit, box: Box, unit: float, player: Player, king: str, titled: bool
) -> list[Stamp]:
    """On two rows, or on one where the box is slim. With nothing to say, there is no card."""
    ground = kit.theme.card_of(king)
    if not (player.name or player.rating or player.clock or player.house or player.remark):
        row = box.inset(12 * unit, (box.height - 38 * unit) / 2)
        taken = _captured(kit, row, player.captured, False)
        if not taken:
            return []
        tray = row._replace(left=box.left, right=round(taken[-1].box.right + 6 * unit))
        return kit.card(tray, ground, unit) + taken
    stamps = kit.card(box, ground, unit)
    if player.active:
        stamps += clipped(plate(box, kit.theme.accent, 10 * unit), box.cut_left(7 * unit)[0])
    inside, is_slim = box.inset(18 * unit, 5 * unit), _is_slim(box, unit, player)
    if player.photo or not player.house:
        icon, inside = inside.cut_left(
            min((70 if player.photo else 54) * unit, inside.height), 12 * unit
        )
        stamps += kit.portrait(king, player.photo, icon)
    if is_slim:
        words, below = _name_and_clock(
            kit, inside, unit, player, ground, _house_width(player, unit)
        )
        below = below.inset(0, (below.height - 34 * unit) / 2)
    else:
        alone = not (player.house or player.captured)
        above, below = inside.cut_top(inside.height if alone else 32 * unit)
        words = _name_and_clock(kit, above, unit, player, ground)[0]
        below = below.inset(0, 2 * unit)
    stamps += words
    muted = _title_style(unit, mix(legible_on(ground), ground, 0.3))
    members = sum(len(rank.pieces) for rank in player.house)
    tile = min(below.height + 3 * unit, below.width * (0.85 if is_slim else 0.6) / max(1, members))
    for rank in player.house:
        width = kit.lettering.width(rank.title.upper(), muted) + 1
        if titled or (rank.station == "last" and width + tile + 7 * unit < below.width):
            title, below = below.cut_left(width, 7 * unit)
            stamps += kit.lettering.line(rank.title.upper(), muted, title)
        row, below = below.cut_left(tile * len(rank.pieces), (12 if titled else 6) * unit)
        stamps += _house(kit, row, unit, rank)
    return stamps + _captured(kit, below, player.captured, bool(player.house or is_slim))


def has_room_for_titles(kit: Kit, box: Box, unit: float, player: Player) -> bool:
    """The titles of a house's ranks give way before its pieces, or the captured ones, do."""
    if _is_slim(box, unit, player) and (player.name or player.clock or player.remark):
        return False
    style = _title_style(unit, WHITE)
    widths = (kit.lettering.width(rank.title.upper(), style) + 20 * unit for rank in player.house)
    reserved = (220 if player.photo else 140) * unit
    return sum(widths) + _house_width(player, unit) < box.width - reserved


def _is_slim(box: Box, unit: float, player: Player) -> bool:
    return box.height < (FULL_CARD + SLIM_CARD) / 2 * unit or not player.name


def _house_width(player: Player, unit: float) -> float:
    return 37 * unit * sum(len(rank.pieces) for rank in player.house)


def _title_style(unit: float, colour: Colour) -> Style:
    return Style(12 * unit, colour, 600)


def _name_and_clock(
    kit: Kit, box: Box, unit: float, player: Player, ground: Colour, kept: float = 0
) -> tuple[list[Stamp], Box]:
    """Their stamps, and the room that is left between them, which is at least `kept`."""
    ink, lettering = legible_on(ground), kit.lettering
    stamps = []
    if player.clock:
        clock, box = box.cut_right((96 if len(player.clock) > 5 else 68) * unit, 8 * unit)
        style = Style(22 * unit, ink if player.active else mix(ink, ground, 0.35), 600)
        stamps += lettering.line(player.clock, style, clock, "right")
    aside = " · ".join(filter(None, (player.rating, player.remark)))
    small, room = Style(16 * unit, mix(ink, ground, 0.3), 500), box.width - kept
    reserved = lettering.width(player.rating[:12], small) + 11 * unit if player.rating else 0
    name, style = lettering.fitted(player.name, Style(22 * unit, ink, 700), room - reserved, 0.72)
    named, rest = box.cut_left(lettering.width(name, style), 10 * unit)
    stamps += lettering.write(name, style, named.left, named.centre[1])
    aside, small = lettering.fitted(aside, small, rest.width - kept, 0.85)
    stamps += lettering.write(aside, small, rest.left, rest.centre[1] + 2 * unit)
    return stamps, rest.cut_left(lettering.width(aside, small), 10 * unit)[1]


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
    if squeeze < _TIGHTEST:
        return []
    left = box.right - side - offsets[-1] * squeeze if to_the_right else box.left - side / 8
    return [
        kit.pieces.figurine(piece, side).at(left + offset * squeeze, box.centre[1] - side / 2)
        for piece, offset in zip(pieces, offsets, strict=True)
    ]
