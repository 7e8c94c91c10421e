"""The film beside the list of steps; or, while a tool is in hand, the board to use it on."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from succession_chess.gui.look.colours import ink
from succession_chess.gui.look.images import icon
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.marking import Marking
from succession_chess.gui.state.what_if import Trial
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import (
    GAP,
    Card,
    Runner,
    column,
    label,
    row,
    text_tool,
    widened,
)
from succession_chess.gui.widgets.player import Player
from succession_chess.gui.widgets.story.board import StoryBoard
from succession_chess.options import Options
from succession_chess.pgn.game import Ink
from succession_chess.rules import Square
from succession_chess.story.vocabulary import takes
from succession_chess.timeline.steps import Step

TOOLS = ("arrows", "spotlight", "zoom", "names", "what_if")


class Stage(QWidget):
    taking = Signal(str)
    """A tool, as the film gives way to the board."""

    def __init__(
        self, actions: Mapping[str, QAction], run: Runner, ask_name: Callable[[str, str], str]
    ) -> None:
        super().__init__()
        self.tool = ""
        self._run, self._ask_name = run, ask_name
        self._draft: Draft | None = None
        self._step: Step | None = None
        self._trial: Trial | None = None
        self.player, self.board = Player(actions), StoryBoard()
        self.board.marked.connect(lambda *squares: run(partial(self._mark, *squares)))
        self.tools = {name: text_tool(GAP + tr(f"gui_story.tool_{name}")) for name in TOOLS}
        for name, button in self.tools.items():
            button.setIcon(icon(name, checked="ground"))
            button.setCheckable(True)
            button.clicked.connect(partial(self._toggle, name))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.player)
        self._pages.addWidget(self._bench())
        self.setLayout(column(self._pages))

    def show_step(self, draft: Draft, step: Step | None) -> None:
        """With no step, it is not yet known where the story stands, or the step is wrong."""
        if draft is not self._draft or (self._trial and not self._trial.is_current):
            self._trial = None
        self._draft, self._step = draft, step
        for name, button in self.tools.items():
            button.setEnabled(bool(draft.keys) and (name == "what_if" or takes(draft.keys, name)))
        if self.tool and not self.tools[self.tool].isEnabled():
            self.take("")
        self._show()

    def take(self, tool: str) -> None:
        if tool and not self.tool:
            self.taking.emit(tool)
        self.tool, self._trial = tool, None
        for name, button in self.tools.items():
            button.setChecked(name == tool)
        self._pages.setCurrentIndex(int(bool(tool)))
        self._show()

    def _toggle(self, tool: str, _checked: bool = False) -> None:
        self.take("" if tool == self.tool else tool)

    def _show(self) -> None:
        draft, step, tool = self._draft, self._step, self.tool
        if not (tool and draft):
            return
        self.hint.setText(tr(f"gui_story.hint_{tool}"))
        self.clear.setText(tr(f"gui_story.clear_{tool}"))
        options = draft.script.options
        look = Options(theme=options.theme, pieces=options.pieces)
        for name, button in self.inks.items():
            button.setVisible(tool == "arrows")
            button.setChecked(name == self.board.ink)
            button.setStyleSheet(f"background: {ink(look.theme, name).name()}")
        if tool == "what_if" and step:
            self._trial = self._trial or Trial(draft, step)
        self.turn.setVisible(bool(self._trial))
        if self._trial:
            self.turn.setText(tr(f"screen.{self._trial.node.position.turn}_to_move"))
            self.board.show_trial(self._trial, look)
        elif step:
            board = Marking(draft.keys, step).board(tool, drawings=options.drawings)
            self.board.show_marks(board, look, tool)
        for part in (self.board, self.clear):
            part.setEnabled(bool(self._trial or step))

    def _mark(self, origin: Square, target: Square) -> None:
        if not (self._draft and self._step):
            return
        marking = Marking(self._draft.keys, self._step)
        if self.tool == "arrows":
            self._draft.change(marking.draw(origin, target, self.board.ink))
        elif self.tool == "spotlight":
            self._draft.change(marking.light(origin, target))
        elif self.tool == "zoom":
            self._draft.change(marking.zoom(origin, target))
        elif (piece := marking.node("names").position.board[target]).isalpha():
            self._draft.change(marking.name(target, self._ask_name(piece, marking.name_on(target))))

    def _clear(self) -> None:
        if self._trial:
            self._trial.back()
            self._show()
        elif self._draft and self._step:
            self._draft.change(Marking(self._draft.keys, self._step).clear(self.tool))

    def _choose_ink(self, name: Ink, _checked: bool = False) -> None:
        self.board.ink = name
        self._show()

    def _bench(self) -> QWidget:
        self.turn, self.hint = label(kind="title"), label(wrap=True)
        self.inks: dict[Ink, QToolButton] = {}
        for name in get_args(Ink):
            button = self.inks[name] = text_tool("", "ink")
            button.setToolTip(tr(f"gui_story.ink_{name}"))
            button.setCheckable(True)
            button.setFixedSize(34, 34)
            button.clicked.connect(partial(self._choose_ink, name))
        self.clear, self.done = text_tool(""), text_tool(tr("gui_story.done"), "primary")
        self.clear.clicked.connect(partial(self._run, self._clear))
        self.done.clicked.connect(lambda: self.take(""))
        inks = row(*self.inks.values(), None, gap=6)
        side = Card(
            column(
                self.turn, self.hint, inks, widened(self.clear), None, widened(self.done), margin=14
            )
        )
        side.setFixedWidth(260)
        bench = QWidget()
        bench.setLayout(row(self.board, side, gap=12, grow=self.board))
        return bench
