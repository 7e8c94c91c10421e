"""Holds in a VP9 stream, which has a frame of one byte for the purpose."""

from collections.abc import Iterable, Iterator

from succession_chess.video import ivf
from succession_chess.video.bits import to_bytes
from succession_chess.video.shot import Spec

# Frame marker, profile 0, "show an existing frame", and slot 0, where libvpx keeps the latest.
_HOLD = to_bytes("10" + "00" + "1" + "000")


class Stream:
    def __init__(self, _spec: Spec) -> None:
        pass

    def split(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        return ivf.unpack(blocks)

    def picture(self, data: bytes, frame: int) -> bytes:
        return data  # frames carry no number

    def hold(self, frame: int) -> bytes:
        return _HOLD
