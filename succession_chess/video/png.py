"""A folder of numbered PNG files, one for each frame. A hold is hard links to one file."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from PIL.PngImagePlugin import PngInfo

from succession_chess.video.shot import Shot, Spec

_SOFTWARE = "Succession Chess"


def write(folder: Path, shots: Iterable[Shot], spec: Spec) -> None:
    digits = max(6, len(str(spec.frames - 1)))
    paths = (folder / f"frame-{frame:0{digits}}.png" for frame in range(spec.frames))
    signature = PngInfo()
    signature.add_text("Software", _SOFTWARE)
    for shot in shots:
        original = next(paths)
        shot.image.save(original, compress_level=2, pnginfo=signature)
        for _ in range(shot.frames - 1):
            repeat = next(paths)
            try:
                os.link(original, repeat)
            except OSError:  # no hard links on this disk, or no more for this file
                original = shutil.copyfile(original, repeat)


def is_frame(path: Path) -> bool:
    """Whether we wrote this file. Other programs number their frames too, so we sign ours."""
    if not re.fullmatch(r"frame-\d{6,}\.png", path.name) or not path.is_file():
        return False
    with path.open("rb") as file:
        return f"Software\0{_SOFTWARE}".encode() in file.read(4096)
