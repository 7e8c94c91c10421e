"""Gathering games from files and folders, so that a bad one never costs the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import protect_games, selected_games
from succession_chess.cli.settings import given_settings, options_from
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.options import Options

if TYPE_CHECKING:
    from succession_chess.export import Movie
    from succession_chess.export.preparation import Playable
    from succession_chess.pgn import GameText


class Inputs:
    def __init__(self, names: Iterable[str], game: str | None, options: Options) -> None:
        from succession_chess.export.preparation import reading_for
        from succession_chess.pgn import Selection
        from succession_chess.pgn.notices import summarised

        self.failures = 0
        self.options = options
        self._reading = reading_for(options)
        self._notify = click.get_current_context().with_resource(summarised(terminal.notice))
        self._selection = Selection.parse(game)
        self.files = list(dict.fromkeys(file for name in names for file in self._expanded(name)))
        for file in self.files:
            protect_games(file)

    def texts(self, seen: Callable[[GameText], GameText] = lambda text: text) -> Iterator[GameText]:
        """The games asked for. Those that are passed over are `seen` too."""
        from succession_chess.pgn import sources, split_games

        for file in self.files:
            try:
                games = map(seen, split_games(file, self.options.encoding))
                yield from self._selection.pick(games, sources.name_of(file))
            except SuccessionError as error:
                self.fail(error)

    def first_text(self) -> list[GameText]:
        """The first of the games asked for, if there is one, with a notice if more follow."""
        texts = list(islice(self.texts(), 2))
        if len(texts) > 1:
            terminal.notice(Message("cli.first_game", number=texts[0].number))
        return texts[:1]

    def count(self) -> int | None:
        """How many games there are, if the files can be read twice."""
        if not all(Path(file).is_file() for file in self.files):
            return None
        try:
            encoding = self.options.encoding
            return sum(1 for f in self.files for _ in selected_games(f, self._selection, encoding))
        except SuccessionError:
            return None

    def games(self, texts: Iterable[GameText]) -> Iterator[Playable]:
        """Those that can be read, and have the moves that the options ask for."""
        from succession_chess.export.preparation import playable

        for text in texts:
            game = text.read(self._reading, self._notify)
            try:
                ready = playable(game, self.options)
            except SuccessionError as error:
                self.fail(error, text)
            else:
                yield ready

    def required_games(self, texts: Iterable[GameText]) -> list[Playable]:
        """As `games`, but the command ends if there is none. It has been said why."""
        if not (games := list(self.games(texts))):
            raise click.exceptions.Exit(1)
        return games

    def movie(self, texts: Iterable[GameText]) -> Movie | None:
        """One video of these games, if any of them can be read."""
        games = list(self.games(texts))
        return self.movie_of(games) if games else None

    def movie_of(self, games: list[Playable]) -> Movie:
        from succession_chess.export import Movie

        with preparing(self.options) as progress:
            return Movie(games, self.options, notify=terminal.notice, progress=progress)

    def fail(self, error: SuccessionError, game: GameText | None = None) -> None:
        if game and "line" not in error.values:
            error = SuccessionError("cli.in_game", name=game.name, number=game.number, error=error)
        terminal.error(error)
        self.failures += 1

    def finish(self) -> None:
        if self.failures:
            raise click.exceptions.Exit(1)

    def _expanded(self, name: str) -> list[str]:
        if name == "-" or not name or not Path(name).is_dir():
            return [name]
        found = sorted(str(p) for p in Path(name).rglob("*") if p.suffix.lower() == ".pgn")
        if not found:
            self.fail(SuccessionError("cli.no_pgn_files", folder=name))
        return found


def is_story(file: str) -> bool:
    return file.lower().endswith(".toml")


def story_movie(file: str, flags: dict[str, Any]) -> Movie:
    """A story's video, with the flags given overriding its own settings."""
    from succession_chess.story import Story

    options = options_from(flags)  # a wrong flag is wrong usage, whatever the script holds
    story = Story.load(file)
    with preparing(options) as progress:
        return story.movie(notify=terminal.notice, progress=progress, **given_settings(flags))


def preparing(options: Options) -> AbstractContextManager[Callable[[int, int], None] | None]:
    """A progress bar, if an engine or a voice has work to do before the video can be timed."""
    if options.analyse:
        return terminal.progress(Message("analysis.analysing"))
    return terminal.progress(Message("cli.speaking")) if options.voice else nullcontext()
