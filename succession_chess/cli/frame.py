from pathlib import Path
from typing import Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import file_argument, game_option
from succession_chess.cli.inputs import Inputs, is_story, story_movie
from succession_chess.cli.outputs import check_picture_output, save_picture
from succession_chess.cli.settings import ignored_options, options_from, video_options


@click.command("frame")
@file_argument
@click.option("--at", required=True, metavar="SECONDS", help="The running time: 67.5, or 1:07.5.")
@click.option("-o", "--output", required=True, metavar="OUT.png", help="The picture to write.")
@click.option("--force", is_flag=True, help="Replace the picture if it exists.")
@game_option
@video_options
@click.option("--join/--no-join", help="Take the frame from one video of all the games.")
@ignored_options()
def command(file: str, at: str, output: str, force: bool, join: bool, **flags: Any) -> None:
    """Draw one frame of a game's or a story's video.

    \b
    Example:
      succession frame game.pgn --at 12.5 -o frame.png --size 1080p
    """
    path, inputs = Path(output), Inputs([file], flags["game"], options_from(flags))
    check_picture_output(path, force)
    if is_story(file):
        movie = story_movie(file, flags)
    else:
        texts = list(inputs.texts()) if join else inputs.first_text()
        movie = inputs.movie_of(inputs.required_games(texts))
    save_picture(movie.frame(at), path, force)
    terminal.result(str(path))
    inputs.finish()
