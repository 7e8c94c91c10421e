"""The game as a clickable tree, its lines in the video's colours."""

from collections.abc import Iterator
from itertools import takewhile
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
from succession_chess.gui.state.notation import Paragraph, Span
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Sheet, Workspace
from succession_chess.pgn import Node

_INDENT, _DEEPEST = 14, 8
_SELECT = QTextCursor.MoveMode.KeepAnchor
_UNBREAKABLE = str.maketrans({sign: f"{sign}\N{WORD JOINER}" for sign in "-+/!?"})


class _Place(NamedTuple):
    start: int
    end: int
    span: Span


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
        self._laid: list[Paragraph] = []
        self._rows: dict[Node, int] = {}
        """The paragraph that each move is in."""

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
        start, end, _ = self._place_of(node)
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
                if self._node in self._rows:
                    painter.setBrush(self._pill(self._sheet, self._node))
                    painter.drawRoundedRect(self.rect_of(self._node).adjusted(-4, -2, 3, 2), 5, 5)
        super().paintEvent(event)

    def _lay_out(self, sheet: Sheet) -> None:
        """Only the paragraphs that changed are set again, to keep up with typing."""
        theme, document = sheet.options.theme, self.document()
        old, new = self._laid, notation.paragraphs(sheet.game, sheet.roles, sheet.options.language)
        comparable = old if self._sheet and self._sheet.options.theme == theme else []
        head = _alike(comparable, new)
        tail = _alike(comparable[head:][::-1], new[head:][::-1])
        # Every paragraph ends with a break, so that whole ones can be cut out and put in.
        cursor = self._at(document.findBlockByNumber(head).position())
        cursor.beginEditBlock()
        cursor.setPosition(document.findBlockByNumber(len(old) - tail).position(), _SELECT)
        cursor.removeSelectedText()
        for paragraph in new[head : len(new) - tail]:
            _set(cursor, paragraph, theme)
        cursor.setBlockFormat(_block(new[-tail].depth if tail else 0))
        self._laid = new
        self._rows = {
            span.node: n for n, p in enumerate(new) for span in p.spans if span.kind == "move"
        }
        cursor.endEditBlock()  # last, as it moves the scroll bar, which looks for the move

    def _places(self, row: int) -> Iterator[_Place]:
        start = self.document().findBlockByNumber(row).position()
        for span in self._laid[row].spans:
            text, gap = _written(span)
            end = start + len(text.encode("utf-16-le", "replace")) // 2  # as Qt counts
            yield _Place(start, end, span)
            start = end + len(gap)

    def _place_of(self, node: Node) -> _Place:
        places = self._places(self._rows[node])
        return next(p for p in places if p.span.node is node and p.span.kind == "move")

    def _mark(self, sheet: Sheet, node: Node) -> None:
        selections = []
        if node in self._rows:
            place = self._place_of(node)
            selection, style = self.ExtraSelection(), QTextCharFormat()
            cursor = self._at(place.start)
            cursor.setPosition(place.end, _SELECT)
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
        if self._node not in self._rows:
            bar.setValue(0)
            return
        rect, room = self.rect_of(self._node), self.viewport().height()
        margin = min(62, room // 3)
        shift = min(0, rect.top() - margin) or max(0, rect.bottom() + margin - room)
        bar.setValue(bar.value() + shift)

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
        line, row = self.cursorRect(cursor), cursor.blockNumber()
        if row >= len(self._laid) or not line.top() - 5 <= point.y() <= line.bottom() + 5:
            return None
        return [p.span.node for p in self._places(row) if p.start <= cursor.position()][-1]


def _alike(old: list[Paragraph], new: list[Paragraph]) -> int:
    """How many paragraphs the two begin with in common."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def _written(span: Span) -> tuple[str, str]:
    """Its text, and the gap after it."""
    return (span.text.translate(_UNBREAKABLE), "   ") if span.kind == "move" else (span.text, "  ")


def _set(cursor: QTextCursor, paragraph: Paragraph, theme: str) -> None:
    move, prose = QTextCharFormat(), QTextCharFormat()
    move.setFont(font(14, 500) if paragraph.depth else font(15, 600))
    move.setForeground(writing(theme, paragraph.role))
    prose.setFont(font(13))
    prose.setForeground(colour("prose"))
    cursor.setBlockFormat(_block(paragraph.depth))
    for span in paragraph.spans:
        text, gap = _written(span)
        cursor.insertText(text, move if span.kind == "move" else prose)
        cursor.insertText(gap, prose)
    cursor.insertBlock()


def _block(depth: int) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setLeftMargin(_INDENT * min(depth, _DEEPEST) + 2 if depth else 0)
    block.setBottomMargin(4)
    block.setLineHeight(5, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    return block
