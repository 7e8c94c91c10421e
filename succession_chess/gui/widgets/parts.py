"""Small pieces that every widget and dialog is built from."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHeaderView,
    QLabel,
    QLayout,
    QListView,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QTableView,
    QToolButton,
    QWidget,
)

from succession_chess.gui.look.style import font
from succession_chess.gui.state.tasks import Progress

Item = QWidget | QLayout | None
"""What a row or a column holds. None is room to spare."""

Runner = Callable[[Callable[[], object]], None]
"""Runs a command, and shows any error that it raises."""

GAP = "\N{THIN SPACE}"
"""Qt sets a button's words hard against its icon."""
CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_FACES = {"title": (16, 600), "heading": (12, 600), "glyph": (14, 600), "primary": (13, 600)}


def row(*items: Item, gap: int = 8, margin: int = 0, grow: Item = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margin, grow)


def column(*items: Item, gap: int = 8, margin: int = 0, grow: Item = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margin, grow)


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        if layout:
            self.setLayout(layout)


def scrolling(content: QWidget, width: int) -> QScrollArea:
    """For a column that a small screen has no height for."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    area.setFixedWidth(max(width, content.minimumSizeHint().width() + 10))
    return area


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """Qt would take text that looks like HTML for HTML, so no label is made any other way."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    _set_kind(made, kind)
    return made


class ShortLabel(QLabel):
    """One line of plain text, which ends in an ellipsis rather than widen the window."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        _set_kind(self, kind)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), LEFT, elided(painter, self.text(), self.width()))


def elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def tool(action: QAction | None = None, kind: str = "", *, text: bool = False) -> QToolButton:
    """A button that leaves the keyboard where it is."""
    made, style = QToolButton(), Qt.ToolButtonStyle
    _set_kind(made, kind)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setIconSize(QSize(18, 18))
    made.setToolButtonStyle(style.ToolButtonTextBesideIcon if text else style.ToolButtonIconOnly)
    if action:
        made.setDefaultAction(action)
    return made


def text_tool(text: str, kind: str = "") -> QToolButton:
    """For a button that has no command in the menus."""
    made = tool(kind=kind, text=True)
    made.setText(text)
    return made


def widened(button: QToolButton) -> QToolButton:
    button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return button


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setView(QListView())
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the rows' padding
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.setMaxVisibleItems(14)

    def showPopup(self) -> None:
        """The list is as wide as its words, however narrow the box."""
        self.view().ensurePolished()
        self.view().doItemsLayout()  # or its rows keep the height that they had before our style
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 14)
        super().showPopup()


def combo(choices: Iterable[tuple[object, str]] = (), chosen: object = None) -> QComboBox:
    made = Combo()
    fill(made, choices, chosen)
    return made


def fill(box: QComboBox, choices: Iterable[tuple[object, str]], chosen: object) -> None:
    box.clear()
    for value, text in choices:
        box.addItem(text, value)
    box.setCurrentIndex(max(0, box.findData(chosen)))


def spin(low: int, high: int, value: int) -> QSpinBox:
    made = QSpinBox()
    made.setRange(low, high)
    made.setValue(min(max(value, low), high))
    return made


def plain_table(table: QTableView, widths: Mapping[int, int]) -> None:
    """Rows that are chosen whole. The columns that have no width share what is left."""
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(26)
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for section, width in widths.items():
        header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(section, width)


def show_progress(bar: QProgressBar, progress: Progress) -> None:
    bar.setMaximum(1000 if progress.total else 0)
    bar.setValue(1000 * progress.done // (progress.total or 1))


def literal(text: str) -> str:
    """For a menu or a button, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def _set_kind(widget: QWidget, kind: str) -> None:
    """The style sheet gives each kind its colours; it cannot set our typeface's weight."""
    widget.setProperty("kind", kind)
    if kind in _FACES:
        widget.setFont(font(*_FACES[kind]))


def _box(
    direction: QBoxLayout.Direction, items: Iterable[Item], gap: int, margin: int, grow: Item
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box
