"""What web pages, Chessable, ChessBase and Chess.com leave in prose, as plain text."""

import re

from succession_chess.pgn import glyphs
from succession_chess.pgn.syntax import CHESSBASE_SIGNS, MOVE, compiled
from succession_chess.rules.notation import FIGURINES

_PARAGRAPH = "\n\n"
# An attribute has a value, so that "a <b and c> d" is no tag.
_HTML = (
    r"(?i)</?(?:(?P<block>p|div|h[1-6]|blockquote|[uo]l|hr|pre|table|center)|(?P<line>br|li|t[rdh])"
    r"|[abisu]|em|strong|span|font|su[bp]|small|big|img|code|mark|tbody)"
    r"""(?>(?:\s+[-\w]{1,30}\s*=\s*(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*)\s*/?>"""
    r"|<!--[^<]*?-->"
)
_CHESSABLE_SIGNS = {
    "@@StartBracket@@ ?": "(",
    " ?@@EndBracket@@": ")",
    "@@StartSquare@@": "[",
    "@@EndSquare@@": "]",
}
_CHESSABLE_BLOCK = "@@(?:(?:Start|End)BlockQuote|Header(?:Start|End))@@"
_CHESSABLE = "@@(?:(?:Start|End)[A-Z][A-Za-z]{1,20}|[A-Z][A-Za-z]{1,20}(?:Start|End))@@"
_CHESSABLE_FEN = r"@@StartFEN@@([^@\[\]{}\"]{0,200})@@EndFEN@@"
_FIGURINE_FONT = r"(?<![^\W\d])[¢£¦¥¤](?=(?:[a-j1-9]|10)?[x:]?[a-j][1-9])"

_DIAGRAM = r"(?:Diagram(?:me?|m?a)?|Диаграмма)"
_DIAGRAM_MARK = (
    rf"(?:\b{_DIAGRAM}\s{{0,9}})?(?:\[#\]|\ue005)|\b{_DIAGRAM}\s{{0,9}}#(?!\s?[0-9])"
    rf"|\A\s*+(?:\(D\)|#(?=\s+[A-ZА-Я])|(?:#|\(?(?i:{_DIAGRAM})\)?\.?)(?=\s*+(?:\Z|\[%)))"
    rf"|(?<=\w{{3}}[.!?] )\(D\)(?=\s*+\Z)|\({_DIAGRAM}\)"
)

_DOLLARS = r"\s?(?<![^\s!?+#0-9])\$([0-9]{1,3})(?![\w]|[.,][0-9])"
_AFTER_MOVE = rf"(?<![^\W\d]){MOVE}[+#!?]*(?:\s?\$[0-9]+)?\Z"
_BEFORE_A_SUM = (
    r"(?i)\b(?:costs?|paid|pays?|bets?|won|wins?|lost|owed?s?|earn(?:s|ed)?|spent|worth|me|him|her"
    r"|for|of|at|to|than|and|or|is|was|a|the|only|just|about|por|de|cuesta|gan[aó]|за)\Z"
)
_MONEY = (
    r"(?i)\$[0-9]+(?:[.,][0-9]|0\b)"
    r"|\b(?:prize|fee|price|stakes?|dollars?|money|cash|premio|dólar(?:es)?)\b"
)


def with_commands(text: str) -> str:
    """The comment with its brackets restored, and its requests for a diagram as commands."""
    if "@@" in text:
        text = compiled(_CHESSABLE_FEN).sub(r"[%fen \1]", text)
        for marker, sign in _CHESSABLE_SIGNS.items():
            text = compiled(marker).sub(sign, text)
        text = compiled(_CHESSABLE_BLOCK).sub(_PARAGRAPH, text)
        text = compiled(_CHESSABLE).sub("", text)
    return compiled(_DIAGRAM_MARK).sub("[#]", text)


def plain(text: str, from_chess_com: bool) -> str:
    """Prose without markup. An empty line stands for each break between paragraphs."""
    if "<" in text:
        text = compiled(_HTML).sub(_html, text)
    if not text.isascii():
        text = compiled(_FIGURINE_FONT).sub(_figurine, text.translate(CHESSBASE_SIGNS))
    if "$" in text:
        text = compiled(_DOLLARS).sub(lambda nag: _glyph(nag, from_chess_com), text)
    return text.replace("&nbsp;", " ")


def _html(tag: re.Match[str]) -> str:
    if tag["block"]:
        return _PARAGRAPH
    return "\n" if tag["line"] else ""


def _figurine(letter: re.Match[str]) -> str:
    return "♔♕♖♗♘"["KQRBN".index(FIGURINES[letter[0]])]


def _glyph(nag: re.Match[str], from_chess_com: bool) -> str:
    """Chess.com turns every ! and ? of a comment into its NAG. A sum of money stays."""
    number, text = int(nag[1]), nag.string
    before, after = text[max(0, nag.start() - 100) : nag.start()], text[nag.end() : nag.end() + 100]
    sign = glyphs.symbol(number)
    follows_move = compiled(_AFTER_MOVE).search(before[-24:])
    if number not in glyphs.JUDGEMENTS:
        return f" {sign}" if sign and follows_move else nag[0]
    if follows_move:
        return sign
    if compiled(_MONEY).search(before + after):
        return nag[0]
    ends_sentence = compiled(r"""\s*(?:\Z|[$()"”])|\s+[^\W_a-zа-яà-ÿ]""").match(after)
    is_sum = compiled(_BEFORE_A_SUM).search(before[-24:])
    return sign if from_chess_com or (ends_sentence and before.strip() and not is_sum) else nag[0]
