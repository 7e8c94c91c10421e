from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.batches import follow_batch, naming
from succession_chess.cli.engines import pool_options
from succession_chess.cli.input_options import files_argument, game_option
from succession_chess.cli.inputs import Inputs
from succession_chess.cli.settings import given_settings, options_from, video_options
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.values import FORMATS


@click.command("highlights")
@files_argument("FILE...")
@click.option(
    "-o", "--output", default="highlights", metavar="FOLDER", help="By default, highlights."
)
@click.option("--force", is_flag=True, help="Replace what exists.")
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="The best so many. By default five, or one for each set position.",
)
@click.option("--write-script", is_flag=True, help="Also save each clip's story, for editing.")
@game_option
@video_options
@click.option("--name", metavar="TEMPLATE", help="As for `render`. The move's number is added.")
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="By default, mp4.")
@click.option("--resume", is_flag=True, help="Keep the finished clips.")
@pool_options
def command(
    files: tuple[str, ...], output: str, force: bool, top: int | None, **flags: Any
) -> None:
    """Make short upright clips of the best moments of games, each as a puzzle.

    FILE is a PGN file, a list of FENs, a folder, or - for standard input. The size is `shorts`
    and --analyse is on, unless you say otherwise.

    \b
    Examples:
      succession highlights round-1.pgn -o clips --top 10 --voice auto
      succession highlights puzzles.fen -o clips --write-script
    """
    from succession_chess.export.batch import prepare_batch, render_batch
    from succession_chess.story.highlights import Films, best_of, clip_options

    options_from(flags)  # which also sets the language, and protects the engine's files
    options, folder = clip_options(given_settings(flags)), Path(output)  # type: ignore[arg-type]
    inputs = Inputs(files, flags["game"], options)
    namer, format = naming(flags["name"], flags["format"], len(inputs.files), "mp4")
    # Ahead of `render_batch`: a fault must not wait for the analysis, and scripts need the folder.
    options = prepare_batch(folder, options, format, terminal.notice)
    read = [(text, game) for text in inputs.texts(namer.reserve) for game in inputs.games([text])]
    pool = {key: flags[key] for key in ("jobs", "scheduler")}
    with terminal.progress(Message("analysis.analysing")) as progress:
        games = [game.game for _, game in read]
        found = best_of(games, options, top=top, progress=progress, notify=terminal.notice, **pool)
    if read and not found:
        raise SuccessionError("story.no_highlights" if options.analyse else "story.no_proof")
    stems = {place: namer(read[place][0]) for place in {each.source for each in found}}
    moments = dict(enumerate(found, 1))
    names = {number: f"{stems[each.source]}-{each.move}" for number, each in moments.items()}
    if flags["write_script"]:
        for number, moment in moments.items():
            script = folder / f"{names[number]}.toml"
            try:
                if not (flags["resume"] and script.exists()):
                    moment.story(options).write(script, force=force)
                    terminal.result(str(script))
            except SuccessionError as error:
                inputs.fail(error)
    clips = [replace(read[each.source][0], number=number) for number, each in moments.items()]
    reports = render_batch(
        clips,
        folder,
        options,
        namer=lambda clip: names[clip.number],
        film=Films(moments),
        format=format,
        force=force,
        resume=flags["resume"],
        **pool,
    )
    follow_batch(inputs, reports, folder, len(clips))
    inputs.finish()
