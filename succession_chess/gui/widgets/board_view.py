"""A board drawn by the video's renderer, in the screen's own pixels."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from succession_chess.gui.look.images import to_qt
from succession_chess.options import Options
from succession_chess.render import Grid, Renderer
from succession_chess.rules import Square
from succession_chess.scene import Board, Point, Scene


class BoardView(QWidget):
    def __init__(self, board: Board, options: Options) -> None:
        super().__init__()
        self.setMinimumSize(240, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.board = board
        self._options = options
        self._renderer: tuple[object, Renderer] | None = None
        self._drawn: tuple[object, QImage] | None = None

    def show_board(self, board: Board, options: Options) -> None:
        if (board, options.theme) != (self.board, self._options.theme):
            self.board, self._options = board, options
            self.update()

    def square_at(self, place: QPointF) -> Square | None:
        return self._grid().square_at(*self._pixel(place))

    def point_at(self, place: QPointF) -> Point:
        """Kept on the board, so that a carried piece stays in sight."""
        file, rank = self._grid().point_at(*self._pixel(place))
        last = self.board.size - 1
        return min(max(file, 0), last), min(max(rank, 0), last)

    def rect_of(self, square: Square) -> QRectF:
        box, ratio = self._grid().box_of(square), self.devicePixelRatioF()
        rect = QRectF(box.left / ratio, box.top / ratio, box.width / ratio, box.height / ratio)
        return rect.translated(self._corner())

    def paintEvent(self, event: QPaintEvent) -> None:
        renderer = self._renderer_now()
        if not self._drawn or self._drawn[0] != (renderer, self.board):
            image = to_qt(renderer.update(Scene(self.board))[0], self.devicePixelRatioF())
            self._drawn = (renderer, self.board), image
        with QPainter(self) as painter:
            painter.drawImage(self._corner(), self._drawn[1])

    def _side(self) -> int:
        room = min(self.width(), self.height()) * self.devicePixelRatioF()
        return int(room // self.board.size) * self.board.size

    def _corner(self) -> QPointF:
        ratio, side = self.devicePixelRatioF(), self._side()
        left, top = ((length * ratio - side) // 2 for length in (self.width(), self.height()))
        return QPointF(left, top) / ratio

    def _pixel(self, place: QPointF) -> tuple[float, float]:
        pixel = (place - self._corner()) * self.devicePixelRatioF()
        return pixel.x(), pixel.y()

    def _renderer_now(self) -> Renderer:
        side = self._side()
        key = side, self._options.theme, self.devicePixelRatioF()
        if not self._renderer or self._renderer[0] != key:
            self._renderer = key, Renderer(self._options, size=(side, side))
        return self._renderer[1]

    def _grid(self) -> Grid:
        grid = self._renderer_now().grid(Scene(self.board))
        assert grid
        return grid
