"""Stories as TOML. The keys are the Python API's, and paths are relative to the script."""

import json
import os
import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess import values
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.files import atomic_output
from succession_chess.options import OF_THE_ENGINE, key_of, settings_in
from succession_chess.pgn import Game, write_game
from succession_chess.render.channel import shape_of
from succession_chess.render.pieces import PieceSet
from succession_chess.render.theme import load_theme
from succession_chess.rules import variant_named
from succession_chess.rules.variants import variants_under
from succession_chess.story.arranging import rearranged
from succession_chess.story.mistakes import Place, check_file
from succession_chess.story.vocabulary import PATH_KEYS, STORY_KEYS, WrittenStep, wrong
from succession_chess.timeline.photos import photos_in
from succession_chess.toml_files import VERSION, tables_in, toml_text
from succession_chess.values import MoveNumber

_LOOKED_UP: dict[str, Callable[[Any], object]] = {
    "theme": lambda name: load_theme(str(name)),
    "pieces": PieceSet,
    "font": check_file,
    "logo": shape_of,
    "background": shape_of,
    "photos": photos_in,
    "variant": variant_named,
    "rules": variants_under,
}
"""Settings that name something, which `Options` takes on trust."""
_LOOK_PATHS = ("pieces", "font", "logo", "background", "photos")


class Source(NamedTuple):
    """A script as it was read: its text, its settings, and the keys of each step."""

    text: str
    settings: dict[str, object]
    steps: list[dict[str, object]]

    def with_steps(self, order: Sequence[int | None]) -> "Source":
        """With these of its steps, counted from 0. None is a new one."""
        import tomlkit

        if (text := rearranged(self.text, order)) is not None:
            return Source(text, self.settings, [{} if n is None else self.steps[n] for n in order])
        document = tomlkit.parse(self.text)
        del document[_spelled(document, "step")]
        return Source(tomlkit.dumps(document), self.settings, [])


def read(path: Path) -> Source:
    return parse(toml_text(path), path)


def parse(text: str, path: Path) -> Source:
    """`path` is where the text is to be found, or could be."""
    settings = _settings(text, path)
    tables = settings.pop("step", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise Place(path).mistake(SuccessionError("story.want_steps"), "step")
    steps = [{k.lower().replace("-", "_"): v for k, v in table.items()} for table in tables]
    located = [_located(table, path.parent) for table in (settings, *steps)]
    return Source(text, located[0], located[1:])


def write(
    path: Path,
    settings: Mapping[str, object],
    steps: Sequence[WrittenStep],
    force: bool,
    source: Source | None = None,
) -> None:
    text = written(settings, steps, source, path.parent)
    with atomic_output(path, force=force) as partial:
        partial.write_text(text, encoding="utf-8", errors="replace")


def written(
    settings: Mapping[str, object],
    steps: Sequence[WrittenStep],
    source: Source | None,
    folder: Path,
) -> str:
    """What comes from the `source` script keeps its comments, order and spelling."""
    import tomlkit

    document = tomlkit.parse(source.text if source else "")
    if "version" not in document:
        document["version"] = VERSION
    _update(document, settings, source.settings if source else {}, folder)
    tables = document.setdefault(_spelled(document, "step"), tomlkit.aot())
    for index, step in enumerate(steps):
        if "draw" in step.keys:
            raise step.place.mistake(SuccessionError("story.no_code"), "draw")
        if index == len(tables):
            tables.append({})
        known = source.steps[index] if source and index < len(source.steps) else {}
        _update(tables[index], step.given, known, folder)
    return tomlkit.dumps(document)


def _settings(text: str, path: Path) -> dict[str, object]:
    """A script is an input, so what is wrong with it is no wrong usage of the command."""
    try:
        settings = settings_in(tables_in(text, path), path, (*STORY_KEYS, "step"))
    except UsageError as error:
        cause = error.values.get("error")
        if isinstance(cause, UsageError) and cause.kind == "options.wrong":
            flag, value, wanted = (cause.values[name] for name in ("name", "value", "wanted"))
            raise Place(path).mistake(wrong(value, wanted), str(flag).lstrip("-")) from None
        raise SuccessionError(error.kind, **error.values) from None
    for key, look_up in _LOOKED_UP.items():
        if key in settings:
            with Place(path).blamed(key):
                look_up(settings[key])
    return settings


def _located(table: Mapping[str, object], folder: Path) -> dict[str, object]:
    located = dict(table)
    for key in PATH_KEYS:
        if isinstance(name := table.get(key), str):
            # A script written on Windows works elsewhere too.
            name = name.replace("\\", "/")
            located[key] = name if name.startswith("~/") else folder / name
    return located


def _update(
    table: MutableMapping[str, Any],
    wanted: Mapping[str, Any],
    read: Mapping[str, object],
    folder: Path,
) -> None:
    """Change only what differs from what was `read`, and the paths, which depend on the folder."""
    for key in read.keys() - wanted.keys():
        table.pop(_spelled(table, key), None)
    for key, value in wanted.items():
        if isinstance(value, Game):
            table.pop(_spelled(table, key), None)
            key, value = "pgn", write_game(value)
        elif key in (*PATH_KEYS, *_LOOK_PATHS) or (key == "theme" and Path(value).suffix):
            value = _relative(Path(value).expanduser(), folder)
        elif key in OF_THE_ENGINE or (key in read and read[key] == value):
            continue
        name = _spelled(table, key)
        if table.get(name) != value:
            _put(table, name, _toml(dict(values.pairs(value)) if key == "pronounce" else value))


def _put(table: MutableMapping[str, Any], name: str, value: object) -> None:
    """A new key joins the others, above any comment that introduces the next table."""
    from tomlkit.items import Table

    trailing: list[Any] = []
    if name not in table and isinstance(table, Table):
        body = table.value.body
        while body and body[-1][0] is None:
            trailing.insert(0, body.pop())
    table[name] = value
    if trailing:
        body.extend(trailing)


def _spelled(table: Mapping[str, object], key: str) -> str:
    """The key as the table's author wrote it."""
    alike = ("size", "preset") if key == "size" else (key_of(key),)
    return next((name for name in table if key_of(name.lower()) in alike), alike[0])


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()


def _toml(value: object) -> object:
    import tomlkit

    if isinstance(value, Fraction) and Fraction(str(float(value))) == value:
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, bool | int | float):
        return value
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({str(key): _toml(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple) and not isinstance(value, MoveNumber):
        return [_toml(each) for each in value]
    text = str(value)
    if "\n" in text and not re.search(r"'''|[\x00-\x08\x0b-\x1f\x7f]", text):
        return tomlkit.value(f"'''\n{text}'''")
    # tomlkit would write ESC as \e, which only the next version of TOML knows.
    return tomlkit.value(json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f"))
