"""Lines of FEN or EPD, which in a list of positions are games without moves."""

import re

from succession_chess.pgn import syntax
from succession_chess.pgn.syntax import compiled

_OPERATION = r'([A-Za-z]\w{0,14})((?>(?:[^\S\n]++(?:"[^"\n]*+"|[^\s;"]++))*))[^\S\n]*+(?:;|$)'
_LAST = "(?:bm|am|id|D[0-9]{1,2})"
"""The operations that are known without a closing semicolon. D1 and so on are perft's counts."""
_REMARK = (
    r"(?:(?<=;)|[^\S\n]*+(?:#|//|,|(?<=\s)[-–—](?= [^-0-9])))"
    rf"(?!.{{0,500}}?{syntax.ANY_MOVE})(?P<remark>.{{0,500}}+)"
)
"""Words after a position. Moves there are a game."""
# Wider than a sound FEN, so that a mistyped one is reported, and not passed over as prose.
LINE = (
    r"(?:(?:[0-9]{1,6}[.)]|(?i:FEN):?)[^\S\n]*+)?"
    r"(?P<fen>(?>(?:[A-Za-z0-9]{1,14}/){5,11}[A-Za-z0-9]{1,14}"
    r"(?: +(?:[wb]|[A-Za-z](?= [-KQkq]))"
    r"(?: +[-KQkqA-Ha-h]{1,4} +(?:-|(?:[a-j][0-9]{1,2}){1,2})(?: +[0-9]{1,6}\b){0,2})?)?))"
    rf"(?P<operations>(?>(?:[^\S\n]*+(?:;|(?<![^\s;])(?=.*;|{_LAST} ){_OPERATION}))*))"
    rf"(?:{_REMARK})?[^\S\n]*+$"
)
_PREFACE = "c0"


def line_at(text: str, start: int) -> re.Match[str] | None:
    return compiled(f"(?m){LINE}").match(text, start)


def tags_of(line: re.Match[str]) -> dict[str, str]:
    """The position, with each operation as a tag. EPD's `id` names the game."""
    operations = _operations(line)
    operations.pop(_PREFACE, None)
    fields = line["fen"].split()
    if len(fields) == 4:
        fields += [operations.pop("hmvc", "0"), operations.pop("fmvn", "1")]
    named = {"Event": operations.pop("id")} if "id" in operations else {}
    return operations | named | {"FEN": " ".join(fields)}


def preface_of(text: str) -> str | None:
    """The comment of a text that is just one position; None for any other text."""
    line = None if "\n" in text else line_at(syntax.visible(text), 0)
    if not line:
        return None
    return f"{_operations(line).get(_PREFACE, '')} {line['remark'] or ''}".strip()


def _operations(line: re.Match[str]) -> dict[str, str]:
    found = compiled(_OPERATION).findall(line["operations"])
    return {name: value.strip().strip('"') for name, value in found}
