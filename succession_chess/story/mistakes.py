"""Saying where a story is wrong, and what its author may have meant."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.options import key_of


class Place(NamedTuple):
    """Where in a story something is written: a step, or with no number the story's own keys."""

    script: Path | None
    number: int = 0

    def mistake(self, error: SuccessionError, key: str = "") -> SuccessionError:
        parts: list[Path | Message] = [self.script] if self.script else []
        if self.number:
            parts.append(Message("story.step", number=self.number))
        if key:
            parts.append(Message("story.key", key=key_of(key)))
        where, *more = parts or [Message("story.story")]
        for part in more:
            where = Message("story.and", first=where, second=part)
        return SuccessionError("story.mistake", where=where, error=error, step=self.number, key=key)

    @contextmanager
    def blamed(self, key: str = "") -> Iterator[None]:
        """Whatever goes wrong within names this place and key."""
        try:
            yield
        except SuccessionError as error:
            raise self.mistake(error, key) from None


def with_nearest(error: SuccessionError, word: str, choices: Iterable[str]) -> SuccessionError:
    """The error, followed by the choice that is spelled most like the word, if any is close."""
    spelled = {choice.casefold(): choice for choice in choices}
    if not (nearest := difflib.get_close_matches(word.casefold(), spelled, n=1)):
        return error
    hint = Message("common.did_you_mean", word=spelled[nearest[0]])
    return SuccessionError("story.with_advice", error=error, advice=hint)


def check_file(path: Path, *suffixes: str) -> None:
    """If it is missing, a neighbour is suggested: one with its own extension, or one of these."""
    neighbours: list[str] = []
    with suppress(OSError):
        if path.is_file():
            return
        alike = {path.suffix.lower(), *suffixes} - {""}
        neighbours = [each.name for each in path.parent.iterdir() if each.suffix.lower() in alike]
    error = SuccessionError("story.no_file", path=path)
    raise with_nearest(error, path.name, set(neighbours) - {path.name})
