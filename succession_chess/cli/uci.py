import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import click

from succession_chess.cli import terminal
from succession_chess.errors import missing_extra


@click.command("uci")
@click.option(
    "--variant",
    default="succession",
    metavar="NAME",
    help="The game until UCI_Variant is set: succession (the default), scientist or standard.",
)
@click.option(
    "--weights",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Evaluate with the weights that `succession tune` wrote.",
)
def command(variant: str, weights: Path | None) -> None:
    """Run the engine, speaking UCI on standard input and output.

    \b
    Example:
      echo go depth 12 | succession uci
    """
    if not find_spec("numba"):
        raise missing_extra("engine")
    from succession_chess.engine.protocol import GAMES, Settings
    from succession_chess.engine.uci import Server
    from succession_chess.engine.weights import read_weights, shipped_weights
    from succession_chess.rules import variant_named

    settings = Settings(
        variant=variant_named(GAMES.get(variant.lower(), variant)),
        weights=read_weights(weights) if weights else shipped_weights(),
    )
    Server(settings, terminal.result, terminal.notice).serve(_input_lines())


def _input_lines() -> Iterator[str]:
    """Clients write file names in UTF-8, or in the system's own encoding."""
    for line in sys.stdin.buffer if sys.stdin else ():
        try:
            yield line.decode("utf-8")
        except UnicodeDecodeError:
            yield line.decode(sys.stdin.encoding, errors="replace")
