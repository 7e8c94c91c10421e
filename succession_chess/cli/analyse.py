from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.analysing import analysed, analysis_options
from succession_chess.cli.input_options import (
    file_argument,
    protect_games,
)
from succession_chess.errors import UsageError
from succession_chess.messages import Message

if TYPE_CHECKING:
    from succession_chess.engine.analysis.output import Part
    from succession_chess.pgn import GameText


@click.command("analyse")
@file_argument
@click.option("-o", "--output", metavar="OUT.pgn", help="By default, standard output.")
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
@click.option("--resume", is_flag=True, help="Keep the output's finished games, and do the rest.")
@click.option(
    "--alternatives",
    type=click.Choice(["all", "critical", "none"]),
    default="all",
    help="Which moves get lines: all (the default), only the turning points, or none.",
)
@click.option("--explain", is_flag=True, help="Also write commentary, as notes and arrows.")
@analysis_options
def command(
    file: str,
    output: str | None,
    force: bool,
    resume: bool,
    alternatives: str,
    explain: bool,
    level: str,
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
    """Add an engine's alternatives, evaluations and glyphs to games.

    What the author wrote is kept, and comes first. A run that is stopped keeps its
    finished games, and --resume goes on from there.

    \b
    Examples:
      succession analyse game.pgn -o annotated.pgn
      succession analyse games.pgn -o annotated.pgn --engine stockfish --depth 18
    """
    from succession_chess.engine.analysis.batch import Annotator
    from succession_chess.engine.analysis.output import ResumableFile, Stream
    from succession_chess.engine.client import Limit
    from succession_chess.engine.client.restarting import RestartingEngine
    from succession_chess.pgn import Reading

    path = None if output is None or output == "-" else Path(output)
    if resume and not path:
        raise UsageError("analysis.resume_needs_output")
    reading = Reading(**how_to_read)
    annotator = Annotator(
        RestartingEngine(engine, options),
        reading,
        Limit(depth, nodes, seconds),
        alternatives,
        explain=explain,
        lang=terminal.language,
        level=level,
    )
    parts, complete = _read(file, game, reading.encoding)
    games = [part for part in parts if not isinstance(part, str)]
    results = (
        ResumableFile(path, parts, annotator, force=force)
        if path
        else Stream(parts, terminal.document)
    )
    if isinstance(results, ResumableFile):
        if resume:
            results.resume(terminal.notice)
        results.check()
    try:
        due = list(filter(results.lacks, games))
        with closing(results), closing(analysed(due, annotator, jobs, scheduler)) as batch:
            for text, result in batch:
                results.add(text, result)
    except BaseException as stop:
        if path and results.analysed and not isinstance(stop, Exception):
            counts = {"done": results.analysed, "all": len(games)}
            terminal.notice(Message("analysis.kept_so_far", path=path, **counts))
        raise
    copied = len(games) - results.analysed
    if copied and results.analysed:
        terminal.notice(Message("analysis.copied", count=copied, analysed=results.analysed))
    if copied or not complete:
        raise click.exceptions.Exit(1)


def _read(file: str, chosen: str | None, encoding: str | None) -> tuple[list[Part], bool]:
    """The chosen games with the text above each and below the last, and whether all were there."""
    from succession_chess.engine.analysis.output import text_between
    from succession_chess.pgn import PgnError, Selection, sources
    from succession_chess.pgn.reading import split_parts

    between: list[str] = []

    def games() -> Iterator[GameText]:
        for part in split_parts(file, encoding):
            if isinstance(part, str):
                between.append(part)
            else:
                yield part
                between.clear()

    protect_games(file)
    parts: list[Part] = []
    complete = True
    try:
        for game in Selection.parse(chosen).pick(games(), sources.name_of(file)):
            parts += [*text_between(between), game]
            between.clear()
    except PgnError as error:
        if not parts:
            raise
        terminal.error(error)
        complete = False
    return [*parts, *text_between(between)], complete
