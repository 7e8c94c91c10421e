"""Saving the animation."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.common import tell, wait_for
from succession_chess.gui.dialogs.export import ExportDialog
from succession_chess.gui.state import animation
from succession_chess.gui.state.wording import sentence, tr

_MOST_REMARKS = 5


class AnimationCommands(Commands):
    def save(self, suggested: Path) -> None:
        dialog = ExportDialog(self.window, self.workspace, suggested)
        with self.workspace.watched_by(dialog.refresh):
            dialog.ask()
        options, path, for_all = dialog.options, dialog.path, dialog.for_all
        if for_all:
            work = partial(animation.export_all, dialog.jobs, options)
        else:
            work = partial(animation.export, self.workspace.pgn, options, path)
        exported = wait_for(self.window, tr("gui_animation.saving"), work)
        self.workspace.settings.folder = str(path.parent)
        offers = {"gui_animation.show_folder": path if for_all else path.parent}
        if for_all:
            text = tr("gui_animation.saved_all", count=len(exported.paths), path=path)
        else:
            text = tr("gui_animation.saved", path=exported.paths[0])
            offers["gui_animation.open_it"] = exported.paths[0]
        remarks = [sentence(remark) for remark in exported.remarks[:_MOST_REMARKS]]
        if (more := len(exported.remarks) - len(remarks)) > 0:
            remarks.append(tr("gui_animation.more_failed", number=more))
        if taken := offers.get(tell(self.window, "\n\n".join([text, *remarks]), *offers)):
            QDesktopServices.openUrl(QUrl.fromLocalFile(taken))
