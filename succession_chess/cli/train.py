from pathlib import Path

import click

from succession_chess.cli import terminal
from succession_chess.cli.engines import jobs_option, output_options, require_our_engine
from succession_chess.cli.input_options import lang_option, rules_option
from succession_chess.messages import Message


@click.command("train")
@output_options("weights.toml")
@click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="succession, scientist or standard. May be repeated. By default, all three.",
)
@rules_option("House rules to train under")
@click.option(
    "--positions",
    type=click.IntRange(1000),
    default=5_000_000,
    metavar="N",
    help="To play in each game: 5000000 by default.",
)
@click.option(
    "--nodes",
    type=click.IntRange(1, 10**7),
    default=300,
    metavar="N",
    help="A move is searched deeper until it has had so many: 300 by default.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="0 by default.")
@jobs_option
@lang_option
def command(
    output: Path,
    force: bool,
    variants: tuple[str, ...],
    rules: str | None,
    positions: int,
    nodes: int,
    seed: int,
    jobs: int | None,
    lang: str | None,
) -> None:
    """Train the engine's evaluation on games that it plays against itself.

    With no option it makes the weights that the engine comes with, in two hours of one core.

    \b
    Example:
      succession train --variant scientist --positions 500000 -o trained.toml
      succession match --variant scientist --first-option WeightsFile=trained.toml
    """
    require_our_engine()
    from succession_chess.engine.core import jit
    from succession_chess.engine.training.rounds import Plan, train
    from succession_chess.engine.weights import format_weights, starting_weights
    from succession_chess.files import atomic_output
    from succession_chess.pool import usable_cores
    from succession_chess.rules import variant_named
    from succession_chess.rules.variants import variants_under

    games = dict.fromkeys(
        [variant_named(each, rules) for each in variants] or variants_under(rules)
    )
    plan, workers, weights = Plan(positions, nodes, seed), jobs or usable_cores(), {}
    with atomic_output(output, force=force) as partial:
        jit.prepare(terminal.notice)
        for game in games:
            with terminal.progress(Message("engine.training", game=game.title)) as progress:
                for done in train(game, starting_weights()[game.name], plan, workers, progress):
                    weights[game.name] = done.weights
                    terminal.notice(done)
        partial.write_text(format_weights(weights), encoding="utf-8")
    terminal.result(str(output))
