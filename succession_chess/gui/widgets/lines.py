"""One of an engine's lines: its score on a badge, and its moves."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from succession_chess.commentary.evaluation import score
from succession_chess.engine import Line
from succession_chess.gui.look.colours import colour
from succession_chess.gui.look.images import icon
from succession_chess.gui.look.style import font
from succession_chess.gui.state import notation
from succession_chess.gui.widgets.parts import CENTRED, LEFT, elided
from succession_chess.rules import WHITE, Position

LINE_HEIGHT = 26


class LineButton(QAbstractButton):
    """It shows that it can be added to the game only while it is enabled."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(LINE_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.line: Line | None = None
        self._plus = icon("plus", "accent")

    def show_line(self, position: Position, line: Line | None, lang: str, lead: str = "") -> None:
        self.line = line
        self.setText(lead + notation.spell_line(position, line.moves, lang) if line else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.line:
            return
        evaluation = self.line.evaluation
        for_white = not evaluation or score(evaluation, WHITE) >= 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self.underMouse() and self.isEnabled():
                painter.setBrush(colour("raised"))
                painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setBrush(colour("ivory" if for_white else "hover"))
            painter.drawRoundedRect(badge := QRectF(2, 3, 58, 20), 5, 5)
            painter.setFont(font(13, 700))
            painter.setPen(colour("ground" if for_white else "text"))
            painter.drawText(badge, CENTRED, notation.spell_score(evaluation))
            painter.setFont(font(13))
            painter.setPen(colour("text"))
            words = QRectF(70, 0, self.width() - 100, self.height())
            painter.drawText(words, LEFT, elided(painter, self.text(), words.width()))
            if self.isEnabled():
                self._plus.paint(painter, self.width() - 24, 4, 18, 18)
