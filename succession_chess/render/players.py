"""A player's card: name, clock, house and captured pieces."""

from functools import lru_cache
from itertools import pairwise

from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, clipped
from succession_chess.render.theme import WHITE, Colour, legible_on, mix
from succession_chess.scene import Player, Rank


@lru_cache(maxsize=8)
def paint_player(kit: Kit, box: Box, unit: float, player: Player, ground: Colour) -> list[Stamp]:
    stamps = plate(box, ground, 10 * unit)
    if player.active:
        stamps += clipped(plate(box, kit.theme.accent, 10 * unit), box.cut_left(7 * unit)[0])
    above, below = box.inset(18 * unit, 5 * unit).cut_top(32 * unit)
    stamps += _name_and_clock(kit, above, unit, player, ground)
    below = below.inset(0, 2 * unit)
    # The titles give way before the pieces do.
    muted = Style(12 * unit, mix(legible_on(ground), ground, 0.3), 600)
    titles = sum(
        kit.lettering.width(rank.title.upper(), muted) + 20 * unit for rank in player.house
    )
    members = sum(len(rank.pieces) for rank in player.house)
    tile = min(below.height + 3 * unit, below.width * 0.6 / max(1, members))
    titled = titles + members * tile < below.width - 110 * unit
    for rank in player.house:
        if titled or rank.station == "last":
            title, below = below.cut_left(
                kit.lettering.width(rank.title.upper(), muted) + 1, 7 * unit
            )
            stamps += kit.lettering.line(rank.title.upper(), muted, title)
        row, below = below.cut_left(tile * len(rank.pieces), 12 * unit)
        stamps += _house(kit, row, unit, rank)
    return stamps + _captured(kit, below, player.captured, to_the_right=bool(player.house))


def _name_and_clock(kit: Kit, box: Box, unit: float, player: Player, ground: Colour) -> list[Stamp]:
    ink = legible_on(ground)
    stamps = []
    if player.clock:
        clock, box = box.cut_right(96 * unit, 8 * unit)
        style = Style(22 * unit, ink if player.active else mix(ink, ground, 0.35), 600)
        stamps += kit.lettering.line(player.clock, style, clock, "right")
    aside = " · ".join(filter(None, (player.rating, player.remark)))
    small = Style(16 * unit, mix(ink, ground, 0.3), 500)
    reserved = min(box.width / 2, kit.lettering.width(aside, small) + 11 * unit) if aside else 0
    name, style = kit.lettering.fitted(
        player.name, Style(22 * unit, ink, 700), box.width - reserved, 0.72
    )
    named, rest = box.cut_left(kit.lettering.width(name, style), 10 * unit)
    stamps += kit.lettering.write(name, style, named.left, named.centre[1])
    return stamps + kit.lettering.line(aside, small, rest._replace(top=rest.top + round(4 * unit)))


def _house(kit: Kit, box: Box, unit: float, rank: Rank) -> list[Stamp]:
    theme = kit.theme
    colour = {
        "reigning": mix(theme.accent, WHITE, 0.25),
        "heir": mix(theme.black_card, WHITE, 0.68),
        "last": mix(theme.check, WHITE, 0.4),
    }[rank.station]
    step = box.width / len(rank.pieces)
    side = round(min(box.height, step - 2 * unit))
    stamps = []
    for number, piece in enumerate(rank.pieces):
        tile = Box.sized(
            round(box.left + number * step), round(box.centre[1] - side / 2), side, side
        )
        stamps += plate(tile, colour, 6 * unit)
        stamps.append(kit.pieces.sprite(piece, side * 0.94).around(*tile.centre))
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
        kit.pieces.sprite(piece, side).at(left + offset * squeeze, box.centre[1] - side / 2)
        for piece, offset in zip(pieces, offsets, strict=True)
    ]
