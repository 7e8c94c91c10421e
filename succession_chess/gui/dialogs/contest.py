"""Setting up a game against an engine, or between two."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from succession_chess.engine import TimeControl
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.state.contest import LEVELS
from succession_chess.gui.state.settings import EngineEntry, Settings
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import combo, fill, label, row, spin
from succession_chess.rules import VARIANTS, Color, Variant
from succession_chess.rules.pieces import COLORS, opponent

_TO_WATCH = 7


class _Seat:
    def __init__(self, level: int) -> None:
        self.engine = combo()
        numbers = range(1, len(LEVELS) + 1)
        self.level = combo(((n, f"{n} · {tr(f'gui_engines.level_{n}')}") for n in numbers), level)


class ContestDialog(Dialog):
    def __init__(
        self, parent: QWidget, settings: Settings, variant: Variant, *, watch: bool
    ) -> None:
        super().__init__(parent, tr("gui_engines.watch" if watch else "gui_engines.play"))
        self.setMinimumWidth(480)
        self._settings, self._on_board, self._watch = settings, variant.name, watch
        self.variant = combo(((n, tr(v.title.kind)) for n, v in VARIANTS.items()), variant.name)
        self.from_here = QCheckBox(tr("gui_engines.from_here"))
        self.name = QLineEdit(settings.player)
        self.color = combo((color, tr(f"rules.{color}")) for color in COLORS)
        self.seats = [_Seat(_TO_WATCH), _Seat(_TO_WATCH)] if watch else [_Seat(settings.level)]
        self.minutes, self.increment = (
            spin(0, 180, settings.minutes),
            spin(0, 180, settings.increment),
        )
        self.minutes.setSpecialValueText(tr("gui_engines.no_clock"))
        fields = form(("gui.game", self.variant))
        fields.addRow("", self.from_here)
        if watch:
            for color, seat in zip(COLORS, self.seats, strict=True):
                fields.addRow(tr(f"rules.{color}"), row(seat.engine, seat.level))
        else:
            fields.addRow(tr("gui_engines.your_name"), self.name)
            fields.addRow(tr("gui_engines.you_play"), self.color)
            fields.addRow(tr("gui_engines.engine"), self.seats[0].engine)
            fields.addRow(tr("gui_engines.level"), self.seats[0].level)
        fields.addRow(label(tr("gui_engines.minutes")), self.minutes)
        fields.addRow(label(tr("gui_engines.increment")), self.increment)
        self.lay_out(fields, accept="gui_engines.begin")
        self.from_here.toggled.connect(self._follow)
        self.variant.currentIndexChanged.connect(self._follow)
        self.minutes.valueChanged.connect(self._follow)
        self._follow()

    @property
    def control(self) -> TimeControl | None:
        minutes = self.minutes.value()
        return TimeControl(60 * minutes, self.increment.value()) if minutes else None

    @property
    def sides(self) -> dict[Color, tuple[EngineEntry, int]]:
        """The engine and its level, for each side that has one."""
        colors = COLORS if self._watch else (opponent(self.color.currentData()),)
        return {
            color: (self._entry(seat.engine), seat.level.currentData())
            for color, seat in zip(colors, self.seats, strict=True)
        }

    def check(self) -> None:
        settings = self._settings
        if not self._watch:
            settings.player = self.name.text().strip()
            settings.level = self.seats[0].level.currentData()
        settings.minutes, settings.increment = self.minutes.value(), self.increment.value()

    def _entry(self, box: QComboBox) -> EngineEntry:
        return self._settings.engines_for(self.variant.currentData())[box.currentIndex()]

    def _follow(self) -> None:
        if self.from_here.isChecked():
            self.variant.setCurrentIndex(self.variant.findData(self._on_board))
        self.variant.setEnabled(not self.from_here.isChecked())
        self.increment.setEnabled(bool(self.minutes.value()))
        names = [entry.name for entry in self._settings.engines_for(self.variant.currentData())]
        for seat in self.seats:
            chosen = seat.engine.currentData() or self._settings.engine
            fill(seat.engine, zip(names, names, strict=True), chosen)
