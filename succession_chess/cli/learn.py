from pathlib import Path
from typing import Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.engines import jobs_option, output_options, require_our_engine
from succession_chess.cli.input_options import (
    files_argument,
    games_of,
    lang_option,
    reading_options,
)
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message


@click.command("learn")
@files_argument("GAMES.pgn...")
@click.option(
    "--player",
    metavar="NAME",
    help="Whose style, by any words of the name. By default, the one who plays in every game.",
)
@output_options("style.toml")
@jobs_option
@reading_options
@lang_option
def command(
    files: tuple[str, ...],
    player: str | None,
    output: Path,
    force: bool,
    jobs: int | None,
    **how_to_read: Any,
) -> None:
    """Learn a player's style from their games, and say what it is.

    The engine then plays in that style, in any of the three games.

    \b
    Example:
      succession learn games.pgn --player Morphy -o morphy.toml
      succession match --first-personality morphy.toml --nodes 5000
    """
    require_our_engine()
    from succession_chess.engine.core import jit
    from succession_chess.engine.personality.lesson import MOST_GAMES, lesson
    from succession_chess.engine.personality.players import names_of, turns_of
    from succession_chess.files import atomic_output
    from succession_chess.pgn import Reading
    from succession_chess.pool import usable_cores

    every = list(games_of(files, Reading(**how_to_read)))
    if not (games := [game for game in every if not game.error]):
        raise SuccessionError("personality.nothing_to_learn")
    names = names_of(games, player)
    name = names[0] if len(names) == 1 or player is None else player
    if len(names) > 1:
        terminal.notice(Message("personality.taken_as_one", names="; ".join(names)))
    turns = turns_of(games, names)
    if len(turns) > MOST_GAMES:
        terminal.notice(Message("personality.last_games", count=MOST_GAMES))
    with atomic_output(output, force=force) as partial:
        jit.prepare(terminal.notice)
        with terminal.progress(Message("personality.studying")) as progress:
            learnt = lesson(turns, name, terminal.language, jobs or usable_cores(), progress)
        partial.write_text(learnt.file, encoding="utf-8", errors="replace")
    terminal.result("\n".join([*learnt.findings, str(output)]))
    if len(games) < len(every):
        raise click.exceptions.Exit(1)
