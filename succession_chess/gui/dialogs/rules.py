"""House rules: choosing a named set, changing it, and naming one's own."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSpinBox, QWidget

from succession_chess.errors import SuccessionError
from succession_chess.gui.dialogs.common import Dialog, ask_for_text, explained, form
from succession_chess.gui.state import rule_sets
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.wording import capital, sentence, tr
from succession_chess.gui.widgets.board_view import BoardView
from succession_chess.gui.widgets.inputs import GameChooser
from succession_chess.gui.widgets.parts import column, combo, label, row, spin
from succession_chess.options import Options
from succession_chess.rules import Position, Variant, house_rules, variant_named
from succession_chess.scene import Board


class RulesDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, game: Variant, look: Options) -> None:
        super().__init__(parent, tr("gui_rules.title"))
        self._settings, self._look = settings, look
        self.variant = variant_named("succession") if game.fide else game
        self._letters = rule_sets.RankLetters(settings.lang)
        self.sets = GameChooser({}, self.variant)
        self.sets.activated.connect(lambda: self._load(self.sets.variant))
        self.fields = {key: self._field(key) for key in house_rules.KEYS}
        self._form = form(
            *((f"gui_rules.{k.replace('-', '_')}", f) for k, f in self.fields.items())
        )
        self.diagram = BoardView(Board(10, "." * 100), look)
        self.diagram.setFixedSize(300, 300)
        self.keep, self.forget = (
            QPushButton(tr(f"gui_rules.{name}"), autoDefault=False) for name in ("keep", "forget")
        )
        self.keep.clicked.connect(self._keep)
        self.forget.clicked.connect(self._forget)
        self.fault = label(kind="alarm", wrap=True)
        self.sets.setMinimumWidth(420)
        choice = row(self.sets, self.keep, self.forget, grow=self.sets)
        side = column(self._form, self.fault, None)
        main = row(side, column(self.diagram, None), gap=18, grow=side)
        hint = label(tr("gui_rules.hint"), "muted", wrap=True)
        self.lay_out(hint, choice, main, accept="gui_rules.new_game")
        self.setMinimumWidth(1000)
        self._load(self.variant)

    def _field(self, key: str) -> QComboBox | QSpinBox | QLineEdit:
        _, words, numbers = house_rules.KEYS[key]
        if words and numbers:
            number = spin(numbers[0] - 1, numbers[-1], 0)
            number.setSpecialValueText(tr("gui_rules.never"))
            number.valueChanged.connect(self._read)
            return number
        if values := words or tuple(map(str, numbers)):
            clauses = (house_rules.in_words(key, value) for value in values)
            box = combo(
                (v, capital(tr(c.kind, **c.values))) for v, c in zip(values, clauses, strict=True)
            )
            box.activated.connect(self._read)
            return box
        text = QLineEdit()
        text.setToolTip(self._letters.legend())
        text.textEdited.connect(self._read)
        return text

    def _load(self, variant: Variant) -> None:
        self._is_loading, self.variant = True, variant
        for key, field in self.fields.items():
            self._form.setRowVisible(field, key in variant.settings)
            value = variant.settings.get(key, "")
            if isinstance(field, QSpinBox):
                field.setValue(int(value) if value.isdecimal() else field.minimum())
            elif isinstance(field, QComboBox):
                field.setCurrentIndex(field.findData(value))
            else:
                field.setText(self._letters.shown(value))
        self._is_loading = False
        self._read()

    def _value(self, field: QComboBox | QSpinBox | QLineEdit) -> str:
        if isinstance(field, QSpinBox):
            return "never" if field.value() == field.minimum() else str(field.value())
        if isinstance(field, QComboBox):
            return str(field.currentData())
        return self._letters.meant(field.text(), self.variant)

    def _read(self) -> None:
        if self._is_loading:
            return
        try:
            rules = {key: self._value(self.fields[key]) for key in self.variant.settings}
            self.variant, fault = self.variant.with_rules(house_rules.write(rules)), ""
        except SuccessionError as error:
            fault = sentence(error)
        self.fault.setText(fault)
        games = rule_sets.games(self._settings, self.variant)
        self.sets.offer(
            {game: title for game, title in games.items() if not game.fide}, self.variant
        )
        self.diagram.show_board(Board(10, Position.start(self.variant).board), self._look)
        self.ok.setEnabled(not fault)
        self.keep.setEnabled(bool(self.variant.rules) and not fault)
        self.forget.setEnabled(bool(self._own_names()))

    def _own_names(self) -> list[str]:
        sets = rule_sets.rule_sets(self._settings)
        return [each.name for each in sets if each.is_own and each.variant is self.variant]

    def _keep(self) -> None:
        with explained(self):
            old = next(iter(self._own_names()), "")
            if name := ask_for_text(self, tr("gui_rules.keep"), tr("gui_rules.name_it"), old):
                self._forget()
                self._settings.rule_sets[name] = [self.variant.name, self.variant.rules]
                self._read()

    def _forget(self) -> None:
        for name in self._own_names():
            del self._settings.rule_sets[name]
        self._read()
