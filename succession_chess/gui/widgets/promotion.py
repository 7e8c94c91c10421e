"""The column of pieces that opens where a pawn promotes."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QToolButton, QWidget

from succession_chess.gui.look.images import piece_icon
from succession_chess.gui.state.wording import capital, tr
from succession_chess.gui.widgets.board_view import BoardView
from succession_chess.gui.widgets.parts import column
from succession_chess.rules import Color, Move
from succession_chess.rules.pieces import PROMOTIONS, colored, piece_name

_MARGIN = 3


class PromotionChooser(QDialog):
    def __init__(self, parent: QWidget, color: Color, square: QRect, downwards: bool) -> None:
        """The queen lies on `square`, in the screen's coordinates, so a second click takes her."""
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self._kind = ""
        self.buttons = {kind: self._button(kind, color, square.width()) for kind in PROMOTIONS}
        order = list(self.buttons.values())
        if not downwards:
            order.reverse()
        self.setLayout(column(*order, gap=_MARGIN, margin=_MARGIN))
        self.adjustSize()
        top = square.top() - _MARGIN if downwards else square.bottom() + _MARGIN - self.height()
        self.move(square.left() - _MARGIN, top)
        self.buttons[PROMOTIONS[0]].setFocus()

    def ask(self) -> str:
        """The kind chosen, or nothing after a click elsewhere."""
        self.exec()
        self.deleteLater()
        return self._kind

    def _button(self, kind: str, color: Color, side: int) -> QToolButton:
        button = QToolButton()
        button.setProperty("kind", "piece")
        button.setFixedSize(side, side)
        button.setIconSize(QSize(side - 6, side - 6))
        button.setIcon(piece_icon(colored(kind, color), side - 6, self.devicePixelRatioF()))
        button.setToolTip(capital(tr(piece_name(kind).kind)))
        button.clicked.connect(partial(self._choose, kind))
        return button

    def _choose(self, kind: str, _checked: bool = False) -> None:
        self._kind = kind
        self.accept()


def promotion_among(moves: list[Move], board: BoardView, color: Color) -> list[Move]:
    """If they are a pawn's four promotions, the one that is chosen, or none."""
    if len(moves) < 2:
        return moves
    rect = board.rect_of(moves[0].target).toRect()
    downwards = rect.center().y() < board.height() / 2
    rect.moveTopLeft(board.mapToGlobal(rect.topLeft()))
    kind = PromotionChooser(board, color, rect, downwards).ask()
    return [move for move in moves if move.promotion == kind]
