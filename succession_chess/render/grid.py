"""How squares map to pixels and back."""

from typing import NamedTuple

from succession_chess.render.sprites import Box
from succession_chess.scene import Board, Point, centre_of


class Grid(NamedTuple):
    """The board's squares on the screen."""

    box: Box
    size: int
    flipped: bool
    square: float
    """A square's side in pixels."""
    left: float
    top: float
    """Where the board's corner is: outside `box`, when a camera has zoomed in."""

    @staticmethod
    def of(board: Board, box: Box) -> "Grid":
        grid = Grid(box, board.size, board.flipped, box.width / board.size, box.left, box.top)
        if not board.camera:
            return grid
        square = box.width / min(board.size, board.camera.span)
        x, y = grid._replace(square=square, left=0, top=0).pixel(board.camera.centre)
        slack = square * board.size - box.width
        left, top = (min(slack, max(0, at - box.width / 2)) for at in (x, y))
        return grid._replace(square=square, left=box.left - left, top=box.top - top)

    def pixel(self, point: Point) -> tuple[float, float]:
        column, row = point[0], self.size - 1 - point[1]
        if self.flipped:
            column, row = self.size - 1 - column, point[1]
        return self.left + (column + 0.5) * self.square, self.top + (row + 0.5) * self.square

    def centre(self, square: int) -> tuple[float, float]:
        return self.pixel(centre_of(square))

    def box_of(self, square: int) -> Box:
        x, y = self.centre(square)
        return Box.sized(x - self.square / 2, y - self.square / 2, self.square, self.square)

    def point_at(self, x: float, y: float) -> Point:
        column, row = (x - self.left) / self.square - 0.5, (y - self.top) / self.square - 0.5
        last = self.size - 1
        return (last - column, row) if self.flipped else (column, last - row)

    def square_at(self, x: float, y: float) -> int | None:
        if not (self.box.left <= x < self.box.right and self.box.top <= y < self.box.bottom):
            return None
        file, rank = (round(at) for at in self.point_at(int(x) + 0.5, int(y) + 0.5))
        return 10 * rank + file
