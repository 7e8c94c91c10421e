"""The shapes of text that both the splitter and the parser must know."""

import re
from functools import cache

from succession_chess.rules.notation import FIGURINES
from succession_chess.rules.spelling import DASHES

compiled = cache(re.compile)
"""Patterns are compiled on first use, to keep importing quick."""

DASH = f"[-{DASHES}]"
_GAP = "[ \xa0]?"
_FIGURINE = f"[{''.join(FIGURINES)}][\ufe0e\ufe0f]?"
_LETTER = r"[^\W\d_]"
_FILE = "[a-jA-JасеАСЕ]"
_OH = "[O0oОо]"
_PROMOTED = rf"(?:{_LETTER}|{_FIGURINE})"

CASTLING = rf"{_OH}(?:(?:{_GAP}{DASH}{_GAP}{_OH}){{1,2}}|(?<!0){_OH}{{1,2}})(?!\w)"
MOVE = (
    rf"(?:{CASTLING}|(?:{_FIGURINE}{_GAP}|{_LETTER}{{1,2}}?)??{_FILE}?(?:10|[1-9])?"
    rf"(?:[xX×х:]|{DASH})?{_FILE}(?:10|[1-9])"
    rf"(?:[=/]{_PROMOTED}|(?<=[018])(?:\({_PROMOTED}\)|{_PROMOTED}))?"
    r"(?=(?:N|e\.?p|ch)?(?![^\W_²³µ½])))"
)
"""What looks like a move in any language. `rules.spelling` says what it means."""
ANY_MOVE = rf"(?<![^\W\d]){MOVE}"
NUMBERED = rf"(?<![\w.])([0-9]{{1,4}})[^\S\n]*(?:[.…)][-.…\s]{{0,12}})?(?:{MOVE}|--|Z0)"
_SCORE = rf"{_GAP}(?:{DASH}{{1,2}}|:){_GAP}"
_HALF = "(?:1/2|½|1⁄2|0[.,]5)"
RESULT = (
    rf"(?:(?<![^\s.,)}}\]!?+#(*])(?:1{_SCORE}[0O]|[0O]{_SCORE}1|{_HALF}{_SCORE}{_HALF}|1/2|½)"
    rf"(?![\w/]|{DASH})|(?<!\*)\*(?![^\s\[{{)]))"
)
WORD = rf"(?<![\w.])(?!{MOVE}|[a-j][x:][a-j]\b){_LETTER}{{3,}}\b"
"""A word of prose."""
PROSE_START = rf"[^\S\n]*[^\w\s(){{}}\[\];%$]{{0,6}}[^\S\n]*(?!{MOVE}){_LETTER}"
"""How a line begins that `is_prose` should look at."""

INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x00\x1a"
"""Byte-order marks of joined files, word processors' marks, padding and DOS's end of file."""


def result(text: str) -> str:
    """The standard spelling of a text that matches `RESULT`."""
    text = text.strip()
    if any(sign in text for sign in "2½5"):
        return "1/2-1/2"
    return "*" if text == "*" else "1-0" if text[0] == "1" else "0-1"


def line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def is_prose(line: str) -> bool:
    """Whether a line among moves is a heading or a sentence, and holds no move of the game."""
    if any(sign in line for sign in "{}[") or line.count("(") != line.count(")"):
        return False
    words = len(compiled(WORD).findall(line))
    if compiled(ANY_MOVE).search(line):
        return words >= 3 and not compiled(NUMBERED).search(line)
    return words > 0


def final_result(line: str) -> str | None:
    """The result that ends a line of prose, as in "White resigns, 0-1"."""
    match = compiled(rf"({RESULT})[\s.]*$").search(line)
    return result(match[1]) if match else None
