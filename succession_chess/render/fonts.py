"""Our typeface, and the search for another that has the letters it lacks."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import fontpkg_inter
from PIL import ImageFont, features

from succession_chess.errors import UsageError
from succession_chess.messages import Message, Notify

OURS = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"

_SUFFIXES = (".ttf", ".otf", ".ttc")
_BROAD_COVERAGE = (
    "notosanscjk-regular",
    "notosansarabic-regular",
    "notosanshebrew-regular",
    "segoeui.",
    "msyh.",
    "yugothr",
    "malgun.",
    "pingfang",
    "hiragino",
    "geezapro",
    "dejavusans.",
    "arial",
    "-regular",
)
"""Parts of file names, in the order in which system fonts are tried."""


class Fonts:
    """Says which file to draw each character from."""

    def __init__(self, extra: Path | None, notify: Notify) -> None:
        self._chosen = [OURS]
        self._notify = notify
        self._told: set[str] = set()
        self._files: dict[str, Path | None] = {}
        if extra:
            try:
                font(extra, 20, 400)
            except OSError:
                raise UsageError("render.bad_font", path=extra) from None
            self._chosen.append(extra)

    def file_for(self, character: str) -> Path | None:
        if character not in self._files:
            candidates = chain(self._chosen, _system_fonts())
            found = self._files[character] = next(
                (f for f in candidates if _has(f, character)), None
            )
            if found is None:
                self._tell_once("render.no_font", character)
            elif found not in self._chosen:
                self._chosen.append(found)
            if found and is_right_to_left(character) and not features.check("raqm"):
                self._tell_once("render.no_shaping", character)
        return self._files[character]

    def _tell_once(self, kind: str, character: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            self._notify(Message(kind, character=character, code=ord(character)))


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


@lru_cache(maxsize=24)
def font(path: Path, size: int, weight: int) -> ImageFont.FreeTypeFont:
    if path != OURS:
        # Not `truetype`, which would look for a missing file among the system's fonts.
        return ImageFont.FreeTypeFont(path, size)
    # Basic layout needs no system library, so our own text is the same on every machine.
    loaded = ImageFont.FreeTypeFont(path, size, layout_engine=ImageFont.Layout.BASIC)
    loaded.set_variation_by_axes([14, weight])
    return loaded


def _has(path: Path, character: str) -> bool:
    """Whether the font draws something other than its box for a missing glyph."""
    if path == OURS and character.isascii():
        return True
    try:
        face = ImageFont.FreeTypeFont(path, 24, layout_engine=ImageFont.Layout.BASIC)
        drawn, missing = (bytes(face.getmask(text)) for text in (character, "\U0010ffff"))
    except (OSError, ValueError):
        return False
    return drawn != missing and (any(drawn) or character.isspace())


def _system_fonts() -> Iterator[Path]:
    yield from _installed()  # a generator, so that nothing is listed until a letter is missing


@cache
def _installed() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home fails where there is none
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    folders = [
        *(Path(folder, "fonts") for folder in shared.split(":")),
        *(home / folder for folder in (".fonts", ".local/share/fonts", "Library/Fonts")),
        home / "AppData/Local/Microsoft/Windows/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
    ]

    def preference(path: Path) -> tuple[int, str]:
        name = path.name.lower()
        ranks = (rank for rank, part in enumerate(_BROAD_COVERAGE) if part in name)
        return next(ranks, len(_BROAD_COVERAGE)), name

    files = (path for folder in folders for path in folder.rglob("*"))
    return sorted((path for path in files if path.suffix.lower() in _SUFFIXES), key=preference)
