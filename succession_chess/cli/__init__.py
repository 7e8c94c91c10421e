"""The `succession` command. Each subcommand is the `command` of the module with its name."""

import gc
import importlib
import io
import os
import signal
import sys
from typing import NoReturn

import click

from succession_chess.cli import terminal
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.memory import memory_explained
from succession_chess.messages import Message
from succession_chess.protection import protecting_inputs

COMMANDS = (
    "render",
    "timing",
    "frame",
    "check",
    "story",
    "highlights",
    "thumbnail",
    "gui",
    "analyse",
    "explain",
    "match",
    "learn",
    "compose",
    "tune",
    "train",
    "uci",
    "perft",
    "example",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] != "gui":  # the window saves over the files that it opens
            ctx.with_resource(protecting_inputs())
        name, command, arguments = super().resolve_command(ctx, args)
        if command and "--subtitles" in arguments:
            from succession_chess.cli.settings import with_subtitle_format

            arguments = with_subtitle_format(arguments, command)
        return name, command, arguments


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="succession-chess")
def succession() -> None:
    """Turn chess games into video, and bare moves into a film that explains them.

    \b
    Example:
      succession example games
      succession render games/succession.pgn -o game.avi
    """


def main() -> NoReturn:
    """Run a command. Status 0: all done; 1: some input or output failed; 2: wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe its old code page, which has no "Карпов".
            is_legacy = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="backslashreplace")
    # As an exception, termination unwinds through every clean-up, as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
    if sys.argv[1:2] != ["tune"]:
        # NumPy's algebra takes memory for every core as it loads, and exits if there is none.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and games make many objects that last, which need not be searched so often.
    gc.set_threshold(20_000)
    status = _run()
    gc.freeze()  # nor at all as Python exits, where that costs the engine a tenth of a second
    sys.exit(status)


class _Terminated(BaseException):
    pass


def _terminate(number: int, _frame: object) -> NoReturn:
    raise _Terminated(number)


def _run() -> int:
    try:
        with memory_explained(), succession.make_context("succession", sys.argv[1:]) as context:
            succession.invoke(context)
        if sys.stdout:
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except SuccessionError as error:
        terminal.error(error)
        return 2 if isinstance(error, UsageError) else 1
    except (KeyboardInterrupt, _Terminated) as stop:
        terminal.error(Message("cli.interrupted"))
        return 128 + int(stop.args[0] if isinstance(stop, _Terminated) else signal.SIGINT)
    except OSError as error:
        # Python would fail again, aloud, when it flushes standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        from succession_chess.files import is_closed_pipe

        closed = is_closed_pipe(error)
        terminal.error(Message("cli.closed_pipe" if closed else "cli.system_error", reason=error))
        return 1
    return 0
