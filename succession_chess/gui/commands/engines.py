"""Analysis, annotation, and games with engines."""

from collections.abc import Callable
from functools import partial

from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.common import ask, explained, wait_for
from succession_chess.gui.dialogs.contest import ContestDialog
from succession_chess.gui.dialogs.engines import AnnotateDialog, EnginesDialog
from succession_chess.gui.state import contest, engines
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import new_game
from succession_chess.pgn import Game
from succession_chess.rules import BLACK, WHITE, Position


class EngineCommands(Commands):
    def toggle_analysis(self) -> None:
        self.workspace.set_analysing(not self.workspace.analysis)

    def manage(self) -> None:
        with explained(self.window):
            EnginesDialog(self.window, self.workspace.settings).ask()
        self.workspace.changed()

    def annotate(self) -> None:
        settings, document = self.workspace.settings, self.workspace.document
        game, variant = document.game, document.game.variant.name
        dialog = AnnotateDialog(self.window, settings, variant, len(game.mainline()))
        dialog.ask()
        settings.engine = dialog.engine.currentData()
        choices = dialog.effort.currentData(), dialog.lines.currentData()
        work = partial(engines.annotate, game, settings.analyst(variant), *choices)
        document.replace(wait_for(self.window, tr("gui_engines.annotating"), work))

    def begin_contest(self, settle: Callable[[], None], *, watch: bool) -> None:
        """`settle` asks about the game in hand, once it is sure to be replaced."""
        workspace, settings = self.workspace, self.workspace.settings
        dialog = ContestDialog(self.window, settings, workspace.document.game.variant, watch=watch)
        dialog.ask()
        sides, control = dialog.sides, dialog.control
        game = new_game(Position.start(dialog.variant.currentData()))
        game = self._game_so_far() if dialog.from_here.isChecked() else game
        for color in (WHITE, BLACK):
            name = settings.player or tr("gui_engines.player")
            if side := sides.get(color):
                name = tr("gui_engines.at_level", name=side[0].name, level=side[1])
            game.tags[color.title()] = name
        if control:
            game.tags["TimeControl"] = str(control)
        settle()
        seats = {color: (entry, contest.LEVELS[n - 1]) for color, (entry, n) in sides.items()}
        work = partial(contest.seat, seats, game.root.position)
        machines = wait_for(self.window, tr("gui_engines.starting"), work)
        workspace.begin_contest(game, machines, control)

    def take_back(self) -> None:
        if self.workspace.contest:
            self.workspace.contest.take_back()

    def offer_draw(self) -> None:
        if self.workspace.contest and not self.workspace.contest.offer_draw():
            self.remark(tr("gui_engines.declined"))

    def resign(self) -> None:
        ask(self.window, tr("gui_engines.really_resign"), "gui_engines.resign")
        if self.workspace.contest and self.workspace.playing:
            self.workspace.contest.resign()

    def stop(self) -> None:
        self.workspace.stop_contest()
        self.workspace.changed()

    def _game_so_far(self) -> Game:
        document = self.workspace.document
        game = new_game(document.game.root.position)
        tip = game.root
        for node in document.node.path():
            assert node.move
            tip = tip.add(node.move)
        return game
