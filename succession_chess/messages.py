"""Sentences as a kind and values, so that each can be said in any of our languages.

The kind ``"rules.blocked"`` is the table ``[blocked]`` of ``assets/text/rules.toml``, which holds
``en``, ``es`` and ``ru`` side by side. A list holds plural forms, chosen by the value ``count``.
"""

import locale
import os
import sys
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Protocol, runtime_checkable

from succession_chess import assets

LANGUAGES = ("en", "es", "ru")


@runtime_checkable
class Translatable(Protocol):
    """A value that reads differently in each language, such as a piece's name or a move."""

    def text(self, lang: str) -> str: ...


class Message:
    """Something to tell the user. Its values are inserted as plain text, never as a template."""

    def __init__(self, kind: str, /, **values: object) -> None:
        self.kind = kind
        self.values = values

    def text(self, lang: str = "en") -> str:
        area, _, key = self.kind.partition(".")
        template = _catalogue(area)[key][lang]
        if isinstance(template, list):
            template = template[_plural_form(lang, self.values["count"])]
        values = {
            name: value.text(lang) if hasattr(value, "text") else value
            for name, value in self.values.items()
        }
        return template.format_map(values)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({self.kind!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.kind, self.values) == (other.kind, other.values)

    def __hash__(self) -> int:
        return hash(self.kind)


Notify = Callable[[Message], None]
"""Where notices go: things that the user should know, but that stop nothing."""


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

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")[
            :2
        ]
    return (locale.getlocale()[0] or "en")[:2].lower()


def system_language() -> str:
    """The user's language if we speak it, else English."""
    code = system_locale()
    return code if code in LANGUAGES else "en"


@cache
def _catalogue(area: str) -> dict[str, dict[str, str | list[str]]]:
    return tomllib.loads((assets.FOLDER / "text" / f"{area}.toml").read_text(encoding="utf-8"))


def _plural_form(lang: str, count: object) -> int:
    assert isinstance(count, int)
    if lang != "ru":
        return 0 if count == 1 else 1
    if 11 <= count % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)
