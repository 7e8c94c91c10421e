"""Adding UCI engines, and setting their options."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QPushButton, QWidget

from succession_chess.gui.dialogs.common import Dialog, explained, form, wait_for
from succession_chess.gui.dialogs.engine_options import OptionsDialog
from succession_chess.gui.state import engines
from succession_chess.gui.state.settings import EngineEntry, Settings
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import column, label, row
from succession_chess.rules import VARIANTS


class EngineDialog(Dialog):
    """One engine's program. It is accepted only once it has started and answered."""

    def __init__(self, parent: QWidget, entry: EngineEntry, taken: list[str]) -> None:
        super().__init__(parent, tr("gui_engines.engine"))
        self.setMinimumWidth(540)
        self.entry = entry
        self._taken = taken
        self.command = QLineEdit(entry.command or "")
        browse = QPushButton(tr("gui.browse"))
        browse.clicked.connect(self._browse)
        fields = form(("gui_engines.program", row(self.command, browse)))
        self.lay_out(label(tr("gui_engines.uci_hint"), "muted", wrap=True), fields, accept="gui.ok")

    def check(self) -> None:
        entry = replace(self.entry, command=self.command.text().strip())
        work = partial(engines.identify, entry, self._taken)
        self.entry = wait_for(self, tr("gui_engines.starting"), work)

    def _browse(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("gui_engines.program"))[0]:
            self.command.setText(path)


class EnginesDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("gui_engines.manage"))
        self.setMinimumWidth(600)
        self._settings, self._entries = settings, settings.engines
        self.list = QListWidget()
        self.add, self.options, self.edit, self.remove = buttons = [
            QPushButton(tr(f"gui_engines.{name}")) for name in ("add", "options", "edit", "remove")
        ]
        self.add.clicked.connect(lambda: self._edit(len(self._entries)))
        self.edit.clicked.connect(lambda: self._edit(self.list.currentRow() - 1))
        self.options.clicked.connect(self._set_options)
        self.list.doubleClicked.connect(self.options.click)
        self.remove.clicked.connect(self._remove)
        self.list.currentRowChanged.connect(self._enable)
        self.lay_out(row(self.list, column(*buttons, None), gap=12), accept="gui.close", reject="")
        self._show(0)

    def _show(self, current: int) -> None:
        self.list.clear()
        for entry in self._settings.all_engines:
            games = (tr(VARIANTS[name].title.kind) for name in VARIANTS if name in entry.games)
            name = entry.name if entry.command else tr("gui_engines.built_in", name=entry.name)
            self.list.addItem(f"{name}\n{', '.join(games)}")
        self.list.setCurrentRow(current)

    def _enable(self, current: int) -> None:
        for button in (self.edit, self.remove):
            button.setEnabled(current > 0)

    def _taken(self, but: int) -> list[str]:
        return [entry.name for n, entry in enumerate(self._settings.all_engines) if n != but]

    def _edit(self, index: int) -> None:
        old = self._entries[index] if index < len(self._entries) else EngineEntry()
        with explained(self):
            dialog = EngineDialog(self, old, self._taken(index + 1))
            dialog.ask()
            self._entries[index : index + 1] = [dialog.entry]
            self._show(index + 1)

    def _set_options(self) -> None:
        place, title = self.list.currentRow(), tr("gui_engines.starting")
        entry = self._settings.all_engines[place]
        with explained(self):
            declared = wait_for(self, title, partial(engines.declared, entry))
            dialog = OptionsDialog(self, entry, declared)
            dialog.ask()
            # An option may be refused, or teach the engine another game.
            work = partial(
                engines.identify, replace(entry, options=dialog.options), self._taken(place)
            )
            entry = wait_for(self, title, work)
            if place:
                self._entries[place - 1] = entry
            else:
                self._settings.own_options = entry.options
            self._show(place)

    def _remove(self) -> None:
        del self._entries[self.list.currentRow() - 1]
        self._show(0)
