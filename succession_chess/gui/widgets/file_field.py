"""A button that chooses a file or a folder and shows its name, beside one that drops it."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from succession_chess.gui.look.images import icon
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import literal, row, text_tool, tool, widened

PICTURES = "*.png *.jpg *.jpeg *.webp *.PNG *.JPG"
SOUNDS = "*.mp3 *.ogg *.wav *.flac *.m4a *.opus *.MP3"
FOLDER = ""
_NAME_WIDTH = 170


class FileField(QWidget):
    changed = Signal()

    def __init__(self, title: str, patterns: str) -> None:
        super().__init__()
        self.path: Path | None = None
        self._title, self._patterns = title, patterns
        self.button, self.drop = widened(text_tool("")), tool(kind="flat")
        self.drop.setIcon(icon("delete"))
        self.drop.setToolTip(tr("gui.remove_file"))
        self.button.clicked.connect(self._choose)
        self.drop.clicked.connect(lambda: self._set(None))
        self.setLayout(row(self.button, self.drop, gap=2))
        self.show_path(None)

    def show_path(self, path: Path | None) -> None:
        self.path = path
        middle, metrics = Qt.TextElideMode.ElideMiddle, self.fontMetrics()
        name = metrics.elidedText(path.name, middle, _NAME_WIDTH) if path else tr("gui.choose")
        self.button.setText(literal(name))
        self.drop.setVisible(bool(path))

    def _choose(self) -> None:
        start = str(self.path or "")
        if self._patterns == FOLDER:
            name = QFileDialog.getExistingDirectory(self.window(), self._title, start)
        else:
            kinds = f"{self._title} ({self._patterns});;{tr('gui_files.all_files')} (*)"
            name = QFileDialog.getOpenFileName(self.window(), self._title, start, kinds)[0]
        if name:
            self._set(Path(name))

    def _set(self, path: Path | None) -> None:
        self.show_path(path)
        self.changed.emit()
