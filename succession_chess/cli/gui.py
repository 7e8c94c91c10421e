from pathlib import Path

import click


@click.command("gui")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def command(file: Path | None) -> None:
    """Open the window: play, annotate, preview and save the animation.

    \b
    Example:
      succession gui game.pgn
    """
    from succession_chess.gui.launcher import launch

    launch(file)
