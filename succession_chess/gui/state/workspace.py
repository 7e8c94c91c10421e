"""Everything that one window holds: a game, its file, a story, engines at work, and settings."""

import datetime
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from succession_chess.engine import Line, TimeControl
from succession_chess.gui.state import notation
from succession_chess.gui.state.analysis import LiveAnalysis
from succession_chess.gui.state.contest import Contest, Machine
from succession_chess.gui.state.document import Document, last_of
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.library import GameFile
from succession_chess.gui.state.recovery import UnsavedWork
from succession_chess.gui.state.settings import DRESSING, Settings
from succession_chess.gui.state.support import Support
from succession_chess.gui.state.tasks import Chore
from succession_chess.options import Options
from succession_chess.pgn import Game, GameText, Node, split_games, write_game
from succession_chess.rules import WHITE, Color, Move, Position
from succession_chess.rules.pieces import opponent
from succession_chess.scene import Gauge, Pointer, Scene, Tone
from succession_chess.timeline import Scenes, facts

_CLOSING_SECONDS = 3
_ARROWS = ("green", "secondary", "tertiary")


class Sheet:
    """What is worked out from the game as it now stands. Any edit makes a new one."""

    def __init__(self, game: Game, film: Options) -> None:
        self.game = game
        self.film = film
        self.options = options = film.but(**dict[str, Any].fromkeys(DRESSING))
        """For the board in the window: the film's, with no logo, voice or the like."""
        self.roles = notation.roles(game)
        self._scenes = Scenes(game, options.but(panel=True))

    def scene(self, node: Node) -> Scene:
        role = self.roles[node]
        tone: Tone = "tertiary" if role == "other" else role
        return self._scenes.scene(node, tone)

    @cached_property
    def curve(self) -> list[tuple[Node, Gauge]]:
        """The main line with its evaluations, if it has any."""
        points, evaluation = [], None
        for node in (self.game.root, *self.game.root.line()):
            evaluation = node.evaluation or evaluation
            points.append((node, facts.gauge(node, evaluation)))
        return points if evaluation and len(points) > 1 else []


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.watchers: list[Callable[[], None]] = []
        self.flipped = False
        self.analysis: LiveAnalysis | None = None
        self.contest: Contest | None = None
        self.support: Support | None = None
        self.story: Draft | None = None
        self.chosen: list[GameText] = []
        """The games that are marked in the file's list, while that is shown."""
        self.chores: list[Chore] = []
        self._sheet: tuple[object, Sheet] | None = None
        self._pgn: tuple[object, str] | None = None
        self.load(new_game(Position.start(settings.last_game)))

    def load(
        self,
        game: Game,
        file: GameFile | None = None,
        text: GameText | None = None,
        *,
        whole: bool = True,
        modified: bool = False,
    ) -> None:
        """Show another game: the `text` in a `file`, if it comes from one."""
        self.stop_contest()
        self.file, self.text = file, text
        if facts.tag(game, "Orientation"):
            self.flipped = facts.is_flipped(game, Options())
        self.whole = whole
        """Whether the game holds all that its text did. If not, saving keeps that text too."""
        self.document = Document(replace(game, error=None), modified=modified)
        self.document.on_change = self.changed
        self.changed()

    def load_story(self, draft: Draft) -> None:
        self.story = draft
        draft.on_change = self.changed
        self.changed()

    def saved_as(self, file: GameFile, text: GameText, revision: int) -> None:
        """`revision` is the one that was written: an engine may have moved since."""
        self.file, self.text, self.whole = file, text, True
        self.settings.remember(file.path)
        if revision == self.document.revision:
            self.document.mark_saved()

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    @contextmanager
    def watched_by(self, watcher: Callable[[], None]) -> Iterator[None]:
        self.watchers.append(watcher)
        try:
            yield
        finally:
            self.watchers.remove(watcher)

    @property
    def original(self) -> GameText | None:
        """The text that saving replaces."""
        return self.text if self.whole else None

    def unsaved(self) -> UnsavedWork | None:
        if not self.document.modified:
            return None
        path, encoding = (self.file.path, self.file.encoding) if self.file else (None, None)
        return UnsavedWork(self.document.game, path, self.original, encoding)

    def all_games(self) -> list[GameText]:
        """The file's games, with this one as it now stands."""
        games = list(self.file.games if self.file else [])
        if self.text and not (self.whole or self.document.modified):
            return games
        text = self.text_now()
        games[text.number - 1 : text.number] = [text]
        return games

    def text_now(self) -> GameText:
        """This game as it now stands, with its number in the file."""
        count = len(self.file.games) if self.file else 0
        return replace(texts_in(self.pgn)[0], number=self.text.number if self.text else count + 1)

    @property
    def has_a_game_to_keep(self) -> bool:
        """Whether a person's game is over, and the last of its suggestions are in."""
        is_due = self.support and not self.support.is_busy and self.settings.keeps_games
        is_over = self.contest and self.contest.over and self.contest.verdict
        return bool(is_due and is_over and not self.file and self.document.modified)

    @property
    def sheet(self) -> Sheet:
        settings, document = self.settings, self.document
        key = document, document.revision, self.flipped, settings.lang, dict(settings.animation)
        if not self._sheet or self._sheet[0] != key:
            self._sheet = key, Sheet(document.game, settings.options(flip=self.flipped))
        return self._sheet[1]

    @property
    def pgn(self) -> str:
        """The game as it now stands, in a form that another thread may keep."""
        key = self.document, self.document.revision
        if not self._pgn or self._pgn[0] != key:
            self._pgn = key, write_game(self.document.game)
        return self._pgn[1]

    @property
    def letters(self) -> str:
        """In which the game is copied and saved."""
        lang = self.settings.lang if self.settings.own_letters else "en"
        return notation.letters_for(self.document.game, lang)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.changed()

    def set_animation(self, **options: object) -> None:
        """None forgets an option."""
        self.settings.options(**options)  # refuses what is wrong, before it is remembered
        merged = (self.settings.animation | options).items()
        self.settings.animation = {name: value for name, value in merged if value is not None}
        self.changed()

    # Moves

    @property
    def playing(self) -> bool:
        """While a contest runs, it alone changes the game."""
        return bool(self.contest and not self.contest.over)

    @property
    def may_move(self) -> bool:
        if not (self.contest and self.playing):
            return True
        document = self.document
        return self.contest.awaits_person and document.node is last_of(document.game.root)

    def play(self, moves: list[Move]) -> None:
        if not (self.contest and self.playing):
            self.document.add_line(moves)
        elif self.may_move and moves and not moves[0].is_null:
            self.contest.play(moves[0])

    # Engines

    def set_analysing(self, wanted: bool) -> None:
        if self.analysis:
            self.analysis.close()
        entry = self.settings.analyst(self.document.game.variant)
        self.analysis = LiveAnalysis(entry, self.settings.lines) if wanted else None
        self.changed()

    @property
    def arrows(self) -> tuple[Pointer, ...]:
        """The moves that an engine suggests here, or is about to play."""
        node, contest = self.document.node, self.contest
        lines: Sequence[Line] = ()
        if self.settings.arrows and self.analysis:
            lines = self.analysis.lines(node)
        elif self.settings.arrows and contest and self.playing and not contest.has_person:
            position, line = contest.thoughts.get(contest.turn, (None, None))
            lines = [line] if line and position == node.position else ()
        if self.support and not lines:
            lines = (self.support.hint or ())[:1]
        firsts = zip((line.moves[0] for line in lines), _ARROWS, strict=False)
        return tuple(Pointer(move.origin, move.target, ink) for move, ink in firsts)[::-1]

    def begin_contest(
        self, game: Game, machines: dict[Color, Machine], control: TimeControl | None
    ) -> None:
        self.set_analysing(False)
        self.flipped = list(machines) == [WHITE]
        self.load(game)
        self.document.to_end()
        self.contest = Contest(self.document, machines, control, self.settings.lang)
        if self.contest.has_person:
            self.support = Support(self.document, opponent(*machines), self.settings)
        self.changed()

    def stop_contest(self, wait: float = 0) -> None:
        if self.contest:
            self.contest.stop(wait)
        if self.support:
            self.support.close(wait)
        self.contest = self.support = None

    def tick(self, *, analyse: bool = True) -> None:
        """Let the engines' work take effect. One that fails is given up, and its error raised."""
        if self.contest:
            self.contest.tick()
        if self.support:
            self.support.tick()
        wanted = self.settings.analyst(self.document.game.variant), self.settings.lines
        if self.analysis and (self.analysis.entry, self.analysis.count) != wanted:
            self.set_analysing(True)
        if self.analysis:
            self._analyse(self.analysis, analyse)

    def _analyse(self, analysis: LiveAnalysis, wanted: bool) -> None:
        node, support = self.document.node, self.support if self.playing else None
        if support and self.contest and not self.contest.awaits_person:
            wanted = False  # the opponent gets the processor
        try:
            analysis.follow(node if wanted else None)
        except Exception:
            self.set_analysing(False)
            raise
        if support and (lines := analysis.lines(node)):
            support.saw(node, lines)

    def close(self) -> None:
        if self.analysis:
            self.analysis.close(_CLOSING_SECONDS)
        self.stop_contest(_CLOSING_SECONDS)
        for chore in self.chores:
            chore.task.progress.cancel()
            chore.task.wait(None)
        self.analysis, self.chores = None, []


def new_game(start: Position) -> Game:
    return Game(Node(start), {"Date": f"{datetime.date.today():%Y.%m.%d}"})


def texts_in(pgn: str) -> list[GameText]:
    stream = io.BytesIO(pgn.encode("utf-8", "replace"))
    return [replace(text, name="") for text in split_games(stream, "utf-8")]
