"""What every command works with."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from succession_chess.gui.state.workspace import Workspace


@dataclass
class Commands:
    window: QWidget
    workspace: Workspace
    remark: Callable[[str], None]
    """Shows a line in the status bar."""
