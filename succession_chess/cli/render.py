from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.batches import follow_batch, naming
from succession_chess.cli.engines import pool_options
from succession_chess.cli.input_options import files_argument, game_option
from succession_chess.cli.inputs import Inputs, is_story, story_movie
from succession_chess.cli.outputs import check_video_output, save_or_resume
from succession_chess.cli.settings import options_from, video_options
from succession_chess.errors import UsageError
from succession_chess.values import FORMATS

if TYPE_CHECKING:
    from succession_chess.pgn import GameText

_NOT_OURS = ("mkv", "mpg", "mpeg", "m4v", "wmv", "flv", "ogv")
"""Extensions that show that a file was meant, and not a folder."""


@click.command("render")
@files_argument("FILE...")
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    help="For one game a file: .avi (Xvid), .mp4, .webm, .mov, .gif, .png. For several, a folder.",
)
@click.option("--force", is_flag=True, help="Replace what exists.")
@game_option
@video_options
@click.option("--join/--no-join", help="Make one video of all the games.")
@click.option("--name", metavar="TEMPLATE", help="Names in a folder: '{n}-{white}-{black}'.")
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The format in a folder.  [default: avi]",
)
@click.option(
    "--resume",
    is_flag=True,
    help="Keep the finished videos. With --force, redo those made from other games.",
)
@pool_options
def command(files: tuple[str, ...], output: str | None, force: bool, **flags: Any) -> None:
    """Turn games into video.

    FILE is a PGN file, a folder of them, or - for standard input.

    \b
    Examples:
      succession render game.pgn -o game.avi
      succession render game.pgn -o short.mp4 --size shorts --fit 58 --sound
      succession render lesson.pgn -o lesson.mp4 --voice auto --subtitles
      succession render round-1.pgn round-2.pgn -o videos --resume
    """
    from succession_chess.video import warm_up

    warm_up()
    stem = "game" if files[0] == "-" else Path(files[0]).absolute().stem or "game"
    path = Path(output or f"{stem}.{flags['format'] or 'avi'}")
    if len(files) == 1 and is_story(files[0]):
        _render_story(files[0], flags, path, force)
        return
    inputs = Inputs(files, flags["game"], options_from(flags))
    namer, format = naming(flags["name"], flags["format"], len(inputs.files), "avi")
    texts = inputs.texts(namer.reserve)
    first = list(islice(texts, 2))
    names_a_file = bool(output) and path.suffix.lower()[1:] in (*FORMATS, *_NOT_OURS)
    if names_a_file and flags["format"] not in (None, path.suffix.lower()[1:]):
        raise UsageError("cli.two_formats", path=path, format=flags["format"])
    wants_folder = not names_a_file and _is_like_a_batch(inputs.files != [files[0]], output, flags)
    if not first:
        pass
    elif flags["join"] or (len(first) == 1 and not wants_folder):
        _render_one(inputs, chain(first, texts), path, force, flags["resume"])
    elif names_a_file and not path.is_dir():
        raise UsageError("cli.several_games", path=path)
    else:
        from succession_chess.export.batch import render_batch

        folder = Path(output or (stem if len(files) == 1 else "videos"))
        pool = {key: flags[key] for key in ("resume", "jobs", "scheduler")}
        games, options = chain(first, texts), inputs.options
        reports = render_batch(
            games,
            folder,
            options,
            namer=namer,
            format=format,
            force=force,
            notify=terminal.notice,
            **pool,
        )
        follow_batch(inputs, reports, folder, inputs.count() if terminal.is_interactive() else None)
    inputs.finish()


def _is_like_a_batch(many_inputs: bool, output: str | None, flags: dict[str, Any]) -> bool:
    """Whether a folder is meant even if there turns out to be just one game."""
    if many_inputs or flags["name"] or flags["scheduler"]:
        return True
    return bool(output and (flags["format"] or flags["resume"] or output.endswith(("/", "\\"))))


def _render_story(file: str, flags: dict[str, Any], path: Path, force: bool) -> None:
    check_video_output(path, force or flags["resume"], options_from(flags))
    movie = story_movie(file, flags)
    save_or_resume(lambda: movie, movie._origin, movie.options, path, force, flags["resume"])


def _render_one(
    inputs: Inputs, texts: Iterable[GameText], path: Path, force: bool, resume: bool
) -> None:
    from succession_chess.export.origin import origin_of

    check_video_output(path, force or resume, inputs.options)
    if games := list(inputs.games(texts)):
        origin = partial(origin_of, [each.source for each in games], inputs.options)
        save_or_resume(partial(inputs.movie_of, games), origin, inputs.options, path, force, resume)
