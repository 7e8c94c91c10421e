"""The engine's panel: its best lines, each a click away from being a variation."""

from collections.abc import Mapping
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from succession_chess.commentary.evaluation import after_move
from succession_chess.engine import Line
from succession_chess.gui.state.settings import LINE_COUNTS
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets import parts
from succession_chess.gui.widgets.lines import LINE_HEIGHT, LineButton
from succession_chess.gui.widgets.parts import CENTRED, Card, ShortLabel, column, row, tool
from succession_chess.pgn import Node

_ADDED_PLIES = 8


class AnalysisPanel(Card):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[Node, list[Line]] | None = None
        self.switch = tool(actions["analyse"], text=True)
        self.engine = parts.combo()
        self.engine.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.engine.activated.connect(self._choose_engine)
        self.status = ShortLabel(kind="muted")
        self.count = parts.combo((n, tr("gui_engines.line_count", count=n)) for n in LINE_COUNTS)
        self.count.setMinimumContentsLength(5)
        self.count.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count.activated.connect(self._choose_count)
        self._arrows = tool(actions["arrows"])
        self._buttons = [LineButton() for _ in LINE_COUNTS]
        for button in self._buttons:
            button.setToolTip(tr("gui_engines.add_line"))
            button.pressed.connect(partial(self._add, button))
        self._annotate = tool(actions["annotate"], text=True)
        choices = self.engine, self.count, self._arrows
        heading = row(self.switch, *choices, self.status, self._annotate, gap=6, grow=self.status)
        self.remark = parts.label(kind="muted", wrap=True)
        self.remark.setAlignment(CENTRED)
        self._body = QWidget()
        self._body.setLayout(column(self.remark, *self._buttons, gap=0))
        self.setLayout(column(heading, self._body, gap=4, margin=8))

    @property
    def lines(self) -> list[LineButton]:
        return self._buttons[: self._workspace.settings.lines]

    def refresh(self) -> None:
        settings, variant = self._workspace.settings, self._workspace.document.game.variant
        names = [entry.name for entry in settings.engines_for(variant)]
        if names != [self.engine.itemText(n) for n in range(self.engine.count())]:
            parts.fill(self.engine, zip(names, names, strict=True), None)
        self.engine.setCurrentIndex(names.index(settings.analyst(variant).name))
        self.count.setCurrentIndex(self.count.findData(settings.lines))
        self._body.setFixedHeight(settings.lines * LINE_HEIGHT)
        for part in (self._body, self.count, self._arrows):
            part.setVisible(bool(self._workspace.analysis))
        self._annotate.setVisible(not self._workspace.playing)
        style = Qt.ToolButtonStyle  # its words give way to the depth
        is_busy = self._workspace.analysis
        self._annotate.setToolButtonStyle(
            style.ToolButtonIconOnly if is_busy else style.ToolButtonTextBesideIcon
        )
        self._shown = None
        self.tick()

    def tick(self) -> None:
        analysis, node = self._workspace.analysis, self._workspace.document.node
        lines = analysis.lines(node) if analysis else []
        self.status.setText(self._status(node, lines))
        remark = analysis.remark if analysis and not lines else None
        self.remark.setText(sentence(remark) if remark else "")
        self.remark.setVisible(bool(remark))
        for button in self._buttons:
            button.setVisible(not remark and button in self.lines)
        if (node, lines) == self._shown:
            return
        self._shown, lang = (node, lines), self._workspace.settings.lang
        for button, line in zip_longest(self._buttons, lines[: len(self._buttons)]):
            button.show_line(node.position, line, lang)
            button.setEnabled(bool(line) and not self._workspace.playing)

    def _status(self, node: Node, lines: list[Line]) -> str:
        if not (analysis := self._workspace.analysis):
            return ""
        if lines:
            return tr("gui_engines.depth", depth=lines[0].depth or "?")
        waiting = analysis.remark or not self._workspace.may_move or not node.position.legal_moves()
        return "" if waiting else tr("gui_engines.thinking")

    def _choose_engine(self) -> None:
        self._workspace.settings.engine = self.engine.currentData()

    def _choose_count(self) -> None:
        self._workspace.settings.lines = self.count.currentData()
        self._workspace.changed()

    def _add(self, button: LineButton) -> None:
        document = self._workspace.document
        if line := button.line:
            evaluation = after_move(line.evaluation, document.node.position.turn)
            document.add_line(line.moves[:_ADDED_PLIES], evaluation, follow=False)
