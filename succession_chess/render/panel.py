"""Painting the panel: the heading, the players, the note on the move, and the recent moves."""

from collections.abc import Callable
from functools import lru_cache

from succession_chess.render import evaluation, marks
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout
from succession_chess.render.lettering import Style
from succession_chess.render.paragraphs import Block, TextBox
from succession_chess.render.players import has_room_for_titles, paint_player
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box, Stamp
from succession_chess.render.theme import mix
from succession_chess.scene import Entry, Note, Panel, Tone, prose

_ROW = 31


@lru_cache(maxsize=2)
def paint_panel(kit: Kit, layout: Layout, panel: Panel, tone: Tone, flipped: bool) -> list[Stamp]:
    unit = layout.unit
    sides = [(panel.white, "K"), (panel.black, "k")]
    near, far = reversed(sides) if flipped else sides
    titled = all(has_room_for_titles(kit, layout.near_player, unit, side[0]) for side in sides)
    parts: tuple[tuple[Box, Callable[[Box], list[Stamp]]], ...] = (
        (layout.heading, lambda box: _heading(kit, box, unit, panel)),
        (layout.far_player, lambda box: paint_player(kit, box, unit, *far, titled)),
        (layout.near_player, lambda box: paint_player(kit, box, unit, *near, titled)),
        (layout.note, lambda _: _note(kit, layout, panel.note, tone)),
        (layout.moves, lambda box: _moves(kit, box, unit, panel.moves)),
        (layout.graph, lambda box: evaluation.paint_graph(kit, box, unit, panel.graph)),
    )
    return [stamp for box, paint in parts if not box.empty for stamp in paint(box)]


def note_room(layout: Layout, note: Note) -> Box:
    """Where the note's words go, under its move and label."""
    unit = layout.unit
    head = _head_height(layout) - 2 * unit if note.move or note.label else 12 * unit
    room = layout.note.inset(18 * unit, 0).cut_top(head)[1].cut_bottom(9 * unit)[1]
    return room if layout.timer.empty else room._replace(right=round(layout.timer.left - 10 * unit))


def note_height(kit: Kit, layout: Layout, note: Note, caption: float) -> float:
    """What its card needs for its words, or for a caption of this height."""
    words = caption
    if note.text and not caption:
        words = _note_block(kit, layout, note, "move").height
    around = layout.note.height - note_room(layout, note).height
    least = max(_head_height(layout), layout.timer.height + 16 * layout.unit)
    return max(least, around + words + 1 if words else 0)


def note_text(kit: Kit, layout: Layout, note: Note, tone: Tone) -> TextBox:
    size, floor = (30, 0.75) if layout.is_for_a_phone else (28, 0.625)
    theme, size = kit.theme, round(size * layout.unit)
    styles = {
        "prose": Style(size, theme.text),
        "played": Style(size, theme.text, 700),
        "current": Style(size, theme.writing(tone), 700),
        "coming": Style(size, theme.muted, 700),
    }
    return TextBox(note.text, styles, note_room(layout, note), floor)


@lru_cache(maxsize=4)
def _note_block(kit: Kit, layout: Layout, note: Note, tone: Tone) -> Block:
    return note_text(kit, layout, note, tone).typeset(kit.lettering)


def _head_height(layout: Layout) -> float:
    return (48 if layout.is_for_a_phone else 60) * layout.unit


def _label(kit: Kit, box: Box, unit: float, label: str, tone: Tone) -> list[Stamp]:
    """The name of the kind of line, at the right of a box."""
    if tone == "move":
        style = Style(13 * unit, kit.theme.muted, 600)
        return kit.lettering.line(label.upper(), style, box, "right")
    return marks.label(kit, box, 14 * unit, tone, label)


def _heading(kit: Kit, box: Box, unit: float, panel: Panel) -> list[Stamp]:
    """A line each, or two where the box is narrow and tall."""
    ground = kit.backing(box, unit)
    box = box.inset((12 if ground else 2) * unit, 0)
    title = Style(21 * unit, kit.theme.text, 700)
    subtitle = Style(15 * unit, kit.theme.muted)
    above = box.cut_top(box.height * 0.58)[0]
    first = _heading_line(kit, panel.title, title, above, 0.75, 1.25)
    below = box.cut_top(first.height)[1]
    second = _heading_line(kit, panel.subtitle, subtitle, below, 0.85, 1.3)
    above, below = box.inset(0, (box.height - first.height - second.height) / 2).cut_top(
        first.height
    )
    words = first.stamps(kit.lettering, above, "left") + second.stamps(kit.lettering, below, "left")
    return ground + words


@lru_cache(maxsize=4)
def _heading_line(
    kit: Kit, text: str, style: Style, box: Box, floor: float, leading: float
) -> Block:
    return TextBox(prose(text), {"prose": style}, box, floor, leading).typeset(kit.lettering)


def _note(kit: Kit, layout: Layout, note: Note, tone: Tone) -> list[Stamp]:
    theme, unit = kit.theme, layout.unit
    ground = theme.surface if tone == "move" else mix(theme.surface, theme.ink(tone), 0.16)
    stamps = kit.card(layout.note, ground, unit)
    head = layout.note.inset(18 * unit, 0).cut_top(min(_head_height(layout), layout.note.height))[0]
    label, head = head.cut_right(min(head.width * 0.52, 260 * unit) if note.label else 0, 6 * unit)
    if note.label:
        stamps += _label(kit, label, unit, note.label, tone)
    if note.piece:
        icon, head = head.cut_left(min(38 * unit, head.height - 12 * unit), 11 * unit)
        stamps += kit.emblem(note.piece, icon)
    stamps += kit.lettering.line(note.move, Style(30 * unit, theme.text, 700), head, floor=0.55)
    return stamps + _note_block(kit, layout, note, tone).stamps(
        kit.lettering, note_room(layout, note)
    )


def _moves(kit: Kit, box: Box, unit: float, entries: tuple[Entry, ...]) -> list[Stamp]:
    """A score sheet that grows row by row, and then scrolls. So a note only pushes it along."""
    inside = box.inset(8 * unit, 6 * unit)
    rows, columns = int(inside.height / (_ROW * unit)), max(1, int(inside.width / (215 * unit)))
    if rows < 1 or not entries:
        return []
    width, height = inside.width / columns, inside.height / rows
    oldest, last = ((entry.number - 1) // columns for entry in (entries[0], entries[-1]))
    first = max(oldest, last - rows + 1)
    used = box.cut_top(box.height - (rows - 1 - last + first) * height)[0]
    stamps = kit.card(used, kit.theme.surface, unit)
    for entry in entries:
        row, column = divmod(entry.number - 1, columns)
        if row >= first:
            left, top = inside.left + column * width, inside.top + (row - first) * height
            opens_row = entry.by_white or entry is entries[0]
            line = Box.sized(left, top, width, height)
            stamps += _entry(kit, line, unit, entry, opens_row, entry is entries[-1])
    return stamps


@lru_cache(maxsize=256)
def _entry(
    kit: Kit, line: Box, unit: float, entry: Entry, opens_row: bool, now: bool
) -> list[Stamp]:
    theme = kit.theme
    number, cells = line.cut_left(min(34 * unit, line.width / 6), 4 * unit)
    white, black = cells.cut_left(cells.width / 2)
    cell = (white if entry.by_white else black).inset(0, unit)
    stamps = []
    if opens_row:
        stamps += kit.lettering.line(
            f"{entry.number}.", Style(16 * unit, theme.muted), number, "right", 0.6
        )
    if now:
        stamps += plate(cell, mix(theme.surface, theme.ink(entry.tone), 0.28), 6 * unit)
    style = Style(20 * unit, theme.text if now else theme.writing(entry.tone), 700 if now else 500)
    return stamps + kit.lettering.line(entry.text, style, cell.inset(6 * unit, 0), floor=0.65)
