"""PGN cannot hold a "}" in a comment or a line end in a tag: such a character is `&#125;`."""

import re
import sys
import unicodedata

_REFERENCE = re.compile(r"&#([0-9]{1,7});")
UNSAFE = r"&(?=#)|[^\S ]|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"
"""What no tag and no comment holds as it is."""


def escape(text: str, unsafe: str) -> str:
    if not unicodedata.is_normalized("NFC", text):
        unsafe += r"|[^\x00-\x7f]"
    return re.sub(unsafe, lambda match: f"&#{ord(match[0])};", text)


def unescape(text: str) -> str:
    """Also joins letters to their accents, which some systems save apart."""
    return _REFERENCE.sub(_character, unicodedata.normalize("NFC", text))


def _character(reference: re.Match[str]) -> str:
    code = int(reference[1])
    return reference[0] if code > sys.maxunicode or 0xD800 <= code <= 0xDFFF else chr(code)
