"""A copy of unsaved work, to be offered back after a crash."""

import os
from pathlib import Path
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.gui.state import storage
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.library import ENCODINGS
from succession_chess.pgn import Game, GameText, parse_game, write_game


class UnsavedWork(NamedTuple):
    game: Game
    path: Path | None
    original: GameText | None
    """The text in that file which saving replaces."""
    encoding: str | None = None


def new_path(folder: Path, kind: str = "recovery") -> Path:
    """Each window has files of its own: of the kind "recovery" for its game, and "story"."""
    return folder / f"{kind}-{os.urandom(6).hex()}.json"


def left_in(folder: Path, kind: str = "recovery") -> list[Path]:
    return sorted(folder.glob(f"{kind}-*.json"))


def write(path: Path, work: UnsavedWork) -> None:
    fields: dict[str, object] = {"pgn": write_game(work.game)}
    if work.path:
        fields |= {"file": str(work.path), "encoding": work.encoding}
    if work.original:
        fields |= {"original": work.original.text, "number": work.original.number}
    storage.write(path, fields)


def read(path: Path) -> UnsavedWork:
    fields = storage.read(path)
    pgn, file = fields.get("pgn"), fields.get("file")
    if not isinstance(pgn, str):
        raise SuccessionError("gui_files.damaged", path=path)
    original = None
    match fields:
        case {"original": str(text), "number": int(number)}:
            original = GameText(text, number=number)
    game = parse_game(pgn, notation="en")
    encoding = next((name for name in ENCODINGS if name == fields.get("encoding")), None)
    return UnsavedWork(game, Path(file) if isinstance(file, str) else None, original, encoding)


def write_story(path: Path, draft: Draft) -> None:
    storage.write(path, {"script": draft.text(path.parent), "file": draft.path and str(draft.path)})


def read_story(path: Path) -> Draft:
    fields = storage.read(path)
    text, file = fields.get("script"), fields.get("file")
    if not isinstance(text, str):
        raise SuccessionError("gui_files.damaged", path=path)
    return Draft.recovered(text, Path(file) if isinstance(file, str) else None, path.parent)
