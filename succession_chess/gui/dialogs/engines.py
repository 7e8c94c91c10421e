"""Adding UCI engines, and asking one to annotate the game."""

from functools import partial

from PySide6.QtWidgets import (
    QFileDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from succession_chess.gui.dialogs.common import Dialog, explained, form, wait_for
from succession_chess.gui.state import engines
from succession_chess.gui.state.settings import EngineEntry, Settings
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import column, combo, label, row
from succession_chess.rules import VARIANTS


class EngineDialog(Dialog):
    """One engine. It is accepted only once it has started and answered."""

    def __init__(self, parent: QWidget, entry: EngineEntry, taken: list[str]) -> None:
        super().__init__(parent, tr("gui_engines.engine"))
        self.setMinimumWidth(540)
        self.entry = entry
        self._taken = taken
        self.command = QLineEdit(entry.command or "")
        browse = QPushButton(tr("gui.browse"))
        browse.clicked.connect(self._browse)
        self.options = QPlainTextEdit(placeholderText="Hash = 256\nThreads = 2")
        self.options.setPlainText("\n".join(f"{k} = {v}" for k, v in entry.options.items()))
        self.options.setTabChangesFocus(True)
        self.options.setFixedHeight(100)
        fields = form(
            ("gui_engines.program", row(self.command, browse)),
            ("gui_engines.options", self.options),
        )
        self.lay_out(label(tr("gui_engines.uci_hint"), "muted", wrap=True), fields, accept="gui.ok")

    def check(self) -> None:
        options = engines.parse_options(self.options.toPlainText())
        entry = EngineEntry(command=self.command.text().strip(), options=options)
        work = partial(engines.identify, entry, self._taken)
        self.entry = wait_for(self, tr("gui_engines.starting"), work)

    def _browse(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("gui_engines.program"))[0]:
            self.command.setText(path)


class EnginesDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("gui_engines.manage"))
        self.setMinimumWidth(600)
        self._entries = settings.engines
        self.list = QListWidget()
        self.add = QPushButton(tr("gui_engines.add"))
        self.edit = QPushButton(tr("gui_engines.edit"))
        self.remove = QPushButton(tr("gui_engines.remove"))
        self.add.clicked.connect(lambda: self._edit(len(self._entries)))
        self.edit.clicked.connect(lambda: self._edit(self.list.currentRow() - 1))
        self.list.doubleClicked.connect(self.edit.click)
        self.remove.clicked.connect(self._remove)
        self.list.currentRowChanged.connect(self._enable)
        buttons = column(self.add, self.edit, self.remove, None)
        self.lay_out(row(self.list, buttons, gap=12), accept="gui.close", reject="")
        self._show(0)

    def _show(self, current: int) -> None:
        self.list.clear()
        for entry in (EngineEntry(), *self._entries):
            games = (tr(VARIANTS[name].title.kind) for name in VARIANTS if name in entry.games)
            name = entry.name if entry.command else tr("gui_engines.built_in", name=entry.name)
            self.list.addItem(f"{name}\n{', '.join(games)}")
        self.list.setCurrentRow(current)

    def _enable(self, current: int) -> None:
        for button in (self.edit, self.remove):
            button.setEnabled(current > 0)

    def _edit(self, index: int) -> None:
        old = next(iter(self._entries[index:]), None)
        taken = [entry.name for entry in (EngineEntry(), *self._entries) if entry is not old]
        with explained(self):
            dialog = EngineDialog(self, old or EngineEntry(), taken)
            dialog.ask()
            self._entries[index : index + 1] = [dialog.entry]
            self._show(index + 1)

    def _remove(self) -> None:
        del self._entries[self.list.currentRow() - 1]
        self._show(0)


class AnnotateDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, variant: str, plies: int) -> None:
        super().__init__(parent, tr("gui_engines.annotate"))
        self.setMinimumWidth(480)
        names = [entry.name for entry in settings.engines_for(variant)]
        self.engine = combo(zip(names, names, strict=True), settings.analyst(variant).name)
        self.effort = combo(
            (seconds, tr(f"gui_engines.effort_{name}", time=_about(seconds * plies)))
            for name, seconds in engines.EFFORTS.items()
        )
        self.effort.setCurrentIndex(1)
        self.lines = combo((n, tr(f"gui_engines.lines_{n}")) for n in ("all", "critical", "none"))
        fields = form(
            ("gui_engines.engine", self.engine),
            ("gui_engines.effort", self.effort),
            ("gui_engines.lines", self.lines),
        )
        hint = label(tr("gui_engines.annotate_hint"), "muted", wrap=True)
        self.lay_out(hint, fields, accept="gui_engines.begin")


def _about(searching: float) -> str:
    """A move that is not among the engine's best three takes a second search."""
    minutes, seconds = divmod(max(1, round(1.5 * searching)), 60)
    return f"{minutes}:{seconds:02}"
