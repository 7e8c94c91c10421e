"""The frame of every dialog, questions, errors, and waiting for work on another thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QMessageBox,
    QProgressBar,
    QPushButton,
    QWidget,
)

from succession_chess.errors import SuccessionError
from succession_chess.gui.state.tasks import Cancelled, Progress, Task
from succession_chess.gui.state.wording import progress_in_words, sentence, tr
from succession_chess.gui.widgets.parts import Item, column, label, show_progress
from succession_chess.messages import Message

T = TypeVar("T")

NAME = "Succession Chess"

_Role = QDialogButtonBox.ButtonRole
_UNNOTICED_SECONDS = 0.1


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title.replace("&", "").rstrip("…"))
        self.buttons = QDialogButtonBox()
        self.buttons.accepted.connect(self._try_to_accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item, accept: str, reject: str = "gui.cancel") -> None:
        """`accept` and `reject` name the buttons' texts. An empty one has no button."""
        self.setLayout(column(*items, self.buttons, gap=14, margin=18))
        if accept:
            self.ok = self.buttons.addButton(tr(accept), _Role.AcceptRole)
            self.ok.setDefault(True)
        if reject:
            self.cancel = self.buttons.addButton(tr(reject), _Role.RejectRole)

    def check(self) -> None:
        """Raise what is wrong with the answers, and the dialog stays open."""

    def ask(self) -> None:
        """Wait for the answer. Raises `Cancelled` if it is no."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        if parent := self.parentWidget():
            parent.activateWindow()  # else lost, when a progress bar has closed a moment before
        if not accepted:
            raise Cancelled

    def _try_to_accept(self) -> None:
        with explained(self):
            self.check()
            self.accept()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    made.setHorizontalSpacing(12)
    made.setVerticalSpacing(8)
    for kind, field in rows:
        made.addRow(tr(kind), field)
    return made


class Question(Dialog):
    def __init__(self, parent: QWidget, text: str, answers: tuple[str, ...], reject: str) -> None:
        super().__init__(parent, NAME)
        self.answer = ""
        self.words = label(_breakable(text), wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.words.setMinimumWidth(420)
        self.lay_out(self.words, accept="", reject=reject)
        self.answers = {kind: QPushButton(tr(kind)) for kind in answers}
        for kind, button in self.answers.items():
            self.buttons.addButton(button, _Role.AcceptRole)
            button.pressed.connect(lambda kind=kind: setattr(self, "answer", kind))
        first = self.answers[answers[0]]
        first.setDefault(True)
        first.setFocus()


def ask(parent: QWidget, text: str, *answers: str) -> str:
    """Which of the answers, named by their texts' kinds, is given. Put the safe one first."""
    question = Question(parent, text, answers, "gui.cancel")
    question.ask()
    return question.answer


def confirm(parent: QWidget, text: str, answer: str) -> None:
    """For what cannot be undone: Enter cancels."""
    question = Question(parent, text, (answer,), "gui.cancel")
    question.cancel.setDefault(True)
    question.cancel.setFocus()
    question.ask()


def tell(parent: QWidget, text: str, *offers: str) -> str:
    """Say something, and return the offer that the user takes, if any."""
    question = Question(parent, text, ("gui.ok", *offers), "")
    with suppress(Cancelled):
        question.ask()
        return question.answer
    return ""


def ask_for_text(parent: QWidget, title: str, question: str, text: str) -> str:
    dialog, field = Dialog(parent, title), QLineEdit(text)
    field.setMinimumWidth(400)
    field.selectAll()
    dialog.lay_out(label(question, wrap=True), field, accept="gui.ok")
    dialog.ask()
    return " ".join(field.text().split())


def apologise(parent: QWidget | None, details: str) -> None:
    """For a fault of our own."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, NAME, tr("gui.unexpected"), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


@contextmanager
def explained(parent: QWidget) -> Iterator[None]:
    """An error ends the command in a dialog; a change of mind ends it in silence."""
    try:
        yield
    except Cancelled:
        pass
    except SuccessionError as error:
        tell(parent, sentence(error))
    except OSError as error:
        tell(parent, sentence(Message("gui.system_error", reason=str(error))))


class Waiting(Dialog):
    """It stays until the task ends, so that nothing goes on unseen after a cancel."""

    def __init__(self, parent: QWidget, title: str, task: Task[T]) -> None:
        super().__init__(parent, NAME)
        self.task = task
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setMinimumWidth(400)
        self._remark = label(kind="muted", wrap=True)
        self._remark.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.lay_out(label(title, "title"), self.bar, self._remark, accept="")
        self.cancel.setAutoDefault(False)  # a second Enter in the dialog before must not cancel
        timer = QTimer(self, interval=40)
        timer.timeout.connect(self._look)
        timer.start()

    def reject(self) -> None:
        self.cancel.setEnabled(False)
        self.task.progress.cancel()

    def _look(self) -> None:
        progress = self.task.progress
        if self.task.wait():
            self.accept()
        show_progress(self.bar, progress)
        self._remark.setText(progress_in_words(progress))


def wait_for(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Do the work on another thread, behind a progress bar unless it is over at once."""
    task = Task(work)
    if not task.wait(_UNNOTICED_SECONDS):
        dialog = Waiting(parent, title, task)
        dialog.exec()
        dialog.deleteLater()
        if not task.wait():  # the program is quitting
            task.progress.cancel()
            task.wait(None)
    return task.result()


def _breakable(text: str, longest: int = 60) -> str:
    """A long path may break after its separators."""
    words = text.split(" ")
    return " ".join(
        word.replace("\\", "\\\u200b").replace("_", "_\u200b") if len(word) > longest else word
        for word in words
    )
