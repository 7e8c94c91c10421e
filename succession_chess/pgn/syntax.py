"""The shapes of text that both the splitter and the parser must know."""

import re
from functools import cache

from succession_chess.pgn import limits
from succession_chess.rules.notation import FIGURINES
from succession_chess.rules.spelling import DASHES

DASH = f"[-{DASHES}]"
_GAP = "[ \xa0]?"
_FIGURINE = f"[{''.join(FIGURINES)}][\ufe0e\ufe0f]?"
_SIGNS = "¹²³µ½ƒº"  # which Unicode counts as parts of words
_LETTER = rf"[^\W\d_{_SIGNS}]"
_FILE = "[a-jA-JасеАСЕ]"
_RANK = "(?:10|[1-9])"
_LINK = f"[-{DASHES}xX×✕х:]"
_PIECE = f"(?:[KК][pр]|[KQRBNOISDTACFLPКФЛС]|{_FIGURINE})"
_OH = "[O0oОо]"
_PROMOTED = rf"(?:{_LETTER}|{_FIGURINE})"

_PROMOTION = rf"[=/]{_PROMOTED}|(?<=[018])(?:\({_PROMOTED}\)|{_PROMOTED})"
_END = rf"(?=(?:N|e\.?p|ch)?(?![^\W_{_SIGNS}]))"

CASTLING = rf"{_OH}(?:(?:{_GAP}{DASH}\s?{_OH}){{1,2}}|(?<!0){_OH}{{1,2}})(?!\w|{DASH}{_OH})"
MOVE = (
    rf"(?:{CASTLING}|(?:{_FIGURINE}{_GAP}|{_LETTER}{{1,2}})?{_FILE}?{_RANK}?"
    rf"(?:{_LINK}| [x×] )?{_FILE}{_RANK}(?:{_PROMOTION})?{_END})"
)
"""What looks like a move in any language. `rules.spelling` says what it means."""
SPACED = (
    rf"(?!{_LINK})(?:({_PIECE})\s?)?{_FILE}?{_RANK}?(?:\s?{_LINK}\s?)?{_FILE}{_RANK}"
    rf"(?:{_PROMOTION}|(?(1)(?!)|(?<=[018]) ?=? ?(?:{_PIECE}(?!{DASH}{_OH})|\({_PIECE}\))))?{_END}"
)
"""A move that may have spaces in it: `N c6`, `e2 - e4`, `e8 = Q`."""
DESCRIPTIVE = rf"(?:[KQRBNP]|Kt){DASH}[KQ](?:[RBN]|Kt)?[1-8]\b|[RDTACP][1-8][TAC]?[RD]\b"
"""A move of older books, in English or Spanish: `P-K4`, `C3AR`."""
ANY_MOVE = rf"(?<![^\W\d]){MOVE}"
_DUE = rf"(?:(?:{_PIECE} )?{MOVE}|--|Z0|{DESCRIPTIVE})"
"""What is taken for a move after a number."""
NUMBERED = rf"(?<![^\W¹]|\.)([0-9]{{1,3}})(?![0-9])[^\S\n]*([-–.…):º°|][-.…\s]{{0,12}})?{_DUE}"
_SCORE = rf"{_GAP}(?:{DASH}{{1,2}}|:){_GAP}"
_HALF = "(?:1/2|½|1⁄2|0[.,]5)"
RESULT = (
    rf"(?:(?<![^\s.,)}}\]!?+#(*])(?:1{_SCORE}[0O]|[0O]{_SCORE}1|{_HALF}{_SCORE}{_HALF}|1/2|½)"
    rf"(?![\w/]|{DASH})|(?<!\*)\*(?![^\s\[{{)]| (?!1\.)[0-9]+\.))"
)
FIRST_MOVE = rf"(?<![\w.])1[^\S\n]*\.\s*{_DUE}"
RESTART = rf"[^\S\n]*1[^\S\n]*[-–.):º°]?\s*{_DUE}"
REMARK = (
    r"(?i:(?:and )?(?:(?:white|black) )?(?:resign(?:s|ed)?|wins|won)(?: on time)?"
    r"|(?:check|stale|jaque )?mate|check|ch|draw(?:n| agreed)?|jaque|tablas|abandonan?"
    r"|diagrama?|etc|matt|remis|мат|шах|ничья)\b"
)
"""What people say of a move without braces, and the board or the result shows anyway."""
WORD = rf"(?<![\w.])(?!{MOVE}|[a-j][x:][a-j]\b){_LETTER}{{3,}}\b"
"""A word of prose."""
PROSE_START = (
    rf"[^\S\n]*+(?:[^\w\s(){{}}\[\];%$]{{1,6}}|[0-9]{{4}} "
    rf"|\(?[0-9]{{1,4}}[.)](?= {_LETTER}{{3,}}[^\n0-9]{{1,40}}? {_LETTER}{{3}}))?"
    rf"[^\S\n]*+(?!{MOVE}){_LETTER}"
)
"""How a line begins that `is_prose` should look at."""

_TAG_LINE = r'^[^\S\n]*\[\w+\s+["“„«].*\][^\S\n]*$|\[Event "'
_NEXT_GAME = rf"(?m){RESULT}(?= *\n\s*\n1\.)|(?={_TAG_LINE})"
_DEEPEST_BRACES = 8

INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x00\x1a"
"""Byte-order marks of joined files, word processors' marks, padding and DOS's end of file."""

_PRIVATE = "\ue024\ue025\ue026\ue027\ue028\ue029\ue009\ue00a\ue00c\ue00d\ue010\ue012"
_PRIVATE += "\ue013\ue017\ue018\ue019\ue01a\ue020\ue021\ue02e\ue02f\ue008"
CHESSBASE_SIGNS: dict[int, str] = {
    ord(private): sign for private, sign in zip(_PRIVATE, "♔♕♖♗♘♙∞±≥∆×↑→⇆⇔⇗∓⌓□⩱⩲♂", strict=True)
} | {0xE000: "=/∞"}
"""What the private characters of ChessBase's font stand for."""
_CHESSBASE_AMONG_MOVES = CHESSBASE_SIGNS | {0xE000: "©", 0xE005: " "}


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Patterns are compiled on first use, as a clean file needs few of them."""
    return re.compile(pattern)


def result(text: str) -> str:
    """The standard spelling of a text that matches `RESULT`."""
    text = text.strip()
    if any(sign in text for sign in "2½5"):
        return "1/2-1/2"
    if text == "*":
        return text
    return "1-0" if text[0] == "1" else "0-1"


def visible(text: str) -> str:
    """The text with a space for each invisible character, so that offsets stay as they are."""
    if not text.isascii() and compiled("[\ue000-\ue02f]").search(text):
        text = text.translate(_CHESSBASE_AMONG_MOVES)
    return compiled(f"[{INVISIBLE}]").sub(" ", text).replace("&nbsp;", " " * len("&nbsp;"))


def comment_end(text: str, start: int) -> tuple[int, bool]:
    """Where the comment that opens at `start` ends, and whether a brace closes it.

    One that was never closed ends before the next game, so that it costs only its own game, or
    else just past the limit.
    """
    reach = min(len(text), start + limits.COMMENT + len("{}"))
    close = text.find("}", start, reach)
    # A later comment's brace is the sign of trouble, for a sound comment may quote a whole game.
    doubt = reach if close < 0 else text.rfind("{", start, close)
    if doubt == start:
        return close + 1, True
    if game := compiled(_NEXT_GAME).search(text, start, doubt):
        return game.end(), False
    if close < 0:
        return reach, False
    return _nested_end(text, start, reach) or close + 1, True


def _nested_end(text: str, start: int, reach: int) -> int | None:
    """The end of `{a {b} c}`: the brace that would otherwise close nothing."""
    depth = 0
    for brace in compiled("[{}]").finditer(text, start, reach):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return None if compiled(_NEXT_GAME).search(text, start, brace.end()) else brace.end()
        if depth > _DEEPEST_BRACES:
            break
    return None


def line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def is_prose(line: str, resumed: bool = False) -> bool:
    """Whether a line among moves is a heading or a sentence, and holds no move of the game.

    Its sentences may name numbered moves only if the game is `resumed` by a number on the next
    line, which will show if any is missing.
    """
    unpaired = line.count(")") - line.count("(")
    if re.match(r"\s*[0-9]+\)", line):  # an item of a list
        unpaired -= 1
    if unpaired or any(sign in line for sign in "{}["):
        return False
    words = len(compiled(WORD).findall(line))
    if compiled(ANY_MOVE).search(line):
        # Moves after a sentence, or at the line's end, are played rather than talked of.
        played = rf"{_LETTER}{{2}}[.!?:]\s+{NUMBERED}|{ANY_MOVE}[^\w.]*$"
        of_the_game = played if resumed and compiled(NUMBERED).search(line) else NUMBERED
        return words >= 3 and not compiled(of_the_game).search(line)
    return words > 0


def is_resumed(text: str, end: int) -> bool:
    """Whether a numbered move other than a game's first follows the line that ends here."""
    return bool(compiled(rf"\s*+(?!{FIRST_MOVE}){NUMBERED}").match(text, end))


def moves_after_semicolon(text: str, start: int, bracket: str = "") -> re.Match[str] | None:
    """The numbered move after the `;` at `start`, unless a comment seems to begin there.

    `bracket` opened the variation. Square ones are not PGN's, so they hold no such comments.
    """
    match = compiled(rf";\s*[¹‹⌓≤]? ?{NUMBERED}").match(text, start)
    if not match or bracket == "[":
        return match
    rest = text[match.end() : match.end() + 200].partition("\n")[0]
    return None if compiled(WORD).search(re.split(r"[{)\]]", rest)[0]) else match


def final_result(line: str) -> str | None:
    """The result that ends a line of prose, as in "White resigns, 0-1"."""
    match = compiled(rf"({RESULT})[\s.]*$").search(line)
    return result(match[1]) if match else None
