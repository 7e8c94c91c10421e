"""IVF, ffmpeg's smallest container: any codec's packets, each with its frame number."""

import struct

from succession_chess.video.shot import Spec

# All is in the header, so ffmpeg need not hold frames back to study them.
INPUT = ("-f", "ivf", "-probesize", "32", "-analyzeduration", "0", "-fpsprobesize", "0")


def header(fourcc: bytes, spec: Spec) -> bytes:
    rate = spec.fps.as_integer_ratio()
    return struct.pack("<4sHH4sHHIIQ", b"DKIF", 0, 32, fourcc, *spec.size, *rate, spec.frames)


def packet(frame: int, *parts: bytes) -> bytes:
    return b"".join([struct.pack("<IQ", sum(map(len, parts)), frame), *parts])
