"""The options of every command that runs engines."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import click

from succession_chess.cli.input_options import Command, option_group
from succession_chess.errors import UsageError, missing_extra
from succession_chess.protection import protect

PERSONALITY_HELP = "best (the default), romantic, solid, human, or a file from `succession learn`."

_SET_FOR_EACH_GAME = ("uci_variant", "uci_chess960", "multipv")

effort_options = option_group(
    click.option("--depth", type=int, metavar="N", help="Search this many half-moves deep."),
    click.option("--nodes", type=int, metavar="N", help="Search this many positions a move."),
    click.option(
        "--time",
        "seconds",
        callback=lambda _context, _option, text: _seconds(text),
        metavar="SECONDS",
        help="Search this long a move. The result is then not repeatable.",
    ),
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    callback=lambda context, _option, jobs: _use_cores(context, jobs),
    metavar="N",
    help="How many cores to use: a game on each, or all on one game. By default, all.",
)
pool_options = option_group(
    jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help="Run the games on this Dask cluster."),
)


def output_options(default: str) -> Callable[[Command], Command]:
    """Where a command writes its one file."""
    output = click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        default=default,
        metavar=f"OUT{Path(default).suffix}",
        help=f"By default, {default}.",
    )
    force = click.option("--force", is_flag=True, help="Replace the output if it exists.")
    return option_group(output, force)


def engine_option(flag: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        flag,
        metavar="COMMAND",
        callback=lambda _context, _option, text: protect_engine(text),
        help=help,
    )


def require_our_engine() -> None:
    if not find_spec("numba"):
        raise missing_extra("engine")


def protect_engine(command: str | None) -> str | None:
    """Mark the engine's program, and the files among its arguments, as inputs."""
    if command:
        from succession_chess.engine.client.command import arguments_of

        for word in arguments_of(command):
            protect(word)
            protect(word.partition("=")[2])
    return command


def uci_option(flag: str, name: str, whose: str) -> Callable[[Command], Command]:
    """A repeatable NAME=VALUE, which reaches the command as a dictionary."""
    return click.option(
        flag,
        name,
        metavar="NAME=VALUE",
        multiple=True,
        callback=lambda _context, _option, texts: dict(map(_pair, texts)),
        help=f"Set a UCI option of {whose}. May be repeated.",
    )


def _seconds(text: str | None) -> float | None:
    try:
        return None if text is None else float(text.replace(",", "."))
    except ValueError:
        raise UsageError("analysis.not_positive", option="--time", value=text) from None


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise UsageError("analysis.option_form", text=text)
    if name.strip().lower() == "rules" and "=" in value:  # the referee would not know of them
        raise UsageError("house_rules.not_an_option")
    if name.strip().lower() in _SET_FOR_EACH_GAME:
        raise UsageError("analysis.option_reserved", option=name.strip())
    protect(value.strip())  # it may name a file, as WeightsFile does
    return name.strip(), value.strip()


def level_option(command: Command) -> Command:
    return click.option(
        "--level",
        type=click.Choice(["club", "beginner"], case_sensitive=False),
        default="club",
        help="Whom the commentary speaks to. By default, a club player.",
    )(command)


def _use_cores(context: click.Context, jobs: int | None) -> int | None:
    if jobs:
        from succession_chess.pool import on_cores

        context.with_resource(on_cores(jobs))
    return jobs
