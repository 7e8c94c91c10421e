"""The menu bar and the row of buttons under it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QMenu, QMenuBar, QToolButton, QWidget

from succession_chess.gui.actions import Actions
from succession_chess.gui.controls import Controls
from succession_chess.gui.state.examples import examples
from succession_chess.gui.state.rule_sets import GAMES
from succession_chess.gui.state.wording import LANGUAGE_NAMES, tr
from succession_chess.gui.widgets.animation_options import theme_title
from succession_chess.gui.widgets.parts import literal, row, tool
from succession_chess.render import theme_names

_LINES = "promote demote make_main - delete delete_line wipe"
_MENUS = {
    "file": ">new open >recent >examples my_games reread - save save_as export - "
    "previous_game next_game new_in_file - quit",
    "edit": "undo redo - copy_game copy_position copy_diagram paste own_letters - "
    f"tags set_up - {_LINES}",
    "go": "start back forward end - previous_line next_line to_main_line",
    "view": "board preview story - flip arrows >themes >languages",
    "story": "tell bare_story open_story - step_up step_down delete_step - look",
    "engines": "analyse annotate review - play watch match - "
    "hint take_back offer_draw resign pause stop - learn engines",
    "help": "guide rules - about",
}
"""Actions by name. A dash is a separator, and ``>name`` a submenu that is filled as it opens."""

_WIDE = 1140
"""The row of buttons has room for its words in every language."""


class Menus:
    def __init__(self, window: Controls, actions: Actions, bar: QMenuBar, owner: QWidget) -> None:
        self._window = window
        self._actions = actions
        self._owner = owner
        self._fillers = {
            "new": self._new,
            "recent": self._recent,
            "examples": self._examples,
            "themes": self._themes,
            "languages": self._languages,
        }
        self.named: dict[str, QMenu] = {}
        bar.clear()
        for name, entries in _MENUS.items():
            bar.addMenu(self._menu(name, entries))
        self.of_a_move = self._menu("moves", f"{_LINES} - copy_position copy_diagram")
        self.of_games = self._menu("games", "export_chosen delete_chosen")
        self._worded: list[QToolButton] = []

    def toolbar(self) -> QBoxLayout:
        actions = self._actions
        new = tool(actions["new"], "flat", text=True)
        new.setMenu(self.named["new"])
        new.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        worded = [tool(actions[name], "flat", text=True) for name in ("open", "save")]
        plain = [tool(actions[name], "flat") for name in ("undo", "redo", "flip", "tags")]
        play = tool(actions["play"], "flat", text=True)
        pages = [tool(actions[name], "tab", text=True) for name in ("board", "preview", "story")]
        export = tool(actions["export"], "primary", text=True)
        right = row(row(*pages, gap=2), export, gap=8)
        self._worded = [new, *worded, play]
        for button in self._worded:
            button.setMinimumWidth(30)  # or their words would keep the window from getting narrow
        self.suit_width(self._owner.window().width())
        return row(new, *worded, *plain, play, None, right, gap=2)

    def suit_width(self, width: int) -> None:
        """In a narrow window the pages keep their names, and the other buttons their icons."""
        style = Qt.ToolButtonStyle
        wanted = style.ToolButtonTextBesideIcon if width >= _WIDE else style.ToolButtonIconOnly
        for button in self._worded:
            button.setToolButtonStyle(wanted)

    def _menu(self, name: str, entries: str = "") -> QMenu:
        menu = self.named[name] = QMenu(tr(f"gui.menu_{name}"), self._owner)
        for entry in entries.split():
            if entry == "-":
                menu.addSeparator()
            elif entry.startswith(">"):
                menu.addMenu(self._menu(entry[1:]))
            else:
                menu.addAction(self._actions[entry])
        if name in self._fillers:
            menu.aboutToShow.connect(partial(self._refill, name))
            self._refill(name)
        return menu

    def _refill(self, name: str) -> None:
        menu = self.named[name]
        menu.clear()
        self._fillers[name](menu)
        if menu.isEmpty():
            menu.addAction(tr("gui.nothing_here")).setEnabled(False)

    def _add(
        self, menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None
    ) -> QAction:
        action = menu.addAction(literal(text))
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.triggered.connect(partial(self._window.run, run))
        return action

    def _new(self, menu: QMenu) -> None:
        for game in GAMES:
            self._add(menu, tr(game.title.kind), partial(self._window.files.new, game))
        menu.addSeparator()
        menu.addAction(self._actions["house_rules"])
        menu.addAction(self._actions["set_up"])

    def _recent(self, menu: QMenu) -> None:
        for path in map(Path, self._window.workspace.settings.recent):
            self._add(menu, f"{path.name}  —  {path.parent.name}", partial(self._window.open, path))

    def _examples(self, menu: QMenu) -> None:
        for path, variant, title in examples(self._window.workspace.settings.lang):
            text = f"{tr(variant.title.kind if variant else 'gui_story.page')}: {title}"
            self._add(menu, text, partial(self._window.open, path))

    def _themes(self, menu: QMenu) -> None:
        workspace = self._window.workspace
        for name in theme_names():
            choose = partial(workspace.set_animation, theme=name)
            self._add(menu, theme_title(name), choose, name == workspace.sheet.options.theme)

    def _languages(self, menu: QMenu) -> None:
        chosen = self._window.workspace.settings.language
        for code, name in {"": tr("gui.system_language"), **LANGUAGE_NAMES}.items():
            self._add(menu, name, partial(self._window.set_language, code), code == chosen)
