"""An engine's options, as a form made from what it answers to `uci`."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QSpinBox, QWidget

from succession_chess.engine.client.settings import Setting
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.file_field import FileField
from succession_chess.gui.widgets.parts import combo, label, scrolling, spin

_LARGEST = 2**31 - 1
Field = QCheckBox | QComboBox | QSpinBox | QLineEdit | FileField


class OptionsDialog(Dialog):
    def __init__(self, parent: QWidget, entry: EngineEntry, settings: Sequence[Setting]) -> None:
        super().__init__(parent, tr("gui_engines.options_of", name=entry.name))
        self._settings = settings
        given = {name.lower(): value for name, value in entry.options.items()}
        self.fields = {each.name: _field(each, entry) for each in settings}
        rows = form()
        for each in settings:
            _show(self.fields[each.name], given.get(each.name.lower(), each.default))
            rows.addRow(label(each.name), self.fields[each.name])
        if not settings:
            rows.addRow(label(tr("gui_engines.no_options"), "muted"))
        sheet = QWidget()
        sheet.setLayout(rows)
        self.lay_out(scrolling(sheet, width=520), accept="gui.ok")
        self.reset = QPushButton(tr("gui_engines.defaults"), autoDefault=False)
        self.reset.clicked.connect(self._reset)
        self.buttons.addButton(self.reset, self.buttons.ButtonRole.ResetRole)
        self.resize(self.width(), min(sheet.sizeHint().height() + 100, 600))

    @property
    def options(self) -> dict[str, str]:
        """Those that differ from the engine's own."""
        values = ((each, _value(self.fields[each.name])) for each in self._settings)
        return {each.name: v for each, v in values if v != (each.spelled(each.default) or "")}

    def _reset(self) -> None:
        for each in self._settings:
            _show(self.fields[each.name], each.default)


def _field(setting: Setting, entry: EngineEntry) -> Field:
    # Another engine's file is typed: it may be a log that is yet to be made, or a name that
    # only the engine can find.
    if entry.command is None and setting.name.endswith("File"):
        return FileField(setting.name, "*.toml")
    if setting.kind == "check":
        return QCheckBox()
    if setting.kind == "combo":
        return combo(zip(setting.choices, setting.choices, strict=True))
    least, most = setting.least, setting.most
    if least is not None and most is not None and -_LARGEST <= least <= most <= _LARGEST:
        return spin(least, most, least)
    return QLineEdit()


def _show(field: Field, value: str) -> None:
    if isinstance(field, QCheckBox):
        field.setChecked(value.lower() == "true")
    elif isinstance(field, QComboBox):
        field.setCurrentText(value)
    elif isinstance(field, QLineEdit):
        field.setText(value)
    elif isinstance(field, FileField):
        field.show_path(Path(value) if value else None)
    elif value.removeprefix("-").isdecimal():
        field.setValue(max(-_LARGEST, min(int(value), _LARGEST)))


def _value(field: Field) -> str:
    if isinstance(field, QCheckBox):
        return str(field.isChecked()).lower()
    if isinstance(field, QComboBox):
        return field.currentText()
    if isinstance(field, FileField):
        return str(field.path or "")
    return field.text().strip() if isinstance(field, QLineEdit) else str(field.value())
