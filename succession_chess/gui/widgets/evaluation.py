"""Who stands better: a bar beside the board, and a graph of the game to click on."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from succession_chess.gui.look.colours import colour
from succession_chess.gui.state import notation
from succession_chess.gui.state.workspace import Workspace
from succession_chess.timeline import facts

_MARGIN = 8
_MARKED = {2: "#f08c1c", 4: "#e5393b", 6: "#e8c32e", 1: "#3fae5a", 3: "#1bb5a6"}


class EvaluationBar(QWidget):
    """It keeps its place when there is nothing to show, so that the board never jumps."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setFixedWidth(10)
        self._workspace = workspace
        self._shown: tuple[float | None, bool] = None, False

    def tick(self) -> None:
        analysis, node = self._workspace.analysis, self._workspace.document.node
        lines = analysis.lines(node) if analysis else []
        evaluation = lines[0].evaluation if lines else node.evaluation
        gauge = facts.gauge(node, evaluation)
        share = self._shown[0] if analysis else None  # it stays until the engine has an opinion
        if gauge.text:
            share = gauge.share
        if (share, self._workspace.flipped) != self._shown:
            self._shown = share, self._workspace.flipped
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        share, flipped = self._shown
        if share is None:
            return
        with QPainter(self) as painter:
            _plate(painter, QRectF(self.rect()), 4)
            white = self.height() * share
            top = 0 if flipped else self.height() - white
            painter.fillRect(QRectF(0, top, self.width(), white), colour("ivory"))
            painter.fillRect(QRectF(0, self.height() / 2 - 1, self.width(), 2), colour("accent"))


class EvaluationGraph(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setFixedHeight(56)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._workspace = workspace

    def refresh(self) -> None:
        self.update()

    def x_of(self, ply: int) -> float:
        return _MARGIN + ply * (self.width() - 2 * _MARGIN) / (len(self._workspace.sheet.curve) - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (curve := self._workspace.sheet.curve):
            return
        ply = round((event.position().x() - _MARGIN) / (self.x_of(1) - _MARGIN))
        node, gauge = curve[min(max(ply, 0), len(curve) - 1)]
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._workspace.document.go(node)
        elif node.parent:
            words = f"{notation.spell(node, self._workspace.settings.lang)}   {gauge.text}"
            QToolTip.showText(event.globalPosition().toPoint(), words, self)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (curve := self._workspace.sheet.curve):
            return
        width, height = self.width(), self.height()
        points = {
            node: QPointF(self.x_of(ply), height * (1 - gauge.share))
            for ply, (node, gauge) in enumerate(curve)
        }
        first, last = points[curve[0][0]], points[curve[-1][0]]
        outline = [QPointF(0, height), QPointF(0, first.y()), *points.values()]
        outline += [QPointF(width, last.y()), QPointF(width, height)]
        with QPainter(self) as painter:
            _plate(painter, QRectF(self.rect()), 10)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("ivory"))
            painter.drawPolygon(QPolygonF(outline))
            painter.fillRect(QRectF(0, height / 2 - 0.5, width, 1), colour("faint", 0.6))
            trail = [n for n in self._workspace.document.node.path() if n in points]
            here = points[trail[-1]] if trail else first
            painter.fillRect(QRectF(here.x() - 1, 0, 2, height), colour("accent"))
            painter.setPen(QPen(colour("ground"), 1))
            for node, point in points.items():
                for glyph in _MARKED.keys() & node.glyphs:
                    painter.setBrush(QColor(_MARKED[glyph]))
                    painter.drawEllipse(point, 3.5, 3.5)


def _plate(painter: QPainter, rect: QRectF, radius: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    outline = QPainterPath()
    outline.addRoundedRect(rect, radius, radius)
    painter.fillPath(outline, colour("raised"))
    painter.setClipPath(outline)
