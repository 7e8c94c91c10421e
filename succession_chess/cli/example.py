from pathlib import Path

import click

from succession_chess import assets
from succession_chess.cli import terminal


@click.command("example")
@click.argument("folder", default="examples", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace files that have been changed.")
def command(folder: Path, force: bool) -> None:
    """Write the example games and stories to a folder.

    \b
    Example:
      succession example games
    """
    from succession_chess.files import atomic_output, check_output

    source = assets.examples()
    wanted = {
        folder / path.relative_to(source): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    missing = [
        path for path in wanted if not (path.is_file() and path.read_bytes() == wanted[path])
    ]
    for path in missing:
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(path, force=force)
    for path in missing:
        with atomic_output(path, force=force) as partial:
            partial.write_bytes(wanted[path])
    terminal.result("\n".join(map(str, wanted)))
