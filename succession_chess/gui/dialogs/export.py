"""“Save animation…”: what to make of the game or the story, in which format, and where."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QLineEdit, QPushButton, QWidget

from succession_chess import files, video
from succession_chess.errors import SuccessionError
from succession_chess.export.labels import timecode
from succession_chess.gui.dialogs.common import Dialog, ask, explained, form
from succession_chess.gui.dialogs.look import LookDialog
from succession_chess.gui.state import animation, saving
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.tasks import Task
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.animation_options import PictureOptions, TimingOptions, Warnings
from succession_chess.gui.widgets.background import Background
from succession_chess.gui.widgets.parts import Card, column, combo, label, row, spin
from succession_chess.options import Options
from succession_chess.pgn import GameText


class _SaveDialog(Dialog):
    """`suggested` is a path without an extension."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        suggested: Path,
        kinds: tuple[str, ...],
        change: Callable[..., None],
    ) -> None:
        super().__init__(parent, tr("gui_animation.save"))
        self._workspace, self._suggested, self._change = workspace, suggested, change
        self.kind = combo((kind, tr(f"gui_animation.kind_{kind}")) for kind in kinds)
        formats = ((name, tr(f"gui_animation.format_{name}")) for name in video.FORMATS)
        self.format = combo(formats, workspace.settings.format)
        self.words = QLineEdit(placeholderText=tr("gui_animation.words_chosen"))
        self.place = QLineEdit()
        self.place.setMinimumWidth(300)
        self.look = QPushButton(tr("gui_look.title"), autoDefault=False)
        self._place_title, self._proposed = label(), ""
        self._fields = form(
            ("gui_animation.what", self.kind), ("gui_animation.format", self.format)
        )
        self._fields.addRow(tr("gui_animation.words"), self.words)
        self.picture = PictureOptions(change, self._fields)
        self._fields.addRow("", self.look)
        self.kind.activated.connect(self._rename)
        self.format.activated.connect(self._rename)
        self.place.textEdited.connect(self._follow_extension)
        self.look.clicked.connect(self._choose_look)

    @property
    def options(self) -> Options:
        raise NotImplementedError

    @property
    def is_film(self) -> bool:
        """The animation or the story itself, and nothing that is cut from it."""
        return self.kind.currentIndex() == 0

    @property
    def is_thumbnail(self) -> bool:
        return bool(self.kind.currentData() == "thumbnail")

    @property
    def is_folder(self) -> bool:
        return False

    @property
    def path(self) -> Path:
        """The file, or for many the folder."""
        return self._suggested.parent / self._named(self.place.text().strip().strip('"'))

    def refresh(self) -> None:
        self.picture.refresh(self.options)
        self._place_title.setText(tr(f"gui_animation.{'folder' if self.is_folder else 'file'}"))
        self._fields.setRowVisible(self.words, self.is_thumbnail)
        self._fields.setRowVisible(self.format, not self.is_thumbnail)
        self._fields.setRowVisible(self.picture.size, self.is_film)

    def check(self) -> None:
        if not self.place.text().strip():
            raise SuccessionError("gui_animation.no_name")
        if self.options.transparent and not self.is_thumbnail:
            video.check_transparency(self.format.currentData())
        if not self.is_folder:
            if self.is_thumbnail or self.format.currentData() != "png":
                files.check_output(self.path, force=True)
            there = [self.path] if self.is_thumbnail else saving.existing(self.path, self.options)
            if names := ", ".join(each.name for each in there if each.exists()):
                ask(self, tr("gui_files.replace_it", name=names), "gui_files.replace")
        if self.is_film:
            self._workspace.settings.format = self.format.currentData()

    def _end_form(self) -> QFormLayout:
        browse = QPushButton(tr("gui.browse"), autoDefault=False)
        browse.clicked.connect(self._browse)
        self._fields.addRow(self._place_title, row(self.place, browse))
        return self._fields

    def _stem(self) -> Path:
        """What is proposed, until the user types a name."""
        return self._suggested

    def _named(self, text: str) -> str:
        """With the chosen format's extension, or as a folder with none."""
        stem, dot, extension = text.rpartition(".")
        stem = stem if dot and extension.lower() in video.FORMATS else text
        return stem if self.is_folder else f"{stem}.{self._extension()}"

    def _extension(self) -> str:
        return "png" if self.is_thumbnail else str(self.format.currentData())

    def _rename(self) -> None:
        is_untouched = self.place.text() == self._proposed
        # `_named` takes an extension off, and must not take the end of a stem like "game.avi".
        self._proposed = self._named(f"{self._stem()}.png")
        self.place.setText(self._proposed if is_untouched else self._named(self.place.text()))
        self.refresh()

    def _follow_extension(self, text: str) -> None:
        index = self.format.findData(Path(text).suffix[1:].lower())
        if index >= 0 and not self.is_thumbnail:
            self.format.setCurrentIndex(index)

    def _choose_look(self) -> None:
        with explained(self):
            dialog = LookDialog(self, self.options)
            dialog.ask()
            self._change(**dialog.changes)

    def _browse(self) -> None:
        title, start = self.windowTitle(), str(self.path)
        if self.is_folder:
            chosen = QFileDialog.getExistingDirectory(self, title, str(self.path.parent))
        else:
            kinds = f"{self._extension().upper()} (*.{self._extension()})"
            quiet = QFileDialog.Option.DontConfirmOverwrite  # we ask, when it is saved
            chosen = QFileDialog.getSaveFileName(self, title, start, kinds, options=quiet)[0]
        if chosen:
            self._follow_extension(chosen)
            self.place.setText(self._named(str(Path(chosen))))


class StoryExportDialog(_SaveDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, draft: Draft, suggested: Path
    ) -> None:
        super().__init__(parent, workspace, suggested, ("story", "thumbnail"), draft.set)
        self._draft = draft
        self.lay_out(self._end_form(), accept="gui_files.save")
        self._rename()
        self.place.setFocus()

    @property
    def options(self) -> Options:
        return self._draft.script.options


class ExportDialog(_SaveDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, suggested: Path) -> None:
        kinds = "animation", "highlights", "thumbnail"
        super().__init__(parent, workspace, suggested, kinds, workspace.set_animation)
        self.jobs: list[saving.Job] = []
        """Once accepted for the animations of many games: those to save, each with its file."""
        self._every = workspace.all_games()
        self._chosen = [self._every[text.number - 1] for text in workspace.chosen]
        self.measuring = Background(self, self._show_length, self._show_progress)
        self.timing, self.warnings = TimingOptions(workspace), Warnings(workspace)
        self.length, self.fault = label(kind="title"), label(kind="alarm", wrap=True)
        scopes = {"one": tr("gui_animation.this_game")}
        if len(self._chosen) > 1:
            scopes["chosen"] = tr("gui_animation.chosen_games", count=len(self._chosen))
        scopes["all"] = tr("gui_animation.all_games", count=len(self._every))
        self.scope = combo(scopes.items(), "chosen")
        numbers = [n.parent.position.fullmove for n in workspace.sheet.game.mainline() if n.parent]
        low, high = min(numbers, default=1), max(numbers, default=1)
        self.first, self.last = spin(low, high, low), spin(low, high, high)
        self._moves = row(self.first, label(tr("gui_animation.to")), self.last)
        self._moves.setStretch(0, 1)
        self._moves.setStretch(2, 1)
        self._fields.addRow(tr("gui_animation.games"), self.scope)
        self._fields.addRow(tr("gui_animation.from"), self._moves)
        length = row(label(tr("gui_animation.length")), None, self.length)
        self._timing = Card(column(self.timing, length, self.warnings, None, gap=12, margin=14))
        self._timing.setFixedWidth(320)
        self._about = label(kind="muted", wrap=True)
        side = column(self._end_form(), self._about, self.fault, None)
        self.lay_out(row(self._timing, side, gap=18, grow=side), accept="gui_files.save")

        self.kind.activated.connect(self._suit_format)
        self.scope.activated.connect(self._rename)
        self.first.valueChanged.connect(self.refresh)
        self.last.valueChanged.connect(self.refresh)
        self._rename()
        self.place.setFocus()

    @property
    def is_highlights(self) -> bool:
        return bool(self.kind.currentData() == "highlights")

    @property
    def is_many(self) -> bool:
        return self.scope.currentData() != "one" and not self.is_thumbnail

    @property
    def is_folder(self) -> bool:
        return self.is_many or self.is_highlights

    @property
    def texts(self) -> list[GameText]:
        if self.is_many:
            return self._chosen if self.scope.currentData() == "chosen" else self._every
        return [self._workspace.text_now()]

    @property
    def options(self) -> Options:
        options, first, last = self._workspace.sheet.film, self.first, self.last
        if self.is_folder or self.is_thumbnail:
            return options
        return options.but(
            from_=first.value() if first.value() > first.minimum() else None,
            to=last.value() if last.value() < last.maximum() else None,
        )

    def refresh(self) -> None:
        super().refresh()
        kind = self.kind.currentData()
        self.timing.refresh()
        self._timing.setEnabled(self.is_film)
        self._about.setText("" if self.is_film else tr(f"gui_animation.about_{kind}"))
        self._fields.setRowVisible(self.scope, len(self._every) > 1 and not self.is_thumbnail)
        self._fields.setRowVisible(self._moves, self.is_film and not self.is_many)
        self.measuring.start(partial(animation.preview, self._workspace.pgn, self.options))

    def check(self) -> None:
        super().check()
        if self.is_highlights:
            if any(self.path.glob(f"*.{self.format.currentData()}")):
                ask(self, tr("gui_animation.has_clips", name=self.path.name), "gui_files.replace")
        elif self.is_many:
            self._plan_many()
        if self.is_folder:
            self.path.mkdir(parents=True, exist_ok=True)

    def _stem(self) -> Path:
        file, stem = self._workspace.file, self._suggested
        stem = stem.with_name(file.path.stem) if file and self.is_many else stem
        if self.is_highlights:
            return stem.with_name(f"{stem.name}-{tr('gui_animation.clips_folder')}")
        return stem

    def _suit_format(self) -> None:
        """Clips are for phones."""
        wanted = "mp4" if self.is_highlights else self._workspace.settings.format
        self.format.setCurrentIndex(self.format.findData(wanted))
        self._rename()

    def _show_progress(self, words: str) -> None:
        self.length.setText("…")
        self.warnings.show_text(words)

    def _show_length(self, measured: Task[Preview]) -> None:
        length, fault = "—", ""
        self.warnings.show_text("")
        try:
            preview = measured.result()
        except SuccessionError as error:
            fault = sentence(error)
        else:
            if self.is_film:
                self.warnings.show_for(preview)
                length = "—" if self.is_many else timecode(preview.movie.seconds)
        self.length.setText(length)
        self.fault.setText(fault)
        self.ok.setEnabled(not fault)

    def _plan_many(self) -> None:
        texts, options = self.texts, self.options
        paths = saving.paths_for(texts, self.path, self.format.currentData())
        self.jobs = list(zip(texts, paths, strict=True))
        if there := [job for job in self.jobs if saving.existing(job[1], options)]:
            question = tr("gui_animation.some_exist", count=len(there))
            answers = "gui_animation.keep", "gui_files.replace"
            if ask(self, question, *answers) == answers[0]:
                self.jobs = [job for job in self.jobs if not saving.existing(job[1], options)]
