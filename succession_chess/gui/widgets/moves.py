"""The game as a clickable tree, its lines in the video's colours."""

from bisect import bisect_right
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from succession_chess.gui.look.colours import colour, ink, mixed, writing
from succession_chess.gui.look.style import font
from succession_chess.gui.state import notation
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Sheet, Workspace
from succession_chess.pgn import Node

_INDENT, _DEEPEST = 14, 8
_UNBREAKABLE = str.maketrans({sign: f"{sign}\N{WORD JOINER}" for sign in "-+/!?"})


class _Place(NamedTuple):
    start: int
    end: int
    node: Node


class MoveTree(QTextEdit):
    """Text goes in through a cursor, so a comment is never read as markup."""

    menu_wanted = Signal(QPoint)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPlaceholderText(tr("gui.no_moves_yet"))
        self.setAcceptDrops(False)
        self.setMouseTracking(True)
        self.document().setDocumentMargin(8)
        self.verticalScrollBar().rangeChanged.connect(self._keep_in_sight)
        self._workspace = workspace
        self._sheet: Sheet | None = None
        self._node: Node | None = None
        self._laid: list[notation.Paragraph] = []
        self._places: list[_Place] = []
        self._moves: dict[Node, _Place] = {}

    def refresh(self) -> None:
        sheet, node = self._workspace.sheet, self._workspace.document.node
        if sheet is not self._sheet or node is not self._node:
            if sheet is not self._sheet:
                self._lay_out(sheet)
            self._sheet, self._node = sheet, node
            self._mark(sheet, node)
            self._keep_in_sight()

    def rect_of(self, node: Node) -> QRect:
        """Where the move is, in the viewport."""
        start, end, _ = self._moves[node]
        first, last = self.cursorRect(self._at(start)), self.cursorRect(self._at(end))
        return QRect(first.topLeft(), QPoint(last.left(), first.bottom()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self._workspace.document.go(self._node_at(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes, over = Qt.CursorShape, self._node_at(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if over else shapes.ArrowCursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._sheet:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                self._paint_ribbons(painter, self._sheet.options.theme)
                if self._node in self._moves:
                    painter.setBrush(self._pill(self._sheet, self._node))
                    painter.drawRoundedRect(self.rect_of(self._node).adjusted(-4, -2, 3, 2), 5, 5)
        super().paintEvent(event)

    def _lay_out(self, sheet: Sheet) -> None:
        self._laid = notation.paragraphs(sheet.game, sheet.roles, sheet.options.language)
        self._places, self._moves = [], {}
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for number, (depth, role, spans) in enumerate(self._laid):
            (cursor.insertBlock if number else cursor.setBlockFormat)(_block(depth))
            face = font(14, 500) if depth else font(15, 600)
            styles = {kind: QTextCharFormat() for kind in ("move", "comment")}
            styles["move"].setFont(face)
            styles["move"].setForeground(writing(sheet.options.theme, role))
            styles["comment"].setFont(font(13))
            styles["comment"].setForeground(colour("prose"))
            for text, node, kind in spans:
                start = cursor.position()
                cursor.insertText(
                    text.translate(_UNBREAKABLE) if kind == "move" else text, styles[kind]
                )
                self._places.append(_Place(start, cursor.position(), node))
                if kind == "move":
                    self._moves[node] = self._places[-1]
                cursor.insertText("   " if kind == "move" else "  ", styles["comment"])
        cursor.endEditBlock()

    def _mark(self, sheet: Sheet, node: Node) -> None:
        selections = []
        if place := self._moves.get(node):
            selection, cursor, style = (
                self.ExtraSelection(),
                self._at(place.start),
                QTextCharFormat(),
            )
            cursor.setPosition(place.end, QTextCursor.MoveMode.KeepAnchor)
            light = self._pill(sheet, node).lightness() > 150
            style.setForeground(colour("ground") if light else QColor("white"))
            selection.cursor, selection.format = cursor, style
            selections.append(selection)
        self.setExtraSelections(selections)
        self.viewport().update()

    def _pill(self, sheet: Sheet, node: Node) -> QColor:
        return ink(sheet.options.theme, sheet.roles[node])

    def _keep_in_sight(self) -> None:
        bar = self.verticalScrollBar()
        if self._node not in self._moves:
            return bar.setValue(0)
        rect, room = self.rect_of(self._node), self.viewport().height()
        margin = min(40, room // 4)
        shift = min(0, rect.top() - margin) or max(0, rect.bottom() + margin - room)
        return bar.setValue(bar.value() + shift)

    def _paint_ribbons(self, painter: QPainter, theme: str) -> None:
        """A tinted band with a coloured edge behind each variation in sight."""
        layout, scrolled = self.document().documentLayout(), self.verticalScrollBar().value()
        first = self.cursorForPosition(QPoint(0, 0)).blockNumber()
        for number in range(max(0, first - 1), len(self._laid)):
            depth, role, _ = self._laid[number]
            rect = layout.blockBoundingRect(self.document().findBlockByNumber(number))
            if (top := rect.top() - scrolled - 2) > self.viewport().height():
                break
            if depth:
                left = _INDENT * min(depth, _DEEPEST) - 2
                band = QRectF(left, top, self.viewport().width() - left - 4, rect.height() + 4)
                painter.setBrush(mixed(colour("surface"), ink(theme, role), 0.13))
                painter.drawRoundedRect(band, 4, 4)
                band.setWidth(3)
                painter.setBrush(ink(theme, role))
                painter.drawRoundedRect(band, 1.5, 1.5)

    def _at(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return cursor

    def _node_at(self, point: QPoint) -> Node | None:
        cursor = self.cursorForPosition(point)
        index = bisect_right(self._places, cursor.position(), key=lambda place: place.start)
        line = self.cursorRect(cursor)
        near = line.top() - 5 <= point.y() <= line.bottom() + 5
        return self._places[index - 1].node if index and near else None


def _block(depth: int) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setLeftMargin(_INDENT * min(depth, _DEEPEST) + 2 * bool(depth))
    block.setBottomMargin(4)
    block.setLineHeight(5, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    return block
