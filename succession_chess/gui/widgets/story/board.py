"""The board on which a step's arrows, spotlight, zoom, names and what-if are set."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from succession_chess.gui.state.move_input import MoveInput
from succession_chess.gui.state.what_if import Trial
from succession_chess.gui.widgets.board_view import BoardView
from succession_chess.gui.widgets.promotion import promotion_among
from succession_chess.options import Options
from succession_chess.pgn.game import Ink
from succession_chess.rules import Move, Square
from succession_chess.rules.squares import file_of, rank_of, square_at
from succession_chess.scene import Board, Pointer


class StoryBoard(BoardView):
    marked = Signal(int, int)
    """A drag from one square to another; or a click, if they are the same."""

    def __init__(self) -> None:
        super().__init__(Board(10, "." * 100), Options())
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.ink: Ink = "green"
        self._at_rest, self._look, self._tool = self.board, Options(), ""
        self._trial: Trial | None = None
        self._input: MoveInput | None = None
        self._drag: tuple[Square, Square] | None = None

    def show_marks(self, board: Board, look: Options, tool: str) -> None:
        self._at_rest, self._look, self._tool = board, look, tool
        self._trial = self._input = None
        self._show()

    def show_trial(self, trial: Trial, look: Options) -> None:
        if not self._input or self._input.position != trial.node.position:
            self._input = MoveInput(trial.node.position)
        self._at_rest, self._look, self._trial = trial.board(), look, trial
        self._show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if self._input:
            self._play(self._input.press(square))
        elif square is not None:
            self._drag = square, square
        self._show()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if self._input and (self._input.carried_at or square != self._input.selected):
            self._input.carry(self.point_at(event.position()))
        elif self._drag and square is not None:
            self._drag = self._drag[0], square
        self._show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        square, drag, self._drag = self.square_at(event.position()), self._drag, None
        if self._input:
            self._play(self._input.release(square))
        elif drag:
            self.marked.emit(drag[0], drag[1] if square is None else square)
        self._show()

    def _play(self, moves: list[Move]) -> None:
        if self._trial and (moves := promotion_among(moves, self, self._trial.node.position.turn)):
            self._trial.play(moves[0])

    def _show(self) -> None:
        board = self._input.shown_on(self._at_rest) if self._input else self._at_rest
        if self._drag and self._drag[0] != self._drag[1]:
            if self._tool == "arrows":
                board = board._replace(pointers=(*board.pointers, Pointer(*self._drag, self.ink)))
            elif self._tool != "names":
                kept = board.spotlight if self._tool == "spotlight" else ()
                board = board._replace(spotlight=kept + _rectangle(*self._drag))
        self.show_board(board, self._look)


def _rectangle(one: Square, other: Square) -> tuple[Square, ...]:
    (left, right), (low, high) = (sorted(map(part, (one, other))) for part in (file_of, rank_of))
    return tuple(square_at(f, r) for f in range(left, right + 1) for r in range(low, high + 1))
