"""The options that an engine declares."""

import re
from typing import NamedTuple

from succession_chess.engine.client.lines import number

_DECLARATION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")


class Setting(NamedTuple):
    name: str
    kind: str
    choices: tuple[str, ...]
    least: int | None
    most: int | None
    default: str

    @staticmethod
    def declared(line: str) -> "Setting | None":
        if not (found := _DECLARATION.fullmatch(line)):
            return None
        name, kind, rest = found.groups()
        choices = ["true", "false"] if kind == "check" else re.split(r"\svar\s", rest)[1:]
        words = rest.split()
        ends = r"$" if kind == "string" else r"\s(?:min|max|var)\s|$"
        default = re.search(rf"\bdefault\s*?(.*?)(?:{ends})", rest)
        text = default[1].strip().replace("<empty>", "") if default else ""
        limits = number(words, "min"), number(words, "max")
        return Setting(name, kind, tuple(map(str.strip, choices)), *limits, text)

    def spelled(self, value: object) -> str | None:
        """The value as the engine wants it, or None if it would be refused or ignored."""
        text = " ".join(str(value).splitlines())
        if self.kind in ("check", "combo"):
            return next((each for each in self.choices if each.lower() == text.lower()), None)
        if self.kind == "spin" and self.least is not None and self.most is not None:
            whole = re.fullmatch(r"-?[0-9]{1,20}", text)
            return text if whole and self.least <= int(text) <= self.most else None
        return text

    def allowed(self) -> str:
        span = str(self.least) if self.least == self.most else f"{self.least}–{self.most}"
        return ", ".join(self.choices) or span
