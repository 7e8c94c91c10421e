"""Analysis, annotation, games and matches with engines, and learning a style."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from succession_chess.commentary.review import accuracy
from succession_chess.errors import SuccessionError
from succession_chess.gui.commands.base import Commands
from succession_chess.gui.dialogs.analysis import AnnotateDialog, ReviewDialog
from succession_chess.gui.dialogs.common import ask, explained, tell, wait_for
from succession_chess.gui.dialogs.contest import ContestDialog, MatchDialog
from succession_chess.gui.dialogs.engines import EnginesDialog
from succession_chess.gui.dialogs.match import MatchTable
from succession_chess.gui.dialogs.style import StyleDialog
from succession_chess.gui.state import contest, engines, style
from succession_chess.gui.state.document import moves_to
from succession_chess.gui.state.library import GameFile
from succession_chess.gui.state.match import Match
from succession_chess.gui.state.tasks import Cancelled, Chore
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import new_game
from succession_chess.pgn import Game
from succession_chess.rules import Position
from succession_chess.rules.pieces import COLORS


class EngineCommands(Commands):
    def toggle_analysis(self) -> None:
        self.workspace.set_analysing(not self.workspace.analysis)

    def manage(self) -> None:
        with explained(self.window):
            EnginesDialog(self.window, self.workspace.settings).ask()
        self.workspace.changed()

    def annotate(self) -> None:
        settings, document = self.workspace.settings, self.workspace.document
        game = document.game
        dialog = AnnotateDialog(self.window, settings, game)
        dialog.ask()
        work = partial(engines.annotate, game, settings.analyst(game.variant), dialog.how)
        document.replace(wait_for(self.window, tr("gui_engines.annotating"), work))

    @property
    def can_review(self) -> bool:
        sheet = self.workspace.sheet
        return bool(sheet.curve) and all(accuracy(sheet.game, color) for color in COLORS)

    def review(self) -> bool:
        """Show the card, and say whether the game's story was then asked for."""
        if self.can_review:
            sheet = self.workspace.sheet
            with suppress(Cancelled):
                ReviewDialog(self.window, engines.review_card(sheet.game, sheet.options)).ask()
                return True
        return False

    def begin_contest(self, settle: Callable[[], None], *, watch: bool) -> None:
        """`settle` asks about the game in hand, once it is sure to be replaced."""
        workspace, settings = self.workspace, self.workspace.settings
        dialog = ContestDialog(self.window, settings, workspace.document.game.variant, watch=watch)
        dialog.ask()
        sides, control = dialog.sides, dialog.control
        if dialog.from_here.isChecked():
            game = self._game_so_far()
        else:
            game = new_game(Position.start(dialog.game.variant))
        for color in COLORS:
            name = settings.player or tr("gui_engines.player")
            if side := sides.get(color):
                name = tr("gui_engines.at_level", name=side[0].name, level=side[1])
            game.tags[color.title()] = name
            game.tags[f"{color.title()}Type"] = style.PROGRAM if side else style.HUMAN
        if control:
            game.tags["TimeControl"] = str(control)
        settle()
        seats = {color: (entry, contest.LEVELS[n - 1]) for color, (entry, n) in sides.items()}
        work = partial(contest.seat, seats, game.root.position)
        machines = wait_for(self.window, tr("gui_engines.starting"), work)
        workspace.begin_contest(game, machines, control)

    def begin_match(self, open_games: Callable[[Path], None]) -> None:
        workspace, settings = self.workspace, self.workspace.settings
        dialog = MatchDialog(self.window, settings, workspace.document.game.variant)
        dialog.ask()
        terms = dialog.game.variant, dialog.games.value(), dialog.seconds.value()
        match = Match(dialog.players, *terms, settings.matches, settings.lang)
        workspace.chores.append(
            Chore(tr("gui_engines.playing_match"), match.task, match.task.result)
        )
        table = MatchTable(self.window, match, settings.lang)
        table.accepted.connect(lambda: open_games(match.path))
        table.show()

    def learn_style(self) -> None:
        settings, file = self.workspace.settings, self.workspace.file
        own = settings.my_games
        read = partial(GameFile.open, own)
        kept = wait_for(self.window, tr("gui_files.reading"), read).games if own.is_file() else []
        others = style.frequent_players(file.games) if file and file.path != own else []
        if not (kept or others):
            raise SuccessionError("gui_engines.no_games_kept")
        dialog = StyleDialog(self.window, len(kept), others)
        dialog.ask()
        player = dialog.player.currentData()
        texts = file.games if file and player else kept
        name = player or settings.player or tr("gui_engines.player")
        work = partial(style.learn, texts, player, name, settings.my_style, settings.lang)
        findings = wait_for(self.window, tr("gui_engines.learning"), work)
        tell(self.window, "\n".join([*findings, "", tr("gui_engines.learnt")]))

    def hint(self) -> None:
        if self.workspace.support:
            self.workspace.support.ask_for_a_hint()

    def toggle_pause(self) -> None:
        if self.workspace.contest:
            self.workspace.contest.toggle_pause()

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
        for move in moves_to(document.node):
            tip = tip.add(move)
        return game
