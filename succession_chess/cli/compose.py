from pathlib import Path

import click

from succession_chess.cli import terminal
from succession_chess.cli.engines import (
    jobs_option,
    level_option,
    output_options,
    require_our_engine,
)
from succession_chess.cli.input_options import lang_option
from succession_chess.errors import UsageError
from succession_chess.messages import Message
from succession_chess.values import FORMATS


@click.command("compose")
@output_options("composed.pgn")
@click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    help="The same seed gives the same game. By default, a new one each time.",
)
@click.option(
    "--nodes",
    type=click.IntRange(1),
    metavar="N",
    help="The effort of the analysis, as for `analyse`.",
)
@level_option
@jobs_option
@lang_option
def command(
    output: Path,
    force: bool,
    seed: int | None,
    nodes: int | None,
    level: str,
    jobs: int | None,
    lang: str | None,
) -> None:
    """Compose a game of Succession Chess that turns on a monarch's sacrifice.

    Two personalities play until a game is worth telling. It is written analysed and explained,
    with tags that say how it was made.

    \b
    Example:
      succession compose -o game.pgn
      succession story game.pgn --analyse --voice auto -o film.mp4
    """
    if output.suffix.lower().lstrip(".") in FORMATS:
        raise UsageError("personality.not_a_video", path=output)
    require_our_engine()
    from secrets import randbelow

    from succession_chess.engine import analyse
    from succession_chess.engine.composing.composer import compose
    from succession_chess.engine.core import jit
    from succession_chess.files import atomic_output
    from succession_chess.pgn import write_game

    language = terminal.language
    with atomic_output(output, force=force) as partial:
        jit.prepare(terminal.notice)
        with terminal.progress(Message("personality.composing")):
            composition = compose(randbelow(10**6) if seed is None else seed, jobs, language)
        with terminal.progress(Message("analysis.analysing")) as progress:
            game = analyse(
                composition.game,
                nodes=nodes,
                progress=progress,
                explain=True,
                lang=language,
                level=level,
            )
        partial.write_text(write_game(game), encoding="utf-8")
    terminal.result(composition)
    terminal.result(str(output))
