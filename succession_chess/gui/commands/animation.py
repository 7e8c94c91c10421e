"""Saving films: the animation of one game or of many, highlights, a thumbnail, or a story."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from succession_chess.export import Movie
from succession_chess.export.thumbnail import thumbnail
from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.common import tell, wait_for
from succession_chess.gui.dialogs.export import ExportDialog, StoryExportDialog
from succession_chess.gui.dialogs.look import LookDialog
from succession_chess.gui.state import animation, saving
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.engines import EFFORTS
from succession_chess.gui.state.saving import Exported
from succession_chess.gui.state.tasks import Chore, Progress, Task
from succession_chess.gui.state.telling import look_for_a_story
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.story.highlights import clip_options

_MOST_REMARKS = 5
Work = Callable[[Progress], Exported]


class AnimationCommands(Commands):
    def choose_look(self, draft: Draft | None) -> None:
        """Of the story, or with none of the game's animation."""
        options = draft.script.options if draft else self.workspace.sheet.film
        dialog = LookDialog(self.window, options)
        dialog.ask()
        change = draft.set if draft else self.workspace.set_animation
        change(**dialog.changes)

    def save(self, suggested: Path) -> None:
        workspace = self.workspace
        dialog = ExportDialog(self.window, workspace, suggested)
        with workspace.watched_by(dialog.refresh):
            dialog.ask()
        options, path, game = dialog.options, dialog.path, animation.as_saved(workspace.pgn)
        engine = workspace.settings.analyst(game.variant).film_settings
        if dialog.is_thumbnail:
            is_bare = not any(node.evaluation or node.glyphs for node in game.root.line())
            options = options.but(size=None, analyse=is_bare, time=EFFORTS["quick"], **engine)
            make = partial(thumbnail, game, options, text=dialog.words.text().strip() or None)
            self._save_one(partial(saving.picture, make, path), "thumbnail")
        elif dialog.is_highlights:
            look = look_for_a_story(workspace.settings, flipped=False)
            options = clip_options({**look, "size": None, **engine})  # type: ignore[typeddict-item]
            work = partial(
                saving.highlights, dialog.texts, path, dialog.format.currentData(), options
            )
            self._save_many(work, path)
        elif dialog.is_many:
            self._save_many(partial(saving.games, dialog.jobs, options), path)
        else:
            self._save_one(partial(saving.film, partial(Movie, game, options), path), "film")

    def save_story(self, draft: Draft, suggested: Path) -> None:
        dialog = StoryExportDialog(self.window, self.workspace, draft, suggested)
        with self.workspace.watched_by(dialog.refresh):
            dialog.ask()
        story = draft.script.story()
        if dialog.is_thumbnail:
            make = partial(story.thumbnail, text=dialog.words.text().strip() or None)
            self._save_one(partial(saving.picture, make, dialog.path), "thumbnail")
        else:
            self._save_one(partial(saving.film, story.movie, dialog.path), "film")

    def _save_one(self, work: Work, kind: str) -> None:
        exported = wait_for(self.window, tr("gui_animation.saving"), work)
        (path,) = exported.paths
        self.workspace.settings.folder = str(path.parent)
        offers = {"gui_animation.show_folder": path.parent, f"gui_animation.open_{kind}": path}
        self._report(tr(f"gui_animation.saved_{kind}", path=path), exported, offers)

    def _save_many(self, work: Work, folder: Path) -> None:
        def report() -> None:
            exported = task.result()
            text = tr("gui_animation.saved_all", count=len(exported.paths), path=folder)
            self._report(text, exported, {"gui_animation.show_folder": folder})

        self.workspace.settings.folder = str(folder.parent)
        task = Task(work)
        self.workspace.chores.append(Chore(tr("gui_animation.saving_many"), task, report))

    def _report(self, text: str, exported: Exported, offers: dict[str, Path]) -> None:
        remarks = [sentence(remark) for remark in exported.remarks[:_MOST_REMARKS]]
        if (more := len(exported.remarks) - len(remarks)) > 0:
            remarks.append(tr("gui_animation.more_failed", number=more))
        answer = tell(self.window, "\n\n".join([text, *remarks]), *offers)
        if answer in offers:
            QDesktopServices.openUrl(QUrl.fromLocalFile(offers[answer]))
