"""Whether a video from an earlier run is whole, so that resuming may skip it."""

from pathlib import Path
from typing import BinaryIO

from succession_chess.video.png import is_frame


def is_finished(path: Path) -> bool:
    """Ours get their names only when complete, but a copy or a crash may cut one short later."""
    if path.is_dir():
        frames = list(path.iterdir())
        return bool(frames) and all(map(is_frame, frames))
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            if file.read(4) == b"GIF8":
                file.seek(-2, 2)
                return file.read() == b"\0;"
            end = 0
            while end < size and (length := _part_length(file, end)) > 0:
                end += length
            return 0 < end == size
    except (OSError, IndexError):
        return False


def _part_length(file: BinaryIO, offset: int) -> int:
    """The length that a top-level part of an AVI, WebM or MP4 file declares."""
    file.seek(offset)
    head = file.read(16)
    if head[:4] == b"RIFF":
        return 8 + int.from_bytes(head[4:8], "little")
    if head[:4] in (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"):
        width = 9 - head[4].bit_length()
        return 4 + width + int.from_bytes(head[4 : 4 + width]) - (1 << 7 * width)
    if head[4:8] in (b"ftyp", b"moov", b"free", b"mdat"):
        length = int.from_bytes(head[:4])
        return int.from_bytes(head[8:]) if length == 1 else length
    return 0
