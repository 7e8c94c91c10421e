from pathlib import Path
from typing import Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.engines import output_options, require_our_engine
from succession_chess.cli.input_options import (
    files_argument,
    games_of,
    lang_option,
    protect_games,
    reading_options,
)
from succession_chess.errors import SuccessionError
from succession_chess.messages import Figure, Message

_FEW_GAMES = 200


@click.command("tune")
@files_argument("GAMES.pgn...")
@output_options("weights.toml")
@click.option(
    "--start",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The weights to start from. By default, the engine's own.",
)
@click.option(
    "--horizon",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Where games have [%eval], aim at those about N half-moves later, and less at the "
    "result. It needs far fewer games.",
)
@reading_options
@lang_option
def command(
    files: tuple[str, ...],
    output: Path,
    force: bool,
    start: Path | None,
    horizon: int | None,
    **how_to_read: Any,
) -> None:
    """Fit the engine's evaluation to the results of games.

    The engine loads the file with its option WeightsFile, or with `succession uci --weights`.

    \b
    Example:
      succession match --games 1000 --nodes 3000 -o games.pgn
      succession tune games.pgn -o tuned.toml
      succession match --games 200 --nodes 3000 --first-option WeightsFile=tuned.toml
    """
    require_our_engine()
    from succession_chess.engine.searcher import Searcher
    from succession_chess.engine.training.tuning import Tuner
    from succession_chess.engine.weights import format_weights, read_weights, shipped_weights
    from succession_chess.files import atomic_output
    from succession_chess.pgn import Reading

    weights = dict(read_weights(start) if start else shipped_weights())
    for file in files:
        protect_games(file)
    with atomic_output(output, force=force) as partial:
        tuner = Tuner(Searcher(terminal.notice), weights)
        unreadable = useless = 0
        for game in games_of(files, Reading(**how_to_read)):
            if game.error:
                unreadable += 1
            elif not tuner.add(game):
                useless += 1
        if not tuner.records:
            raise SuccessionError("engine.nothing_to_tune")
        if useless:
            terminal.notice(Message("engine.skipped", count=useless))
        for each in tuner.records:
            with terminal.progress(Message("engine.fitting")) as progress:
                fit = tuner.fit(each, horizon, progress)
            weights[each.name] = fit.weights
            errors = {
                "before": Figure(f"{fit.error_before:.5f}"),
                "after": Figure(f"{fit.error_after:.5f}"),
            }
            sizes = {"games": fit.games, "positions": fit.positions}
            terminal.result(Message("engine.fitted", game=each.title, **sizes, **errors))
            if fit.games < _FEW_GAMES:
                terminal.notice(Message("engine.few_games", game=each.title, enough=_FEW_GAMES))
        partial.write_text(format_weights(weights), encoding="utf-8")
    terminal.result(str(output))
    if unreadable:
        raise click.exceptions.Exit(1)
