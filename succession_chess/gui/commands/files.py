"""New games, opening, saving, and the clipboard."""

import copy
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from succession_chess.errors import SuccessionError
from succession_chess.export.naming import safe_name
from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.common import ask, confirm, tell, wait_for
from succession_chess.gui.dialogs.repair import RepairDialog
from succession_chess.gui.dialogs.reread import RereadDialog
from succession_chess.gui.dialogs.rules import RulesDialog
from succession_chess.gui.dialogs.setup import SetupDialog
from succession_chess.gui.dialogs.tags import TagsDialog
from succession_chess.gui.look.images import to_qt
from succession_chess.gui.state import examples, library, rule_sets
from succession_chess.gui.state.library import GameFile, Opened
from succession_chess.gui.state.setup import looks_like_fen, read_fen
from succession_chess.gui.state.tasks import Cancelled
from succession_chess.gui.state.wording import players, sentence, tr
from succession_chess.gui.state.workspace import new_game, texts_in
from succession_chess.messages import Message
from succession_chess.pgn import GameText, write_game
from succession_chess.pgn.tags import pairing
from succession_chess.render import Renderer
from succession_chess.rules import Position, Variant
from succession_chess.scene import Scene

_MOST_NOTICES = 6
_GAMES = "*.pgn *.PGN *.txt"
_DIAGRAM = 800
_NAMED = 5


class FileCommands(Commands):
    def new(self, variant: Variant) -> None:
        self.settle()
        self.workspace.flipped = False
        settings = self.workspace.settings
        settings.variant, settings.rules = variant.name, variant.rules
        self.workspace.load(new_game(Position.start(variant)))

    def new_with_rules(self) -> None:
        settings, sheet = self.workspace.settings, self.workspace.sheet
        dialog = RulesDialog(self.window, settings, sheet.game.variant, sheet.options)
        dialog.ask()
        self.new(dialog.variant)

    def new_in_file(self) -> None:
        self.settle()
        start = Position.start(self.workspace.document.game.variant)
        self.workspace.load(new_game(start), self.workspace.file)

    def set_up(self) -> None:
        workspace = self.workspace
        self.settle()
        position = workspace.document.node.position
        games = rule_sets.games(workspace.settings, position.variant)
        dialog = SetupDialog(self.window, position, games, workspace.sheet.options)
        dialog.ask()
        workspace.load(new_game(dialog.position()), modified=True)

    def edit_tags(self) -> None:
        dialog = TagsDialog(self.window, self.workspace.document.game.tags)
        dialog.ask()
        self.workspace.document.set_tags(dialog.tags)

    def settle(self) -> None:
        """Before the game leaves the window: save it, or get leave to lose it."""
        if self.workspace.document.modified:
            answers = "gui_files.save", "gui_files.discard"
            if ask(self.window, tr("gui_files.save_changes"), *answers) == answers[0]:
                self.save()

    # Opening

    def choose(self) -> Path:
        title, folder = tr("gui_files.open_title"), str(self.folder())
        kinds = f"{tr('gui_files.games_and_stories')} ({_GAMES} *.toml);;{_kinds()}"
        if name := QFileDialog.getOpenFileName(self.window, title, folder, kinds)[0]:
            return Path(name)
        raise Cancelled

    def open(self, path: Path) -> None:
        self.settle()
        settings = self.workspace.settings
        settings.forget(path.absolute())
        file = self._read(path)
        if not file.is_example:
            settings.remember(file.path)
        try:
            self._load(file.games[0], file)
        except Cancelled:
            if len(file.games) > 1:  # one bad game must not bar the way to the others
                self.workspace.load(new_game(Position.start(settings.last_game)), file)

    def open_game(self, text: GameText) -> None:
        if text is not self.workspace.text:
            file = self.workspace.file
            self.settle()
            saved = self.workspace.file  # if the game was saved just now, the file was read again
            if file and saved and saved is not file and saved.path == file.path:
                file, text = saved, saved.counterpart(text) or text
            self._load(text, file)

    def open_chosen(self) -> None:
        """The one game that is marked in the list, if another is on the board."""
        if len(chosen := self.workspace.chosen) == 1:
            self.open_game(chosen[0])

    def delete_chosen(self) -> None:
        workspace, chosen = self.workspace, self.workspace.chosen
        if not (file := workspace.file):
            return
        question = tr("gui_files.really_delete", count=len(chosen), name=file.path.name)
        names = [f"{each.number}. {players(each.tags)}" for each in chosen[:_NAMED]]
        if len(chosen) > _NAMED:
            names.append("…")
        confirm(self.window, "\n".join([question, *names]), "gui_files.delete")
        left = wait_for(self.window, tr("gui_files.saving"), lambda _: library.remove(file, chosen))
        if not any(text is workspace.text for text in chosen):
            text = workspace.text and left.counterpart(workspace.text)
            workspace.file, workspace.text = left, text
            return
        workspace.load(new_game(Position.start(workspace.document.game.variant)), left)
        if left.games:
            self._load(left.games[min(chosen[0].number, len(left.games)) - 1], left)

    def reread(self) -> None:
        """Saving is not offered first: it would write the misreading into the file for good."""
        if self.workspace.document.modified:
            ask(self.window, tr("gui_files.reread_loses"), "gui_files.discard")
        if text := self.workspace.text:
            self._load_otherwise(text, self.workspace.file)

    def step_game(self, step: int) -> None:
        file, text = self.workspace.file, self.workspace.text
        number = (text.number if text else 0) + step
        if file and 1 <= number <= len(file.games):
            self.open_game(file.games[number - 1])

    def paste(self) -> None:
        self.take_text(QApplication.clipboard().text())

    def take_text(self, text: str) -> None:
        if looks_like_fen(text):
            position = read_fen(text, self.workspace.document.game.variant)
            self.settle()
            self.workspace.load(new_game(position), modified=True)
        elif (texts := texts_in(text)) and library.holds_a_game(texts[0]):
            self.settle()
            self._load(texts[0], None)
            if len(texts) > 1:
                tell(self.window, tr("gui_files.first_pasted", total=len(texts)))
        else:
            raise SuccessionError("gui_files.nothing_to_paste")

    def _read(self, path: Path, encoding: str | None = None) -> GameFile:
        work = partial(GameFile.open, path, encoding=encoding)
        file = wait_for(self.window, tr("gui_files.reading"), work)
        if not file.games:
            raise SuccessionError("pgn.no_games", name=path.name)
        return file

    def _load_otherwise(self, text: GameText, file: GameFile | None) -> None:
        dialog = RereadDialog(self.window, file)
        dialog.ask()
        letters, encoding = dialog.letters.currentData(), dialog.encoding.currentData()
        if file and encoding != file.encoding:
            file = self._read(file.path, encoding)
            text = file.games[min(text.number, len(file.games)) - 1]
        self._load(text, file, letters)

    def _load(self, text: GameText, file: GameFile | None, letters: str | None = None) -> None:
        lang, title = self.workspace.settings.lang, tr("gui_files.reading")
        opened = wait_for(self.window, title, lambda _: library.read(text, lang, letters))
        repair = None
        if error := opened.game.error:
            if not (opened.suggestions or opened.game.root.children):
                if tell(self.window, sentence(error), "gui_files.reread") != "gui_files.reread":
                    raise Cancelled
                self._load_otherwise(text, file)
                return
            dialog = RepairDialog(self.window, opened)
            dialog.ask()
            if dialog.misread:
                self._load_otherwise(text, file)
                return
            if repair := dialog.suggestion:
                mend = partial(library.read_repaired, text, lang, repair, letters)
                opened = wait_for(self.window, title, lambda _: mend())
        if file and file.is_example:
            wait_for(self.window, title, lambda _: examples.translate(opened.game, lang))
        modified = bool(repair) or not file
        self.workspace.load(
            opened.game, file, text if file else None, whole=opened.whole, modified=modified
        )
        self._report(opened)

    def _report(self, opened: Opened) -> None:
        """One remark fits the status bar; several are shown where they can be read."""
        remarks = [sentence(notice) for notice in opened.remarks[:_MOST_NOTICES]]
        if len(remarks) > 1:
            tell(self.window, "\n\n".join(remarks))
        elif remarks:
            self.remark(remarks[0])

    # Saving

    def save(self) -> None:
        file = self.workspace.file
        if file and not file.is_example:
            self._save_in(file.path, self.workspace.original)
        else:
            self.save_as()

    def save_as(self) -> None:
        start, title = f"{self.suggested_path()}.pgn", tr("gui_files.save_title")
        quiet = QFileDialog.Option.DontConfirmOverwrite  # we offer more than replacing
        name = QFileDialog.getSaveFileName(self.window, title, start, _kinds(), options=quiet)[0]
        if not name:
            raise Cancelled
        path = Path(name if Path(name).suffix.lower() in (".pgn", ".txt") else f"{name}.pgn")
        file = self.workspace.file
        if not path.exists():
            self._save_in(path, None)
        elif file and file.path.exists() and path.samefile(file.path):
            self._save_in(file.path, self.workspace.original)
        else:
            answers = "gui_files.add_to_it", "gui_files.replace_file"
            answer = ask(self.window, tr("gui_files.exists", name=path.name), *answers)
            self._save_in(path, None, alone=answer == answers[1])

    def keep_game(self) -> None:
        """Add a game that is over to the user's own. That does not make them a recent file."""
        settings, document = self.workspace.settings, self.workspace.document
        settings.my_games.parent.mkdir(parents=True, exist_ok=True)
        saved = library.save(settings.my_games, document.game, None, letters=self.workspace.letters)
        self.workspace.file, self.workspace.text = saved.file, saved.text
        document.mark_saved()
        self.remark(tr("gui_files.kept"))

    def _save_in(self, path: Path, original: GameText | None, *, alone: bool = False) -> None:
        workspace = self.workspace
        game, revision = copy.deepcopy(workspace.document.game), workspace.document.revision
        file = workspace.file if workspace.file and workspace.file.path == path else None
        was_there, encoding = file and workspace.text, file.encoding if file else None
        letters = workspace.letters
        work = partial(library.save, path, game, original, encoding, alone=alone, letters=letters)
        saved = wait_for(self.window, tr("gui_files.saving"), lambda _: work())
        workspace.saved_as(saved.file, saved.text, revision)
        self.remark(tr("gui_files.saved", name=path.name))
        if was_there and saved.added:
            tell(self.window, sentence(Message("gui_files.added", number=saved.text.number)))

    def suggested_path(self) -> Path:
        """Without an extension: the file's name if the game is alone in it, else the players'."""
        file, tags = self.workspace.file, self.workspace.document.game.tags
        name = file.path.stem if file and len(file.games) == 1 else pairing(tags, "-")
        return self.folder() / safe_name(name or tr("gui_files.default_name"))

    def copy_game(self) -> None:
        text = write_game(self.workspace.document.game, self.workspace.letters)
        QApplication.clipboard().setText(text)
        self.remark(tr("gui_files.copied"))

    def copy_position(self) -> None:
        QApplication.clipboard().setText(self.workspace.document.node.position.fen())
        self.remark(tr("gui_files.copied"))

    def copy_diagram(self) -> None:
        sheet, node = self.workspace.sheet, self.workspace.document.node
        board = sheet.scene(node).board
        assert board
        plain = Scene(board._replace(tone="move", banner=""))
        image = Renderer(sheet.options, size=(_DIAGRAM, _DIAGRAM)).draw(plain)
        QApplication.clipboard().setImage(to_qt(image))
        self.remark(tr("gui_files.copied"))


def _kinds() -> str:
    return f"{tr('gui_files.pgn_files')} ({_GAMES});;{tr('gui_files.all_files')} (*)"
