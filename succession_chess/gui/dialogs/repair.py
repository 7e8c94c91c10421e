"""A game that cannot be read to its end, and what can be done about it."""

from PySide6.QtWidgets import QDialogButtonBox, QRadioButton, QWidget

from succession_chess.gui.dialogs.common import Dialog
from succession_chess.gui.state.library import Opened
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.widgets.parts import column, label, literal
from succession_chess.pgn.errors import Quoted, Suggestion


class RepairDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Opened) -> None:
        super().__init__(parent, tr("gui_files.misprint"))
        assert opened.game.error
        self.words = label(sentence(opened.game.error), wrap=True)
        self.words.setMinimumWidth(480)
        self.repairs = {QRadioButton(_worded(each)): each for each in opened.suggestions}
        buttons = [*self.repairs, QRadioButton(tr("gui_files.as_far_as_legal"))]
        buttons[0].setChecked(True)
        choices = column(*buttons, gap=4) if self.repairs else label(tr("gui_files.only_legal"))
        title = label(tr("gui_files.misprint"), "title")
        note = label(tr("gui_files.file_untouched"), "muted", wrap=True)
        self.lay_out(title, self.words, choices, note, accept="gui_files.open_it")
        self.misread = False
        """Whether the user blames the letters or the encoding instead."""
        role = QDialogButtonBox.ButtonRole.ResetRole  # set apart from the two usual answers
        self.buttons.addButton(tr("gui_files.reread"), role).clicked.connect(self._blame_reading)

    @property
    def suggestion(self) -> Suggestion | None:
        return next((each for button, each in self.repairs.items() if button.isChecked()), None)

    def _blame_reading(self) -> None:
        self.misread = True
        self.accept()


def _worded(suggestion: Suggestion) -> str:
    """In the reader's letters only: the error above has quoted the file's."""
    old = suggestion.old.move if isinstance(suggestion.old, Quoted) else suggestion.old
    return literal(tr("gui_files.change", old=old, new=suggestion.new.move))
