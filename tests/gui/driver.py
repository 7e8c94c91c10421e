"""A person at the window: real mouse and key events, and answers to its dialogs."""

import os
from contextlib import contextmanager

import pytest

try:
    from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
    from PySide6.QtGui import QKeyEvent, QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import (
        QAbstractButton,
        QApplication,
        QDialog,
        QFileDialog,
        QLineEdit,
        QToolButton,
    )
except ImportError as error:
    if os.environ.get("CI"):
        raise
    pytest.skip(f"Qt cannot be loaded: {error}", allow_module_level=True)

from succession_chess.gui.dialogs.common import Waiting
from succession_chess.gui.window import Window
from succession_chess.rules import SQUARES

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
ENGINE_MS = 240_000
"""Long enough for our engine's first compilation."""


def click(widget, at=None, button=LEFT):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, button, PLAIN, at or QPoint(10, widget.height() // 2))


def fill(field, text):
    """Replace a field's text by typing."""
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    type_in(field, str(text))


def type_in(widget, text):
    for letter in text:
        if letter.isascii():
            QTest.keyClicks(widget or QApplication.focusWidget(), letter)
        else:
            target = widget or QApplication.focusWidget()
            # QTest would pass the letter through the system's code page.
            for kind in QEvent.Type.KeyPress, QEvent.Type.KeyRelease:
                QApplication.sendEvent(target, QKeyEvent(kind, Qt.Key.Key_A, PLAIN, letter))


def pick(box, value):
    """Open a combo box's list, and choose with the arrow keys."""
    click(box)
    QTest.qWait(0 if box.view().isVisible() else 300)  # on Windows, it rolls down first
    for key in ("Home", *["Down"] * box.findData(value), "Return"):
        QTest.keyClick(box.view(), getattr(Qt.Key, f"Key_{key}"))
    assert box.currentData() == value


def press(dialog, text):
    [button] = [
        b for b in dialog.findChildren(QAbstractButton) if b.isVisible() and b.text() == text
    ]
    click(button)


def answer(text, saying=""):
    """An answer to a dialog: check its words, and press a button."""

    def respond(dialog):
        assert not saying or saying in dialog.words.text()
        press(dialog, text)

    return respond


def choose_file(path):
    def respond(dialog):
        assert isinstance(dialog, QFileDialog)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    return respond


def centre(board, square):
    return board.rect_of(SQUARES[square]).center().toPoint()


def drag(board, origin, target, button=LEFT, keys=PLAIN):
    QTest.mousePress(board, button, keys, centre(board, origin))
    QTest.mouseMove(board, centre(board, target))
    QTest.mouseRelease(board, button, keys, centre(board, target))


class User:
    def __init__(self, qtbot, home):
        self.qtbot = qtbot
        self._answers, self._met, self._faults = [], [], []
        self._watch = QTimer(interval=5)
        self._watch.timeout.connect(self._look_for_a_dialog)
        self._watch.start()
        self.window = Window(home)
        self.window.showNormal()
        self.window.resize(1366, 740)
        self._activate()

    workspace = property(lambda self: self.window.workspace)
    document = property(lambda self: self.workspace.document)
    game = property(lambda self: self.document.game)
    page = property(lambda self: self.window.board_page)
    board = property(lambda self: self.page.board)

    @property
    def moves(self):
        """The text of the move tree, a paragraph to a line."""
        lines = self.page.moves.toPlainText().replace("\N{WORD JOINER}", "").splitlines()
        return [" ".join(line.split()) for line in lines]

    @contextmanager
    def answering(self, *answers, timeout=20_000):
        """Each dialog that the block opens gets the next answer, and all must be used."""
        self._answers += answers
        yield
        self.qtbot.waitUntil(lambda: bool(self._faults) or not self._answers, timeout=timeout)
        self._raise_faults()
        self._activate()

    def key(self, *sequences):
        for keys in sequences:
            combination = QKeySequence(keys)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()

    def type(self, text):
        self.board.setFocus()
        type_in(None, text)
        self.key("Return")

    def play(self, *moves):
        """By clicks: "e2 e5"."""
        for square in " ".join(moves).split():
            click(self.board, centre(self.board, square))
        QApplication.processEvents()

    def tool(self, name):
        """Click the button of a command."""
        action = self.window.commands[name]
        QApplication.processEvents()
        buttons = self.window.findChildren(QToolButton)
        click(next(b for b in buttons if b.defaultAction() is action and b.isVisible()))

    def menu(self, name, text):
        menu = self.window.menus.named[name]
        menu.popup(self.window.mapToGlobal(QPoint(40, 40)))
        [action] = [each for each in menu.actions() if each.text().startswith(text)]
        assert action.isEnabled()
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self._activate()

    def click_move(self, node):
        QApplication.processEvents()
        click(self.page.moves.viewport(), self.page.moves.rect_of(node).center())

    def open(self, path, *answers):
        with self.answering(choose_file(path), *answers):
            self.key("Ctrl+O")

    def paste(self, text, *answers):
        QApplication.clipboard().setText(text)
        with self.answering(*answers):
            self.key("Ctrl+V")

    def leave(self):
        """As when the computer is switched off: nothing is asked."""
        if self.window:
            self._watch.stop()
            self.window.shut_down()
            self.window.hide()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._raise_faults()

    def _activate(self):
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.window.activateWindow()
            assert QTest.qWaitForWindowActive(self.window)
        QApplication.processEvents()

    def _look_for_a_dialog(self):
        dialog = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if not isinstance(dialog, QDialog) or any(dialog is met for met in self._met):
            return
        if dialog.parent() is not self.window and not self._owns(dialog):
            return
        wanted = self._answers and getattr(self._answers[0], "for_waiting", False)
        if isinstance(dialog, Waiting) and not wanted:
            return
        self._met.append(dialog)
        respond = self._answers.pop(0) if self._answers else None
        QTimer.singleShot(0, lambda: self._respond(dialog, respond))

    def _owns(self, widget):
        while widget and widget is not self.window:
            widget = widget.parent()
        return bool(widget)

    def _respond(self, dialog, respond):
        try:
            words = getattr(dialog, "words", None)
            assert respond, f"an unexpected dialog: {words.text() if words else dialog}"
            respond(dialog)
        except BaseException as fault:
            self._faults.append(fault)
            dialog.reject()

    def _raise_faults(self):
        faults, self._faults = self._faults, []
        if faults:
            raise faults[0]


def cancel_when(condition, how=None):
    """An answer to a progress dialog."""

    def respond(dialog):
        while not condition(dialog):
            assert not dialog.task.wait(), "it ended before it could be cancelled"
            QTest.qWait(10)
        how() if how else click(dialog.cancel)

    respond.for_waiting = True
    return respond
