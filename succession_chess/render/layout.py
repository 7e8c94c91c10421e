"""Where everything goes in a frame of any shape."""

from functools import lru_cache
from typing import NamedTuple

from succession_chess.options import SMALLEST_WITH_PANEL
from succession_chess.render.corners import (
    Corners,
    beside,
    clear_of,
    is_for_a_phone,
    overlap,
    safe_area,
    without,
)
from succession_chess.render.sprites import NOWHERE, Box
from succession_chess.scene import NoteRoom, Scene

# In units.
FULL_CARD, SLIM_CARD = 80, 44
_GAUGE, _TIMER, _LABEL = 44, 76, 36
_FEWEST_MOVES = 38
"""The height of a list of one row."""


class Needs(NamedTuple):
    """What a scene has that takes room."""

    squares: int
    gauge: bool
    panel: bool
    graph: bool = False
    room: NoteRoom = "move"
    named: tuple[bool, bool] = True, True
    """Whether the far player has a name, and the near one."""
    label: bool = False
    timer: bool = False

    @staticmethod
    def of(scene: Scene) -> "Needs":
        board, panel = scene.board, scene.panel
        needs = Needs(board.size if board else 8, bool(scene.gauge), bool(panel))
        needs = needs._replace(timer=bool(scene.countdown))
        if not (panel and board):
            return needs._replace(label=scene.has_labels or bool(scene.label))
        white, black = bool(panel.white.name), bool(panel.black.name)
        named = (white, black) if board.flipped else (black, white)
        return needs._replace(graph=bool(panel.graph), room=panel.room, named=named)

    def gauge_width(self, unit: float) -> float:
        return _GAUGE * unit if self.gauge else 0

    def card_heights(self, unit: float) -> list[float]:
        return [(FULL_CARD if is_named else SLIM_CARD) * unit for is_named in self.named]


class Layout(NamedTuple):
    frame: Box
    unit: float
    """The size of the design's pixel: 1 at 1280x720."""
    board: Box
    gauge: Box = NOWHERE
    heading: Box = NOWHERE
    far_player: Box = NOWHERE
    near_player: Box = NOWHERE
    moves: Box = NOWHERE
    note: Box = NOWHERE
    graph: Box = NOWHERE
    label: Box = NOWHERE
    """For the name of a side line, where there is no panel."""
    logo: Box = NOWHERE
    facecam: Box = NOWHERE
    card: Box = NOWHERE
    """The part of the panel that a card takes over."""
    shared: Box = NOWHERE
    """What the note and the moves divide between them."""
    timer: Box = NOWHERE

    @property
    def parts(self) -> list[Box]:
        """Those that may be in sight together. None overlaps another."""
        return [box for box in (getattr(self, name) for name in _PARTS) if not box.empty]

    @property
    def is_for_a_phone(self) -> bool:
        return is_for_a_phone(self.frame)

    def free(self, box: Box) -> Box:
        """What may be used of a box, for a caption or a card."""
        return clear_of(box.within(safe_area(self.frame)), (self.facecam, self.logo))

    def with_note_of(self, height: float) -> "Layout":
        """The note takes no more than it needs, and the list of moves gets the rest."""
        box, gap = self.note if self.shared.empty else self.shared, 10 * self.unit
        stands = self.note.bottom < self.board.top
        cut = box.cut_bottom if stands else box.cut_top
        note, rest = cut(min(height, self.note.height), gap)
        if rest.height < _FEWEST_MOVES * self.unit:
            rest = NOWHERE
        timer = Box.sized(self.timer.left, note.centre[1] - self.timer.height / 2, *self.timer.size)
        return self._replace(
            note=note, moves=self.moves if self.shared.empty else rest, timer=timer
        )

    def with_room_for_table(self) -> "Layout":
        """A card with a table lies over the board, unless the panel is wide and tall enough."""
        is_roomy = self.card.width >= 400 * self.unit and self.card.height >= 540 * self.unit
        return self if is_roomy else self._replace(card=NOWHERE)

    def beside_card(self) -> "Layout":
        """Without the parts of the panel that a card hides."""
        hidden = (name for name in _PANEL if overlap(getattr(self, name), self.card))
        return self._replace(**dict.fromkeys(hidden, NOWHERE))  # type: ignore[arg-type]


_PANEL = ("heading", "far_player", "near_player", "moves", "note", "graph")
_PARTS = ("board", "gauge", *_PANEL, "label", "logo", "facecam")


@lru_cache(maxsize=32)
def arrange(size: tuple[int, int], needs: Needs, corners: Corners) -> Layout:
    """Where a corner cannot be spared, everything makes do with a smaller frame."""
    room = frame = Box(0, 0, *size)
    layout = _within(frame, room, needs, corners)
    for name in ("facecam", "logo"):
        corner = getattr(layout, name)
        if sum(overlap(corner, part) for part in layout.parts) > 1:
            room = without(room, corner)
            layout = _within(frame, room, needs, corners)
    if needs.timer and not layout.note.empty:
        side = min(_TIMER * layout.unit, layout.note.height - 8 * layout.unit)
        left = layout.note.right - 16 * layout.unit - side
        layout = layout._replace(timer=Box.sized(left, layout.note.top, side, side))
    return layout


def _within(frame: Box, room: Box, needs: Needs, corners: Corners) -> Layout:
    scale = min(frame.width, frame.height) / (620 if frame.width < frame.height else 720)
    logo = corners.logo_box(frame.inset(20 * scale), _unit(scale))
    blank = Layout(frame, 1, NOWHERE, logo=logo, facecam=corners.facecam_box(frame))
    if not needs.panel or min(frame.width, frame.height) < SMALLEST_WITH_PANEL:
        return _bare(blank, room, needs)
    if is_for_a_phone(frame) or room.width <= 0.72 * room.height:
        return _tall(blank, room, needs, corners)
    if room.width >= 1.3 * room.height:
        return _wide(blank, room, needs, corners)
    return _square(blank, room, needs, corners)


def _unit(scale: float) -> float:
    """Small frames get text that is larger in proportion, so that it stays legible."""
    return scale if scale >= 1 else float(min(scale**0.75, scale * 1.2))


def _side(room: float, needs: Needs) -> int:
    return max(1, int(room / needs.squares)) * needs.squares


def _bare(blank: Layout, room: Box, needs: Needs) -> Layout:
    """The board alone. A label and a countdown stand beside it if they can, or else above."""
    room = room.within(safe_area(blank.frame))
    unit = _unit(min(room.width, room.height) / 680)
    bar, strip = round(needs.gauge_width(unit)), _LABEL * unit
    has_margin = room.width - bar - room.height >= 400 * unit
    has_strip = (needs.label or needs.timer) and not has_margin
    top = room.cut_top(strip)[1] if has_strip else room
    side = _side(min(room.width - bar, top.height), needs)
    spare = max(top.top - room.top, (room.height - side) // 2)
    left, down = room.left + (room.width - side - bar) // 2, room.top + spare
    both = Box.sized(left, room.bottom - side if blank.is_for_a_phone else down, side + bar, side)
    gauge, board = both.cut_right(bar)
    if has_margin:
        margin = blank.free(room._replace(right=board.left)).inset(12 * unit)
        label = margin.cut_top(strip)[0]
        timer = margin.cut_right(2 * strip)[0].cut_top(2 * strip)[0]
    else:
        label = Box.sized(board.left, board.top - strip, side, strip)
        timer = label.cut_right(strip)[0]
    return blank._replace(
        unit=unit,
        board=board,
        gauge=gauge,
        label=label if needs.label else NOWHERE,
        timer=timer if needs.timer else NOWHERE,
    )


def _wide(blank: Layout, room: Box, needs: Needs, corners: Corners) -> Layout:
    scale = min(room.height / 720, room.width / 1200)
    unit = _unit(scale)
    margin, gap = 20 * scale, 10 * scale
    side = _side(min(room.height - 2 * margin + 1, room.width * 0.56), needs)
    width = min(room.width - 2 * margin, side + 660 * unit)
    whole = room.inset((room.width - width) // 2, 0)
    whole = whole._replace(top=room.top + (room.height - side) // 2).cut_top(side)[0]
    cut = Box.cut_right if corners.are_left else Box.cut_left
    board, rest = cut(whole, side, 12 * scale if needs.gauge else margin)
    gauge, column = cut(rest, needs.gauge_width(unit), 12 * scale)
    in_heading = corners.logo.startswith("top") and overlap(blank.logo, column)
    column = clear_of(column, [blank.facecam] if in_heading else [blank.facecam, blank.logo], gap)
    heading, rest = column.cut_top(46 * unit, gap)
    logo = corners.logo_box(heading, unit) if in_heading else blank.logo
    heights = needs.card_heights(unit)
    far, rest = rest.cut_top(heights[0], gap)
    near, rest = rest.cut_bottom(heights[1], gap)
    has_graph = needs.graph and rest.height > 260 * unit
    graph, shared = rest.cut_bottom(46 * unit if has_graph else 0, gap)
    most = max(210 * unit, shared.height * 0.66)
    note, moves = shared.cut_top(most, gap)
    if moves.height < 66 * unit:
        note, moves = shared, NOWHERE
    parts = beside(heading, logo, gap), far, near, moves, note, graph
    card = clear_of(column, [logo], gap)
    return Layout(blank.frame, unit, board, gauge, *parts)._replace(
        logo=logo, facecam=blank.facecam, card=card, shared=shared
    )


def _tall(blank: Layout, room: Box, needs: Needs, corners: Corners) -> Layout:
    """The words stand above the board, where no app covers them."""
    scale = min(room.width / 620, room.height / (1100 if room == blank.frame else 900))
    unit = _unit(scale)
    gap, bar = 7 * scale, 30 * unit if needs.gauge else 0
    if blank.is_for_a_phone:
        inside = safe_area(blank.frame).within(room.inset(0, 52 * unit))
    else:
        inside = room.inset(12 * scale + bar, 58 * unit)
    side = _side(min(inside.width, inside.height - 280 * unit), needs)
    inside = inside.inset((inside.width - side) // 2, 0)
    heading = Box.sized(inside.left, inside.top - 50 * unit, inside.width, 46 * unit)
    graph = Box.sized(
        inside.left, inside.bottom + gap, inside.width, 42 * unit if needs.graph else 0
    )
    near, rest = inside.cut_bottom(SLIM_CARD * unit, gap)
    row, rest = rest.cut_bottom(side, gap)
    far, shared = rest.cut_bottom(SLIM_CARD * unit, gap)
    board = row.cut_left(side)[0]
    gauge = Box.sized(board.left - gap - bar, board.top, bar, side)
    logo = corners.logo_box(heading, unit) if corners.logo.startswith("top") else blank.logo
    if overlap(graph, blank.facecam) or overlap(graph, logo):
        graph = NOWHERE
    parts = beside(heading, logo, gap), far, near, NOWHERE, shared, graph
    is_told = needs.room == "prose"  # a list of moves would flash up between long captions
    return Layout(blank.frame, unit, board, gauge, *parts)._replace(
        logo=logo, facecam=blank.facecam, card=shared, shared=NOWHERE if is_told else shared
    )


def _square(blank: Layout, room: Box, needs: Needs, corners: Corners) -> Layout:
    scale = min(room.width, room.height) / 920
    unit = _unit(scale)
    margin, gap = 16 * scale, 12 * scale
    players, rest = room.inset(margin).cut_top(max(needs.card_heights(unit)), gap)
    near, far = players.cut_left((players.width - gap) / 2, gap)
    below = {"move": 60, "lines": 100, "remarks": 130, "prose": 150}[needs.room] * unit
    camera = blank.facecam.within(room) if corners.facecam.startswith("bottom") else NOWHERE
    across = min(rest.width - 240 * unit, beside(rest, camera, gap).width)
    side = _side(min(rest.height - below - gap, across), needs)
    row, note = rest.cut_top(side, gap)
    cut = Box.cut_right if corners.facecam == "bottom-left" else Box.cut_left
    board, rest = cut(row, side, gap)
    note, rest = beside(note, camera, gap), clear_of(rest, [camera], gap)
    gauge, column = cut(rest, needs.gauge_width(unit), gap * 0.75)
    heading, rest = column.cut_top(96 * unit, gap)
    graph, moves = rest.cut_bottom(80 * unit if needs.graph else 0, gap)
    return Layout(blank.frame, unit, board, gauge, heading, far, near, moves, note, graph)._replace(
        logo=blank.logo, facecam=blank.facecam, card=column
    )
