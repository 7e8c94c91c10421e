"""Beginning, opening and saving a story."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.analysis import TellDialog
from succession_chess.gui.dialogs.common import ask, ask_for_text, wait_for
from succession_chess.gui.dialogs.tags import TagsDialog
from succession_chess.gui.state import telling
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.examples import is_example
from succession_chess.gui.state.tasks import Cancelled
from succession_chess.gui.state.wording import capital, sentence, tr
from succession_chess.rules.pieces import piece_name


class StoryCommands(Commands):
    def tell(self) -> None:
        workspace, game = self.workspace, self.workspace.document.game
        dialog = TellDialog(self.window, workspace.settings, game)
        dialog.ask()
        self.settle()
        lang = dialog.language.currentData()
        look = telling.look_for_a_story(workspace.settings, workspace.flipped, lang)
        work = partial(telling.tell, game, {**look, **dialog.keys})
        draft, notices = wait_for(self.window, tr("gui_story.telling"), work)
        workspace.load_story(draft)
        if notices:
            self.remark(sentence(notices[0]))

    def begin_bare(self) -> None:
        workspace = self.workspace
        self.settle()
        look = telling.look_for_a_story(workspace.settings, workspace.flipped)
        workspace.load_story(telling.bare(workspace.document.game, look))

    def edit_tags(self) -> None:
        dialog = TagsDialog(self.window, telling.story_game(self._draft).tags)
        dialog.ask()
        telling.set_tags(self._draft, dialog.tags)

    def choose(self) -> Path:
        title, folder = tr("gui_story.open").rstrip("…"), str(self.folder())
        if name := QFileDialog.getOpenFileName(self.window, title, folder, _kinds())[0]:
            return Path(name)
        raise Cancelled

    def open(self, path: Path) -> None:
        self.settle()
        self.workspace.settings.forget(path.absolute())
        draft = wait_for(self.window, tr("gui_files.reading"), lambda _: Draft.open(path))
        if not is_example(path.absolute()):
            self.workspace.settings.remember(path.absolute())
        self.workspace.load_story(draft)

    def settle(self) -> None:
        """Before the story leaves the window: save it, or get leave to lose it."""
        if (draft := self.workspace.story) and draft.modified:
            answers = "gui_files.save", "gui_files.discard"
            if ask(self.window, tr("gui_story.save_changes"), *answers) == answers[0]:
                self.save()

    def save(self) -> None:
        draft = self._draft
        if draft.path and not is_example(draft.path):
            self._save_in(draft.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        start, title = f"{self.suggested_path()}.toml", tr("gui_story.save_title")
        quiet = QFileDialog.Option.DontConfirmOverwrite  # the name may yet get its extension
        name = QFileDialog.getSaveFileName(self.window, title, start, _kinds(), options=quiet)[0]
        if not name:
            raise Cancelled
        path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
        if path.exists() and path != self._draft.path:
            ask(self.window, tr("gui_files.replace_it", name=path.name), "gui_files.replace")
        self._save_in(path)

    def suggested_path(self) -> Path:
        """Without an extension."""
        path = self._draft.path
        if path and not is_example(path):
            return path.with_suffix("")
        return self.folder() / (path.stem if path else tr("gui_story.default_name"))

    def ask_name(self, piece: str, name: str) -> str:
        title = capital(tr(piece_name(piece).kind))
        question = tr("gui_story.name_heir" if piece.upper() in "OI" else "gui_story.name_it")
        return ask_for_text(self.window, title, question, name)

    @property
    def _draft(self) -> Draft:
        assert self.workspace.story
        return self.workspace.story

    def _save_in(self, path: Path) -> None:
        self._draft.save(path)
        self.workspace.settings.remember(path)
        self.remark(tr("gui_files.saved", name=path.name))


def _kinds() -> str:
    return f"{tr('gui_story.story_files')} (*.toml)"
