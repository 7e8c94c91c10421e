"""Saving one game into a file of many."""

import os
import re
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path

from succession_chess.decoding import UNDECODED
from succession_chess.errors import UsageError
from succession_chess.files import atomic_output
from succession_chess.pgn import sources
from succession_chess.pgn.errors import PgnError
from succession_chess.pgn.game import Game
from succession_chess.pgn.splitting import Part, split
from succession_chess.pgn.writing import write_game


def replace_game(
    path: str | os.PathLike[str],
    number: int,
    game: Game,
    *,
    encoding: str | None = None,
    notation: str = "en",
) -> None:
    """Put `game` in the place of game `number`, or after the last, and keep all other text.

    The file, read in `encoding` if one is given, becomes UTF-8, which has every character.
    """
    if number < 1:
        raise UsageError("pgn.bad_selection", text=number)
    text = write_game(game, notation)
    _rewrite(Path(path).absolute(), encoding, lambda parts: _replaced(parts, number, text))


def remove_games(path: Path, numbers: Container[int], encoding: str | None = None) -> None:
    """Keep all other text, as `replace_game` does."""
    _rewrite(path, encoding, lambda parts: _without(parts, numbers))


def _rewrite(
    path: Path, encoding: str | None, change: Callable[[Iterable[Part]], Iterator[str]]
) -> None:
    with atomic_output(path, force=True) as partial, partial.open("wb") as output:
        parts = split(sources.decode(path, encoding) if path.exists() else ())
        for piece in change(parts):
            if UNDECODED.search(piece):
                raise PgnError("pgn.would_lose", name=path)
            output.write(piece.encode("utf-8"))


def _replaced(parts: Iterable[Part], number: int, game: str) -> Iterator[str]:
    count, newline, previous_game = 0, "\n", ""
    tail = "\n\n"  # the last characters written
    for part in parts:
        if found := re.search(r"\r\n?|\n", part.text):
            newline = found[0]
        is_game = part.tags is not None
        if is_game:
            count += 1
        if is_game and count == number:
            gap = "" if tail.endswith(("\n", "\r", "\ufeff")) else "\n"
            yield (gap + _closing(previous_game) + game.rstrip()).replace("\n", newline)
        else:
            yield part.text
        if is_game:
            previous_game = part.text
        tail = (tail + part.text[-4:])[-4:]
    if count < number:
        tail = tail.replace(newline, "\n")
        if tail.endswith("\n\n"):
            gap = ""
        elif tail.endswith("\n"):
            gap = "\n"
        else:
            gap = "\n\n"
        yield (gap + _closing(previous_game) + game).replace("\n", newline)


def _without(parts: Iterable[Part], numbers: Container[int]) -> Iterator[str]:
    count, kept_game, was_removed = 0, "", False
    for part in parts:
        if part.tags is None:
            yield part.text.lstrip() if was_removed else part.text
            continue
        count += 1
        if count in numbers:
            yield _closing(kept_game)
            kept_game, was_removed = "", True
        else:
            yield part.text
            kept_game, was_removed = part.text, False


def _closing(game: str) -> str:
    """A result, if the game has nothing but tags and would take the next game's for its own."""
    # The splitter is asked whether a tag put after it would begin a second game.
    games = sum(part.tags is not None for part in split([f'{game}\n[_ ""]\n']))
    return "*\n\n" if game and games < 2 else ""
