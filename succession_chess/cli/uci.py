import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from succession_chess import cli
from succession_chess.cli import terminal
from succession_chess.cli.engines import PERSONALITY_HELP, require_our_engine
from succession_chess.cli.input_options import rules_option
from succession_chess.errors import UsageError

if TYPE_CHECKING:
    from succession_chess.engine.protocol import Settings


def main() -> NoReturn:
    """`succession-uci`: chess programs start an engine with no argument, and expect chess."""
    sys.argv[1:] = ["uci", "--variant=standard", *sys.argv[1:]]
    cli.main()


@click.command("uci", context_settings={"ignore_unknown_options": True})
@click.option(
    "--variant",
    metavar="NAME",
    help="The game until UCI_Variant is set: succession (the default), scientist or standard.",
)
@rules_option()
@click.option(
    "--weights",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Evaluate with the weights that `succession tune` wrote.",
)
@click.option("--personality", metavar="NAME", help=PERSONALITY_HELP)
@click.argument("options", metavar="[--OPTION=VALUE]...", nargs=-1, type=click.UNPROCESSED)
@click.version_option(package_name="succession-chess", prog_name="succession")
def command(
    variant: str | None,
    rules: str | None,
    weights: Path | None,
    personality: str | None,
    options: tuple[str, ...],
) -> None:
    """Run the engine, speaking UCI on standard input and output.

    `succession uci` begins with Succession Chess, and `succession-uci` with standard chess.
    Any UCI option may be given as --OPTION=VALUE.

    \b
    Examples:
      echo go depth 12 | succession uci
      succession uci --personality romantic
      succession-uci --hash=256 --move-overhead=100
    """
    require_our_engine()
    from succession_chess.engine.protocol import Settings
    from succession_chess.engine.uci import Server
    from succession_chess.engine.weights import shipped_weights
    from succession_chess.rules.variants import variant_chosen

    # succession-uci names standard chess unasked, and its client will choose another game.
    awaits_its_game = variant in ("standard", "chess")
    game = variant_chosen(variant, None if awaits_its_game else rules)
    settings = Settings(variant=game.with_rules(""), weights=shipped_weights())
    if rules:
        settings = settings.with_option("Rules", rules)
    if weights:
        settings = settings.with_option("WeightsFile", str(weights))
    if personality:
        settings = settings.with_option("Personality", personality)
    for option in options:
        settings = _with_flag(settings, option)
    server = Server(settings, terminal.result, terminal.notice)
    server.serve(_input_lines())
    if server.is_compiling:
        os._exit(0)  # the compiler cannot be interrupted, and Python must not be unloaded under it


def _with_flag(settings: "Settings", flag: str) -> "Settings":
    from succession_chess.engine.protocol import ProtocolError

    name, equals, value = flag.partition("=")
    if not (name.startswith("--") and equals):
        raise UsageError("engine.bad_flag", flag=flag)
    try:
        return settings.with_option(name.removeprefix("--"), value)
    except ProtocolError as error:
        raise UsageError(error.kind, **error.values) from None


def _input_lines() -> Iterator[str]:
    """Clients write file names in UTF-8, or in the system's own encoding."""
    for line in sys.stdin.buffer if sys.stdin else ():
        try:
            yield line.decode("utf-8")
        except UnicodeDecodeError:
            yield line.decode(sys.stdin.encoding, errors="replace")
