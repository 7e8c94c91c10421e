"""The whole animation as a bar of coloured segments, with a playhead to drag."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from succession_chess.gui.look.colours import colour, ink
from succession_chess.gui.state.preview import Preview

_MARGIN = 5
_HEIGHTS = {"move": 20, "secondary": 14, "tertiary": 8, "what_if": 14}
"""The three kinds differ by more than colour."""


class Scrubber(QWidget):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(32)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.preview: Preview | None = None

    def x_of(self, frame: int) -> float:
        frames = self.preview.movie.frames if self.preview else 0
        return _MARGIN + (self.width() - 2 * _MARGIN) * frame / max(1, frames)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(int((event.position().x() - _MARGIN) / (self.x_of(1) - _MARGIN)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.preview:
            return
        movie = self.preview.movie
        gap = 1 if self.width() > 5 * len(movie.segments) else 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for segment in movie.segments:
                left = self.x_of(segment.start_frame)
                width = self.x_of(segment.start_frame + segment.frames) - left - gap
                height = _HEIGHTS.get(segment.kind, 20)
                shade = ink(movie.options.theme, segment.kind)
                painter.fillRect(QRectF(left, 26 - height, max(width, 0.3), height), shade)
            painter.setPen(QPen(colour("ground"), 2))
            painter.setBrush(colour("text"))
            painter.drawRoundedRect(QRectF(self.x_of(self.preview.frame) - 4, 1, 8, 30), 4, 4)
