"""The options of every command that reads games."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

import click

from succession_chess.cli import terminal
from succession_chess.errors import UsageError
from succession_chess.messages import LANGUAGES, Message, ignore
from succession_chess.protection import protect

if TYPE_CHECKING:
    from succession_chess.pgn import Game, GameText, Reading, Selection, Source

Command = TypeVar("Command", bound=Callable[..., Any])


def option_group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator. The help lists them in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def file_argument(command: Command) -> Command:
    return click.argument("file", callback=lambda _context, _, name: _one(name))(command)


def files_argument(metavar: str) -> Callable[[Command], Command]:
    return click.argument(
        "files",
        metavar=metavar,
        nargs=-1,
        required=True,
        callback=lambda _context, _, names: tuple(chain.from_iterable(map(_matches, names))),
    )


def _matches(name: str) -> list[str]:
    """Windows leaves wildcards to the program. Click would expand a title or an output too."""
    if not set(name) & set("*?") or os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207


def _one(name: str) -> str:
    first, *others = _matches(name)
    if others:
        raise UsageError("cli.many_match", pattern=name, number=1 + len(others))
    return first


def rules_option(purpose: str = "House rules") -> Callable[[Command], Command]:
    return click.option(
        "--rules", metavar="RULES", help=f'{purpose}, as in "coronation=40; last-monarch=steps".'
    )


reading_options = option_group(
    click.option(
        "--variant",
        metavar="NAME",
        help="succession, scientist, standard or chess960, whatever the tags and moves say.",
    ),
    rules_option("House rules in place of the game's Rules tag"),
    click.option(
        "--notation",
        metavar="LANG",
        help="The file's piece letters: en, es, de, fr, it, pt, nl or ru. Found out by default.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The file's encoding, such as utf-8 or cp1250. Found out by default.",
    ),
    click.option(
        "--repair/--no-repair",
        help="Mend a misprint, or end its line at the last legal move, and report each change.",
    ),
)


def lang_option(command: Command) -> Command:
    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        is_eager=True,
        callback=_set_language,
        help="The language to speak. By default, the system's.",
    )(command)


def game_option(command: Command) -> Command:
    return click.option(
        "--game", metavar="N", help="Only these games, counted from 1: 2, or 1,3-5, or 7-."
    )(command)


def selected_games(
    file: Source, game: str | int | Selection | None, encoding: str | None
) -> Iterator[GameText]:
    """The games that `--game` asks for. A missing one raises, after those that exist."""
    from succession_chess.pgn import Selection, sources, split_games

    protect_games(file)
    return Selection.parse(game).pick(split_games(file, encoding), sources.name_of(file))


def games_of(files: Sequence[str], reading: Reading) -> Iterator[Game]:
    """Every game of some files. The error of any that has one is reported."""
    texts = [text for file in files for text in selected_games(file, None, reading.encoding)]
    with terminal.progress(Message("engine.reading")) as progress:
        for done, text in enumerate(texts):
            progress(done, len(texts))
            game = text.read(reading, terminal.notice if reading.repair else ignore)
            if game.error:
                terminal.error(game.error)
            yield game


def protect_games(file: Source) -> None:
    """Mark a file of games as an input. Standard input may be a file too."""
    if isinstance(file, str | PathLike):
        protect(0 if file == "-" else file)


def _set_language(
    _context: click.Context, _option: click.Parameter, lang: str | None
) -> str | None:
    if lang:
        terminal.language = lang
    return lang
