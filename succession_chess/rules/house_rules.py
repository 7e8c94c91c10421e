"""House rules as text: the keys, the values that each takes, and what they say in words.

`Variant.with_rules` makes a game of them.
"""

import difflib
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from succession_chess.errors import UsageError, advice
from succession_chess.messages import Message
from succession_chess.rules.notation import Spelled

_NEAR = 0.8
_NONE = ("", "default", "none", "-", "?")


class RulesError(UsageError):
    """A house rule is unknown, has a wrong value, or belongs to another game."""


class Key(NamedTuple):
    games: tuple[str, ...]
    words: tuple[str, ...] = ()
    numbers: range = range(0)


_SUCCESSION, _BOTH = ("succession",), ("succession", "scientist")
KEYS = {
    "coronation": Key(_SUCCESSION, ("never",), range(2, 10_000)),
    "heirs": Key(_SUCCESSION, ("any", "own")),
    "last-monarch": Key(_SUCCESSION, ("slides", "wary", "steps")),
    "bare-monarch": Key(_SUCCESSION, ("plays", "loses")),
    "stalemate": Key(_BOTH, ("draw", "loses")),
    "pawn-step": Key(_BOTH, numbers=range(1, 4)),
    "scientist-range": Key(("scientist",), numbers=range(1, 10)),
    "back-rank": Key(_BOTH),
}


def read(text: str) -> dict[str, str]:
    """The rules that a text such as ``coronation=40; heirs=own`` names, in their plain spelling."""
    found: dict[str, str] = {}
    for key, written in _items(text):
        if key not in KEYS:
            raise RulesError("house_rules.unknown", key=key, advice=advice(key, KEYS))
        value = _value(key, written)
        if found.setdefault(key, value) != value:
            raise RulesError("house_rules.twice", key=key)
    return {key: found[key] for key in KEYS if key in found}


def write(rules: Mapping[str, str]) -> str:
    return "; ".join(f"{key}={value}" for key, value in rules.items())


def are_named(text: str) -> bool:
    """Whether a text is meant as house rules. Other programs put other things in a Rules tag."""
    return any(difflib.get_close_matches(key, KEYS, 1, _NEAR) for key, _ in _items(text))


def in_words(key: str, value: str) -> Message:
    """A rule as a clause, such as "the heirs are crowned at move 40"."""
    name = f"house_rules.{key.replace('-', '_')}"
    if key == "back-rank":
        return Message(name, pieces=Spelled(value))
    return Message(name, count=int(value)) if value.isdecimal() else Message(f"{name}_{value}")


def _items(text: str) -> Iterator[tuple[str, str]]:
    text = text.strip().strip("\"'“”‘’«»")
    if text.lower() in _NONE:
        return
    # A space parts two rules as well, where a value is followed by another key and its sign.
    spaced = re.sub(r"(=\s*\w+)\s+(?=[^\s=;,]+\s*=)", r"\1;", text)
    for item in filter(str.strip, re.split(r"[;,\n]", spaced)):
        key, *value = re.split("[=:]", item, maxsplit=1)
        yield re.sub(r"[\s_‐-―−]+", "-", key.strip().lower()), "".join(value).strip()


def _value(key: str, written: str) -> str:
    _, words, numbers = KEYS[key]
    if not written:
        raise RulesError("house_rules.no_value", key=key, choices=_choices(key))
    if not (words or numbers):  # the back rank's letters, which `Variant` checks
        return "".join(written.upper().split())
    if written.lower() in words:
        return written.lower()
    if re.fullmatch("[0-9]{1,9}", written) and int(written) in numbers:
        return str(int(written))
    near = difflib.get_close_matches(written.lower(), words, 1)
    hint = advice(written, words) if near or not numbers else _choices(key)
    raise RulesError("house_rules.wrong_value", key=key, value=written, advice=hint)


def _choices(key: str) -> Message:
    _, words, numbers = KEYS[key]
    if not numbers:
        return advice("", words) if words else Message("house_rules.give_letters")
    kind = "house_rules.give_number_or_word" if words else "house_rules.give_number"
    return Message(kind, least=numbers[0], most=numbers[-1], word="".join(words))
