"""Painting cards, in the panel's place, over the board or across the frame."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from succession_chess.render import review
from succession_chess.render.evaluation import paint_graph
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Align, Style
from succession_chess.render.paragraphs import TextBox
from succession_chess.render.pictures import load_picture
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Sprite, Stamp, sprite
from succession_chess.render.theme import legible_on, mix
from succession_chess.render.versions import FileVersion
from succession_chess.scene import Billing, Card, prose

_NARROW = 340
_LONGEST_HEAD = 4000
"""Characters: more than the few rows of any heading hold."""


class _Row(NamedTuple):
    height: float
    paint: Callable[[Box], list[Stamp]]


class _Place(NamedTuple):
    """Where a card's words go, and the card less what is already in sight."""

    card: Card
    box: Box
    unit: float
    align: Align
    text_size: float = 20


def card_fits(kit: Kit, layout: Layout, card: Card, over_board: bool) -> bool:
    """Whether all of its text finds room."""
    return _head_and_text(kit, _place(layout, card, over_board))[1].fits(kit.lettering)


def paint_card(kit: Kit, layout: Layout, card: Card, over_board: bool) -> list[Stamp]:
    place = _place(layout, card, over_board)
    words, used = _stack(kit, place)
    if over_board and _is_in_the_panel(layout, card):
        return kit.card(layout.card, kit.theme.surface, layout.unit) + words
    if over_board:
        unit = place.unit
        veil = plate(layout.board, kit.theme.background, 0, 0.72 if card.table else 0.35)
        ground = plate(used.inset(-26 * unit, -18 * unit), kit.theme.surface, 16 * unit)
        return veil + ground + words
    words = kit.backing(used.inset(-16 * place.unit), place.unit) + words
    if card.picture:
        box = _picture_and_words(layout)[0]
        return [picture(card.picture, box.width, box.height).around(*box.centre), *words]
    return words


def picture(path: Path, width: int, height: int) -> Sprite:
    """A picture file as it is now, as large as fits."""
    return _picture(FileVersion.of(path), width, height)


@sprite
def _picture(file: FileVersion, width: int, height: int) -> Image.Image:
    return load_picture(file, width, height, "render.bad_picture")


def _place(layout: Layout, card: Card, over_board: bool) -> _Place:
    if not over_board:
        room, unit = _whole_frame(layout)
        return _Place(card, _picture_and_words(layout)[1] if card.picture else room, unit, "centre")
    size = 28 if layout.is_for_a_phone else 24
    if _is_in_the_panel(layout, card):
        unit = layout.unit
        if layout.near_player.within(layout.card).empty:
            card = card._replace(players=())  # their own cards stay in sight
            if card.text and layout.heading.within(layout.card).empty:
                card = card._replace(kicker="", details="")  # and so does the heading
            elif layout.is_for_a_phone and card.subhead:
                card = card._replace(kicker="", details="")  # or the rest would be too small
            if layout.is_for_a_phone:
                card = card._replace(rules=())  # a caption is telling them
            unit *= min(1, layout.card.width / unit / _NARROW)
        room = layout.card.inset(min(30 * unit, layout.card.width / 15), 20 * unit)
        return _Place(card, room, unit, "left", size)
    board = layout.board
    unit = max(board.width / (600 if layout.is_for_a_phone else 800), min(0.66, board.width / 540))
    room = board.inset(max(board.width / 2 - 264 * unit, board.width * 0.07), board.height * 0.05)
    return _Place(card, room, unit, "centre", size)


def _is_in_the_panel(layout: Layout, card: Card) -> bool:
    """Where the panel is a strip or a column, house rules need the room of the board."""
    is_small = layout.is_for_a_phone or layout.card.width < _NARROW * layout.unit
    return not (layout.card.empty or (is_small and card.rules and not card.text))


def _whole_frame(layout: Layout) -> tuple[Box, float]:
    """The room of a card that fills the frame, and its unit."""
    frame = layout.frame
    room = layout.free(frame.inset(frame.width * 0.08, frame.height * 0.1))
    return room, min(frame.size) / 520


def _picture_and_words(layout: Layout) -> tuple[Box, Box]:
    room, unit = _whole_frame(layout)
    if layout.frame.width > layout.frame.height:
        return room.cut_left(room.width * 0.46, 30 * unit)
    return room.cut_top(room.height * 0.46, 30 * unit)


def _head_and_text(kit: Kit, place: _Place) -> tuple[list[_Row], TextBox]:
    """The rows above the card's text, and that text in the room that they leave."""
    card, box, unit, _, size = place
    rows = _head(kit, place._replace(card=card._replace(text=())), _head_share(card))
    room = box.cut_top(sum(row.height for row in rows), 20 * unit)[1]
    floor = max(16.4, size - 6) / size
    return rows, TextBox(card.text, {"prose": Style(size * unit, kit.theme.text)}, room, floor)


def _head_share(card: Card) -> float:
    """How much of the card's height the rows above its text may take."""
    if not card.text:
        return 1
    if card.table:
        return 0.8
    return 0.62 if card.players else 0.45


@lru_cache(maxsize=2)
def _head(kit: Kit, place: _Place, share: float) -> list[_Row]:
    """Shrunk to a share of the height. Every page of the text has the same."""
    card, box, unit, align, _ = place
    for shrink in (1, 0.9, 0.8, 0.7, 0.6, 0.5):
        rows = _rows(kit, box, unit * shrink, card, align)
        if sum(row.height for row in rows) <= box.height * share:
            break
    return rows


@lru_cache(maxsize=2)
def _stack(kit: Kit, place: _Place) -> tuple[list[Stamp], Box]:
    """The card's rows, in the middle of their box, and the room that they take."""
    card, box, unit, align, _ = place
    rows, text = _head_and_text(kit, place)
    if card.text:
        block = text.typeset(kit.lettering)
        flush: Align = "right" if align == "left" and block.backwards else align
        last = _Row(block.height, lambda at: block.stamps(kit.lettering, at, flush))
        rows = [*rows, _gap(20 * unit), last]
    # Beside the board, a preface may turn its pages, and the title above it must stay put.
    spare = 0 if card.text and align == "left" else box.height - sum(row.height for row in rows)
    used = rest = box.inset(0, spare / 2)
    stamps = []
    for row in rows:
        strip, rest = rest.cut_top(row.height)
        stamps += row.paint(strip)
    return stamps, used


def _rows(kit: Kit, box: Box, unit: float, card: Card, align: Align) -> list[_Row]:
    theme = kit.theme

    def words(text: str, size: float, style: Style, lines: float, after: float) -> list[_Row]:
        room = box.cut_top(lines * size * unit * 1.25)[0]
        styles = {"prose": style._replace(size=size * unit)}
        block = TextBox(prose(text[:_LONGEST_HEAD]), styles, room, 0.62, 1.25).typeset(
            kit.lettering
        )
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
    if card.table:
        height = len(card.table) * review.ROW * unit
        rows += [
            _gap(18 * unit),
            _Row(height, lambda at: review.paint_table(kit, at, unit, card.table)),
        ]
    if card.graph:
        rows += [
            _gap(16 * unit),
            _Row(96 * unit, lambda at: paint_graph(kit, at, unit, card.graph, whole=True)),
        ]
    if card.rules:
        heading, *rules = card.rules
        rows += [_gap(20 * unit), *words(heading.upper(), 17, accent, 1, 6)]
        for text in rules:
            rows += words(text, 21, Style(0, theme.text, 500), 3, 5)
    if card.details or card.footnote:
        rows.append(_gap((10 if card.graph else 22) * unit))
    rows += words(card.details, 18, Style(0, theme.muted, 500), 3, 14 if card.footnote else 0)
    return rows + words(card.footnote, 14, Style(0, theme.muted), 4, 0)


def _gap(height: float) -> _Row:
    return _Row(height, lambda _: [])


def _billing(kit: Kit, unit: float, player: Billing) -> _Row:
    ground = kit.theme.card_of(player.piece)
    ink = legible_on(ground)

    def paint(box: Box) -> list[Stamp]:
        icon, rest = box.inset(10 * unit, 0).cut_left(
            (54 if player.photo else 46) * unit, 12 * unit
        )
        small = Style(21 * unit, mix(ink, ground, 0.25), 600)
        aside, name = rest.cut_right(
            min(kit.lettering.width(player.aside, small) + 6 * unit, rest.width / 3), 8 * unit
        )
        return [
            *plate(box, ground, 10 * unit),
            *kit.portrait(player.piece, player.photo, icon),
            *kit.lettering.line(player.name, Style(27 * unit, ink, 700), name, floor=0.62),
            *kit.lettering.line(player.aside, small, aside),
        ]

    return _Row(64 * unit, paint)
