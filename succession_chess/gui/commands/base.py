"""What every command works with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

from succession_chess.gui.state.workspace import Workspace


@dataclass
class Commands:
    window: QWidget
    workspace: Workspace
    remark: Callable[[str], None]
    """Shows a line in the status bar."""

    def folder(self) -> Path:
        """Where a file dialog opens."""
        place = QStandardPaths.StandardLocation.DocumentsLocation
        for name in (self.workspace.settings.folder, QStandardPaths.writableLocation(place)):
            if name and Path(name).is_dir():
                return Path(name)
        return Path.home()
