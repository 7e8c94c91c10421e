"""The page on which a story is told: its steps, and beside them the film that they make."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolButton, QWidget

from succession_chess.gui.look.images import icon
from succession_chess.gui.state import telling
from succession_chess.gui.state.draft import Draft, Script
from succession_chess.gui.state.staging import Scenery, Staging
from succession_chess.gui.state.tasks import Task
from succession_chess.gui.state.wording import players, sentence, tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.background import Background
from succession_chess.gui.widgets.parts import (
    CENTRED,
    Card,
    Runner,
    ShortLabel,
    column,
    label,
    row,
    text_tool,
    tool,
)
from succession_chess.gui.widgets.story.fields import StepFields
from succession_chess.gui.widgets.story.stage import Stage
from succession_chess.gui.widgets.story.steps import StepList
from succession_chess.timeline.steps import Play

_LIST_WIDTH = 410
_TYPING_MS = 350
"""The film is made again once typing has rested so long."""


class StoryPage(QStackedWidget):
    def __init__(
        self,
        workspace: Workspace,
        actions: Mapping[str, QAction],
        run: Runner,
        ask_name: Callable[[str, str], str],
    ) -> None:
        super().__init__()
        self._workspace, self._run = workspace, run
        self.staging: Staging | None = None
        self._asked: tuple[Draft, Script] | None = None
        self._shown_step: object = None
        self.building = Background(self, self._take, self._show_progress)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.refresh)
        self.steps, self.fields = StepList(), StepFields(run)
        self.stage = Stage(actions, run, ask_name)
        self.stage.taking.connect(lambda tool: self._cut(alone=tool != "what_if"))
        self.player = self.stage.player
        self.game = ShortLabel(kind="muted")
        self.notice = label(wrap=True)
        self.steps.chosen.connect(lambda index: self._draft.select(index))
        self.steps.dragged.connect(lambda place: self._draft.move(place))
        self.steps.caption.textChanged.connect(self._write_caption)
        self.player.moved.connect(self._follow_the_film)
        self.player.starting.connect(self._rewind_the_step)
        self.addWidget(_welcome(actions))
        self.addWidget(self._editor(actions))
        self.setFocusProxy(self.player)

    @property
    def _draft(self) -> Draft:
        assert self._workspace.story
        return self._workspace.story

    @property
    def scenery(self) -> Scenery | None:
        """Of the step in hand."""
        draft = self._workspace.story
        return self.staging.step(draft.script, draft.selected) if draft and self.staging else None

    def refresh(self) -> None:
        draft = self._workspace.story
        self.setCurrentIndex(1 if draft else 0)
        if not draft:
            return
        if not (self._asked and self._asked[0] is draft):
            self.staging = None
            self.stage.take("")
            self.player.load(None)
        if self._asked != (draft, draft.script) and not self._typing.isActive():
            self._asked = draft, draft.script
            self.building.start(partial(Staging, draft.script))
        self._show()

    def add(self, kind: str) -> None:
        draft, found = self._draft, self.scenery
        if self._cut(alone=False) and kind == "play":
            draft.select(draft.selected + 1)
            return
        if kind == "play" and found and not found.step.end.children:
            self._say(tr("gui_story.no_more_moves"), "alarm")
            return
        if kind == "play" and found and self.staging:
            later = self.staging.only_player_of(found.step.end.children[0], draft.selected)
            if later is not None:  # a second step for that move would leave this one with none
                draft.select(later)
                return
        draft.add(telling.new_step(kind, found and found.step))
        field = self.fields.headline if kind in ("title", "chapter") else self.steps.caption
        field.setFocus()
        field.selectAll()

    def _cut(self, *, alone: bool) -> bool:
        """What is added belongs to the move on the screen, so a longer step is divided there."""
        found, before = self.scenery, self._draft.script
        move = self.staging.move_shown(found.step) if self.staging and found else None
        if found and move and isinstance(found.step, Play):
            telling.cut_at(self._draft, found.step, move, alone=alone)
        return self._draft.script != before

    def _show(self) -> None:
        draft, found, lang = self._draft, self.scenery, self._workspace.settings.lang
        self.steps.show_draft(draft, self.staging, lang)
        self.fields.show_step(draft, found and found.step, lang)
        self.stage.show_step(draft, found and found.step)
        if found and self._shown_step != (shown := (self.staging, draft.selected)):
            self._shown_step = shown
            self.player.seek(found.start if self.player.playing else found.rest)

    def _take(self, built: Task[Staging]) -> None:
        self.staging = staging = built.result()
        notices = staging.preview.notices if staging.preview else []
        if staging.fault:
            self._say(sentence(staging.fault), "alarm")
        else:
            self._say(" ".join(dict.fromkeys(map(sentence, notices))), "muted")
        # The story's game need not be the one on the board.
        self.game.setText(players(staging.steps[0].step.view.game.tags) if staging.steps else "")
        self.game.setVisible(bool(self.game.text()))
        self.player.load(staging.preview)
        if self._workspace.story:
            self._show()

    def _show_progress(self, words: str) -> None:
        if words:
            is_bare_share = words[0].isdigit()
            self._say(
                f"{tr('gui_animation.preparing')} {words}" if is_bare_share else words, "muted"
            )
        if not self.player.preview:
            self.player.load(None, tr("gui_animation.preparing"))

    def _say(self, words: str, kind: str) -> None:
        self.notice.setText(words)
        self.notice.setVisible(bool(words))
        if self.notice.property("kind") != kind:
            self.notice.setProperty("kind", kind)
            self.notice.style().polish(self.notice)

    def _write_caption(self) -> None:
        text, draft = " ".join(self.steps.caption.toPlainText().split()), self._draft
        self._typing.start()
        # A step that is only a caption keeps the key, even with no words.
        caption = text if text or telling.kind_of(draft.keys) == "caption" else None
        self._run(partial(draft.change, {"caption": caption}, typing=True))

    def _follow_the_film(self) -> None:
        preview, draft = self.player.preview, self._draft
        if preview and preview.segment and self.staging and self.staging.script == draft.script:
            self._shown_step = self.staging, preview.segment.step.number - 1
            draft.select(preview.segment.step.number - 1)

    def _rewind_the_step(self) -> None:
        """A step that was only chosen is played from its beginning."""
        found, preview = self.scenery, self.player.preview
        if found and preview and preview.frame == found.rest:
            self.player.seek(found.start)

    def _editor(self, actions: Mapping[str, QAction]) -> QWidget:
        self.adder = text_tool(tr("gui_story.add"))
        self.adder.setIcon(icon("plus"))
        menu = QMenu(self.adder)
        self.adder.setMenu(menu)
        self.adder.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        for kind in telling.NEW_STEPS:
            action = menu.addAction(tr(f"gui_story.kind_{kind}"))
            action.triggered.connect(partial(self._run, partial(self.add, kind)))
        menu.addAction(tr("gui_story.kind_what_if"), lambda: self.stage.take("what_if"))
        edits = (tool(actions[name], "flat") for name in ("step_up", "step_down", "delete_step"))
        tell, look = tool(actions["tell"], "flat", text=True), tool(actions["look"], text=True)
        for button in (tell, look):
            button.setMinimumWidth(60)  # on a small screen their words give way
        heading = row(self.adder, *edits, None, tell, gap=2)
        listing = Card(column(heading, self.game, self.steps, gap=6, margin=8))
        listing.setMaximumWidth(_LIST_WIDTH)
        tools = row(*self.stage.tools.values(), None, look, gap=4)
        bar = Card(column(tools, self.fields, self.notice, gap=6, margin=8))
        self.notice.hide()
        side = column(self.stage, bar, grow=self.stage)
        editor = QWidget()
        layout = row(listing, side, gap=10)
        editor.setLayout(layout)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        return editor


def _welcome(actions: Mapping[str, QAction]) -> QWidget:
    words = label(tr("gui_story.welcome_title"), "title"), label(tr("gui_story.welcome"), "muted")
    for each in words:
        each.setAlignment(CENTRED)
    tell = tool(actions["tell"], "primary", text=True)
    others = (tool(actions[name], text=True) for name in ("bare_story", "open_story"))
    return Card(column(None, *words, row(None, tell, *others, None), None, gap=14))
