"""IVF, ffmpeg's smallest container: any codec's packets, each with its frame number."""

import struct
from collections.abc import Iterable, Iterator

from succession_chess.video.shot import Spec

# All is in the header, so ffmpeg need not hold frames back to study them.
INPUT = (
    "-f",
    "ivf",
    "-probesize",
    "32",
    "-analyzeduration",
    "0",
    "-fpsprobesize",
    "0",
    "-threads",
    "1",
)

_HEADER = struct.Struct("<4sHH4sHHIIQ")
_PACKET = struct.Struct("<IQ")


def header(fourcc: bytes, spec: Spec) -> bytes:
    rate = spec.fps.as_integer_ratio()
    return _HEADER.pack(b"DKIF", 0, _HEADER.size, fourcc, *spec.size, *rate, spec.frames)


def packet_head(frame: int, length: int) -> bytes:
    return _PACKET.pack(length, frame)


def packet(frame: int, data: bytes) -> bytes:
    return packet_head(frame, len(data)) + data


def unpack(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The data of each packet in a stream."""
    pending, start = b"", _HEADER.size
    for block in blocks:
        pending += block
        while len(pending) >= start + _PACKET.size:
            end = start + _PACKET.size + _PACKET.unpack_from(pending, start)[0]
            if len(pending) < end:
                break
            yield pending[start + _PACKET.size : end]
            pending, start = pending[end:], 0
