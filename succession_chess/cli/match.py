import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from succession_chess.cli import terminal
from succession_chess.cli.engines import (
    PERSONALITY_HELP,
    effort_options,
    engine_option,
    pool_options,
    uci_option,
)
from succession_chess.cli.input_options import lang_option, protect_games, rules_option
from succession_chess.errors import UsageError
from succession_chess.messages import Message

if TYPE_CHECKING:
    from succession_chess.engine.match.statistics import Statistics


@click.command("match")
@engine_option("--first", "A UCI engine. By default, ours.")
@engine_option("--second", "Its opponent. By default, ours.")
@uci_option("--first-option", "first_options", "the first engine")
@uci_option("--second-option", "second_options", "the second engine")
@uci_option("--option", "options", "both engines")
@click.option("--personality", metavar="NAME", help=f"Of our engine: {PERSONALITY_HELP}")
@click.option("--first-personality", metavar="NAME", help="Of the first engine alone.")
@click.option("--second-personality", metavar="NAME", help="Of the second engine alone.")
@click.option("--first-name", metavar="NAME", help="The first engine's name in the PGN.")
@click.option("--second-name", metavar="NAME", help="The second engine's name in the PGN.")
@click.option("--variant", metavar="NAME", help="succession (the default), scientist or standard.")
@rules_option()
@click.option("--games", type=click.IntRange(1), default=10, metavar="N", help="10 by default.")
@click.option(
    "--clock",
    metavar="SECONDS+INCREMENT",
    help="Each side's time. 10+0.1 unless --depth, --nodes or --time is given.",
)
@effort_options
@click.option("--openings", metavar="FILE", help="A PGN of openings, instead of random ones.")
@click.option(
    "--opening-plies",
    type=click.IntRange(0),
    metavar="N",
    help="The half-moves of each opening. By default 6, or all that --openings has.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Chooses the openings.")
@click.option(
    "--max-moves",
    type=click.IntRange(0),
    default=300,
    metavar="N",
    help="Adjudicate a draw after this many moves: 300 by default, 0 for never.",
)
@click.option(
    "--resign",
    type=click.IntRange(1),
    metavar="CENTIPAWNS",
    help="Adjudicate a win when both engines see such a lead for four moves.",
)
@click.option(
    "-o",
    "--output",
    type=Path,
    metavar="OUT.pgn",
    help="By default match.pgn, or match-2.pgn if that exists, and so on.",
)
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
@click.option("--json", "as_json", is_flag=True, help="Give the figures as JSON.")
@pool_options
@lang_option
def command(
    first: str | None,
    second: str | None,
    first_options: dict[str, str],
    second_options: dict[str, str],
    options: dict[str, str],
    personality: str | None,
    first_personality: str | None,
    second_personality: str | None,
    first_name: str | None,
    second_name: str | None,
    variant: str | None,
    rules: str | None,
    games: int,
    clock: str | None,
    depth: int | None,
    nodes: int | None,
    seconds: float | None,
    openings: str | None,
    opening_plies: int | None,
    seed: int,
    max_moves: int,
    resign: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
    lang: str | None,
) -> None:
    """Play two UCI engines against each other, and report the score and how the games went.

    Each opening is played twice, with the colours swapped. Each game is saved as it ends.

    \b
    Examples:
      succession match --games 100 --nodes 20000 --first-option WeightsFile=tuned.toml
      succession match --first-personality romantic --second-personality solid --nodes 5000
      succession match --rules "last-monarch=wary" --games 200 --nodes 3000 --json
      succession match --second stockfish --variant standard --clock 10+0.1
    """
    from succession_chess.engine import Adjudication, Limit, Player, TimeControl, play_match
    from succession_chess.engine.match.journal import Journal
    from succession_chess.engine.match.openings import read_openings
    from succession_chess.engine.match.statistics import Statistics
    from succession_chess.rules.variants import variant_chosen

    if output == Path("-"):
        raise UsageError("analysis.match_to_file")
    if openings:
        protect_games(openings)
    players = (
        Player(first, options | first_options, first_name),
        Player(second, options | second_options, second_name),
    )
    # Beside an outside engine, a personality for both can only be meant for ours.
    shared = [personality if not p.command or (first and second) else None for p in players]
    match = play_match(
        players[0].with_personality(first_personality or shared[0]),
        players[1].with_personality(second_personality or shared[1]),
        games=games,
        variant="succession" if openings else variant_chosen(variant, rules),
        clock=None if clock is None else TimeControl.parse(clock),
        limit=Limit(depth, nodes, seconds),
        openings=() if openings is None else read_openings(openings, variant, rules),
        opening_plies=opening_plies,
        seed=seed,
        adjudication=Adjudication(max_moves=max_moves, resign=resign),
        workers=jobs,
        scheduler=scheduler,
        lang=terminal.language,
        notify=terminal.notice,
    )
    journal, found, faults = Journal(output, force=force), Statistics(), 0
    try:
        with closing(match), terminal.progress(Message("analysis.playing")) as progress:
            for played in match:
                journal.add(played.game)
                found.add(played)
                faults += played.verdict.is_fault
                (terminal.error if played.verdict.is_fault else terminal.notice)(played)
                progress(found.score.games, games)
    finally:  # a match that is cut short still has a score
        if found.score.games:
            terminal.notice(Message("analysis.saved", path=journal.path))
            _report(found, as_json)
    if faults or found.score.games < games:
        raise click.exceptions.Exit(1)


def _report(found: "Statistics", as_json: bool) -> None:
    if as_json:
        terminal.result(json.dumps(found.facts()))
        return
    terminal.result(found.score.summary(*found.names))
    terminal.result(found.score)
    for line in found.lines():
        terminal.result(line)
