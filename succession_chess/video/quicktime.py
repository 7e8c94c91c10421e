"""ProRes 4444 in a QuickTime file, for video editors.

Every ProRes frame stands alone, so a hold cannot be coded as "no change". But the file's index says
where each frame's data is, and all the frames of a hold point at the same data.
"""

import struct
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from succession_chess.video.ffmpeg import FFmpeg, FFmpegFailed, require
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.soundtrack import CHANNELS, SAMPLE_RATE, Soundtrack

ENCODER = "prores_aw"
_COLOUR = (
    "scale=out_color_matrix=bt709:out_range=tv,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
)
_SAMPLE_BYTES = 2 * CHANNELS
_TICKS = 600
"""To the second, for the lengths of the film and its tracks."""
_IDENTITY = struct.pack(">9I", 1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30)


class _Place(NamedTuple):
    offset: int
    size: int


def write(
    path: Path, shots: Iterable[Shot], spec: Spec, sound: Soundtrack | None, comment: str
) -> None:
    require(ENCODER)
    samples = round(spec.seconds * SAMPLE_RATE) if sound else 0
    with path.open("wb") as file:
        # The index comes first, and has the same length whatever it comes to say.
        start = file.write(_head(spec, [_Place(0, 0)] * spec.frames, samples, 0, comment))
        file.write(bytes(16))
        if sound:
            file.writelines(_pcm(sound, spec, samples))
        frames = _encode(shots, spec, file)
        end = file.tell()
        file.write(_box(b"free", b"end"))  # so that no whole file ends in zeros
        file.seek(0)
        file.write(_head(spec, frames, samples, start + 16, comment))
        file.write(struct.pack(">I4sQ", 1, b"mdat", end - start))


def _pcm(sound: Soundtrack, spec: Spec, samples: int) -> Iterator[bytes]:
    import numpy as np

    from succession_chess.video.mixer import Mixer

    with closing(Mixer(sound, spec.seconds + 1)) as mixer:
        while mixer.position < samples:
            block = np.frombuffer(mixer.read(min(SAMPLE_RATE, samples - mixer.position)), "<f4")
            yield (block.clip(-1, 1) * 32767).round().astype("<i2").tobytes()


def _encode(shots: Iterable[Shot], spec: Spec, file: BinaryIO) -> list[_Place]:
    """Append each shot's picture to the file, and return where every frame is."""
    holds, frames = deque[int](), list[_Place]()

    def store(output: Iterator[bytes]) -> None:
        pending = bytearray()
        for block in output:
            pending += block
            while len(pending) >= 4 and len(pending) >= (size := int.from_bytes(pending[:4])):
                frames.extend([_Place(file.tell(), size)] * holds.popleft())
                file.write(pending[:size])
                del pending[:size]

    given, kept = ("rgba", "yuva444p10le") if spec.transparent else ("rgb24", "yuv444p10le")
    arguments = [
        *("-xerror", "-f", "rawvideo", "-pix_fmt", given, "-s", "{}x{}".format(*spec.size)),
        *("-i", "pipe:0", "-vf", f"{_COLOUR},format={kept}", "-c:v", ENCODER, "-profile:v", "4"),
        *("-threads", "2", "-fps_mode", "passthrough", "-f", "rawvideo", "pipe:1"),
    ]
    with FFmpeg(arguments, backlog=2, on_output=store) as encoder:
        for shot in shots:
            holds.append(shot.frames)
            encoder.write(shot.image.tobytes())
        encoder.finish()
    if holds:
        raise FFmpegFailed("video.ffmpeg_stopped")
    return frames


def _head(spec: Spec, frames: Sequence[_Place], samples: int, sound_at: int, comment: str) -> bytes:
    ticks, text = round(spec.seconds * _TICKS), comment.encode()
    movie = struct.pack(">3x9xIIIH10x", _TICKS, ticks, 1 << 16, 1 << 8)
    return _box(b"ftyp", b"qt  ", bytes(4), b"qt  ") + _box(
        b"moov",
        _box(b"mvhd", movie, _IDENTITY, struct.pack(">24xI", 3)),
        _picture_track(spec, frames, ticks),
        _sound_track(samples, sound_at, ticks) if samples else b"",
        _box(b"udta", _box(b"\xa9cmt", struct.pack(">HH", len(text), 0), text)),
    )


def _picture_track(spec: Spec, frames: Sequence[_Place], ticks: int) -> bytes:
    dots_an_inch, depth = 72 << 16, 32 if spec.transparent else 24
    description = _box(
        b"ap4h",
        struct.pack(">6xH16x2H2I4xH", 1, *spec.size, dots_an_inch, dots_an_inch, 1),
        struct.pack(">32pHh", b"Apple ProRes 4444", depth, -1),
        _box(b"colr", b"nclc", struct.pack(">3H", 1, 1, 1)),
        _box(b"fiel", b"\x01\x00"),
    )
    rate, length = spec.fps.as_integer_ratio()
    tables = (
        _table(b"stts", "I", 1, [spec.frames, length]),
        _table(b"stsc", "I", 1, [1, 1, 1]),
        _box(b"stsz", struct.pack(f">8xI{len(frames)}I", len(frames), *(f.size for f in frames))),
        _table(b"co64", "Q", len(frames), (frame.offset for frame in frames)),
    )
    header = _box(b"vmhd", struct.pack(">I8x", 1))
    media = _media(b"vide", rate, spec.frames * length, header, description, tables)
    return _track(1, ticks, spec.size, media)


def _sound_track(samples: int, offset: int, ticks: int) -> bytes:
    description = _box(b"sowt", struct.pack(">6xH8x2H4xI", 1, CHANNELS, 16, SAMPLE_RATE << 16))
    seconds, rest = divmod(samples, SAMPLE_RATE)
    # A chunk for each whole second, and one for the rest. Each run names its first chunk.
    runs = [(1, SAMPLE_RATE, 1)] if seconds else []
    if rest:
        runs.append((seconds + 1, rest, 1))
    chunks = range(offset, offset + samples * _SAMPLE_BYTES, SAMPLE_RATE * _SAMPLE_BYTES)
    tables = (
        _table(b"stts", "I", 1, [samples, 1]),
        _table(b"stsc", "I", len(runs), chain(*runs)),
        _box(b"stsz", struct.pack(">4xII", 1, samples)),
        _table(b"co64", "Q", len(chunks), chunks),
    )
    media = _media(b"soun", SAMPLE_RATE, samples, _box(b"smhd", bytes(8)), description, tables)
    return _track(2, ticks, (0, 0), media)


def _track(number: int, ticks: int, size: tuple[int, int], media: bytes) -> bytes:
    enabled, volume = 3, 0 if any(size) else 1 << 8
    header = struct.pack(">I8xI4xI12xH2x", enabled, number, ticks, volume)
    shape = struct.pack(">2I", *(side << 16 for side in size))
    return _box(b"trak", _box(b"tkhd", header, _IDENTITY, shape), media)


def _media(
    kind: bytes, rate: int, length: int, header: bytes, description: bytes, tables: Iterable[bytes]
) -> bytes:
    in_this_file = _box(b"dref", struct.pack(">4xI", 1), _box(b"alis", struct.pack(">I", 1)))
    return _box(
        b"mdia",
        _box(b"mdhd", struct.pack(">B19xIQ4x", 1, rate, length)),
        _box(b"hdlr", struct.pack(">4x4s4s13x", b"mhlr", kind)),
        _box(
            b"minf",
            header,
            _box(b"hdlr", struct.pack(">4x4s4s13x", b"dhlr", b"alis")),
            _box(b"dinf", in_this_file),
            _box(b"stbl", _box(b"stsd", struct.pack(">4xI", 1), description), *tables),
        ),
    )


def _table(kind: bytes, code: str, rows: int, numbers: Iterable[int]) -> bytes:
    listed = list(numbers)
    return _box(kind, struct.pack(f">4xI{len(listed)}{code}", rows, *listed))


def _box(kind: bytes, *parts: bytes) -> bytes:
    return struct.pack(">I4s", 8 + sum(map(len, parts)), kind) + b"".join(parts)
