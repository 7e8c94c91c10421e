"""A PGN file and its games: reading one, mending a misprint, and saving among the others."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from succession_chess.files import atomic_output
from succession_chess.gui.state.examples import is_example
from succession_chess.messages import Message
from succession_chess.pgn import (
    Game,
    GameText,
    PgnError,
    Reading,
    replace_game,
    split_games,
    write_game,
)
from succession_chess.pgn.editing import remove_games
from succession_chess.pgn.errors import Quoted, Suggestion

ENCODINGS = {
    "Windows-1252": "western",
    "CP850": "western",
    "MacRoman": "western",
    "Windows-1250": "central",
    "ISO-8859-2": "central",
    "Windows-1251": "cyrillic",
    "KOI8-R": "cyrillic",
    "CP866": "cyrillic",
    "Windows-1253": "greek",
    "Windows-1254": "turkish",
    "Windows-1257": "baltic",
}
"""Those on offer when a file is misread, each with the alphabet that it is for."""

_LOSSES = ("pgn.cut", "pgn.prose")


@dataclass(frozen=True)
class GameFile:
    path: Path
    games: list[GameText]
    encoding: str | None = None
    """The one that the user chose, if any."""

    @staticmethod
    def open(
        path: Path, progress: Callable[[int, int], None] | None = None, encoding: str | None = None
    ) -> "GameFile":
        """UTF-8 is read as such whatever the `encoding`: any window's saving converts a file."""
        path, games = path.absolute(), []
        encoding = encoding if encoding and not _is_utf8(path) else None
        for text in split_games(path, encoding):
            games.append(replace(text, name=path.name))
            if progress:
                progress(0, 0)
        return GameFile(path, games, encoding)

    def counterpart(self, text: GameText) -> GameText | None:
        """The same game in another reading of the file, wherever it has moved to."""
        words = text.text.split()
        same = [game for game in self.games if game.text.split() == words]
        return min(same, key=lambda game: abs(game.number - text.number), default=None)

    @property
    def is_example(self) -> bool:
        return is_example(self.path)


class Opened(NamedTuple):
    """A game as it was read. If it has an error, it holds what was legal."""

    game: Game
    notices: list[Message]

    @property
    def whole(self) -> bool:
        """Whether nothing in the text was left out, so that saving may replace it."""
        return not self.game.error and not any(_kind(notice) in _LOSSES for notice in self.notices)

    @property
    def remarks(self) -> list[Message]:
        return list(filter(is_news, self.notices))

    @property
    def suggestions(self) -> tuple[Suggestion, ...]:
        """The repairs that can be offered, the likeliest first."""
        found = self.game.error.suggestions if isinstance(self.game.error, PgnError) else ()
        return (*found[:1], *(each for each in found[1:] if isinstance(each.old, Quoted)))


class Saved(NamedTuple):
    file: GameFile
    text: GameText
    added: bool
    """Whether it went after the other games, and in place of none."""


def read(text: GameText, lang: str, letters: str | None = None, *, repair: bool = False) -> Opened:
    notices: list[Message] = []
    reading = Reading(notation=letters, repair=repair, lang=lang)
    return Opened(text.read(reading, notices.append), notices)


def holds_a_game(text: GameText) -> bool:
    """Whether it has a tag or something like a move, as prose has not."""
    return bool(text.tags or re.search(r"[a-jа-е]\d|[O0]-[O0]", text.text))


def read_repaired(
    text: GameText, lang: str, suggestion: Suggestion, letters: str | None = None
) -> Opened:
    """With the suggestion taken, and any other misprint mended in the likeliest way."""
    if isinstance(suggestion.old, Quoted):
        lines, row = text.text.split("\n"), suggestion.line - text.line
        column = suggestion.column - (1 if row else text.column)
        rest = lines[row][column:].replace(suggestion.old.typed, suggestion.new.typed, 1)
        lines[row] = lines[row][:column] + rest
        text = replace(text, text="\n".join(lines))
    return read(text, lang, letters, repair=True)


def save(
    path: Path,
    game: Game,
    original: GameText | None,
    encoding: str | None = None,
    *,
    alone: bool = False,
    letters: str = "en",
) -> Saved:
    """Put the game in place of its `original`, or after the last game, or `alone` in the file.

    The file is read afresh, as another program may have changed it since it was opened.
    """
    kept = path.exists() and not alone
    before = GameFile.open(path, encoding=encoding) if kept else GameFile(path, [])
    old = original and before.counterpart(original)
    number = old.number if old else len(before.games) + 1
    if alone:
        with atomic_output(path, force=True) as partial:
            partial.write_text(write_game(game, letters), encoding="utf-8")
    else:
        replace_game(path, number, game, encoding=before.encoding, notation=letters)
    file = GameFile.open(path)
    return Saved(file, file.games[number - 1], added=not old and number > 1)


def remove(file: GameFile, texts: Sequence[GameText]) -> GameFile:
    """The file without these games, wherever they now are in it."""
    now = GameFile.open(file.path, encoding=file.encoding)
    numbers = {found.number for text in texts if (found := now.counterpart(text))}
    remove_games(file.path, numbers, now.encoding)
    return GameFile.open(file.path)


def _is_utf8(path: Path) -> bool:
    try:
        with path.open("rb") as lines:
            for _ in codecs.iterdecode(lines, "utf-8"):
                pass
    except (UnicodeDecodeError, OSError):  # the reader will say why it cannot be opened
        return False
    return True


def is_news(notice: Message) -> bool:
    """Which game was read is none: the board shows it."""
    return _kind(notice) != "pgn.read_as"


def _kind(notice: Message) -> str:
    """What a notice says, apart from where."""
    return getattr(notice.values.get("what"), "kind", notice.kind)
