"""The board that is played on: the mouse, the wheel, and pieces that slide."""

import time

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from succession_chess.gui.state.move_input import MoveInput
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.board_view import BoardView
from succession_chess.gui.widgets.promotion import promotion_among
from succession_chess.pgn.game import Ink
from succession_chess.rules import Move
from succession_chess.scene import Board, Pointer
from succession_chess.timeline import motion

_SLIDE_SECONDS, _CEREMONY_SECONDS = 0.16, 0.7
_WHEEL_NOTCH = 120
_Keys, _Button = Qt.KeyboardModifier, Qt.MouseButton
_INKS: dict[Qt.KeyboardModifier, Ink] = {
    _Keys.ShiftModifier: "red",
    _Keys.ControlModifier: "blue",
    _Keys.AltModifier: "yellow",
    _Keys.ShiftModifier | _Keys.ControlModifier: "yellow",  # some desktops keep Alt to themselves
}


class PlayBoard(BoardView):
    typed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._node = workspace.document.node
        self._arrows = workspace.arrows
        super().__init__(self._at_rest(), workspace.sheet.options)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self._input = MoveInput(self._node.position)
        self._pressed_at = QPointF()
        self._sketch: Pointer | None = None
        self._wheel = 0
        self._dropping = False
        self._moving_since: float | None = None
        self._motion = QTimer(self, interval=15)
        self._motion.timeout.connect(self._show)

    def refresh(self) -> None:
        node, free = self._workspace.document.node, self._workspace.may_move
        if node is not self._node:
            began = time.monotonic()
            if self._dropping:  # a piece that was carried to its square need not slide there
                began -= _SLIDE_SECONDS
            self._moving_since = began if node.parent is self._node else None
        if node is not self._node or free != self._input.free:
            self._node, self._input, self._sketch = node, MoveInput(node.position, free=free), None
        self._arrows = self._workspace.arrows
        self._show()

    def tick(self) -> None:
        if self._arrows != self._workspace.arrows:
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._motion.stop()  # out of sight it is not refreshed, and its move may be deleted

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square, self._pressed_at = self.square_at(event.position()), event.position()
        self._moving_since = None
        if event.button() == _Button.LeftButton:
            self._play(self._input.press(square))
        elif event.button() == _Button.RightButton:
            if self._input.selected is None and square is not None and not self._workspace.playing:
                self._sketch = Pointer(square, square, _ink(event))
            self._input.drop()
        self._show()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place, move_input = event.position(), self._input
        square = self.square_at(place)
        if self._sketch and square is not None:
            self._sketch = self._sketch._replace(target=square)
        far = (place - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if far or move_input.carried_at:
            move_input.carry(self.point_at(place))
        shapes = Qt.CursorShape
        idle = shapes.PointingHandCursor if move_input.can_lift(square) else shapes.ArrowCursor
        self.setCursor(shapes.ClosedHandCursor if move_input.carried_at else idle)
        if move_input.carried_at or self._sketch:
            self._show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if event.button() == _Button.LeftButton:
            self.unsetCursor()
            self._play(self._input.release(square), dropped=True)
        elif event.button() == _Button.RightButton and (sketch := self._sketch):
            self._sketch = None
            if square is not None:
                self._workspace.document.draw(sketch.origin, square, _ink(event))
        self._show()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()  # a touchpad sends a notch in many parts
        notches = int(self._wheel / _WHEEL_NOTCH)
        self._wheel -= notches * _WHEEL_NOTCH
        document = self._workspace.document
        step = document.back if notches > 0 else document.forward
        for _ in range(abs(notches)):
            step()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _play(self, moves: list[Move], *, dropped: bool = False) -> None:
        node = self._node
        moves = promotion_among(moves, self, node.position.turn)
        if moves and node is self._node:
            self._dropping = dropped
            self._workspace.play(moves)
            self._dropping = False

    def _at_rest(self) -> Board:
        board = self._workspace.sheet.scene(self._node).board
        assert board
        return board._replace(pointers=(*board.pointers, *self._arrows))

    def _show(self) -> None:
        board = self._in_motion(self._at_rest())
        if self._sketch and self._sketch.origin != self._sketch.target:
            board = board._replace(pointers=(*board.pointers, self._sketch))
        self.show_board(self._input.shown_on(board), self._workspace.sheet.options)

    def _in_motion(self, board: Board) -> Board:
        if self._moving_since is not None:
            played, seconds = self._node.played(), time.monotonic() - self._moving_since
            self._motion.start()
            if seconds < _SLIDE_SECONDS:
                plain = board._replace(check=None, crowned=(), banner="", badges=())
                return motion.sliding(plain, played, seconds / _SLIDE_SECONDS)
            progress = (seconds - _SLIDE_SECONDS) / _CEREMONY_SECONDS
            if played.crownings and progress < 1:
                return motion.crowning(board, played, progress, False)
        self._moving_since = None
        self._motion.stop()
        return board


def _ink(event: QMouseEvent) -> Ink:
    return _INKS.get(event.modifiers(), "green")
