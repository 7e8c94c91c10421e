"""Reading the TOML files that users write: settings, themes and stories."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from succession_chess.decoding import decode
from succession_chess.errors import SuccessionError, UsageError, advice
from succession_chess.protection import protect

VERSION = 1

_SLIPS = {
    "options.curly_quotes": r"=\s*[“”„‘’«]",
    "options.decimal_comma": r"=\s*\d+,\d",
    "options.backslash": r"\\",
    "options.inner_quotes": r'^[\w\s-]+=\s*"(?!"")[^"]*"\s*[^\s#].*"',
    "options.open_quote": r'^[\w\s-]+=\s*"[^"]*\Z',
}


def toml_text(path: Path) -> str:
    """The file's text, however an editor saved it."""
    protect(path)
    try:
        return _plain_layout(decode(path.read_bytes()))
    except OSError as error:
        raise SuccessionError("common.cannot_read", path=path, reason=error.strerror) from error


def read_toml(path: Path, newest: int = VERSION) -> dict[str, Any]:
    """The file's tables, less its `version`, which may be any up to `newest`."""
    return tables_in(toml_text(path), path, newest)


def tables_in(text: str, path: Path, newest: int = VERSION) -> dict[str, Any]:
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise _mistake(path, text, error) from None
    except ValueError:  # Python converts only so many digits
        raise _long_number(path, text) from None
    if _has_long_number(tables):
        raise _long_number(path, text)
    version = tables.pop("version", VERSION)
    if str(version).removesuffix(".0") not in map(str, range(1, newest + 1)):
        raise UsageError("options.later_version", path=path, version=version, known=newest)
    return tables


def refuse_unknown_keys(path: Path, table: Mapping[str, object], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise UsageError("options.unknown_key", path=path, key=key, advice=advice(key, known))


def _has_long_number(tables: dict[str, Any]) -> bool:
    """TOML's whole numbers have 64 bits. Longer ones cannot all be printed or made a float."""
    waiting: list[object] = [tables]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, int) and value.bit_length() > 64:
            return True
    return False


def _long_number(path: Path, text: str) -> UsageError:
    """The parser does not say where the number is, so the longest in the text is blamed."""
    numbers = re.finditer(r"""(?<![\w."'#])[0-9]\w*""", text)
    start = max(((len(number[0]), number.start()) for number in numbers), default=(0, 0))[1]
    return UsageError("options.long_number", path=path, line=text.count("\n", 0, start) + 1)


def _plain_layout(text: str) -> str:
    """Without the line ends and the no-break spaces around keys that TOML forbids."""
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    return re.sub(r"(?m)^[\w\s-]*(=\s*)?", lambda key: key[0].replace("\xa0", " "), text)


def _mistake(path: Path, text: str, error: Exception) -> UsageError:
    """The usual slips are told apart by the line at which the parser stopped."""
    lines = re.split(r"\r\n?|\n", text)
    place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    number = int(place[1]) if place else len(lines)
    line = lines[number - 1] if place else text[-200:]
    kind = next(
        (kind for kind, sign in _SLIPS.items() if re.search(sign, line)), "options.not_toml"
    )
    return UsageError(kind, path=path, line=number, reason=error)
