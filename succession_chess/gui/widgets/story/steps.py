"""A story's steps as a list, each with its picture. A caption is edited in its place."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from succession_chess.export.labels import timecode
from succession_chess.gui.look.colours import colour
from succession_chess.gui.look.images import to_qt
from succession_chess.gui.look.style import font
from succession_chess.gui.state import telling
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.staging import Staging
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.widgets.inputs import ProseField
from succession_chess.gui.widgets.parts import LEFT, RIGHT, elided
from succession_chess.options import Options
from succession_chess.render import Renderer
from succession_chess.scene import Scene

_HEIGHT, _PICTURE, _GAP = 100, 80, 10
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    heading: str
    caption: str
    place: str
    """Its number, and when it begins."""
    scene: Scene | None = None
    is_wrong: bool = False


class StepList(QListWidget):
    chosen = Signal(int)
    dragged = Signal(int)
    """The step in hand, to this place."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.look = Options()
        self._target: int | None = None
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.caption = ProseField(tr("gui_story.write_caption"), self.viewport())
        self.caption.setToolTip(tr("gui_story.caption_tip"))
        self.caption.setProperty("kind", "inset")
        self.caption.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption.document().setDocumentMargin(1)
        self.currentRowChanged.connect(self.chosen)

    def show_draft(self, draft: Draft, staging: Staging | None, lang: str) -> None:
        self.rows = [_row(draft, staging, n, lang) for n in range(len(draft.script.steps))]
        options = draft.script.options
        self.look = Options(theme=options.theme, pieces=options.pieces, coordinates=False)
        with QSignalBlocker(self):
            while self.count() > len(self.rows):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(self.rows) - self.count()))
            if self.currentRow() != draft.selected:
                self.setCurrentRow(draft.selected)
        text = str(draft.keys.get("caption", ""))
        if text.split() != self.caption.toPlainText().split():
            with QSignalBlocker(self.caption):
                self.caption.setPlainText(text)
        self._place_caption()
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_caption()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_caption()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.rows:
            y, bar = round(event.position().y()), self.verticalScrollBar()
            bar.setValue(bar.value() + min(0, y) + max(0, y - self.viewport().height()))
            self._target = max(0, min((y + bar.value()) // _HEIGHT, len(self.rows) - 1))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        target, self._target = self._target, None
        if target is not None and target != self.currentRow():
            self.dragged.emit(target)
        else:
            super().mouseReleaseEvent(event)
            if self.caption.geometry().contains(event.position().toPoint()):
                self._begin_typing()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space plays the film; any other letter begins the caption."""
        if self.rows and event.text().strip() and event.text().isprintable():
            self._begin_typing()
            self.caption.insertPlainText(event.text())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.caption.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._target is not None and self._target != self.currentRow():
            box = self.visualItemRect(self.item(self._target))
            edge = box.top() if self._target < self.currentRow() else box.bottom() - 2
            with QPainter(self.viewport()) as painter:
                painter.fillRect(box.left(), edge, box.width(), 3, colour("accent"))

    def _begin_typing(self) -> None:
        self.caption.setFocus()
        self.caption.moveCursor(QTextCursor.MoveOperation.End)

    def _place_caption(self) -> None:
        self.caption.setVisible(bool(self.rows))
        if item := self.currentItem():
            self.caption.setGeometry(_words_box(self.visualItemRect(item)).adjusted(-4, 0, 4, 2))


class _Painter(QStyledItemDelegate):
    def __init__(self, owner: StepList) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        owner, box = self._list, option.rect
        heading, caption, place, scene, is_wrong = owner.rows[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        in_hand = index.row() == owner.currentRow()
        if in_hand:
            painter.setBrush(colour("hover"))
            painter.drawRoundedRect(box.adjusted(0, 1, -2, -1), 8, 8)
        frame = QRect(box.left() + _GAP, box.top() + _GAP, _PICTURE, _PICTURE)
        painter.fillRect(frame, colour("ground"))
        if scene:
            painter.drawImage(frame, _thumbnail(scene, owner.look, owner.devicePixelRatioF()))
        words = _words_box(box)
        line = QRect(words.left(), box.top() + 6, words.width(), 22)
        painter.setFont(font(12))
        painter.setPen(colour("muted"))
        painter.drawText(line, RIGHT, place)
        painter.setFont(font(13, 600))
        painter.setPen(colour("alarm" if is_wrong else "text"))
        painter.drawText(line, LEFT, elided(painter, heading, line.width() - 70))
        painter.setFont(font(13))
        painter.setPen(colour("alarm" if is_wrong else "prose"))
        if not in_hand:
            painter.drawText(words, _WRAPPED, elided(painter, caption, 3.3 * words.width()))
        painter.restore()


def _row(draft: Draft, staging: Staging | None, index: int, lang: str) -> Row:
    keys = draft.script.steps[index].keys
    found = staging.step(draft.script, index) if staging else None
    heading, number = telling.heading(keys, found and found.step, lang), f"#{index + 1}"
    caption = str(keys.get("caption", ""))
    if staging and staging.fault and staging.faulty_step == index:
        return Row(heading, sentence(staging.cause), number, is_wrong=True)
    if not (found and staging and staging.preview):
        return Row(heading, caption, number)
    if staging.script.steps[index].keys == keys:
        caption = found.step.caption  # with the pieces' names filled in
    time = timecode(found.start / staging.preview.movie.options.fps, places=0)
    return Row(heading, caption, f"{number} · {time}", found.scene)


def _words_box(row: QRect) -> QRect:
    return row.adjusted(_PICTURE + 2 * _GAP, 28, -_GAP - 2, -6)


@lru_cache(maxsize=256)
def _thumbnail(scene: Scene, look: Options, ratio: float) -> QImage:
    """Drawn at twice its size, as the renderer's own small pieces are coarse."""
    side = round(2 * _PICTURE * ratio)
    image = _renderer(look, side).draw(scene)
    return to_qt(image.reduce(2), ratio)


@lru_cache(maxsize=1)
def _renderer(look: Options, side: int) -> Renderer:
    return Renderer(look, size=(side, side))
