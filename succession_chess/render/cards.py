"""Painting cards, in the panel's place, over the board or across the frame."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from succession_chess.errors import SuccessionError
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Align, Style
from succession_chess.render.paragraphs import typeset
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp, sprite
from succession_chess.render.theme import legible_on, mix
from succession_chess.scene import Billing, Card, prose


class _Row(NamedTuple):
    height: float
    paint: Callable[[Box], list[Stamp]]


class Painted(NamedTuple):
    stamps: list[Stamp]
    whole: bool
    """Whether all of the text found room."""


@lru_cache(maxsize=2)
def paint_card(kit: Kit, layout: Layout, card: Card, over_board: bool) -> Painted:
    unit = layout.unit
    if not over_board:
        return _across_frame(kit, layout, card)
    if not layout.card.empty:
        if layout.near_player.within(layout.card).empty:
            card = card._replace(players=())  # their own cards stay in sight
            if card.text and layout.heading.within(layout.card).empty:
                card = card._replace(kicker="", details="")  # and so does the heading
            unit *= min(1, layout.card.width / unit / 340)
        room = layout.card.inset(min(30 * unit, layout.card.width / 15), 20 * unit)
        stamps, whole, _ = _stack(kit, room, unit, card, "left")
        return Painted(kit.card(layout.card, kit.theme.surface, layout.unit) + stamps, whole)
    board = layout.board
    unit = max(board.width / 800, min(0.66, board.width / 540))
    room = board.inset(max(board.width / 2 - 264 * unit, board.width * 0.1), board.height * 0.12)
    stamps, whole, used = _stack(kit, room, unit, card, "centre")
    ground = plate(used.inset(-26 * unit, -18 * unit), kit.theme.surface, 16 * unit)
    return Painted(ground + stamps, whole)


def _across_frame(kit: Kit, layout: Layout, card: Card) -> Painted:
    frame = layout.frame
    unit = min(frame.width, frame.height) / 520
    room = frame.inset(frame.width * 0.08, frame.height * 0.1)
    stamps = []
    if card.picture:
        wide = frame.width > frame.height
        cut = room.cut_left if wide else room.cut_top
        place, room = cut((room.width if wide else room.height) * 0.46, 30 * unit)
        stamps.append(picture(card.picture, place.width, place.height).around(*place.centre))
    words, whole, _ = _stack(kit, room, unit, card, "centre")
    return Painted(stamps + words, whole)


@sprite
def picture(path: Path, width: int, height: int) -> Image.Image:
    """A picture file, upright, as large as fits."""
    try:
        with Image.open(path) as opened:
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SuccessionError("render.bad_picture", path=path) from error
    scale = min(width / upright.width, height / upright.height)
    size = max(1, round(upright.width * scale)), max(1, round(upright.height * scale))
    return upright.resize(size, Image.Resampling.LANCZOS)


def _stack(
    kit: Kit, box: Box, unit: float, card: Card, align: Align
) -> tuple[list[Stamp], bool, Box]:
    """The card's rows, in the middle of a box. Also whether its text fit, and the room taken."""
    share = (0.62 if card.players else 0.45) if card.text else 1
    for shrink in (1, 0.9, 0.8, 0.7, 0.6, 0.5):
        rows = _rows(kit, box, unit * shrink, card, align)
        height = sum(row.height for row in rows)
        if height <= box.height * share:
            break
    room = box.cut_top(height, 20 * unit)[1]
    text = typeset(kit.lettering, card.text, {"prose": Style(20 * unit, kit.theme.text)}, room)
    if card.text:
        rows += [
            _gap(20 * unit),
            _Row(text.height, lambda at: text.stamps(kit.lettering, at, align)),
        ]
    # Beside the board, a preface may turn its pages, and the title above it must stay put.
    spare = 0 if card.text and align == "left" else box.height - sum(row.height for row in rows)
    used = rest = box.inset(0, spare / 2)
    stamps = []
    for row in rows:
        place, rest = rest.cut_top(row.height)
        stamps += row.paint(place)
    return stamps, text.whole, used


def _rows(kit: Kit, box: Box, unit: float, card: Card, align: Align) -> list[_Row]:
    theme = kit.theme

    def words(text: str, size: float, style: Style, lines: float, after: float) -> list[_Row]:
        room = box.cut_top(lines * size * unit * 1.25)[0]
        styles = {"prose": style._replace(size=size * unit)}
        block = typeset(kit.lettering, prose(text), styles, room, floor=0.62, leading=1.25)
        row = _Row(block.height, lambda at: block.stamps(kit.lettering, at, align))
        return [row, _gap(after * unit)] if text else []

    def rule(at: Box) -> list[Stamp]:
        inset = at.inset((at.width - 64 * unit) / 2, 0)
        return plate(at.cut_left(64 * unit)[0] if align == "left" else inset, theme.accent)

    accent = Style(0, mix(theme.accent, theme.text, 0.15), 700)
    score = len(card.headline) <= 5
    rows = [
        *words(card.kicker.upper(), 17, accent, 3, 10),
        *words(card.headline, 88 if score else 42, Style(0, theme.text, 800), 1 if score else 4, 6),
        *words(card.subhead, 25, Style(0, theme.text, 500), 2, 6),
        _gap(12 * unit),
        _Row(max(1, round(4 * unit)), rule),
    ]
    for number, player in enumerate(card.players):
        rows += [_gap((10 if number else 26) * unit), _billing(kit, unit, player)]
    if card.details or card.footnote:
        rows.append(_gap(22 * unit))
    rows += words(card.details, 18, Style(0, theme.muted, 500), 3, 14 if card.footnote else 0)
    return rows + words(card.footnote, 14, Style(0, theme.muted), 4, 0)


def _gap(height: float) -> _Row:
    return _Row(height, lambda _: [])


def _billing(kit: Kit, unit: float, player: Billing) -> _Row:
    ground = kit.theme.white_card if player.piece.isupper() else kit.theme.black_card
    ink = legible_on(ground)

    def paint(box: Box) -> list[Stamp]:
        icon, rest = box.inset(10 * unit, 0).cut_left(46 * unit, 12 * unit)
        small = Style(21 * unit, mix(ink, ground, 0.25), 600)
        aside, name = rest.cut_right(
            min(kit.lettering.width(player.aside, small) + 6 * unit, rest.width / 3), 8 * unit
        )
        return [
            *plate(box, ground, 10 * unit),
            *kit.emblem(player.piece, icon),
            *kit.lettering.line(player.name, Style(27 * unit, ink, 700), name, floor=0.62),
            *kit.lettering.line(player.aside, small, aside),
        ]

    return _Row(64 * unit, paint)
