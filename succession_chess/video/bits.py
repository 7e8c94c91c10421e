"""What the MPEG formats share: start codes, macroblocks, and headers that are strings of bits."""

import re
from collections.abc import Iterable, Iterator

START = b"\0\0\1"


def to_bits(data: bytes) -> str:
    return f"{int.from_bytes(data):0{len(data) * 8}b}"


def to_bytes(bits: str) -> bytes:
    """The bits, padded with zeros to the end of a byte."""
    return (int(bits, 2) << -len(bits) % 8).to_bytes((len(bits) + 7) // 8)


def macroblocks(size: tuple[int, int]) -> int:
    return ((size[0] + 15) // 16) * ((size[1] + 15) // 16)


def split_after(blocks: Iterable[bytes], last_unit: bytes) -> Iterator[bytes]:
    """Cut a stream after each unit whose beginning matches the pattern `last_unit`."""
    find = re.compile(last_unit).search
    pending = b""
    for block in blocks:
        pending += block
        while (unit := find(pending)) and (end := pending.find(START, unit.end())) > 0:
            yield pending[:end]
            pending = pending[end:]
    if find(pending):
        yield pending
