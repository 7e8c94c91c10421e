"""Turning what a user typed, or a program passed, into an exact value.

Each reader raises `WrongValue` with a description of what would be right.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from succession_chess.errors import UsageError, advice
from succession_chess.protection import protect

PRESETS = {
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "4k": (3840, 2160),
    "square": (1080, 1080),
    "shorts": (1080, 1920),
}
FORMATS = ("avi", "mp4", "webm", "mov", "gif", "png")
TRANSPARENT_FORMATS = ("mov", "webm", "png")
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".bmp", ".gif", ".tif", ".tiff")
VOICE_FILES = (".onnx", ".bin")
SUBTITLES = ("srt", "vtt", "webvtt", "none")
SMALLEST_SIDE, LARGEST_SIDE = 32, 7680

_NTSC = {"23.976": 24, "23.98": 24, "29.97": 30, "59.94": 60, "119.88": 120}


class WrongValue(UsageError):
    pass


class MoveNumber(NamedTuple):
    """A move of the game, or one side's half of it."""

    number: int
    side: str = ""

    def __str__(self) -> str:
        return f"{self.number}{self.side}"


def number(low: float, high: float) -> Callable[[object], Fraction]:
    """The decimal as typed, with a point or a comma, or a fraction such as 1/3."""

    def read(value: object) -> Fraction:
        text = str(value).strip().replace(",", ".")
        exact = value if isinstance(value, Fraction) else None
        if re.fullmatch(r"(\d{1,20}\.?\d{0,20}|\.\d{1,20})(e-\d\d)?|\d{1,20}/[1-9]\d{0,20}", text):
            exact = Fraction(text)
        if exact is None or not Fraction(str(low)) <= exact <= high:
            raise WrongValue("options.want_number", low=low, high=high)
        return exact

    return read


def whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        text = str(value).strip()
        if not (re.fullmatch(r"\d{1,18}", text) and low <= int(text) <= high):
            raise WrongValue("options.want_whole", low=low, high=high)
        return int(text)

    return read


def choice(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            raise WrongValue("options.want_choice", advice=advice(word, choices))
        return word

    return read


def frame_rate(value: object) -> Fraction:
    rate = number(1, 120)(value)
    for typed, nominal in _NTSC.items():
        if rate == Fraction(typed):
            return Fraction(nominal * 1000, 1001)
    return rate


def size(value: object) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    text = text.strip().lower()
    if text in PRESETS:
        return PRESETS[text]
    if match := re.fullmatch(r"(\d{1,5})\s*[x×х*]\s*(\d{1,5})", text):
        sides = int(match[1]), int(match[2])
        if all(side % 2 == 0 and SMALLEST_SIDE <= side <= LARGEST_SIDE for side in sides):
            return sides
    presets = ", ".join(PRESETS)
    raise WrongValue("options.want_size", low=SMALLEST_SIDE, high=LARGEST_SIDE, presets=presets)


def move_number(value: object) -> MoveNumber:
    match = re.fullmatch(r"(\d{1,6})\s*(?:(w)|(b|\.\.\.|…)|\.?)", str(value).strip().lower())
    if not match or int(match[1]) < 1:
        raise WrongValue("options.want_move")
    if match[2]:
        return MoveNumber(int(match[1]), "w")
    return MoveNumber(int(match[1]), "b" if match[3] else "")


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise WrongValue("options.want_switch")
    return value


def text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise WrongValue("options.want_text")
    return str(value)


def path(value: object) -> Path:
    """A file or folder to be read. From now on, the command will not write over that file."""
    named = Path(os.path.expanduser(text(value)))  # noqa: PTH111 - Path's own can raise
    protect(named)
    return named


def voice(value: object) -> str | None:
    name = text(value).strip()
    if not name.replace("-", "").replace("_", "").isalnum():
        raise WrongValue("story.want_voice")
    return None if name == "none" else name


def pairs(value: object) -> tuple[tuple[str, str], ...]:
    """Words and what stands for each: a table, or a list of pairs or of "word=other"."""
    given: Iterable[object]
    if isinstance(value, Mapping):
        given = value.items()
    elif isinstance(value, Iterable) and not isinstance(value, str):
        given = value
    else:
        given = [value]
    found = {}
    for pair in given:
        parts = pair.split("=", 1) if isinstance(pair, str) else pair
        match parts:
            case [str(word), str(other)] if word.strip():
                found[word.strip()] = other.strip()
            case _:
                raise WrongValue("options.want_pairs", item=pair)
    return tuple(found.items())


def subtitles(value: object) -> str | None:
    if isinstance(value, bool):
        return "srt" if value else None
    word = choice(*SUBTITLES)(value)
    return None if word == "none" else word.removeprefix("web")


def running_time(value: object) -> Fraction:
    """Seconds, or minutes and seconds as a player shows them: 1:07.5."""
    match = re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)", str(value).strip())
    try:
        seconds = number(0, 10**9)(match[3] if match else value)
    except WrongValue:
        raise WrongValue("options.want_time") from None
    if match:
        seconds += 3600 * int(match[1] or 0) + 60 * int(match[2])
    return seconds
