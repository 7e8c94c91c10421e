"""The window.

`state` holds the game, its edits, the files and the engines, without Qt. `widgets` and `dialogs`
show that state, and `commands` is what the menus do to it.
"""

from succession_chess.gui.launcher import main

__all__ = ["main"]
