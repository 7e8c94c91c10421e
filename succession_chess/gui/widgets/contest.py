"""The panel of a game in play: whose turn it is, a person's support, or what two engines think."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox

from succession_chess.gui.state import notation
from succession_chess.gui.state.contest import Contest
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.lines import LineButton
from succession_chess.gui.widgets.parts import Card, column, label, row, tool
from succession_chess.rules.pieces import COLORS

_OF_A_PERSON = ("hint", "take_back", "offer_draw", "resign")
_TICKS = ("remarks", "keeps_suggestions")


class ContestPanel(Card):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._thoughts: object = None
        self.status = label(kind="title", wrap=True)
        self.buttons = {name: tool(actions[name]) for name in (*_OF_A_PERSON, "pause", "stop")}
        for button in self.buttons.values():
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.ticks = {name: QCheckBox(tr(f"gui_engines.{name}")) for name in _TICKS}
        for name, box in self.ticks.items():
            box.setToolTip(tr(f"gui_engines.{name}_tip"))
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            box.toggled.connect(lambda on, name=name: setattr(workspace.settings, name, on))
        self.remarks = label(kind="prose", wrap=True)
        self.lines = {color: LineButton() for color in COLORS}
        for line in self.lines.values():
            line.setEnabled(False)
        heading = row(self.status, *self.buttons.values(), gap=6, grow=self.status)
        ticks = row(*self.ticks.values(), None, gap=16)
        self.setLayout(column(heading, self.remarks, ticks, *self.lines.values(), gap=6, margin=10))

    def refresh(self) -> None:
        contest = self._workspace.contest
        result = self._workspace.document.game.tags.get("Result")
        stands = contest and contest.verdict and contest.verdict.result == result
        self.setVisible(self._workspace.playing or bool(stands))
        if not contest:
            return
        for name, button in self.buttons.items():
            is_ours = name == "stop" or (name in _OF_A_PERSON) == contest.has_person
            button.setVisible(is_ours and not contest.over)
        for name, box in self.ticks.items():
            box.setChecked(getattr(self._workspace.settings, name))
            box.setVisible(contest.has_person and not contest.over)
        for line in self.lines.values():
            line.setVisible(not (contest.has_person or contest.over))
        self.tick()

    def tick(self) -> None:
        if not (contest := self._workspace.contest):
            return
        support, lang = self._workspace.support, self._workspace.settings.lang
        self.status.setText(self._status(contest))
        self.remarks.setText("\n".join(support.remarks) if support else "")
        self.remarks.setVisible(bool(self.remarks.text()))
        if not contest.has_person and (thoughts := dict(contest.thoughts)) != self._thoughts:
            self._thoughts = thoughts
            for color, button in self.lines.items():
                position, line = thoughts.get(color, (self._workspace.document.node.position, None))
                depth = tr("gui_engines.depth", depth=(line and line.depth) or "?")
                button.show_line(position, line, lang, f"{tr(f'rules.{color}')} · {depth} · ")

    def _status(self, contest: Contest) -> str:
        workspace = self._workspace
        if contest.verdict:
            return sentence(contest.verdict)
        if workspace.support and (hint := workspace.support.hint) is not None:
            position, lang = workspace.document.node.position, workspace.settings.lang
            move = notation.spell_line(position, hint[0].moves[:1], lang) if hint else "…"
            return tr("gui_engines.hinted", move=move)
        if contest.paused:
            return tr("gui_engines.paused")
        return tr("gui_engines.your_turn" if contest.awaits_person else "gui_engines.thinking")
