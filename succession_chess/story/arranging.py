"""Moving the steps of a script's text about, each with its comments."""

import re
import tomllib
from collections.abc import Iterator, Sequence

_HEADER = re.compile(r"(?m)^(?:[ \t]*#.*\n)*[ \t]*\[(.*)")
"""A table's first line, with the comments right above it."""
_STEP = re.compile(r"""(?i)\[\s*["']?step["']?\s*\]\]""")
_OF_A_STEP = re.compile(r"""(?i)\s*["']?step["']?\s*\.""")


def rearranged(text: str, order: Sequence[int | None]) -> str | None:
    """The script with these of its steps, counted from 0; None is a new and empty one.

    There is no answer if its steps are not tables of their own.
    """
    top, steps, header = "", [], "[[step]]"
    for name, part in _tables(text):
        if found := _STEP.match(name):
            steps.append(part)
            header = f"[{found[0]}"
        elif steps and _OF_A_STEP.match(name):
            steps[-1] += part
        else:
            top += part
    if not steps and "step" in map(str.lower, tomllib.loads(text)):
        return None
    if list(order) == list(range(len(steps))):
        return text
    parts = [top, *(header if index is None else steps[index] for index in order)]
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _tables(text: str) -> Iterator[tuple[str, str]]:
    """What follows each table's first bracket, and all its text. The top has no name."""
    name, start = "", 0
    for header in _HEADER.finditer(text):
        try:
            tomllib.loads(text[start : header.start()])
        except tomllib.TOMLDecodeError:  # a bracket within a string, such as a game's tag
            continue
        yield name, text[start : header.start()]
        name, start = header[1], header.start()
    yield name, text[start:]
