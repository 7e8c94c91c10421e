"""Files as bytes, for workers that share no disk with us."""

import os
import shutil
from pathlib import Path
from typing import Any

from succession_chess import values
from succession_chess.options import Options

Parcel = bytes | dict[str, bytes]
"""A file's content, or a folder's by name."""
_ASSETS = ("pieces", "font", "music", "logo", "background", "photos")


def pack(path: Path, suffixes: tuple[str, ...] = values.PICTURE_FILES) -> Parcel:
    if not path.is_dir():
        return path.read_bytes()
    # Equal files become one object, which pickles once: a folder of frames is mostly holds.
    distinct: dict[bytes, bytes] = {}
    files = (file for file in sorted(path.iterdir()) if file.suffix.lower() in suffixes)
    return {file.name: distinct.setdefault(data := file.read_bytes(), data) for file in files}


def unpack(parcel: Parcel, path: Path) -> None:
    if isinstance(parcel, bytes):
        path.write_bytes(parcel)
        return
    path.mkdir(exist_ok=True)
    written: dict[bytes, Path] = {}
    for name, data in parcel.items():
        file = path / Path(name).name
        if data not in written:
            file.write_bytes(data)
            written[data] = file
            continue
        try:
            os.link(written[data], file)
        except OSError:
            shutil.copyfile(written[data], file)


def pack_assets(options: Options) -> dict[str, Parcel]:
    """The user's own files, each under the name of its option and its own extension."""
    theme = file if (file := values.path(options.theme)).is_file() else None
    paths = {"theme": theme} | {name: getattr(options, name) for name in _ASSETS}
    packed = {
        name + path.suffix * path.is_file(): pack(path) for name, path in paths.items() if path
    }
    if options.voices:
        packed["voices"] = pack(options.voices, (*values.VOICE_FILES, ".json"))
    return packed


def unpack_assets(options: Options, assets: dict[str, Parcel], folder: Path) -> Options:
    for name, parcel in assets.items():
        unpack(parcel, folder / name)
    paths: dict[str, Any] = {Path(name).stem: folder / name for name in assets}
    return options.but(**paths)
