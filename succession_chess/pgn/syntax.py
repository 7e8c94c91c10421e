"""The shapes of text that both the splitter and the parser must know."""

import re
from functools import cache

from succession_chess.pgn import limits
from succession_chess.rules.notation import FIGURINES
from succession_chess.rules.spelling import DASHES

DASH = f"[-{DASHES}]"
_GAP = "[ \xa0]?"
_FIGURINE = f"[{''.join(FIGURINES)}][\ufe0e\ufe0f]?"
_LETTER = r"[^\W\d_]"
_FILE = "[a-jA-JасеАСЕ]"
_OH = "[O0oОо]"
_PROMOTED = rf"(?:{_LETTER}|{_FIGURINE})"

CASTLING = rf"{_OH}(?:(?:{_GAP}{DASH}{_GAP}{_OH}){{1,2}}|(?<!0){_OH}{{1,2}})(?!\w)"
MOVE = (
    rf"(?:{CASTLING}|(?:{_FIGURINE}{_GAP}|{_LETTER}{{1,2}})?{_FILE}?(?:10|[1-9])?"
    rf"(?:[xX×х:]|{DASH}| [x×] )?{_FILE}(?:10|[1-9])"
    rf"(?:[=/]{_PROMOTED}|(?<=[018])(?:\({_PROMOTED}\)|{_PROMOTED}| ?= ?[QDФ]))?"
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
FIRST_MOVE = rf"(?<![\w.])1[^\S\n]*\.\s*{MOVE}"
REMARK = (
    r"(?i:(?:and )?(?:(?:white|black) )?(?:resign(?:s|ed)?|wins|won)(?: on time)?"
    r"|(?:check|stale|jaque )?mate|check|ch|draw(?:n| agreed)?|jaque|tablas|abandonan?"
    r"|matt|remis|мат|шах|ничья)\b"
)
"""What people say of a move without braces, and the board or the result shows anyway."""
WORD = rf"(?<![\w.])(?!{MOVE}|[a-j][x:][a-j]\b){_LETTER}{{3,}}\b"
"""A word of prose."""
PROSE_START = rf"[^\S\n]*+(?:[^\w\s(){{}}\[\];%$]{{1,6}}|[0-9]{{4}} )?[^\S\n]*+(?!{MOVE}){_LETTER}"
"""How a line begins that `is_prose` should look at."""

_TAG_LINE = r'^[^\S\n]*\[\w+\s+["“„«].*\][^\S\n]*$|\[Event "'
_NEXT_GAME = rf"(?m){RESULT}(?= *\n\s*\n1\.)|(?={_TAG_LINE})"

INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x00\x1a"
"""Byte-order marks of joined files, word processors' marks, padding and DOS's end of file."""


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Patterns are compiled on first use, as a clean file needs few of them."""
    return re.compile(pattern)


def result(text: str) -> str:
    """The standard spelling of a text that matches `RESULT`."""
    text = text.strip()
    if any(sign in text for sign in "2½5"):
        return "1/2-1/2"
    return "*" if text == "*" else "1-0" if text[0] == "1" else "0-1"


def visible(text: str) -> str:
    """The text with a space for each invisible character, so that offsets stay as they are."""
    return compiled(f"[{INVISIBLE}]").sub(" ", text)


def comment_end(text: str, start: int) -> tuple[int, bool]:
    """Where the comment that opens at `start` ends, and whether a brace closes it.

    One that was never closed ends before the next game, so that it costs only its own game.
    """
    close = text.find("}", start)
    stop = len(text) if close < 0 else close
    in_time = close >= 0 and stop - start <= limits.COMMENT
    # A later comment's brace is the sign of trouble, for a sound comment may quote a whole game.
    doubt = text.rfind("{", start, stop) if in_time else stop
    if doubt > start and (game := compiled(_NEXT_GAME).search(text, start, doubt)):
        return game.end(), False
    return (stop, False) if close < 0 else (close + 1, True)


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
