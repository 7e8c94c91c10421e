"""Saving one game into a file of many."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from succession_chess.errors import UsageError
from succession_chess.files import atomic_output
from succession_chess.pgn import sources
from succession_chess.pgn.errors import PgnError
from succession_chess.pgn.game import Game
from succession_chess.pgn.splitting import Part, split
from succession_chess.pgn.writing import write_game


def replace_game(
    path: str | os.PathLike[str], number: int, game: Game, *, encoding: str | None = None
) -> None:
    """Put `game` in the place of game `number`, or after the last, and keep all other text.

    The file, read in `encoding` if one is given, becomes UTF-8, which has every character.
    """
    if number < 1:
        raise UsageError("pgn.bad_selection", text=number)
    path, text = Path(path).absolute(), write_game(game)
    with atomic_output(path, force=True) as partial, partial.open("wb") as output:
        parts = split(sources.decode(path, encoding) if path.exists() else ())
        for piece in _replaced(parts, number, text):
            if sources.UNDECODED.search(piece):
                raise PgnError("pgn.would_lose", name=path)
            output.write(piece.encode("utf-8"))


def _replaced(parts: Iterable[Part], number: int, game: str) -> Iterator[str]:
    count, newline, tail = 0, "", "\n\n"
    last_game = ""
    for part in parts:
        if not newline and (found := re.search(r"\r\n?|\n", part.text)):
            newline = found[0]
        count += part.tags is not None
        if part.tags is not None and count == number:
            yield _separator(last_game, tail, newline) + game.rstrip().replace(
                "\n", newline or "\n"
            )
        else:
            yield part.text
        last_game = last_game if part.tags is None else part.text
        tail = (tail + part.text[-4:])[-4:]
    if count < number:
        newline = newline or "\n"
        ends = re.sub(r"\r\n?", "\n", tail)
        gap = newline * (2 - min(2, len(ends) - len(ends.rstrip("\n"))))
        yield gap + _separator(last_game, "\n", newline) + game.replace("\n", newline)


def _separator(previous: str, tail: str, newline: str) -> str:
    """What must come first, so that the new tags join neither a line nor a game before them."""
    newline = newline or "\n"
    gap = "" if tail.endswith(("\n", "\r", "\ufeff")) else newline
    swallows = previous and sum(p.tags is not None for p in split([f'{previous}\n[_ ""]\n'])) < 2
    return f"{gap}*{newline}{newline}" if swallows else gap
