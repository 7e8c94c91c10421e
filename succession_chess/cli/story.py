from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import file_argument, protect_games
from succession_chess.cli.inputs import Inputs, is_story, preparing
from succession_chess.cli.outputs import check_video_output, save_video
from succession_chess.cli.settings import given_settings, options_from, video_options
from succession_chess.errors import UsageError
from succession_chess.messages import Message, Notify

if TYPE_CHECKING:
    from succession_chess.messages import Progress
    from succession_chess.story import Story


@click.command("story")
@file_argument
@click.option(
    "-o", "--output", metavar="OUT", help="The video: .avi, .mp4, .webm, .mov, .gif, .png."
)
@click.option("--force", is_flag=True, help="Replace what exists.")
@click.option(
    "--write-script",
    metavar="OUT.toml",
    help="Save the story for editing. With no -o, --subtitles or --description, only that.",
)
@click.option(
    "--name", multiple=True, metavar="SQUARE=NAME", help="Name the piece that starts there."
)
@click.option("--game", type=click.IntRange(1), metavar="N", help="The game's number in its file.")
@video_options
def command(
    file: str,
    output: str | None,
    force: bool,
    write_script: str | None,
    **flags: Any,
) -> None:
    """Make a film that explains a game, or one from a script.

    FILE is a TOML script, a PGN file, or - for PGN on standard input.
    The video's name and its chapters are printed. With a game, --analyse finds what to tell,
    and --variations is none unless you say otherwise.

    \b
    Examples:
      succession story game.pgn --analyse --voice auto --subtitles -o recap.mp4
      succession story sacrifice.toml -o sacrifice.mp4 --subtitles
      succession story game.pgn --lang es --name "g1=Príncipe Amaru"
      succession story game.pgn --write-script draft.toml
    """
    from succession_chess import files

    options = options_from(flags)
    stem = "story" if file == "-" else Path(file).absolute().stem or "story"
    has_texts = options.subtitles or options.description
    video = Path(output or f"{stem}.avi") if output or has_texts or not write_script else None
    script = Path(write_script) if write_script else None
    if script and not is_story(script.name):
        raise UsageError("story.not_toml", path=script)

    def check_outputs() -> None:
        if video:
            check_video_output(video, force, options)
        if script:
            files.check_output(script, force=force)

    protect_games(file)
    check_outputs()
    notify = _once()
    with preparing(options) as progress:
        story = _story(file, flags, notify, progress)
        movie = story.movie(notify=notify, progress=progress)
    check_outputs()  # now that the story's own files are known, and before any is written
    if script:
        story.write(script, force=force)
        terminal.result(str(script))
    if video:
        save_video(movie, video, force)
        if chapters := movie.chapters():
            terminal.result(chapters)


def _story(file: str, flags: dict[str, Any], notify: Notify, progress: Progress | None) -> Story:
    from succession_chess.story import Story

    settings = given_settings(flags) | {"number": flags["game"]}
    settings["names"] = dict(map(_name, flags["name"])) or None
    if is_story(file):
        return Story.load(file, **settings)
    inputs = Inputs([file], flags["game"] and str(flags["game"]), options_from(flags))
    texts = inputs.first_text()
    if texts and Path(file).is_file():
        return Story.from_game(file, notify=notify, progress=progress, **settings)
    (game,) = inputs.required_games(texts)
    return Story.from_game(game.source, notify=notify, progress=progress, **settings)


def _once() -> Notify:
    """A game is read to write its story and again to film it, but each notice is given once."""
    given = set()

    def notify(notice: Message) -> None:
        if (text := notice.text()) not in given:
            given.add(text)
            terminal.notice(notice)

    return notify


def _name(flag: str) -> tuple[str, str]:
    square, _, name = flag.partition("=")
    if not (square.strip() and name.strip()):
        raise UsageError("story.bad_name", value=flag)
    return square.strip(), name.strip()
