"""Asking an engine to go through the game, to annotate it or to tell it; and what it then shows."""

from typing import Any

from PIL.Image import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QWidget

from succession_chess.commentary.understanding import LEVELS
from succession_chess.engine.analysis.team import team_size
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.look.images import to_qt
from succession_chess.gui.state import engines
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.wording import LANGUAGE_NAMES, tr
from succession_chess.gui.widgets.parts import combo, label
from succession_chess.pgn import Game


class _AnalysisDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, settings: Settings, game: Game) -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(500)
        self._settings, plies = settings, len(game.mainline())
        names = [entry.name for entry in settings.engines_for(game.variant)]
        self.engine = combo(zip(names, names, strict=True), settings.analyst(game.variant).name)
        self.effort = combo(
            (seconds, tr(f"gui_engines.effort_{name}", time=_about(seconds * plies)))
            for name, seconds in engines.EFFORTS.items()
        )
        self.effort.setCurrentIndex(1)
        self.level = combo((name, tr(f"gui_engines.for_{name}")) for name in LEVELS)

    def check(self) -> None:
        self._settings.engine = self.engine.currentData()

    def _form(self) -> QFormLayout:
        return form(("gui_engines.engine", self.engine), ("gui_engines.effort", self.effort))


class AnnotateDialog(_AnalysisDialog):
    def __init__(self, parent: QWidget, settings: Settings, game: Game) -> None:
        super().__init__(parent, tr("gui_engines.annotate"), settings, game)
        self.lines = combo((n, tr(f"gui_engines.lines_{n}")) for n in ("all", "critical", "none"))
        self.notes = QCheckBox(tr("gui_engines.with_notes"))
        self.notes.toggled.connect(self.level.setEnabled)
        self.level.setEnabled(False)
        fields = self._form()
        fields.addRow(tr("gui_engines.lines"), self.lines)
        fields.addRow("", self.notes)
        fields.addRow(tr("gui_engines.audience"), self.level)
        hint = label(tr("gui_engines.annotate_hint"), "muted", wrap=True)
        self.lay_out(hint, fields, accept="gui_engines.begin")

    @property
    def how(self) -> dict[str, Any]:
        """Arguments of `analyse`."""
        return {
            "seconds": self.effort.currentData(),
            "alternatives": self.lines.currentData(),
            "explain": self.notes.isChecked(),
            "level": self.level.currentData(),
            "lang": self._settings.lang,
        }


class TellDialog(_AnalysisDialog):
    def __init__(self, parent: QWidget, settings: Settings, game: Game) -> None:
        super().__init__(parent, tr("gui_story.tell"), settings, game)
        self._variant = game.variant
        self.effort.addItem(tr("gui_story.no_analysis"), 0)
        self.language = combo(LANGUAGE_NAMES.items(), settings.lang)
        fields = self._form()
        fields.addRow(tr("gui_engines.audience"), self.level)
        fields.addRow(tr("gui_story.language"), self.language)
        hint = label(tr("gui_story.tell_hint"), "muted", wrap=True)
        self.lay_out(hint, fields, accept="gui_engines.begin")

    @property
    def keys(self) -> dict[str, Any]:
        """Settings of `Story.from_game`."""
        seconds, engine = self.effort.currentData(), self._settings.analyst(self._variant)
        analysis = {"analyse": True, "time": seconds, **engine.film_settings} if seconds else {}
        return {"level": self.level.currentData(), **analysis}


class ReviewDialog(Dialog):
    """To accept it is to ask for the game's story."""

    def __init__(self, parent: QWidget, card: Image) -> None:
        super().__init__(parent, tr("gui_engines.review"))
        ratio, mode = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        height = min(450, parent.height() - 130)
        image = to_qt(card).scaledToHeight(round(height * ratio), mode)
        image.setDevicePixelRatio(ratio)
        self.card = QLabel(pixmap=QPixmap.fromImage(image))
        self.lay_out(self.card, accept="gui_story.tell", reject="gui.close")
        self.cancel.setDefault(True)
        self.cancel.setFocus()


def _about(searching: float) -> str:
    """Checks and the commentator's questions come on top of each position's first search."""
    minutes, seconds = divmod(max(1, round((1 + 2.7 / team_size()) * searching)), 60)
    return f"{minutes}:{seconds:02}"
