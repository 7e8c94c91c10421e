from pathlib import Path
from typing import Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import file_argument, game_option
from succession_chess.cli.inputs import Inputs, is_story, preparing
from succession_chess.cli.outputs import check_picture_output, save_picture
from succession_chess.cli.settings import (
    given_settings,
    ignored_options,
    options_from,
    video_options,
)


@click.command("thumbnail")
@file_argument
@click.option("-o", "--output", metavar="OUT.png", help="By default, FILE's name with .png.")
@click.option("--force", is_flag=True, help="Replace the picture if it exists.")
@click.option("--move", metavar="MOVE", help="25, or 25b for Black's. By default, the key moment.")
@click.option("--text", metavar="WORDS", help="A few big words. By default, what happens there.")
@game_option
@video_options
@ignored_options()
def command(
    file: str, output: str | None, force: bool, move: str | None, text: str | None, **flags: Any
) -> None:
    """Draw a poster of a game's key moment.

    FILE is a PGN file, a TOML script, or - for PGN on standard input.

    \b
    Examples:
      succession thumbnail game.pgn -o cover.png --analyse
      succession thumbnail game.pgn -o cover.png --move 25b --text "He saw it coming"
    """
    from succession_chess.export.thumbnail import thumbnail
    from succession_chess.story import Story

    path = Path(output or f"{'game' if file == '-' else Path(file).absolute().stem}.png")
    inputs = Inputs([file], flags["game"], options_from(flags))
    check_picture_output(path, force)
    asked: dict[str, Any] = {"move": move, "text": text, "notify": terminal.notice}
    with preparing(inputs.options.but(voice="none")) as progress:
        if is_story(file):
            image = Story.load(file).thumbnail(**asked, progress=progress, **given_settings(flags))
        else:
            (game,) = inputs.required_games(inputs.first_text())
            image = thumbnail(game.source, inputs.options, **asked, progress=progress)
    save_picture(image, path, force)
    terminal.result(str(path))
    inputs.finish()
