"""Whose style is to be learnt."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import combo, label


class StyleDialog(Dialog):
    """`player` holds None for the user's own games, or else a name in the file that is open."""

    def __init__(self, parent: QWidget, kept: int, others: Sequence[tuple[str, int]]) -> None:
        super().__init__(parent, tr("gui_engines.learn"))
        self.setMinimumWidth(520)
        own = [(None, tr("gui_engines.from_my_games", count=kept))] if kept else []
        named = [(n, tr("gui_engines.from_player", name=n, count=count)) for n, count in others]
        self.player = combo([*own, *named])
        hint = label(tr("gui_engines.learn_hint"), "muted", wrap=True)
        self.lay_out(hint, form(("gui_engines.games", self.player)), accept="gui_engines.begin")
