"""A player's card, as in the video: name, clock, house and captured pieces."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from succession_chess.gui.look.colours import colour, mixed
from succession_chess.gui.look.images import piece_image
from succession_chess.gui.look.style import font
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.parts import LEFT, RIGHT, elided
from succession_chess.rules import WHITE, Color
from succession_chess.scene import Player
from succession_chess.timeline import facts

_TILE, _CAPTIVE = 28, 24
_STATIONS = {"reigning": "#f5d07a", "heir": "#bbbec4", "last": "#f67977"}


class PlayerCard(QWidget):
    clicked = Signal()

    def __init__(self, workspace: Workspace, color: Color) -> None:
        super().__init__()
        self.setFixedHeight(68)
        self.setToolTip(tr("gui.edit_names"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.player = Player("")
        self._workspace = workspace
        self._color = color
        self._ground = colour("ivory" if color == WHITE else "raised")
        self._ink = colour("ground" if color == WHITE else "text")

    def refresh(self) -> None:
        node = self._workspace.document.node
        panel = self._workspace.sheet.scene(node).panel
        assert panel
        player = panel.white if self._color == WHITE else panel.black
        self.player = player._replace(active=node.position.turn == self._color)
        self.tick()
        self.update()

    def tick(self) -> None:
        contest = self._workspace.contest
        if not contest or (contest.over and self._workspace.document.node.children):
            return
        seconds = contest.clock(self._color)
        if seconds is not None and (clock := facts.clock(seconds)) != self.player.clock:
            self.player = self.player._replace(clock=clock)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            plate = QPainterPath()
            plate.addRoundedRect(self.rect(), 10, 10)
            painter.fillPath(plate, self._ground)
            if self.player.active:
                painter.setClipRect(0, 0, 7, self.height())
                painter.fillPath(plate, colour("accent"))
                painter.setClipping(False)
            self._paint_name(painter, QRectF(16, 5, self.width() - 28, 26))
            below = QRectF(16, 33, self.width() - 28, _TILE)
            self._paint_captured(painter, self._paint_house(painter, below))

    def _paint_name(self, painter: QPainter, box: QRectF) -> None:
        player, muted = self.player, mixed(self._ink, self._ground, 0.35)
        if player.clock:
            painter.setFont(font(20, 600))
            painter.setPen(self._ink if player.active else muted)
            painter.drawText(box, RIGHT, player.clock)
            box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(player.clock) - 10)
        for text, face, ink in (
            (player.name, font(16, 700), self._ink),
            (player.rating, font(13), muted),
        ):
            painter.setFont(face)
            painter.setPen(ink)
            shown = elided(painter, text, box.width())
            painter.drawText(box, LEFT, shown)
            box.setLeft(box.left() + painter.fontMetrics().horizontalAdvance(shown) + 8)

    def _paint_house(self, painter: QPainter, box: QRectF) -> QRectF:
        """Returns the room that is left. The titles give way before the pieces do."""
        house, ratio = self.player.house, self.devicePixelRatioF()
        painter.setFont(font(10, 600))
        widths = [painter.fontMetrics().horizontalAdvance(r.title.upper()) + 6 for r in house]
        tiles = sum(len(rank.pieces) * (_TILE + 2) + 8 for rank in house)
        titled = sum(widths) + tiles + min(80, 14 * len(self.player.captured)) <= box.width()
        for rank, width in zip(house, widths, strict=True):
            if titled or rank.station == "last":
                painter.setPen(mixed(self._ink, self._ground, 0.3))
                painter.drawText(box, LEFT, rank.title.upper())
                box.setLeft(box.left() + width)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(_STATIONS[rank.station]))
            for piece in rank.pieces:
                painter.drawRoundedRect(QRectF(box.left(), box.top(), _TILE, _TILE), 6, 6)
                corner = box.topLeft() + QPointF(1, 1)
                painter.drawImage(corner, piece_image(piece, _TILE - 2, ratio))
                box.setLeft(box.left() + _TILE + 2)
            box.setLeft(box.left() + 8)
        return box

    def _paint_captured(self, painter: QPainter, box: QRectF) -> None:
        if not (pieces := self.player.captured):
            return
        offsets = [0.0]
        for previous, piece in pairwise(pieces):
            offsets.append(offsets[-1] + _CAPTIVE * (0.4 if piece == previous else 0.8))
        squeeze = max(0, min(1, (box.width() - _CAPTIVE) / (offsets[-1] or 1)))
        left = box.right() - _CAPTIVE - offsets[-1] * squeeze if self.player.house else box.left()
        for piece, offset in zip(pieces, offsets, strict=True):
            image = piece_image(piece, _CAPTIVE, self.devicePixelRatioF())
            painter.drawImage(round(left + offset * squeeze), round(box.top()) + 2, image)
