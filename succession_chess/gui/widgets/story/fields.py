"""What a step has besides its caption and its marks. Each kind shows only its own fields."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QWidget

from succession_chess.gui.state import telling
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.notation import spell
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.file_field import PICTURES, FileField
from succession_chess.gui.widgets.inputs import Seconds
from succession_chess.gui.widgets.parts import Runner, combo, fill, label, row, spin
from succession_chess.story.mistakes import Place
from succession_chess.story.vocabulary import read_keys
from succession_chess.timeline.steps import Play, Step

_CARDS = ("title", "chapter")


class StepFields(QWidget):
    def __init__(self, run: Runner) -> None:
        super().__init__()
        self._run = run
        self._draft: Draft | None = None
        self._step: Step | None = None
        self.until = combo()
        self.until.activated.connect(partial(run, self._choose_end))
        self.headline, self.subtitle = QLineEdit(), QLineEdit()
        self.headline.textEdited.connect(lambda text: self._type(self._kind, text))
        self.subtitle.textEdited.connect(lambda text: self._type("subtitle", text or None))
        self.picture = FileField(tr("gui_story.picture"), PICTURES)
        self.picture.changed.connect(lambda: self._type("picture", self.picture.path))
        self.countdown = spin(1, 600, 1)
        self.countdown.valueChanged.connect(partial(self._type, "puzzle"))
        self.pace, self.seconds = Seconds(0, 60, 0.1), Seconds(0, 3600, 0.5)
        for box in (self.pace, self.seconds):
            box.setSpecialValueText(tr("gui_story.automatic"))
            box.setFixedWidth(100)
        self.pace.setToolTip(tr("gui_story.pace_tip"))
        self.pace.valueChanged.connect(lambda x: self._type("x", x or None))
        self.seconds.valueChanged.connect(self._set_seconds)
        self._shown_for: dict[str, tuple[QWidget, Callable[[str], bool]]] = {
            "until": (self.until, lambda _: self.until.count() > 0),
            "headline": (self.headline, lambda kind: kind in _CARDS),
            "subtitle": (self.subtitle, lambda kind: kind in _CARDS),
            "picture": (self.picture, lambda kind: kind in _CARDS),
            "countdown": (self.countdown, lambda kind: kind == "puzzle"),
            "pace": (self.pace, lambda kind: kind in ("play", "what_if")),
            "seconds": (self.seconds, lambda kind: kind not in ("", "puzzle")),
        }
        self._labels = {name: label(tr(f"gui_story.{name}"), "muted") for name in self._shown_for}
        pairs = [(self._labels[name], field) for name, (field, _) in self._shown_for.items()]
        layout = row(*(part for pair in pairs for part in pair), None, gap=6)
        for field in (self.headline, self.subtitle):
            layout.setStretchFactor(field, 20)
        self.setLayout(layout)
        self.setMinimumWidth(1)  # or the window would need room for every kind's fields at once
        self.setFixedHeight(self.until.sizeHint().height() + 2)

    @property
    def _kind(self) -> str:
        return telling.kind_of(self._draft.keys) if self._draft and self._draft.keys else ""

    def show_step(self, draft: Draft, step: Step | None, lang: str) -> None:
        self._draft, self._step = draft, step
        keys, kind = read_keys(draft.keys, Place(None)), self._kind
        if isinstance(step, Play):
            ends = telling.ends_of(step)
            fill(self.until, enumerate(spell(node, lang) for node in ends), None)
            self.until.setCurrentIndex(ends.index(step.end) if ends else -1)
        elif kind != "play":
            self.until.clear()
        self.until.setEnabled(bool(step))
        for field, key in ((self.headline, kind), (self.subtitle, "subtitle")):
            if kind in _CARDS and field.text().split() != (text := keys.get(key, "")).split():
                field.setText(text)
        self.picture.show_path(Path(keys["picture"]) if "picture" in keys else None)
        with (
            QSignalBlocker(self.countdown),
            QSignalBlocker(self.pace),
            QSignalBlocker(self.seconds),
        ):
            self.countdown.setValue(keys.get("puzzle", 1))
            self.pace.show_value(keys.get("x", 0))
            self.seconds.show_value(keys.get("seconds", keys.get("pause", 0)))
        for name, (widget, belongs) in self._shown_for.items():
            widget.setVisible(belongs(kind))
            self._labels[name].setVisible(belongs(kind))

    def _type(self, key: str, value: object) -> None:
        if self._draft:
            self._run(partial(self._draft.change, {key: value}, typing=True))

    def _set_seconds(self, seconds: float) -> None:
        is_pause = self._draft and "pause" in self._draft.keys and "seconds" not in self._draft.keys
        self._type("pause" if is_pause else "seconds", seconds or None)

    def _choose_end(self) -> None:
        if self._draft and isinstance(step := self._step, Play):
            end = telling.ends_of(step)[self.until.currentIndex()]
            telling.end_at(self._draft, step, end)
