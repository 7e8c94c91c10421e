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
    contents = ((file.name, file.read_bytes()) for file in files)
    return {name: distinct.setdefault(data, data) for name, data in contents}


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
    packed = {}
    if (theme := values.path(options.theme)).is_file():
        packed[f"theme{theme.suffix}"] = pack(theme)
    for name in _ASSETS:
        if path := getattr(options, name):
            packed[name + path.suffix if path.is_file() else name] = pack(path)
    if options.voices:
        packed["voices"] = pack(options.voices, (*values.VOICE_FILES, ".json"))
    return packed


def unpack_assets(options: Options, assets: dict[str, Parcel], folder: Path) -> Options:
    for name, parcel in assets.items():
        unpack(parcel, folder / name)
    paths: dict[str, Any] = {Path(name).stem: folder / name for name in assets}
    return options.but(**paths)
