"""The page on which a game is played and annotated."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLayout, QStackedWidget, QToolButton, QWidget

from succession_chess.gui.state import rule_sets
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.analysis import AnalysisPanel
from succession_chess.gui.widgets.annotation import AnnotationPanel
from succession_chess.gui.widgets.board import PlayBoard
from succession_chess.gui.widgets.contest import ContestPanel
from succession_chess.gui.widgets.entry import MoveEntry
from succession_chess.gui.widgets.evaluation import EvaluationBar, EvaluationGraph
from succession_chess.gui.widgets.games import GameList
from succession_chess.gui.widgets.moves import MoveTree
from succession_chess.gui.widgets.parts import Card, ShortLabel, column, row, tool, widened
from succession_chess.gui.widgets.players import PlayerCard
from succession_chess.rules import BLACK, WHITE

_SIDE_WIDTH = 570
"""The least that the board leaves to the panels."""
_ROOM_FOR_ALL = 560
"""Below this height, the graph gives way to the engine's lines."""


class BoardPage(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._seen = workspace.document, workspace.document.revision
        self.board, self.bar = PlayBoard(workspace), EvaluationBar(workspace)
        self.white, self.black = PlayerCard(workspace, WHITE), PlayerCard(workspace, BLACK)
        self.moves, self.games = MoveTree(workspace), GameList(workspace, actions)
        self.entry = MoveEntry(workspace)
        self.annotation = AnnotationPanel(workspace, actions)
        self.graph = EvaluationGraph(workspace)
        self.analysis = AnalysisPanel(workspace, actions)
        self.contest = ContestPanel(workspace, actions)
        self.moves.setFocusProxy(self.board)
        for widget in (self.board, self.games.table):
            widget.typed.connect(self.entry.begin)
        for card in (self.white, self.black):
            card.clicked.connect(actions["tags"].trigger)

        middle = row(self._moves_card(actions), self.annotation)
        middle.setStretch(0, 3)
        middle.setStretch(1, 2)
        side = column(
            row(self.white, self.black),
            middle,
            self.graph,
            self.contest,
            self.analysis,
            grow=middle,
        )
        self._stand = QWidget()
        self._stand.setLayout(row(self.board, self.bar, gap=5))
        layout = row(self._stand, side, gap=5, grow=side)
        layout.setAlignment(self._stand, Qt.AlignmentFlag.AlignTop)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def show_games(self, shown: bool) -> None:
        (self.games_tab if shown else self.moves_tab).setChecked(True)

    def refresh(self) -> None:
        workspace = self._workspace
        count = len(workspace.file.games) if workspace.file else 0
        self.games_tab.setText(tr("gui_files.games", count=count))
        self.games_tab.setVisible(count > 1)
        document = workspace.document
        edited = self._seen[0] is document and self._seen[1] != document.revision
        self._seen = document, document.revision
        if count < 2 or edited:
            self.show_games(False)
        ending = document.node.position.ending()
        rules = rule_sets.in_words(document.game.variant)
        self._state.setText(sentence(ending) if ending else self._result() or rules)
        self._state.setToolTip(rules)
        self._return.setVisible(document.in_variation)
        self._make_room()
        for part in (self.board, self.moves, self.games, self.entry, self.annotation, self.graph):
            part.refresh()
        for panel in (self.white, self.black, self.analysis, self.contest):
            panel.refresh()
        self.bar.tick()

    def tick(self) -> None:
        for part in (self.white, self.black, self.bar, self.analysis, self.contest, self.board):
            part.tick()

    def minimumSizeHint(self) -> QSize:
        return QSize(_SIDE_WIDTH + 320, 420)

    def resizeEvent(self, event: QResizeEvent) -> None:
        beside = self.bar.width() + 5
        side = min(self.height(), self.width() - _SIDE_WIDTH - beside)
        self._stand.setFixedSize(max(side, 240) + beside, max(side, 240))
        self._make_room()

    def _make_room(self) -> None:
        workspace = self._workspace
        self.annotation.setVisible(not (workspace.playing or self.games_tab.isChecked()))
        crowded = workspace.analysis and self.height() < _ROOM_FOR_ALL
        self.graph.setVisible(bool(workspace.sheet.curve and not crowded))

    def _result(self) -> str:
        result = self._workspace.document.game.tags.get("Result", "*")
        return "" if result in ("*", "?") else result.replace("1/2", "½").replace("-", "–")

    def _moves_card(self, actions: Mapping[str, QAction]) -> Card:
        pages, tabs = QStackedWidget(), QButtonGroup(self)
        self.moves_tab, self.games_tab = _tab(tr("gui.moves")), _tab("")
        for tab, page in ((self.moves_tab, self.moves), (self.games_tab, self.games)):
            tabs.addButton(tab, pages.addWidget(page))
        tabs.idToggled.connect(lambda: pages.setCurrentIndex(tabs.checkedId()))
        pages.currentChanged.connect(self._make_room)
        self.games.table.doubleClicked.connect(self.moves_tab.click)
        self._state = ShortLabel(kind="muted")
        self._return = tool(actions["to_main_line"], "flat", text=True)
        heading = row(self.moves_tab, self.games_tab, self._state, self._return, grow=self._state)
        steps = [widened(tool(actions[name])) for name in ("start", "back", "forward", "end")]
        controls = row(row(*steps, gap=3), self.entry, gap=6)
        controls.setStretch(0, 1)
        controls.setStretch(1, 1)
        return Card(column(heading, pages, controls, gap=4, margin=8, grow=pages))


def _tab(text: str) -> QToolButton:
    tab = tool(kind="tab")
    tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    tab.setText(text)
    tab.setCheckable(True)
    tab.setMinimumHeight(32)
    return tab
