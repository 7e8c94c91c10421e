"""The strip that stands in for the engine's panel while a game is being played."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.parts import Card, label, row, tool

_BUTTONS = ("take_back", "offer_draw", "resign", "stop")


class ContestPanel(Card):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self.status = label(kind="title", wrap=True)
        self.buttons = {name: tool(actions[name]) for name in _BUTTONS}
        for button in self.buttons.values():
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setLayout(row(self.status, *self.buttons.values(), gap=6, margin=10, grow=self.status))

    def refresh(self) -> None:
        contest = self._workspace.contest
        result = self._workspace.document.game.tags.get("Result")
        stands = contest and contest.verdict and contest.verdict.result == result
        self.setVisible(self._workspace.playing or bool(stands))
        if not contest:
            return
        for name, button in self.buttons.items():
            button.setVisible(not contest.over and (contest.has_person or name == "stop"))
        if contest.verdict:
            self.status.setText(sentence(contest.verdict))
        else:
            self.status.setText(
                tr(f"gui_engines.{'your_turn' if contest.awaits_person else 'thinking'}")
            )
