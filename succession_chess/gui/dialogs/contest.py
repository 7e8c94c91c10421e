"""Setting up a game against an engine, one between two, or a match."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from succession_chess.engine import Player, TimeControl
from succession_chess.engine.personality.style import NAMES
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.state import rule_sets
from succession_chess.gui.state.contest import LEVELS
from succession_chess.gui.state.engines import with_personality
from succession_chess.gui.state.settings import EngineEntry, Settings
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.inputs import GameChooser, Seconds
from succession_chess.gui.widgets.parts import column, combo, fill, row, spin
from succession_chess.rules import Color, Variant
from succession_chess.rules.pieces import COLORS, opponent

_TO_WATCH = 7
_TICKS = ("remarks", "keeps_suggestions", "keeps_games")


class _Seat:
    """An engine among those that play the game, and if it is ours, its personality."""

    def __init__(self, settings: Settings, game: GameChooser, level: int, personality: str) -> None:
        self._settings, self._game = settings, game
        self.engine = combo()
        numbers = range(1, len(LEVELS) + 1)
        self.level = combo(((n, f"{n} · {tr(f'gui_engines.level_{n}')}") for n in numbers), level)
        styles = {name: tr(f"gui_engines.style_{name or 'usual'}") for name in ("", *NAMES)}
        if settings.my_style.is_file():
            styles[str(settings.my_style)] = tr("gui_engines.style_mine")
        self.personality = combo(styles.items(), personality)
        self.engine.currentIndexChanged.connect(lambda n: self.personality.setEnabled(n == 0))
        game.currentIndexChanged.connect(lambda: self._list_engines())
        self._list_engines()

    @property
    def entry(self) -> EngineEntry:
        entry = self._settings.engines_for(self._game.variant)[self.engine.currentIndex()]
        return with_personality(entry, self.personality.currentData())

    def _list_engines(self) -> None:
        names = [entry.name for entry in self._settings.engines_for(self._game.variant)]
        chosen = self.engine.currentData() or self._settings.engine
        fill(self.engine, zip(names, names, strict=True), chosen)


class ContestDialog(Dialog):
    def __init__(
        self, parent: QWidget, settings: Settings, variant: Variant, *, watch: bool
    ) -> None:
        super().__init__(parent, tr("gui_engines.watch" if watch else "gui_engines.play"))
        self.setMinimumWidth(660 if watch else 560)
        self._settings, self._on_board, self._watch = settings, variant, watch
        self.game = GameChooser(rule_sets.games(settings, variant), variant)
        self.from_here = QCheckBox(tr("gui_engines.from_here"))
        self.name = QLineEdit(settings.player)
        self.color = combo((color, tr(f"rules.{color}")) for color in COLORS)
        wanted = [(_TO_WATCH, "")] * 2 if watch else [(settings.level, settings.personality)]
        self.seats = [_Seat(settings, self.game, *each) for each in wanted]
        self.minutes = spin(0, 180, settings.minutes)
        self.increment = spin(0, 180, settings.increment)
        self.minutes.setSpecialValueText(tr("gui_engines.no_clock"))
        self.increment.setSuffix(tr("gui_engines.seconds"))
        ticks = () if watch else _TICKS
        self.ticks = {name: QCheckBox(tr(f"gui_engines.{name}")) for name in ticks}
        for name, box in self.ticks.items():
            box.setChecked(getattr(settings, name))
            box.setToolTip(tr(f"gui_engines.{name}_tip"))
        fields = form(("gui.game", self.game))
        fields.addRow("", self.from_here)
        if watch:
            for color, seat in zip(COLORS, self.seats, strict=True):
                fields.addRow(tr(f"rules.{color}"), row(seat.engine, seat.personality, seat.level))
        else:
            fields.addRow(tr("gui_engines.your_name"), self.name)
            fields.addRow(tr("gui_engines.you_play"), self.color)
            fields.addRow(tr("gui_engines.engine"), self.seats[0].engine)
            fields.addRow(tr("gui_engines.personality"), self.seats[0].personality)
            fields.addRow(tr("gui_engines.level"), self.seats[0].level)
        fields.addRow(tr("gui_engines.minutes"), self.minutes)
        fields.addRow(tr("gui_engines.increment"), self.increment)
        fields.addRow("", column(*self.ticks.values(), gap=2))
        self.lay_out(fields, accept="gui_engines.begin")
        self.from_here.toggled.connect(self._follow)
        self.minutes.valueChanged.connect(self._follow)
        self._follow()

    @property
    def control(self) -> TimeControl | None:
        minutes = self.minutes.value()
        return TimeControl(60 * minutes, self.increment.value()) if minutes else None

    def check(self) -> None:
        colors = COLORS if self._watch else (opponent(self.color.currentData()),)
        self.sides: dict[Color, tuple[EngineEntry, int]] = {
            color: (seat.entry, seat.level.currentData())
            for color, seat in zip(colors, self.seats, strict=True)
        }
        """The engine and its level, for each side that has one."""
        settings = self._settings
        if not self._watch:
            settings.player = self.name.text().strip()
            settings.level = self.seats[0].level.currentData()
            settings.personality = self.seats[0].personality.currentData()
        for name, box in self.ticks.items():
            setattr(settings, name, box.isChecked())
        settings.minutes, settings.increment = self.minutes.value(), self.increment.value()

    def _follow(self) -> None:
        if self.from_here.isChecked():
            self.game.choose(self._on_board)
        self.game.setEnabled(not self.from_here.isChecked())
        self.increment.setEnabled(bool(self.minutes.value()))


class MatchDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, variant: Variant) -> None:
        super().__init__(parent, tr("gui_engines.match"))
        self.setMinimumWidth(580)
        self.game = GameChooser(rule_sets.games(settings, variant), variant)
        self.seats = [_Seat(settings, self.game, _TO_WATCH, "") for _ in COLORS]
        self.games, self.seconds = spin(1, 10_000, 20), Seconds(0.01, 600, 0.05)
        self.seconds.show_value(0.05)
        first, second = (row(seat.engine, seat.personality) for seat in self.seats)
        fields = form(
            ("gui.game", self.game),
            ("gui_engines.first_engine", first),
            ("gui_engines.second_engine", second),
            ("gui_engines.games", self.games),
            ("gui_engines.seconds_a_move", self.seconds),
        )
        self.lay_out(fields, accept="gui_engines.begin")

    def check(self) -> None:
        entries = (seat.entry for seat in self.seats)
        self.players = [Player(each.command, each.options, each.name) for each in entries]
