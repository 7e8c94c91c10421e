"""The little that we read back from a video file: its header, and whether all of it is there."""

import os
from typing import BinaryIO

_HEADER_BYTES = 1 << 15
_LARGEST_INDEX = 1 << 27  # an MP4's, which takes about 50 MB for a day at 120 frames a second
_WEBM_PARTS = (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67")
_MP4_PARTS = (b"ftyp", b"moov", b"free", b"mdat")


def header(file: BinaryIO) -> bytes:
    """The start of the file, far enough to hold its tags. An MP4 has them after its index."""
    file.seek(0)
    index_end = 0
    if file.read(8).endswith(b"ftyp"):
        first = _part_length(file, 0)
        index_end = min(first + _part_length(file, first), _LARGEST_INDEX)
    file.seek(0)
    return file.read(index_end + _HEADER_BYTES)


def is_complete(file: BinaryIO) -> bool:
    """Whether the file ends where it says that it does, and with data.

    A copy that was interrupted leaves either a shorter file, or one that ends in zeros.
    """
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - 64))
    if not any(tail := file.read()):
        return False
    file.seek(0)
    if file.read(4) == b"GIF8":
        return tail.endswith(b"\0;")
    end = 0
    while end < size and (length := _part_length(file, end)) > 0:
        end += length
    return end == size


def _part_length(file: BinaryIO, offset: int) -> int:
    """The length that a top-level part of an AVI, WebM, MP4 or MOV file declares, or 0."""
    file.seek(offset)
    head = file.read(16).ljust(16, b"\0")
    if head[:4] == b"RIFF":
        return 8 + int.from_bytes(head[4:8], "little")
    if head[:4] in _WEBM_PARTS and head[4]:
        width = 9 - head[4].bit_length()
        return 4 + width + int.from_bytes(head[4 : 4 + width]) - (1 << 7 * width)
    if head[4:8] in _MP4_PARTS:
        length = int.from_bytes(head[:4])
        return int.from_bytes(head[8:]) if length == 1 else length
    return 0
