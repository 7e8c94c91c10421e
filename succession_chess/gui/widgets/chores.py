"""How far the work in the background has come, at the foot of the window."""

from PySide6.QtWidgets import QProgressBar, QWidget

from succession_chess.gui.state.wording import progress_in_words, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.parts import label, row, show_progress, text_tool


class ChoresBar(QWidget):
    """Of the one that began first."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.words, self.bar = label(), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.cancel = text_tool(tr("gui.cancel"), "slim")
        self.cancel.clicked.connect(lambda: workspace.chores[0].task.progress.cancel())
        self.setLayout(row(self.words, self.bar, self.cancel))

    def tick(self) -> None:
        self.setVisible(bool(self._workspace.chores))
        if self._workspace.chores:
            title, task, _ = self._workspace.chores[0]
            self.words.setText(f"{title} {progress_in_words(task.progress)}")
            show_progress(self.bar, task.progress)
            self.cancel.setEnabled(not task.progress.cancelled)
