"""File names from a template and a game's tags: safe on every system, and never the same twice."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from succession_chess.errors import UsageError, advice
from succession_chess.pgn import GameText

ONE_FILE = "{n:03}-{white}-{black}"
MANY_FILES = "{file}-{n:03}-{white}-{black}"

_FIELDS = ("n", "file", "white", "black", "event", "site", "date", "round", "result", "eco")
_PLACEHOLDER = re.compile(r"\{(\w*)(?::0?(\d)d?)?\}")
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$) *(\.|$)", re.IGNORECASE)
_FIELD_BYTES, _NAME_BYTES = 60, 150


class Namer:
    """Names games in the order given, so that a second run gives each the same name."""

    def __init__(self, template: str) -> None:
        for name, _ in _PLACEHOLDER.findall(template):
            if name.lower() not in _FIELDS:
                raise UsageError("export.unknown_field", name=name, advice=advice(name, _FIELDS))
        if re.search(r"[{}]", _PLACEHOLDER.sub("", template)):
            raise UsageError("export.bad_template", template=template, example=ONE_FILE)
        self._template = template
        self._taken: set[str] = set()
        self._repeats = Counter[str]()
        self._reserved: dict[tuple[str, int], str] = {}

    def reserve(self, game: GameText) -> GameText:
        """Name a game that may not be rendered, so that no name depends on which are chosen."""
        self._reserved[game.name, game.number] = self._new_name(game)
        return game

    def __call__(self, game: GameText) -> str:
        return self._reserved.pop((game.name, game.number), None) or self._new_name(game)

    def _new_name(self, game: GameText) -> str:
        tags = {name.lower(): value for name, value in game.tags.items()}
        tags |= {"n": str(game.number), "file": Path(game.name).stem}

        def fill(placeholder: re.Match[str]) -> str:
            name, width = placeholder[1].lower(), int(placeholder[2] or 0)
            value = tags.get(name, "").replace("1/2", "½").replace(".??", "")
            return _safe(value, _FIELD_BYTES).zfill(width)

        stem = safe_name(_PLACEHOLDER.sub(fill, self._template))
        # Windows and macOS tell names apart by neither case nor the form of their accents.
        key, suffix = unicodedata.normalize("NFKD", stem.upper()).casefold(), ""
        while key + suffix in self._taken:
            self._repeats[key] += 1
            suffix = f"-{self._repeats[key] + 1}"
        self._taken.add(key + suffix)
        return stem + suffix


def safe_name(text: str) -> str:
    name = re.sub(r"--+", "-", _safe(text, _NAME_BYTES)) or "game"
    return f"_{name}" if _DEVICE.match(name) else name


def _safe(text: str, most_bytes: int) -> str:
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" or letter in "-_.()+" else " "
        for letter in unicodedata.normalize("NFC", text)
    )
    joined = re.sub(r"\.+", ".", "_".join("".join(kept).split()))
    return joined.encode()[:most_bytes].decode(errors="ignore").strip("-_.")
