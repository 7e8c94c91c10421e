"""Fields for seconds, for prose, and for choosing a game."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit, QWidget

from succession_chess.gui.widgets.parts import Combo, fill
from succession_chess.rules import Variant


class Seconds(QDoubleSpinBox):
    """Takes a decimal point or a comma, whichever the language writes."""

    def __init__(self, least: float, most: float, step: float) -> None:
        super().__init__(decimals=2, minimum=least, maximum=most, singleStep=step)

    def show_value(self, value: float | Fraction) -> None:
        """What is being typed, such as "1.", is left alone if it means the same."""
        if round(float(value), 2) != self.value():
            self.setValue(float(value))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        point = self.locale().decimalPoint()
        text = text.replace(",", point).replace(".", point)
        if text.count(point) > 1:
            return QValidator.State.Invalid, text, position
        return super().validate(text, position)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 6).replace(self.locale().groupSeparator(), "")


class ProseField(QPlainTextEdit):
    """Undo and redo are the window's here too: there is one history."""

    def __init__(self, placeholder: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, placeholderText=placeholder, tabChangesFocus=True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and (event.matches(keys.Undo) or event.matches(keys.Redo))
        ):
            return False
        return super().event(event)


class GameChooser(Combo):
    """A game with its house rules."""

    def __init__(self, titles: Mapping[Variant, str], chosen: Variant) -> None:
        super().__init__()
        self.offer(titles, chosen)

    @property
    def variant(self) -> Variant:
        return self._games[self.currentIndex()]

    def offer(self, titles: Mapping[Variant, str], chosen: Variant) -> None:
        self._games = list(titles)
        fill(self, ((f"{game.name} {game.rules}".strip(), titles[game]) for game in titles), None)
        self.choose(chosen)

    def choose(self, variant: Variant) -> None:
        if variant in self._games:
            self.setCurrentIndex(self._games.index(variant))
