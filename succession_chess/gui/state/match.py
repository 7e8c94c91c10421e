"""A match of many games, played on all cores while the window goes on."""

import datetime
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from succession_chess.engine import Limit, MatchGame, Player, play_match
from succession_chess.engine.match.journal import Journal
from succession_chess.engine.match.statistics import Statistics
from succession_chess.gui.state.tasks import Progress, Task
from succession_chess.messages import Translatable
from succession_chess.rules import Variant


class Match:
    """Each game goes to `path` as it ends."""

    def __init__(
        self,
        players: Sequence[Player],
        variant: Variant,
        games: int,
        seconds: float,
        folder: Path,
        lang: str,
    ) -> None:
        self.variant, self.total = variant, games
        self.path = _free_name(folder)
        self.games: list[MatchGame] = []
        self.figures: list[Translatable] = []
        """The score, and what the games so far say of the rules."""
        self._players, self._limit, self._lang = players, Limit(seconds=seconds), lang
        self.task = Task(self._play)

    def _play(self, progress: Progress) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        journal, found = Journal(self.path, force=False), Statistics()
        match = play_match(
            *self._players,
            games=self.total,
            variant=self.variant,
            limit=self._limit,
            seed=int(datetime.datetime.now().timestamp()),
            lang=self._lang,
            notify=progress.say,
            progress=lambda: progress(len(self.games), self.total),
        )
        with closing(match):
            for played in match:
                journal.add(played.game)
                found.add(played)
                self.figures = [found.score.summary(*found.names), found.score, *found.lines()]
                self.games.append(played)
                progress.say(None)


def _free_name(folder: Path) -> Path:
    names = (folder / f"match-{datetime.date.today()}-{number}.pgn" for number in count(1))
    return next(name for name in names if not name.exists())
