"""Holds in an H.264 stream (ITU-T H.264), written without an encoder.

A hold is a predicted slice whose every macroblock is skipped. It replaces the one reference picture
with an exact copy, so the encoder's next picture needs only a new frame number.
"""

from collections.abc import Iterable, Iterator

from succession_chess.video.bits import START, macroblocks, split_after, to_bits, to_bytes
from succession_chess.video.shot import Spec

# What this file assumes of x264: one reference, no B-frames and no weights, so that slice headers
# are plain; no arithmetic coding; and no intra pictures but those that restart the numbering.
SETTINGS = "-forced-idr 1 -x264-params ref=1:bframes=0:weightp=0:cabac=0:scenecut=0:slices=1"

_KEY, _SEQUENCE = 5, 7  # types of unit
_REFERENCE_SLICE = b"\0\0\0\1\x41"
_HIGH_PROFILE = 100

# First macroblock 0, all slices predicted, picture parameters 0. The frame number comes next.
_BEFORE_NUMBER = "1" + "00110" + "1"
# Default references, in their order, by sliding window; the same quantiser; no deblocking.
_AFTER_NUMBER = "0" + "0" + "0" + "1" + "010"


class Stream:
    def __init__(self, spec: Spec) -> None:
        self._skip_all = _golomb(macroblocks(spec.size))
        self._number_bits = 0
        self._key = 0

    def split(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        return split_after(blocks, rb"\x00\x00\x01[\x41\x65]")

    def picture(self, data: bytes, frame: int) -> bytes:
        *headers, coded = (unit.rstrip(b"\0") for unit in data.split(START)[1:])
        for unit in headers:
            if unit[0] & 31 == _SEQUENCE:
                self._number_bits = _frame_number_bits(unit)
        if coded[0] & 31 == _KEY:
            self._key = frame
        else:
            head = self._head(frame)
            coded = coded[:1] + to_bytes(head + to_bits(coded[1:4])[len(head) :]) + coded[4:]
        return b"".join(b"\0" + START + unit for unit in (*headers, coded))

    def hold(self, frame: int) -> bytes:
        return _REFERENCE_SLICE + to_bytes(self._head(frame) + _AFTER_NUMBER + self._skip_all + "1")

    def _head(self, frame: int) -> str:
        number = (frame - self._key) % (1 << self._number_bits)
        return f"{_BEFORE_NUMBER}{number:0{self._number_bits}b}"


def _frame_number_bits(sequence: bytes) -> int:
    # After profile and level: set 0; and in High profile 4:2:0, 8 bits twice, two flags.
    bits = to_bits(sequence[4:8])[8 if sequence[1] >= _HIGH_PROFILE else 1 :]
    zeros = bits.index("1")
    return int(bits[: 2 * zeros + 1], 2) - 1 + 4


def _golomb(value: int) -> str:
    code = f"{value + 1:b}"
    return "0" * (len(code) - 1) + code
