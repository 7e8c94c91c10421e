"""The page on which the animation plays, as it will be saved."""

import time
from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from succession_chess.errors import SuccessionError
from succession_chess.export.labels import timecode
from succession_chess.gui.state import animation
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.tasks import Task
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Sheet, Workspace
from succession_chess.gui.widgets.animation_options import PictureOptions, TimingOptions, Warnings
from succession_chess.gui.widgets.background import Background
from succession_chess.gui.widgets.parts import Card, column, label, row, scrolling, tool, widened
from succession_chess.gui.widgets.player import Player

_SWITCHES: dict[str, tuple[Mapping[str, object], Mapping[str, object]]] = {
    "whole_lines": ({"pace": "fit"}, animation.WHOLE_LINES),
    "time_to_read": ({"read_speed": None}, animation.TIME_TO_READ),
    "panel": ({"panel": False}, {"panel": True}),
    "comments": ({"comments": False}, {"comments": True}),
    "cards": ({"intro": 0, "outro": 0}, {"intro": 2, "outro": 3}),
    "sound": ({"sound": False}, {"sound": True}),
}
"""The options that each check box sets when it is off, and when it is on."""


class AnimationPage(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._sheet: Sheet | None = None
        self._play_when_built = False
        self._asked_from: object = None
        self.building = Background(self, self._take, self._show_progress)
        self.player = Player(actions)
        self.setFocusProxy(self.player)
        self.setLayout(row(self.player, self._options_card(actions), gap=12, grow=self.player))

    def refresh(self) -> None:
        sheet = self._workspace.sheet
        if sheet is self._sheet:
            return
        self.timing.refresh()
        self.picture.refresh(sheet.film)
        for name, box in self.switches.items():
            off = _SWITCHES[name][0].items()
            box.setChecked(any(getattr(sheet.film, key) != value for key, value in off))
        if not (self._sheet and self._sheet.game is sheet.game):
            self.player.load(None)  # else it plays on, until the new one takes over
        self._sheet = sheet
        self.building.start(partial(animation.preview, self._workspace.pgn, sheet.film))

    def play(self) -> None:
        """From the move on the board. From the last, there would be nothing left to see."""
        self._play_when_built = self.building.busy
        if (preview := self.player.preview) and not (self.building.busy or preview.playing):
            document = self._workspace.document
            mainline, path = document.game.mainline(), document.node.path()
            shared = sum(one is other for one, other in zip(mainline, path, strict=False))
            # From a variation, it begins at the move that the variation replaces.
            ply = shared + 1 if shared < len(path) else shared
            if self._asked_from != (document, document.node):
                preview.go_to_ply(0 if path == mainline else ply, time.monotonic())
            self._asked_from = document, document.node
            self.player.play()

    def pause(self) -> None:
        self._play_when_built = False
        self.player.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self._play_when_built, self._asked_from = False, None

    def _show_progress(self, words: str) -> None:
        self.length.setText("…")
        self.warnings.show_text(words)
        self.player.load(self.player.preview, tr("gui_animation.preparing"))

    def _take(self, built: Task[Preview]) -> None:
        try:
            preview = built.result()
        except SuccessionError as error:
            self.warnings.show_text(sentence(error))
            self.length.setText("—")
            self.player.load(None)
            return
        self.warnings.show_for(preview)
        self.length.setText(timecode(preview.movie.seconds))
        if previous := self.player.preview:
            preview.resume(previous, time.monotonic())
        self.player.load(preview)
        if self._play_when_built:
            self.play()

    def _options_card(self, actions: Mapping[str, QAction]) -> QWidget:
        self.timing = TimingOptions(self._workspace)
        self.length = label(kind="title")
        self.warnings = Warnings(self._workspace)
        form = QFormLayout()
        self.picture = PictureOptions(self._workspace.set_animation, form)
        self.switches = {name: QCheckBox(tr(f"gui_animation.{name}")) for name in _SWITCHES}
        for name, box in self.switches.items():
            box.clicked.connect(partial(self._switch, name, box))
        for name in ("whole_lines", "time_to_read", "sound"):
            self.switches[name].setToolTip(tr(f"gui_animation.{name}_tip"))
        length = row(label(tr("gui_animation.length")), None, self.length)
        switches = column(*self.switches.values(), gap=2)
        look = widened(tool(actions["look"], text=True))
        parts = self.timing, length, self.warnings, form, switches, look, None
        return scrolling(Card(column(*parts, gap=10, margin=14)), width=320)

    def _switch(self, name: str, box: QCheckBox, _checked: bool = False) -> None:
        self._workspace.set_animation(**_SWITCHES[name][box.isChecked()])
