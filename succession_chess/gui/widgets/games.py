"""The list of the games in a file."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableView, QWidget

from succession_chess.gui.state.library import known
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.parts import column
from succession_chess.pgn import GameText

_Index = QModelIndex | QPersistentModelIndex
_TEXT = Qt.ItemDataRole.DisplayRole
_TAGS = ("White", "Black", "Event", "Date")
_TOP = QModelIndex()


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
        return len(_TAGS) + 2

    def data(self, index: _Index, role: int = _TEXT) -> str | None:
        if role != _TEXT:
            return None
        game = self.games[index.row()]
        result = known(game.tags, "Result").replace("1/2", "½")
        return (str(game.number), *(known(game.tags, tag) for tag in _TAGS), result)[index.column()]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if role == _TEXT and 0 < section <= len(_TAGS):
            return tr(f"gui.tag_{_TAGS[section - 1].lower()}")
        return None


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
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self._model = _Games(self)
        self.search = QLineEdit(placeholderText=tr("gui_files.search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self.refresh)
        self.table = table = _Table()
        table.setModel(self._model)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(26)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 54), (len(_TAGS), 92), (len(_TAGS) + 1, 46)):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(section, width)
        table.clicked.connect(self._choose)
        table.activated.connect(self._choose)
        self.setLayout(column(self.search, table, gap=4))

    def refresh(self) -> None:
        file, text = self._workspace.file, self._workspace.text
        words = self.search.text().casefold().split()
        games = file.games if file else []
        if self._shown != (id(games), words, text):
            if self._model.games is not games or words:
                self._model.show([g for g in games if _has(g, words)] if words else games)
            self._shown = id(games), words, text
            rows = (n for n, game in enumerate(self._model.games) if game is text)
            self.table.setCurrentIndex(self._model.index(next(rows, -1), 0))

    def _choose(self, index: QModelIndex) -> None:
        self._shown = None  # should the game not be opened, the mark goes back
        self.chosen.emit(self._model.games[index.row()])
        self.refresh()


def _has(game: GameText, words: list[str]) -> bool:
    tags = " ".join(game.tags.values()).casefold()
    return all(word in tags for word in words)
