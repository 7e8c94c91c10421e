"""The main window: it joins the workspace, the pages and the commands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QByteArray, QLibraryInfo, QLocale, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from succession_chess.errors import SuccessionError
from succession_chess.gui.actions import Actions
from succession_chess.gui.commands.animation import AnimationCommands
from succession_chess.gui.commands.engines import EngineCommands
from succession_chess.gui.commands.files import FileCommands
from succession_chess.gui.commands.recovery import GameRecovery, StoryRecovery
from succession_chess.gui.commands.stories import StoryCommands
from succession_chess.gui.controls import Page
from succession_chess.gui.dialogs.common import NAME, Waiting, ask, explained, tell
from succession_chess.gui.dialogs.help import HelpDialog
from succession_chess.gui.menus import Menus
from succession_chess.gui.state import rule_sets, wording
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.animation_page import AnimationPage
from succession_chess.gui.widgets.board_page import BoardPage
from succession_chess.gui.widgets.chores import ChoresBar
from succession_chess.gui.widgets.parts import ShortLabel, column, row
from succession_chess.gui.widgets.story.page import StoryPage
from succession_chess.messages import Message
from succession_chess.rules import VARIANTS

_ROOMY = 900
_TICK_MS = 50
_REMARK_MS = 12_000


class Window(QMainWindow):
    def __init__(self, home: Path) -> None:
        """`home` is the folder of the settings and of the copy of unsaved work."""
        super().__init__()
        self.setAcceptDrops(True)
        self._notices: list[Message] = []
        self.workspace = Workspace(Settings.load(home / "settings.json", self._notices.append))
        self.files = FileCommands(self, self.workspace, self.remark)
        self.engines = EngineCommands(self, self.workspace, self.remark)
        self._animations = AnimationCommands(self, self.workspace, self.remark)
        self.stories = StoryCommands(self, self.workspace, self.remark)
        self._recoveries = [
            kind(self, self.workspace, home) for kind in (GameRecovery, StoryRecovery)
        ]
        self._translator = QTranslator(self)
        self.page: Page = "board"
        self._document = self.workspace.document
        self._kept: object = None
        self.status = ShortLabel(kind="muted")
        self.status.setContentsMargins(0, 0, 0, 2)
        self._quiet = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._quiet.timeout.connect(self._hint)
        self._build()
        self.workspace.watchers.append(self.refresh)
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self._tick)
        self._ticks.start()
        stored = QByteArray.fromBase64(self.workspace.settings.geometry.encode("ascii", "ignore"))
        if not self.restoreGeometry(stored):
            room = self.screen().availableGeometry()
            self.resize(min(1500, room.width() - 16), min(880, room.height() - 48))
            if room.height() < _ROOMY:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def begin(self, path: Path | None) -> None:
        """Once it is shown: say what went wrong, offer what a crash left, and open the file."""
        for notice in self._notices:
            tell(self, sentence(notice))
        for recovery in self._recoveries:
            recovery.offer()
        if story := self.workspace.story:
            self.show_page("story")
        recovered = (
            each.path.resolve() for each in (self.workspace.file, story) if each and each.path
        )
        if path and path.resolve() not in recovered:
            self.run(lambda: self.open(path))

    def run(self, command: Callable[[], object], _checked: bool = False) -> None:
        with explained(self):
            command()
        if self._ticks.isActive():  # else the command has closed the window
            self.refresh()
            self._keep_settings()

    def remark(self, text: str) -> None:
        self.status.setText(text)
        self._quiet.start()

    def refresh(self) -> None:
        workspace = self.workspace
        is_new, self._document = workspace.document is not self._document, workspace.document
        if is_new and self.page == "story":
            self.show_page("board")  # which refreshes
            return
        self.commands.refresh()
        self._pages[self.page].refresh()
        name, is_modified = self._title()
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — {NAME}")
        self.setWindowModified(is_modified)
        for recovery in self._recoveries:
            recovery.keep_soon()
        if not self._quiet.isActive():
            self._hint()

    # Commands that concern the window itself

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.stories.open(path)
            self.show_page("story")
        else:
            self.files.open(path)
            self.show_page("board")
            file = self.workspace.file
            self.board_page.show_games(bool(file and len(file.games) > 1))

    def show_page(self, page: Page) -> None:
        self.page = page
        self._stack.setCurrentWidget(self._pages[page])
        (self.board_page.board if page == "board" else self._pages[page]).setFocus()
        self._quiet.stop()
        self.refresh()

    def preview(self) -> None:
        self.files.open_chosen()
        self.show_page("preview")
        self.animation_page.play()

    def tell(self) -> None:
        self.story_page.player.pause()
        self.stories.tell()
        self.show_page("story")

    def annotate(self) -> None:
        self.engines.annotate()
        self.review()

    def review(self) -> None:
        if self.engines.review():
            self.tell()

    def skip_segments(self, count: int) -> None:
        (self.story_page if self.page == "story" else self.animation_page).player.skip(count)

    def choose_look(self) -> None:
        self._animations.choose_look(self.workspace.story if self.page == "story" else None)

    def save_animation(self) -> None:
        self.animation_page.pause()
        self.story_page.player.pause()
        if self.page == "story" and (draft := self.workspace.story):
            self._animations.save_story(draft, self.stories.suggested_path())
        else:
            self.files.open_chosen()
            self._animations.save(self.files.suggested_path())

    def begin_contest(self, watch: bool) -> None:
        self.engines.begin_contest(self.files.settle, watch=watch)
        self.show_page("board")

    def set_language(self, code: str) -> None:
        self.workspace.settings.language = code
        QTimer.singleShot(0, self, self._build)  # once the menu that asked has closed

    def show_help(self, topic: str) -> None:
        sheet = self.workspace.sheet
        preface = rule_sets.in_words(sheet.game.variant) if topic == "rules" else ""
        HelpDialog(self, topic, sheet.options, preface).ask()

    def show_about(self) -> None:
        game = VARIANTS["succession"]
        values = {"designer": game.designer, "licence": game.licence}
        tell(self, tr("gui.about_text", version=version("succession-chess"), **values))

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.menus.suit_width(self.width())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (data.hasText() and not data.hasUrls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        command = (
            partial(self.open, paths[0]) if paths else partial(self.files.take_text, data.text())
        )
        # Later, so that the program that it came from is not kept waiting on our dialogs.
        QTimer.singleShot(0, self, partial(self.run, command))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        with explained(self):
            if self.workspace.chores:
                ask(self, tr("gui.still_working"), "gui.quit")
            self.files.settle()
            self.stories.settle()
            self.shut_down()
            for recovery in self._recoveries:
                recovery.close()
            event.accept()

    def shut_down(self) -> None:
        """Stop all that runs, and keep the settings and any unsaved work."""
        self._ticks.stop()
        for recovery in self._recoveries:
            recovery.keep()
        for dialog in self.findChildren(Waiting):
            dialog.reject()
            dialog.task.wait(None)
        self.workspace.close()
        self.workspace.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._keep_settings()

    def _build(self) -> None:
        """Everything that has words in it, so that a new language only needs it built again."""
        wording.language = lang = self.workspace.settings.lang
        QLocale.setDefault(QLocale(lang))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._translator.load(f"qtbase_{lang}", folder):
            QApplication.installTranslator(self._translator)
        self.status.setParent(self)
        self.setCentralWidget(central := QWidget())
        self.commands = Actions(self, central)
        central.addActions(list(self.commands.values()))
        self.menus = Menus(self, self.commands, self.menuBar(), central)
        self.board_page = page = BoardPage(self.workspace, self.commands)
        page.entry.refused.connect(self.remark)
        page.moves.menu_wanted.connect(self.menus.of_a_move.popup)
        page.games.opened.connect(lambda text: self.run(partial(self.files.open_game, text)))
        table = page.games.table
        table.customContextMenuRequested.connect(
            lambda at: self.menus.of_games.popup(table.viewport().mapToGlobal(at))
        )
        self.animation_page = AnimationPage(self.workspace, self.commands)
        self.story_page = StoryPage(self.workspace, self.commands, self.run, self.stories.ask_name)
        self._pages: dict[Page, BoardPage | AnimationPage | StoryPage] = {
            "board": page,
            "preview": self.animation_page,
            "story": self.story_page,
        }
        self._stack, self.chores = QStackedWidget(), ChoresBar(self.workspace)
        for each in self._pages.values():
            self._stack.addWidget(each)
        foot = row(self.status, self.chores, grow=self.status)
        layout = column(self.menus.toolbar(), self._stack, foot, gap=6, grow=self._stack)
        layout.setContentsMargins(12, 2, 12, 4)
        central.setLayout(layout)
        self.chores.tick()
        self.show_page(self.page)

    def _title(self) -> tuple[str, bool]:
        """The name of what the page shows, and whether it is unsaved."""
        workspace = self.workspace
        if self.page == "story" and (draft := workspace.story):
            return draft.path.name if draft.path else tr("gui_story.untitled"), draft.modified
        name = workspace.file.path.name if workspace.file else tr("gui.untitled")
        if workspace.file and workspace.text and len(workspace.file.games) > 1:
            name += f" ({workspace.text.number}/{len(workspace.file.games)})"
        return name, workspace.document.modified

    def _hint(self) -> None:
        """With nothing else to say, the status line teaches what can be done here."""
        node = self.workspace.document.node
        if self.page != "board":
            hint: str = self.page
        elif self.workspace.document.in_variation:
            hint = "variation"
        elif node.children:
            hint = {1: "branch", 2: "branch_again"}.get(len(node.children), "full")
        else:
            hint = "continue" if node.parent else "begin"
        is_silent = self.workspace.playing or (hint == "story" and not self.workspace.story)
        self.status.setText("" if is_silent else tr(f"gui.hint_{hint}"))

    def _tick(self) -> None:
        workspace, is_asking = self.workspace, QApplication.activeModalWidget()
        with explained(self):
            try:
                workspace.tick(analyse=self.page == "board" and not is_asking)
            except Exception:
                self.refresh()
                raise
        if self.page == "board":
            self.board_page.tick()
        self.chores.tick()
        if is_asking:
            return
        if workspace.has_a_game_to_keep and self._kept is not workspace.document:
            self._kept = workspace.document  # if it cannot be written, that is said once
            self.run(self.files.keep_game)
        if chore := next((each for each in workspace.chores if each.task.wait()), None):
            workspace.chores.remove(chore)
            self.run(chore.report)

    def _keep_settings(self) -> None:
        with suppress(SuccessionError):  # a home that cannot be written must not bar the way out
            self.workspace.settings.save()
