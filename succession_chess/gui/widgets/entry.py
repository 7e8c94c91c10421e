"""The field in which moves are typed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from succession_chess.errors import SuccessionError
from succession_chess.gui.state.notation import typed_moves
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace


class MoveEntry(QLineEdit):
    refused = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._refused_at: object = None
        self.setPlaceholderText(tr("gui.type_a_move"))
        self.setAcceptDrops(False)
        self.returnPressed.connect(self._play)
        self.textChanged.connect(lambda: self._set_wrong(False))

    def refresh(self) -> None:
        """A move that was refused belongs to its position."""
        if self._refused_at not in (None, self._workspace.document.node):
            self.clear()

    def begin(self, text: str) -> None:
        self.setFocus()
        self.setText(text)

    def event(self, event: QEvent) -> bool:
        """While it is empty, the arrow keys, undo and paste are the game's."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if not self.text():
                return False
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)

    def _play(self) -> None:
        workspace = self._workspace
        try:
            if not workspace.may_move:
                raise SuccessionError("gui_engines.not_your_turn")
            position = workspace.document.node.position
            workspace.play(typed_moves(position, self.text(), workspace.settings.lang))
        except SuccessionError as error:
            self._set_wrong(True)
            self.selectAll()
            self.refused.emit(sentence(error))
        else:
            self.clear()

    def _set_wrong(self, wrong: bool) -> None:
        self._refused_at = self._workspace.document.node if wrong else None
        self.setProperty("wrong", wrong)
        self.style().polish(self)
