from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.analysing import analysed, analysis_options
from succession_chess.cli.input_options import (
    file_argument,
    selected_games,
)

if TYPE_CHECKING:
    from succession_chess.pgn import GameText


@click.command("explain")
@file_argument
@click.option("--json", "as_json", is_flag=True, help="One object a game, with checkable claims.")
@click.option("-o", "--output", metavar="FILE", help="By default, standard output.")
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
@click.option(
    "--alternatives", type=click.Choice(["all", "critical", "none"]), default="none", hidden=True
)
@analysis_options
def command(
    file: str,
    as_json: bool,
    output: str | None,
    force: bool,
    level: str,
    alternatives: str,
    depth: int | None,
    nodes: int | None,
    seconds: float | None,
    engine: str | None,
    options: dict[str, str],
    game: str | None,
    jobs: int | None,
    scheduler: str | None,
    **how_to_read: Any,
) -> None:
    """Say what each move is for, and why a mistake fails.

    \b
    Examples:
      succession explain game.pgn --lang es --level beginner
      succession explain games.pgn --json -o remarks.jsonl
    """
    from succession_chess.engine.analysis.batch import Reporter
    from succession_chess.engine.client import Limit
    from succession_chess.engine.client.restarting import RestartingEngine
    from succession_chess.pgn import Reading

    reading = Reading(**how_to_read)
    reporter = Reporter(
        RestartingEngine(engine, options),
        reading,
        Limit(depth, nodes, seconds),
        alternatives,
        lang=terminal.language,
        level=level,
        as_json=as_json,
    )
    texts, complete = _read(file, game, reading.encoding)
    due, ready, explained = [text.number for text in texts], {}, 0
    batch = analysed(texts, reporter, jobs, scheduler)
    with _writing(output, force) as write, closing(batch):
        for text, result in batch:
            ready[text.number] = "" if result.error else result.pgn
            while due and due[0] in ready:
                if report := ready.pop(due.pop(0)):
                    write(report if as_json or not explained else f"\n{report}")
                    explained += 1
        if not explained:
            raise click.exceptions.Exit(1)  # and the output is not written
    if explained < len(texts) or not complete:
        raise click.exceptions.Exit(1)


def _read(file: str, chosen: str | None, encoding: str | None) -> tuple[list[GameText], bool]:
    """The chosen games, and whether all were there."""
    from succession_chess.pgn import PgnError

    texts: list[GameText] = []
    try:
        texts.extend(selected_games(file, chosen, encoding))
    except PgnError as error:
        if not texts:
            raise
        terminal.error(error)
        return texts, False
    return texts, True


@contextmanager
def _writing(output: str | None, force: bool) -> Iterator[Callable[[str], object]]:
    from succession_chess.files import atomic_output

    if output is None or output == "-":
        yield terminal.document
        return
    with atomic_output(Path(output), force=force) as partial, partial.open("wb") as stream:
        yield lambda text: stream.write(text.encode(errors="replace"))
