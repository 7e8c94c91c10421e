"""VP9 with alpha, which is two streams: each frame carries its twin as an addition.

Only Matroska can say so. This is the least of it that ffmpeg needs, to make a finished WebM.
"""

from collections.abc import Iterable, Iterator

from succession_chess.video.shot import Spec

INPUT = ("-f", "matroska")
OUTPUT = ("-metadata:s:v:0", "alpha_mode=1")

_EBML, _DOC_TYPE, _SEGMENT, _INFO, _SCALE = 0x1A45DFA3, 0x4282, 0x18538067, 0x1549A966, 0x2AD7B1
_TRACKS, _TRACK, _NUMBER, _TYPE, _CODEC = 0x1654AE6B, 0xAE, 0xD7, 0x83, 0x86
_FRAME_LENGTH, _ADDITIONS_EACH = 0x23E383, 0x55EE
_VIDEO, _WIDTH, _HEIGHT, _ALPHA_MODE = 0xE0, 0xB0, 0xBA, 0x53C0
_CLUSTER, _TIME, _GROUP, _BLOCK, _REFERENCE = 0x1F43B675, 0xE7, 0xA0, 0xA1, 0xFB
_ADDITIONS, _MORE, _ADDITION_ID, _ADDITION = 0x75A1, 0xA6, 0xEE, 0xA5
_UNKNOWN_LENGTH = b"\xff"
_NOT_A_KEY_FRAME = 0b1100
"""In a VP9 frame's first byte: it shows an existing frame, or refers to one."""


def joined(colour: Iterable[bytes], alpha: Iterable[bytes], spec: Spec) -> Iterator[bytes]:
    """The stream, from a packet of each for every frame."""
    width, height = spec.size
    track = _element(
        _TRACK,
        *(_element(name, 1) for name in (_NUMBER, _TYPE, _ADDITIONS_EACH)),
        _element(_CODEC, b"V_VP9"),
        _element(_FRAME_LENGTH, round(10**9 / spec.fps)),
        _element(
            _VIDEO, _element(_WIDTH, width), _element(_HEIGHT, height), _element(_ALPHA_MODE, 1)
        ),
    )
    yield _element(_EBML, _element(_DOC_TYPE, b"webm")) + _SEGMENT.to_bytes(4) + _UNKNOWN_LENGTH
    yield _element(_INFO, _element(_SCALE, 10**6)) + _element(_TRACKS, track)
    for frame, (picture, mask) in enumerate(zip(colour, alpha, strict=True)):
        group = _element(
            _GROUP,
            _element(_BLOCK, b"\x81\0\0\0", picture),
            _element(_REFERENCE, b"\xff") if picture[0] & _NOT_A_KEY_FRAME else b"",
            _element(
                _ADDITIONS, _element(_MORE, _element(_ADDITION_ID, 1), _element(_ADDITION, mask))
            ),
        )
        yield _element(_CLUSTER, _element(_TIME, round(1000 * frame / spec.fps)), group)


def _element(name: int, *parts: bytes | int) -> bytes:
    data = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
    return name.to_bytes(4).lstrip(b"\0") + (1 << 56 | len(data)).to_bytes(8) + data
