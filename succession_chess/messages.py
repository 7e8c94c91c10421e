"""Sentences as a kind and values, so that each can be said in any of our languages.

The kind ``"rules.blocked"`` is the table ``[blocked]`` of ``assets/text/rules.toml``, which holds
``en``, ``es`` and ``ru`` side by side. A list holds plural forms, chosen by the value ``count``.

Advice for the command line goes in ``hint.en``, ``hint.es`` and ``hint.ru``, so that the window can
leave it out. It follows its sentence after a semicolon, or after the sentence's own ":" or "?".
"""

import locale
import os
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Protocol, runtime_checkable

from succession_chess import assets

LANGUAGES = ("en", "es", "ru")


@runtime_checkable
class Translatable(Protocol):
    """A value that reads differently in each language, such as a piece's name or a move."""

    def text(self, lang: str) -> str: ...


class Worded:
    """What errors and notices share. Values are inserted as plain text, never as a template."""

    kind: str
    values: dict[str, object]

    def text(self, lang: str = "en") -> str:
        """The sentence, followed by its hint."""
        entry = _entry(self.kind)
        template = self._form(entry, lang)
        if "hint" in entry:
            joint = " " if template.endswith((":", "?")) else "; "
            template += joint + self._form(entry["hint"], lang)
        return self._fill(template, self.values, lang)

    def sentence(self, lang: str = "en") -> str:
        """The text without any hint: its own, or that of a message within it."""
        entry = _entry(self.kind)
        template = self._form(entry, lang)
        values = {
            name: value.sentence(lang) if isinstance(value, Worded) else value
            for name, value in self.values.items()
        }
        return self._fill(template.removesuffix(":") if "hint" in entry else template, values, lang)

    @cached_property
    def hint(self) -> "Hint | None":
        """What to do about it on the command line, if it or a message within it says."""
        owners = tuple(self._with_hints())
        return Hint(owners) if owners else None

    def __str__(self) -> str:
        return self.text()

    def _with_hints(self) -> Iterator["Message"]:
        for value in self.values.values():
            if isinstance(value, Worded):
                yield from value._with_hints()
        if "hint" in _entry(self.kind):
            yield Message(self.kind, **self.values)

    def _form(self, translations: Mapping[str, str | list[str]], lang: str) -> str:
        forms = translations[lang]
        return forms if isinstance(forms, str) else forms[_plural_form(lang, self.values["count"])]

    def _fill(self, template: str, values: Mapping[str, object], lang: str) -> str:
        return template.format_map({name: _in(lang, each) for name, each in values.items()})


class Figure(str):
    """Numbers, already written. Spanish and Russian give them a decimal comma."""

    __slots__ = ()

    def text(self, lang: str) -> str:
        return str(self) if lang == "en" else self.replace(".", ",")


class _WithComma(float):
    def __format__(self, spec: str) -> str:
        """With no format it is a value as the user typed it, and keeps its point."""
        return super().__format__(spec).replace(".", "," if spec else ".")


def _in(lang: str, value: object) -> object:
    if hasattr(value, "text"):
        return value.text(lang)
    return _WithComma(value) if isinstance(value, float) and lang != "en" else value


class Hint:
    """Advice that names a flag, a command or an environment variable."""

    def __init__(self, owners: tuple["Message", ...]) -> None:
        self._owners = owners

    def text(self, lang: str = "en") -> str:
        return "; ".join(
            owner._fill(owner._form(_entry(owner.kind)["hint"], lang), owner.values, lang)
            for owner in self._owners
        )

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Hint {self.text()!r}>"


class Message(Worded):
    """Something to tell the user."""

    def __init__(self, kind: str, /, **values: object) -> None:
        self.kind = kind
        self.values = values

    def __repr__(self) -> str:
        return f"Message({self.kind!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.kind, self.values) == (other.kind, other.values)

    def __hash__(self) -> int:
        return hash(self.kind)


Notify = Callable[[Message], None]
"""Where notices go: things that the user should know, but that stop nothing."""
Progress = Callable[[int, int], None]
"""Called with (done, total) as work goes on. It may raise, to cancel."""


def ignore(_notice: Message) -> None:
    """The `Notify` that drops every notice."""


def say(kind: str, lang: str, /, **values: object) -> str:
    return Message(kind, **values).text(lang)


def system_locale() -> str:
    """The two-letter code of the user's language, whether or not we speak it."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name[:2].lower()
    if sys.platform == "win32":
        import ctypes

        identifier = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return locale.windows_locale.get(identifier, "en")[:2]
    return (locale.getlocale()[0] or "en")[:2].lower()


def system_language() -> str:
    """The user's language if we speak it, else English."""
    code = system_locale()
    return code if code in LANGUAGES else "en"


def _entry(kind: str) -> dict[str, Any]:
    area, _, key = kind.partition(".")
    return catalogue(area)[key]


@cache
def catalogue(area: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((assets.FOLDER / "text" / f"{area}.toml").read_text(encoding="utf-8"))


def _plural_form(lang: str, count: object) -> int:
    assert isinstance(count, int)
    if lang != "ru":
        return 0 if count == 1 else 1
    if 11 <= count % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)
