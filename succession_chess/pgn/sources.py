"""From a file, a pipe or a stream to text, a block at a time, however it was encoded."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import BinaryIO

from succession_chess.errors import UsageError
from succession_chess.pgn.errors import PgnError

Source = str | os.PathLike[str] | BinaryIO
"""A path, where "-" is standard input, or an open binary stream."""

UNDECODED = re.compile("[\ud800-\udfff]")
"""What stands for bytes that the encoding does not allow."""

_BLOCK = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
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
# In Windows-1251 whole words are high bytes, as are piece letters, and files on a Russian keyboard.
_RUSSIAN = re.compile(
    rb"[\xc0-\xff]{3,}|(?<![a-zA-Z\xc0-\xff])[\xc0-\xff]{2}(?![a-zA-Z])"
    rb"|(?<![a-zA-Z])(?:[\xca\xd4\xcb\xd1]|K(?=\xf0))\xf0?[a-h1-8]{0,2}[x:\xf5-]?[a-h\xe0\xe5\xf1][1-8]"
    rb"|(?<![a-zA-Z])[\xe0\xe5\xf1][1-8]|[18]=?[\xca\xd4\xcb\xd1]|\xce-\xce"
)
_WESTERN = re.compile(rb"[a-zA-Z][\xc0-\xd6\xd8-\xff]|[\xc0-\xd6\xd8-\xff][a-zA-Z]")

codecs.register_error("succession.mark", lambda error: ("\udcff", getattr(error, "end", 0)))


def name_of(source: Source) -> str:
    """What messages call the source."""
    name = (
        os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    )
    return "<stdin>" if name == "-" else name if isinstance(name, str) and name else "<stream>"


def check_encoding(encoding: str) -> None:
    try:
        b"1. e".decode(encoding, "succession.mark")
    except (LookupError, ValueError):
        raise UsageError("pgn.unknown_encoding", name=encoding) from None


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
            codec = _codec(head, encoding)
            if not codec and len(_CONTROLS.findall(head)) > 8 + len(head) // 20:
                raise PgnError("pgn.binary", name=name)
            yield from _decoded(chain([head], blocks), codec)
    except FileNotFoundError:
        raise PgnError("pgn.no_file", name=name) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(name):  # noqa: PTH112 - this one never raises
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


def _codec(head: bytes, encoding: str | None) -> str | None:
    """The codec that the user names or the first bytes show; None if each line must tell."""
    if encoding and codecs.lookup(encoding).name != "utf-16":
        return encoding
    for mark, codec in _MARKS.items():
        if head.startswith(mark):
            return codec
    even, odd = head[:256:2].count(0), head[1:256:2].count(0)
    if encoding or abs(even - odd) > len(head[:256]) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decoded(blocks: Iterator[bytes], codec: str | None) -> Iterator[str]:
    errors = "succession.mark" if codec else "surrogateescape"
    decoder = codecs.getincrementaldecoder(codec or "utf-8")(errors)
    guess = _CodePage()
    for block in chain(blocks, [b""]):
        text = decoder.decode(block, final=not block)
        yield text if codec else guess.mend(text)


class _CodePage:
    """Reads each line that is not UTF-8 in the code page that it shows, or else the last one did.

    Deciding line by line also reads files that were joined from differently encoded ones.
    """

    def __init__(self) -> None:
        self.is_russian: bool | None = None

    def mend(self, text: str) -> str:
        if text.isascii() or not UNDECODED.search(text):
            return text
        lines = re.split("([\r\n])", text)
        scores = {
            index: _russianness(_bytes(line))
            for index, line in enumerate(lines)
            if not line.isascii() and UNDECODED.search(line)
        }
        if self.is_russian is None:
            clear = (score for score in scores.values() if abs(score) > 1)
            self.is_russian = next(clear, sum(scores.values())) > 0
        for index, score in scores.items():
            if abs(score) > 1:
                self.is_russian = score > 0
            lines[index] = _mended(lines[index], "cp1251" if self.is_russian else "cp1252")
        return "".join(lines)


def _mended(line: str, codec: str) -> str:
    strays = len(UNDECODED.findall(line))
    if len(line) - len(line.encode("ascii", "ignore")) > 2 * strays:  # UTF-8, but for a few bytes
        return UNDECODED.sub(lambda stray: _legacy(_bytes(stray[0]), codec), line)
    return _legacy(_bytes(line), codec)


def _russianness(raw: bytes) -> int:
    rest = _RUSSIAN.sub(b"", raw)
    return (len(raw) - len(rest)) // 2 - len(_WESTERN.findall(rest))


def _legacy(raw: bytes, codec: str) -> str:
    # As in Windows, a byte that the code page leaves out is the control with its number.
    return UNDECODED.sub(lambda gap: chr(ord(gap[0]) & 0xFF), raw.decode(codec, "surrogateescape"))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
