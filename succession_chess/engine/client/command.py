"""From the command that a user gives for an engine to a program and its arguments."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from succession_chess.errors import UsageError, missing_extra

Command = str | os.PathLike[str] | Sequence[str] | None
"""A program with its arguments, as one text or as a list. None is our own engine."""


def arguments_of(command: Command) -> list[str]:
    if command is None:
        return _our_engine()
    if isinstance(command, os.PathLike):
        words = [os.fspath(command)]
    else:
        words = _split(command.strip()) if isinstance(command, str) else list(command)
    if not words or not words[0]:
        raise UsageError("analysis.empty_command")
    return [_program(words[0]) or words[0], *words[1:]]


def _our_engine() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "uci"]
    if not find_spec("numba"):
        raise missing_extra("engine")
    # Without -P, a user's own random.py or numba.py in the working folder would be imported.
    runs_from_here = Path(__file__).parents[3] == Path().absolute()
    return [sys.executable, *([] if runs_from_here else ["-P"]), "-m", "succession_chess", "uci"]


def _split(text: str) -> list[str]:
    """Words as a shell would see them, but that the program's path needs no quotes."""
    for end in reversed([i for i, letter in enumerate(text + " ") if letter == " "]):
        if _program(text[:end]):
            return [text[:end], *_words(text[end:])]
    return _words(text)


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""
    try:
        return list(lexer)
    except ValueError:  # an apostrophe, not a quote
        return text.split()


def _program(name: str) -> str | None:
    """Where the program is. Debian keeps its engines in a folder that is often off the PATH."""
    name = os.path.expanduser(name)  # noqa: PTH111  (pathlib would drop a leading "./")
    with suppress(ValueError):
        if found := shutil.which(name) or shutil.which(name, path="/usr/games"):
            return found
    return os.path.abspath(name) if os.path.isfile(name) else None  # noqa: PTH100, PTH113
