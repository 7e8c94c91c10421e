"""The list of the games in a file."""

from collections.abc import Mapping

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QTableView, QWidget

from succession_chess.gui.state import listing
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.parts import ShortLabel, column, plain_table, row, tool
from succession_chess.pgn import GameText

_Index = QModelIndex | QPersistentModelIndex
_TEXT = Qt.ItemDataRole.DisplayRole
_TOP = QModelIndex()
_WIDTHS = {0: 54, 4: 92, 5: 86}


class _Games(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.games: list[GameText] = []

    def show(self, games: list[GameText]) -> None:
        self.beginResetModel()
        self.games = games
        self.endResetModel()

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.games)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return len(listing.TAGS) + 1

    def data(self, index: _Index, role: int = _TEXT) -> str | None:
        return listing.cell(self.games[index.row()], index.column()) if role == _TEXT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if role != _TEXT or orientation != Qt.Orientation.Horizontal:
            return None
        return tr(f"gui.tag_{listing.TAGS[section - 1].lower()}") if section else "#"


class _Table(QTableView):
    typed = Signal(str)

    def keyboardSearch(self, text: str) -> None:
        """A move that is typed just after choosing a game is for that game."""
        if text.isalnum():
            self.typed.emit(text)

    def event(self, event: QEvent) -> bool:
        """Here the arrow keys choose a game, and not a move."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
            return True
        return super().event(event)


class GameList(QWidget):
    opened = Signal(object)

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._listed: tuple[object, object] | None = None
        self._marked: object = None
        """The game on the board when its row was last marked. In a list, as it may be None."""
        self._model = _Games(self)
        self.search = QLineEdit(placeholderText=tr("gui_files.search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self.refresh)
        self.table = table = _Table()
        table.setModel(self._model)
        plain_table(table, _WIDTHS)
        table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header: QHeaderView = table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.refresh)
        table.clicked.connect(self._open)
        table.activated.connect(self._open)
        table.selectionModel().selectionChanged.connect(self._choose)
        self.count = ShortLabel(kind="muted")
        buttons = (tool(actions[name], text=True) for name in ("export_chosen", "delete_chosen"))
        foot = row(self.count, *buttons, gap=4, grow=self.count)
        self.setLayout(column(self.search, table, foot, gap=4))

    def refresh(self) -> None:
        file, text = self._workspace.file, self._workspace.text
        header = self.table.horizontalHeader()
        rising = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        how = self.search.text(), header.sortIndicatorSection(), rising
        if not self._listed or self._listed[0] is not file or self._listed[1] != how:
            self._listed, self._marked = (file, how), None
            self._model.show(listing.listed(file.games if file else [], *how))
        if self._marked != [text]:
            self._marked = [text]
            rows = (n for n, game in enumerate(self._model.games) if game is text)
            self.table.setCurrentIndex(self._model.index(next(rows, -1), 0))
            self._choose()

    def showEvent(self, event: QShowEvent) -> None:
        self._marked = None
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._workspace.chosen = []

    def _choose(self) -> None:
        games = self._model.games
        rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        chosen = [games[n] for n in rows] if self.isVisible() else []
        if self.search.text().strip() and len(chosen) < 2:
            kind = "gui_files.found" if games else "gui_files.none_found"
            self.count.setText(tr(kind, count=len(games)))
        else:
            self.count.setText(tr("gui_files.chosen", count=len(chosen)) if len(chosen) > 1 else "")
        if chosen != self._workspace.chosen:
            self._workspace.chosen = chosen
            self._workspace.changed()

    def _open(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers() or len(self._workspace.chosen) > 1:
            return  # several are being chosen
        self.opened.emit(self._model.games[index.row()])
        self._marked = None  # should the game not be opened, the mark goes back
        self.refresh()
