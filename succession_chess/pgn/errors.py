"""What can be wrong with a file, and where."""

from typing import NamedTuple, cast

from succession_chess.errors import SuccessionError
from succession_chess.messages import Message, Translatable
from succession_chess.rules.notation import Spelled

_EXCERPT = 40


class Quoted(NamedTuple):
    """A move in the reader's letters, followed by the file's where those differ."""

    move: Spelled
    typed: str

    def text(self, lang: str = "en") -> str:
        shown = self.move.text(lang)
        if shown == self.move.number + self.typed:
            return shown
        return Message("pgn.as_typed", move=shown, typed=self.typed).text(lang)


class Suggestion(NamedTuple):
    """One changed move that makes a whole line legal."""

    old: Translatable
    new: Quoted
    line: int
    column: int

    def text(self, lang: str = "en") -> str:
        return self.new.text(lang)

    def __str__(self) -> str:
        return self.text()


class PgnError(SuccessionError):
    """A file or a game cannot be read."""

    @property
    def line(self) -> int | None:
        """Counted from 1, as `column` is. None where the fault is the whole file's."""
        return cast("int | None", self.values.get("line"))

    @property
    def column(self) -> int | None:
        return cast("int | None", self.values.get("column"))

    @property
    def suggestions(self) -> tuple[Suggestion, ...]:
        """The changes that would mend an illegal move's line, the likeliest first."""
        return cast("tuple[Suggestion, ...]", self.values.get("suggestions", ()))


class Page(NamedTuple):
    """A game's text and where it begins, to turn an offset into a place in the file."""

    text: str
    name: str = ""
    line: int = 1
    column: int = 1

    def locate(self, offset: int) -> tuple[int, int]:
        start = self.text.rfind("\n", 0, offset) + 1
        column = offset - start + (1 if start else self.column)
        return self.line + self.text.count("\n", 0, start), column

    def notice(self, offset: int, what: Translatable) -> Message:
        line, column = self.locate(offset)
        kind = "pgn.in_file" if self.name else "pgn.in_text"
        return Message(kind, name=self.name, line=line, column=column, what=what)

    def error(
        self, offset: int, what: Translatable, suggestions: tuple[Suggestion, ...] = ()
    ) -> PgnError:
        placed = self.notice(offset, what)
        return PgnError(placed.kind, **placed.values, suggestions=suggestions)


class Fault(NamedTuple):
    """Something to report, at an offset in the game's text."""

    offset: int
    what: Translatable


def excerpt(text: str) -> str:
    """The start of a text, short enough to quote in a message."""
    text = " ".join(text[: 2 * _EXCERPT].split())
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"
