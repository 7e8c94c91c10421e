"""The position editor."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from succession_chess.errors import SuccessionError
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.look.images import icon, piece_icon
from succession_chess.gui.state.setup import Setup, read_fen
from succession_chess.gui.state.wording import capital, sentence, tr
from succession_chess.gui.widgets.board_view import BoardView
from succession_chess.gui.widgets.inputs import GameChooser
from succession_chess.gui.widgets.parts import column, combo, label, row, spin, tool
from succession_chess.options import Options
from succession_chess.rules import BLACK, WHITE, FenError, Position, Square, Variant
from succession_chess.rules.pieces import EMPTY, KIND_NAMES, piece_name
from succession_chess.scene import Board, Figure
from succession_chess.timeline.motion import without

_ICON = 34


class _Bench(BoardView):
    """A click puts the chosen piece, a drag moves a piece, and the right button clears."""

    edited = Signal()

    def __init__(self, setup: Setup, options: Options) -> None:
        self.setup, self.brush, self._look = setup, "P", options
        super().__init__(self._plain(), options)
        self.setMinimumSize(360, 360)
        self._pressed: Square | None = None

    def refresh(self) -> None:
        self.show_board(self._plain(), self._look)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.square_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        board, origin = self._plain(), self._pressed
        if origin is not None and board.pieces[origin] != EMPTY:
            carried = Figure(board.pieces[origin], self.point_at(event.position()))
            lifted = board._replace(pieces=without(board.pieces, [origin]), figures=(carried,))
            self.show_board(lifted, self._look)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        origin, target, self._pressed = self._pressed, self.square_at(event.position()), None
        if origin is None:
            return
        piece = self.setup.board[origin]
        self.setup.put(origin, EMPTY)
        if event.button() == Qt.MouseButton.LeftButton and target is not None:
            if target == origin:
                self.setup.put(target, EMPTY if piece == self.brush else self.brush)
            else:
                self.setup.put(target, self.brush if piece == EMPTY else piece)
        self.edited.emit()

    def _plain(self) -> Board:
        return Board(self.setup.variant.size, self.setup.board, self._look.flip)


class SetupDialog(Dialog):
    def __init__(
        self, parent: QWidget, position: Position, games: Mapping[Variant, str], options: Options
    ) -> None:
        super().__init__(parent, tr("gui.set_up"))
        self.bench = _Bench(Setup.of(position), options)
        self.bench.edited.connect(self._show)
        self.variant = GameChooser(games, position.variant)
        self.variant.activated.connect(self._reset)
        self.turn = combo((color, tr(f"rules.{color}")) for color in (WHITE, BLACK))
        self.turn.activated.connect(self._read_controls)
        self.number = spin(1, 9999, position.fullmove)
        self.number.valueChanged.connect(self._read_controls)
        self.rights = {letter: QCheckBox("O-O" if letter in "Kk" else "O-O-O") for letter in "KQkq"}
        for letter, box in self.rights.items():
            box.clicked.connect(partial(self._toggle_right, letter))
        self.chess960 = QCheckBox("Chess960")
        self.chess960.clicked.connect(self._read_controls)
        self.fen = QLineEdit()
        self.fen.textEdited.connect(self._read_fen)
        self.fault = label(kind="alarm", wrap=True)
        self.start = _button("gui.start_position", self._reset)
        self.clear = _button("gui.empty_board", self._clear)
        controls = form(
            ("gui.game", row(self.variant, self.chess960, grow=self.variant)),
            ("gui.to_move", self.turn),
            ("gui.move_number", self.number),
            ("gui.white_castles", row(self.rights["K"], self.rights["Q"])),
            ("gui.black_castles", row(self.rights["k"], self.rights["q"])),
        )
        hint = label(tr("gui.setup_hint"), "muted", wrap=True)
        side = column(
            self._palette(), hint, row(self.start, self.clear), controls, self.fault, None
        )
        side.setSpacing(12)
        main = row(self.bench, side, gap=18, grow=self.bench)
        self.lay_out(main, row(label("FEN"), self.fen), accept="gui.ok")
        self._show()
        side_length = min(520, parent.height() - 140)
        self.resize(side_length + side.sizeHint().width() + 54, side_length + 124)

    def position(self) -> Position:
        return self.bench.setup.position()

    def _palette(self) -> QGridLayout:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(3)
        self.pieces: dict[str, QToolButton] = {}
        for line, pieces in enumerate(("".join(KIND_NAMES), "".join(KIND_NAMES).lower() + EMPTY)):
            for place, piece in enumerate(pieces):
                button = self.pieces[piece] = tool(kind="piece")
                button.setCheckable(True)
                button.setFixedSize(_ICON + 6, _ICON + 6)
                if piece == EMPTY:
                    button.setIcon(icon("delete", "ground"))
                    button.setToolTip(tr("gui.eraser"))
                else:
                    button.setIconSize(QSize(_ICON, _ICON))
                    button.setIcon(piece_icon(piece, _ICON, self.devicePixelRatioF()))
                    button.setToolTip(capital(tr(piece_name(piece).kind)))
                button.pressed.connect(partial(setattr, self.bench, "brush", piece))
                group.addButton(button)
                grid.addWidget(button, line, place)
        grid.setColumnStretch(len(KIND_NAMES) + 1, 1)
        return grid

    def _reset(self) -> None:
        self.bench.setup = Setup.of(Position.start(self.variant.variant))
        self._show()

    def _clear(self) -> None:
        self.bench.setup = Setup(self.bench.setup.variant, chess960=self.chess960.isChecked())
        self._show()

    def _read_controls(self) -> None:
        self.bench.setup.turn = self.turn.currentData()
        self.bench.setup.fullmove = self.number.value()
        self.bench.setup.chess960 = self.chess960.isChecked()
        self._show()

    def _toggle_right(self, letter: str, _checked: bool = False) -> None:
        self.bench.setup.rights ^= {letter}
        self._show()

    def _read_fen(self, text: str) -> None:
        try:
            self.bench.setup = Setup.of(read_fen(text, self.bench.setup.variant))
        except FenError as error:
            self._blame(error)
        else:
            self._show(typing=True)

    def _show(self, *, typing: bool = False) -> None:
        setup = self.bench.setup
        if self.bench.brush.upper() not in setup.variant.kinds + EMPTY:
            self.bench.brush = "P"
        for piece, button in self.pieces.items():
            button.setVisible(piece.upper() in setup.variant.kinds + EMPTY)
        self.pieces[self.bench.brush].setChecked(True)
        self.variant.choose(setup.variant)
        self.turn.setCurrentIndex(self.turn.findData(setup.turn))
        with QSignalBlocker(self.number):
            self.number.setValue(setup.fullmove)
        self.chess960.setVisible(setup.variant.fide)
        self.chess960.setChecked(setup.chess960)
        possible = setup.possible_rights()
        for letter, box in self.rights.items():
            box.setEnabled(letter in possible)
            box.setChecked(box.isEnabled() and letter in setup.rights)
        if not typing:
            self.fen.setText(setup.fen())
        self.bench.refresh()
        try:
            setup.position()
            self._blame(None)
        except SuccessionError as error:
            self._blame(error)

    def _blame(self, error: SuccessionError | None) -> None:
        self.fault.setText(sentence(error) if error else "")
        self.ok.setEnabled(not error)


def _button(kind: str, slot: Callable[[], None]) -> QPushButton:
    button = QPushButton(tr(kind))
    button.clicked.connect(slot)
    return button
