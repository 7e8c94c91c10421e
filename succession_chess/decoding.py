"""From bytes to text, however an editor or a chess program saved it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

UNDECODED = re.compile("[\ud800-\udfff]")
"""What stands for bytes that the encoding does not allow."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SAMPLE = 2000
"""The characters of a line, from its first stray byte, that decide its code page."""

# The signs of each code page, as they look when the bytes are read as Windows-1252.
_LOWER = "[a-zà-öø-ÿšž³¹¿]"
_LETTER = "[a-zA-ZÀ-ÖØ-öø-ÿšžŠŽ]"
# In Windows-1251 whole words are high bytes, as are piece letters, and files on a Russian keyboard.
_RUSSIAN = (
    "(?<![a-zA-ZÀ-ÿšžŠŽ¨¸])[À-ÿ¨¸]{2,}+(?![a-zA-Zšž])|[À-ÿ]{5,}"
    "|(?<![a-zA-Z])(?:[ÊÔËÑ]|K(?=ð))ð?[a-h1-8]{0,2}[x:õ-]?[a-hàåñ][1-8]"
    "|(?<![a-zA-Z])[àåñ][1-8]|[18]=?[ÊÔËÑ]|Î-Î"
)
_LATIN = "[a-zA-Z][À-ÖØ-ÿ]|[À-ÖØ-ÿ][a-zA-Z]"
# Letters of Windows-1250 become signs inside words, or letters where no Western word has them.
_CENTRAL = (
    "(?!¿[^?]{0,200}\\?)"  # a Spanish question, though the space before it is missing
    f"(?:(?<={_LETTER})[³¹¿¾ºŸþ\x9d](?={_LOWER})|(?<={_LETTER}{_LOWER})[³¹¿¾Ÿ\x9dñ](?!\\w))"
    f"|(?<![a-zA-Z0-9])[£¯¼³ª\x8d\x8f]{_LOWER}{{2,}}+(?![0-9])|¿e\\b|[Œœ](?=[clmnprwæ])"
    f"|[aeiyu]æ\\b|i[êè]\\b|ñ[cs]|ø[íáìé]|[Pp]ø[ei]|[èÈ][aeiouáí]|[ìù](?={_LOWER})"
    "|õ(?=[^e].{0,40}[áé])"
)
_WESTERN = "ñ[aeiou]|ã[oe]|õe|[àåçÀÅÇ¡½]|è[a-z]{1,2}es?\\b|œu|ø(?=[^aeiouyáéíì\\W])"

codecs.register_error("succession.mark", lambda error: ("\udcff", getattr(error, "end", 0)))


def decode(data: bytes) -> str:
    """A whole file's text, without its byte-order mark."""
    text = "".join(decode_blocks([data], codec_of(data)))
    return UNDECODED.sub("\ufffd", text).lstrip("\ufeff")


def is_encoding(name: str) -> bool:
    try:
        b"1. e".decode(name, "succession.mark")  # with no bytes, Python would not look the name up
    except (LookupError, ValueError):
        return False
    return True


def codec_of(head: bytes, encoding: str | None = None) -> str | None:
    """The codec that the user names or the first bytes show; None if each line must tell."""
    if encoding and codecs.lookup(encoding).name != "utf-16":
        return encoding
    for mark, codec in _MARKS.items():
        if head.startswith(mark):
            return codec
    # Without a mark, UTF-16 shows by its Latin letters: every other byte is zero.
    even, odd = head[:256:2].count(0), head[1:256:2].count(0)
    if encoding or abs(even - odd) > len(head[:256]) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_blocks(blocks: Iterable[bytes], codec: str | None) -> Iterator[str]:
    """Every character, byte-order marks and line ends as they are."""
    errors = "succession.mark" if codec else "surrogateescape"
    decoder = codecs.getincrementaldecoder(codec or "utf-8")(errors)
    guess = _CodePage()
    for block in chain(blocks, [b""]):
        text = decoder.decode(block, final=not block)
        yield text if codec else guess.mend(text)


class _CodePage:
    """Reads each line that is not UTF-8 in the code page that it shows, or else its neighbours do.

    Deciding line by line also reads files that were joined from differently encoded ones.
    """

    def __init__(self) -> None:
        self.is_russian: bool | None = None
        self.centralness = 0

    def mend(self, text: str) -> str:
        if text.isascii() or not UNDECODED.search(text):
            return text
        lines = re.split("([\r\n])", text)
        scores = {
            index: _scores(line)
            for index, line in enumerate(lines)
            if not line.isascii() and UNDECODED.search(line)
        }
        if self.is_russian is None:
            russian = [score for score, _ in scores.values()]
            self.is_russian = next((each for each in russian if abs(each) > 1), sum(russian)) > 0
        self.centralness += sum(central for _, central in scores.values())
        for index, (score, central) in scores.items():
            if abs(score) > 1:
                self.is_russian = score > 0
            latin = "cp1250" if (central or self.centralness) > 0 else "cp1252"
            lines[index] = _mended(lines[index], "cp1251" if self.is_russian else latin)
        return "".join(lines)


def _scores(line: str) -> tuple[int, int]:
    """How much more Russian than Latin the line looks, and how much more Central than Western."""
    russian, latin, central, western = _signs()
    start = max(0, next(UNDECODED.finditer(line)).start() - 20)
    text = _legacy(line[start : start + _SAMPLE], "cp1252")
    rest = russian.sub("", text)
    return (
        (len(text) - len(rest)) // 2 - len(latin.findall(rest)),
        len(central.findall(rest)) - len(western.findall(rest)),
    )


@cache
def _signs() -> list[re.Pattern[str]]:
    return [re.compile(signs) for signs in (_RUSSIAN, _LATIN, _CENTRAL, _WESTERN)]


def _mended(line: str, codec: str) -> str:
    strays = len(line) - len(line.encode("utf-8", "ignore").decode())
    non_ascii = len(line) - len(line.encode("ascii", "ignore"))
    if non_ascii > 2 * strays:  # UTF-8, but for a few bytes
        return UNDECODED.sub(lambda stray: _legacy(stray[0], codec), line)
    return _legacy(line, codec)


def _legacy(text: str, codec: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("latin-1").translate(_table(codec))


@cache
def _table(codec: str) -> list[str]:
    # As in Windows, a byte that the code page leaves out is the control with its number.
    return [bytes([byte]).decode(codec, "ignore") or chr(byte) for byte in range(256)]
