"""Holds in an MPEG-4 Part 2 stream (ISO/IEC 14496-2), written without an encoder.

A hold is a predicted frame whose every macroblock is skipped. Empty AVI chunks and "not coded"
frames are smaller still, but readers then miscount frames, seek wrongly and lose the last hold.
"""

import math
import re
from collections.abc import Iterable, Iterator

from succession_chess.video.shot import Spec

_START = b"\0\0\1"
_GROUP, _VISUAL_OBJECT, _FRAME = (_START + bytes([code]) for code in (0xB3, 0xB5, 0xB6))
_LAYER = re.compile(rb"\x00\x00\x01[\x20-\x2f]")

# A video object in studio range, with BT.709 primaries and transfer and the BT.601 matrix.
# Untagged, HD is taken for BT.709 by some players and for BT.601 by others.
_COLOUR_TAGS = "0" + "0001" + "1" + "101" + "0" + "1" + f"{1:08b}{1:08b}{6:08b}"

_PREDICTED = "01"
# Coded, no rounding, intra DC threshold 0, quantiser 2, motion range 1.
_HOLD_HEADER = "1" + "0" + "000" + "00010" + "001"


def split_frames(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each frame of a raw stream: the headers before it, and its data after the start code."""
    pending = bytearray()
    for block in blocks:
        pending += block
        while (start := pending.find(_FRAME)) >= 0 and (end := pending.find(_START, start + 4)) > 0:
            yield bytes(pending[:start]), bytes(pending[start + 4 : end])
            del pending[:end]
    if (start := pending.find(_FRAME)) >= 0:
        yield bytes(pending[:start]), bytes(pending[start + 4 :])


def retag(headers: bytes) -> bytes:
    """The headers with our colour tags, and without group headers, whose clock is the encoder's."""
    units = [_START + unit for unit in headers.split(_START)[1:]]
    return b"".join(
        _VISUAL_OBJECT + _stuffed(int(_COLOUR_TAGS, 2), len(_COLOUR_TAGS))
        if unit.startswith(_VISUAL_OBJECT)
        else unit
        for unit in units
        if not unit.startswith(_GROUP)
    )


class Clock:
    """Writes frames with the time of their place in the video. `headers` are the stream's first."""

    def __init__(self, headers: bytes, spec: Spec) -> None:
        self._resolution = _time_resolution(headers)
        self._tick_bits = max(1, (self._resolution - 1).bit_length())
        self._ticks_per_frame = (self._resolution / spec.fps).as_integer_ratio()
        macroblocks = math.prod(math.ceil(side / 16) for side in spec.size)
        hold = _HOLD_HEADER + "1" * macroblocks
        self._hold = int(hold, 2), len(hold)

    def hold(self, frame: int) -> bytes:
        return self._frame(_PREDICTED, frame, *self._hold)

    def retime(self, data: bytes, frame: int) -> bytes:
        head = _bits(data[:32])
        time_end = head.index("0", 2) + 1 + 1 + self._tick_bits + 1
        stuffing = 8 - _bits(data[-1:]).rindex("0")
        length = len(data) * 8 - time_end - stuffing
        body = int.from_bytes(data) >> stuffing & ((1 << length) - 1)
        return self._frame(head[:2], frame, body, length)

    def _frame(self, kind: str, frame: int, body: int, length: int) -> bytes:
        second, ticks = self._time(frame)
        seconds_passed = second - self._time(max(0, frame - 1))[0]
        head = f"{kind}{'1' * seconds_passed}01{ticks:0{self._tick_bits}b}1"
        return _FRAME + _stuffed(int(head, 2) << length | body, len(head) + length)

    def _time(self, frame: int) -> tuple[int, int]:
        ticks, frames = self._ticks_per_frame
        return divmod((2 * frame * ticks + frames) // (2 * frames), self._resolution)


def _time_resolution(headers: bytes) -> int:
    """Ticks a second, from the video object layer's header."""
    bits = _bits(_LAYER.split(headers)[1][:32])
    at = 9  # random access, object type
    at += 8 if bits[at] == "1" else 1  # version and priority
    at += 20 if bits[at : at + 4] == "1111" else 4  # pixel aspect
    if bits[at] == "1":  # control parameters, perhaps with a buffer model
        at += 4 + (79 if bits[at + 4] == "1" else 0)
    at += 4  # that flag, shape, marker
    return int(bits[at : at + 16], 2)


def _bits(data: bytes) -> str:
    return f"{int.from_bytes(data):0{len(data) * 8}b}"


def _stuffed(value: int, length: int) -> bytes:
    """`length` bits, then a zero and ones up to the end of a byte."""
    stuffing = 8 - length % 8
    return (value << stuffing | (1 << stuffing - 1) - 1).to_bytes((length + stuffing) // 8)
