"""From a file, a pipe or a stream to text, a block at a time, however it was encoded."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import BinaryIO

from succession_chess import decoding
from succession_chess.errors import UsageError
from succession_chess.pgn.errors import PgnError

Source = str | os.PathLike[str] | BinaryIO
"""A path, where "-" is standard input, or an open binary stream."""

_BLOCK = 1 << 16
_OTHER_FORMATS = {
    b"PK\x03\x04": "ZIP, DOCX, ODT",
    b"\x1f\x8b": "gzip",
    b"BZh9": "bzip2",
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7-Zip",
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "DOC",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"RIFF": "AVI, WAV",
}
_CONTROLS = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def name_of(source: Source) -> str:
    """What messages call the source."""
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
    else:
        name = getattr(source, "name", "")
    if name == "-":
        return "<stdin>"
    return name if isinstance(name, str) and name else "<stream>"


def check_encoding(encoding: str) -> None:
    if not decoding.is_encoding(encoding):
        raise UsageError("pgn.unknown_encoding", name=encoding)


def decode(source: Source, encoding: str | None = None) -> Iterator[str]:
    """Every character of the source, its byte-order marks and line ends as they are."""
    if encoding is not None:
        check_encoding(encoding)
    name = name_of(source)
    try:
        with _opened(source) as stream:
            blocks = iter(partial(_read_block, stream), b"")
            head = next(blocks, b"")
            for signature, format_name in _OTHER_FORMATS.items():
                if head.startswith(signature):
                    raise PgnError("pgn.not_text", name=name, format=format_name)
            codec = decoding.codec_of(head, encoding)
            if not codec and len(_CONTROLS.findall(head)) > 8 + len(head) // 20:
                raise PgnError("pgn.binary", name=name)
            yield from decoding.decode_blocks(chain([head], blocks), codec)
    except FileNotFoundError:
        raise PgnError("pgn.no_file", name=name) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(name):  # noqa: PTH112 - Path's own can raise
            raise PgnError("files.is_folder", path=name) from None
        reason = getattr(error, "strerror", None) or str(error)
        raise PgnError("pgn.cannot_read", name=name, reason=reason) from error


def _opened(source: Source) -> AbstractContextManager[BinaryIO]:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    if os.fspath(source) != "-":
        return open(source, "rb")  # noqa: PTH123 - Path("") would be the current folder
    if sys.stdin is None:
        raise FileNotFoundError
    return nullcontext(sys.stdin.buffer)


def _read_block(stream: BinaryIO) -> bytes:
    """A whole block even from a stream that trickles, so that guesses never depend on timing."""
    block = bytearray()
    while len(block) < _BLOCK and (more := stream.read(_BLOCK - len(block))):
        block += more
    return bytes(block)
