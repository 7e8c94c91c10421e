"""The choices that the preview and the saving dialog share. Both write to the workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QRadioButton, QWidget

from succession_chess.gui.look.colours import ink
from succession_chess.gui.state import animation
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.inputs import Seconds
from succession_chess.gui.widgets.parts import RIGHT, column, combo, label, row, text_tool, widened
from succession_chess.options import Options
from succession_chess.render import theme_names
from succession_chess.timeline.slots import UNITS
from succession_chess.values import PRESETS


class TimingOptions(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.choices = {
            name: QRadioButton(tr(f"gui_animation.{name}")) for name in animation.CHOICES
        }
        for name, button in self.choices.items():
            button.setToolTip(tr(f"gui_animation.{name}_tip"))
            button.clicked.connect(partial(self._choose, name))
        self.unit = Seconds(0.05, 60, 0.25)
        self.unit.setFixedWidth(90)
        self.unit.valueChanged.connect(lambda x: workspace.set_animation(x=f"{x:g}"))
        self._legend = {kind: (label(), label(kind="muted"), label()) for kind in UNITS}
        for kind, (swatch, name_label, seconds) in self._legend.items():
            swatch.setFixedSize(10, 10)
            name_label.setText(tr(f"screen.{kind}"))
            seconds.setAlignment(RIGHT)
        legend = column(*(row(*line, grow=line[1]) for line in self._legend.values()), gap=3)
        choices = column(*self.choices.values(), gap=3)
        unit = row(label(tr("gui_animation.unit")), None, self.unit)
        self.setLayout(column(label(tr("gui_animation.show"), "heading"), choices, unit, legend))

    def refresh(self) -> None:
        options = self._workspace.sheet.options
        self.choices[animation.choice_of(options)].setChecked(True)
        with QSignalBlocker(self.unit):
            self.unit.show_value(options.x)
        for kind, (swatch, _, seconds) in self._legend.items():
            shade = ink(options.theme, kind).name()
            swatch.setStyleSheet(f"background: {shade}; border-radius: 3px")
            units, shown = UNITS[kind], kind == "move" or options.variations != "none"
            length = self.unit.textFromValue(float(units * options.x))
            times = f"{units}x".removeprefix("1")
            seconds.setText(
                tr("gui_animation.lasts", times=times, seconds=length) if shown else "—"
            )

    def _choose(self, name: str, _checked: bool = False) -> None:
        self._workspace.set_animation(**animation.CHOICES[name])


class Warnings(QWidget):
    """What the timing cuts short, and a button that mends it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._remedy: dict[str, object] = {}
        self.words = label(kind="muted", wrap=True)
        self.button = text_tool(tr("gui_animation.give_time"))
        self.button.clicked.connect(lambda: workspace.set_animation(**self._remedy))
        self.setLayout(column(self.words, widened(self.button), gap=6))
        self.show_text("")

    def show_for(self, preview: Preview) -> None:
        self.show_text(" ".join(animation.warnings(preview)))
        self._remedy = animation.remedy(preview)
        self.button.setVisible(bool(self._remedy))

    def show_text(self, words: str) -> None:
        self.words.setText(words)
        self.button.hide()
        self.setVisible(bool(words))


class PictureOptions:
    """The size and the theme, as two rows of a form. `change` takes options as keywords."""

    def __init__(self, change: Callable[..., None], form: QFormLayout) -> None:
        self.size = combo(
            (name, f"{tr(f'gui_animation.size_{name}')} · {width}×{height}")
            for name, (width, height) in PRESETS.items()
        )
        self.theme = combo((name, theme_title(name)) for name in theme_names())
        for name, box in (("size", self.size), ("theme", self.theme)):
            box.activated.connect(lambda _, n=name, b=box: change(**{n: b.currentData()}))
            form.addRow(tr(f"gui_animation.{name}"), box)

    def refresh(self, options: Options) -> None:
        """A script may have a size or a theme of its own."""
        preset = next((name for name, size in PRESETS.items() if size == options.size), None)
        self.size.setPlaceholderText("×".join(map(str, options.size)))
        self.size.setCurrentIndex(self.size.findData(preset))
        self.theme.setPlaceholderText(Path(options.theme).name)
        self.theme.setCurrentIndex(self.theme.findData(options.theme))


def theme_title(name: str) -> str:
    return tr(f"gui_animation.theme_{name}")
