"""A game's text as lines of move texts, each with its place. No move is understood yet."""

import re
from dataclasses import dataclass, field
from functools import cache

from succession_chess.messages import Message
from succession_chess.pgn import glyphs, limits, syntax
from succession_chess.pgn.errors import Fault, excerpt
from succession_chess.pgn.sources import UNDECODED
from succession_chess.pgn.syntax import DASH, MOVE, RESULT, compiled
from succession_chess.pgn.tags import read_header, read_tag

_REMARKS = 5
"""The most notices of left-out text that one game gives."""
# Most of most files: a move in SAN, with its number. One token for both halves the parser's time.
_USUAL = (
    r"(?:([0-9]{1,4})(\.+)\s*+)?"
    r"(?P<usual>[KQRBN][a-h]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7]|O-O(?:-O)?)"
    r"\+?(?=[\s)])(?!\s[-–x×])"
)
_NOVELTY = r"[KQRBN♔-♘][a-j]?x?[a-j][0-9]+N"
"""A piece's move, which cannot be a promotion to a knight."""


class Written:
    """A move as it stands in the text, with all that is written about it."""

    __slots__ = ("by_black", "comments", "glyphs", "number", "offset", "text", "variations")

    def __init__(self, text: str, offset: int, number: int | None, by_black: bool) -> None:
        self.text = text
        self.offset = offset
        self.number = number
        self.by_black = by_black
        """Whether an ellipsis says that the move is Black's."""
        self.glyphs: tuple[int, ...] = ()
        self.comments: list[str] = []
        self.variations: list[Line] = []


class Line:
    __slots__ = ("afterword", "glyphs", "moves", "offset", "preface")

    def __init__(self, offset: int = 0) -> None:
        self.offset = offset
        self.moves: list[Written] = []
        self.preface: list[str] = []
        self.glyphs: tuple[int, ...] = ()
        """Those written before the first move."""
        self.afterword: list[str] = []


@dataclass
class Draft:
    main: Line = field(default_factory=Line)
    texts: set[str] = field(default_factory=set)
    """Each different move text."""
    result: str | None = None
    fault: Fault | None = None
    """What stopped the parser. The lines hold what came before it."""
    remarks: list[Fault] = field(default_factory=list)


class _Stop(Exception):
    def __init__(self, offset: int, kind: str, **values: object) -> None:
        self.fault = Fault(offset, Message(kind, **values))


def parse(text: str) -> Draft:
    parser = _Parser(text)
    try:
        parser.run()
    except _Stop as stop:
        parser.draft.fault = stop.fault
    if undecoded := UNDECODED.search(text):
        parser.draft.fault = Fault(undecoded.start(), Message("pgn.undecoded"))
    return parser.draft


@cache
def _tokens() -> re.Pattern[str]:
    symbols = "|".join(
        re.escape(text).replace(r"\-", DASH) + (r"(?!\w)" if text.isalpha() else "")
        for text in sorted(glyphs.TYPED, key=len, reverse=True)
    )
    # Word processors turn the null move's two hyphens into one dash.
    null = rf"Z0|0000|@@@@|{DASH}{{2}}(?!{DASH}|\+)|(?<![^\s.])[–—](?=\s+(?!{RESULT})[\w({{]|\s*\))"
    kinds = {
        "result": RESULT,
        "move": rf"{MOVE}|{null}",
        "number": r"[0-9]{1,9}(?![0-9])(?:\.-(?=\s))?",
        "dots": r"\.(?:[^\S\n]*\.)*|…",
        "comment": r"\{",
        "nag": r"\\?\$[0-9]{1,3}(?![0-9])",
        "ignored": rf"\(?e\.? ?p\b\.?(?:(?<=\(e\.p\.)\)|(?<=\(ep)\))?|{syntax.REMARK}"
        rf"|(?i:\[(?:/?pgn|diagram)\b(?! *\")[^\[\]]{{0,200}}\]|</?(?:p|br|pre|code) ?/?>|```\w*)"
        rf"|(?:{DASH}|=){{3,}}",
        "command": r"\[[%#][^\[\]]*\]",
        "opening": r"[(\[]",
        "closing": r"[)\]]",
        "rest_of_line": r";.*",
        "escape": r"%.*",
        "symbol": symbols,
        "sign": rf"[+#†‡,:|>*_`\"“”•]|{DASH}",
        "word": r"[^\s(){}\[\];$!?,]+|\S",
    }
    others = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"\s*+(?:{_USUAL}|{others})")


class _Parser:
    """Each method named after a kind of token takes one, and may move `at` beyond it."""

    def __init__(self, text: str) -> None:
        self.text = syntax.visible(text)
        self.original = text
        self.draft = Draft()
        self.lines = [self.draft.main]
        self.comments = self.draft.main.preface
        """Where the next comment belongs."""
        self.comment_length = 0
        self.at = read_header(text, 0)[1]
        self.count = 0
        self.pending_number: int | None = None
        self.pending_dots = 0

    def run(self) -> None:
        next_token = _tokens().match
        while token := next_token(self.text, self.at):
            kind = token.lastgroup or ""
            self.at = token.end()
            if kind == "usual":
                if token[1]:
                    self.pending_number, self.pending_dots = int(token[1]), len(token[2])
                self.move(token[kind], token.start(kind))
            elif kind == "move" and compiled(_NOVELTY).fullmatch(token[kind]):
                self.move(token[kind][:-1], token.start(kind))
                self.at -= 1
            elif kind != "move" and self._skip_prose(token.start(kind)):
                continue
            elif kind not in ("ignored", "sign"):
                getattr(self, kind)(token[kind], token.start(kind))
        if len(self.lines) > 1:
            raise _Stop(self.lines[-1].offset, "pgn.open_variation")

    def move(self, text: str, offset: int) -> None:
        self.count += 1
        if self.count > limits.MOVES:
            self.draft.main.moves.clear()  # a refusal should not wait for them to be played
            raise _Stop(offset, "pgn.too_many_moves", limit=limits.MOVES)
        move = Written(text, offset, self.pending_number, self.pending_dots > 1)
        self.lines[-1].moves.append(move)
        self.draft.texts.add(text)
        self.comments, self.comment_length = move.comments, 0
        self.pending_number, self.pending_dots = None, 0

    def number(self, text: str, offset: int) -> None:
        if self.pending_dots and compiled(r"(?<=\. )[0-9]+(?![0-9.…])").match(self.text, offset):
            self.move(text, offset)  # where a move is due, as in "5. 44"
            return
        self.pending_number, self.pending_dots = int(text.rstrip(".-")), 0
        if len(self.lines) == 1 and self.text.startswith(")", self.at):
            self.at += 1

    def dots(self, text: str, offset: int) -> None:
        if self.pending_number is not None or not self.lines[-1].moves:
            self.pending_dots += len(text) if text != "…" else 3

    def word(self, text: str, offset: int) -> None:
        if text == "}":
            raise _Stop(offset, "pgn.stray_brace")
        heading = compiled(rf"[^{{}}]{{1,500}}?(?={syntax.FIRST_MOVE})")
        at_top = not self.count and self.pending_number is None and len(self.lines) == 1
        if at_top and (match := heading.match(self.text, offset)):
            self.at = match.end()
        else:
            self.move(excerpt(text), offset)  # it fails as a move, and can be mended as one

    def result(self, text: str, offset: int) -> None:
        is_alone_in_brackets = len(self.lines) == 2 and not self.lines[-1].moves
        if len(self.lines) == 1 or is_alone_in_brackets:
            self.draft.result = syntax.result(text)

    def nag(self, text: str, offset: int) -> None:
        self._glyph(int(text.lstrip("\\$")))

    def symbol(self, text: str, offset: int) -> None:
        if text.isalpha() and self.pending_number is not None:
            self.move(text, offset)  # the N of "2. N f3" is no novelty
        else:
            self._glyph(glyphs.TYPED[compiled(DASH).sub("-", text)])

    def comment(self, text: str, offset: int) -> None:
        self.at, closed = syntax.comment_end(self.text, offset)
        if not closed:
            raise _Stop(offset, "pgn.open_comment")
        text = self.original[offset + 1 : self.at - 1]
        self.command(text, offset)
        if "{" in text and compiled(syntax.ANY_MOVE).search(text, 0, text.rindex("{")):
            self._remark(offset, "pgn.brace_in_comment")

    def rest_of_line(self, text: str, offset: int) -> None:
        more_moves = compiled(rf";\s*{syntax.NUMBERED}[+#!?,]*\s*(?:$|[;*]|{MOVE}|{RESULT})")
        if self.count and more_moves.match(text):
            self._remark(offset, "pgn.semicolon")
        self.command(text[1:], offset)

    def command(self, text: str, offset: int) -> None:
        self.comment_length += len(text)
        if self.comment_length > limits.COMMENT:
            raise _Stop(offset, "pgn.long_comment", limit=limits.COMMENT)
        self.comments.append(text)

    def escape(self, text: str, offset: int) -> None:
        if not self._begins_line(offset):
            self.at = offset + 1
            self.move("%", offset)

    def opening(self, text: str, offset: int) -> None:
        if text == "[" and (tag := read_tag(self.original, offset)):
            self.at = tag[2]
            self.comments.clear()  # what stands among the tags is no preface
            return
        if len(self.lines) > limits.NESTING:
            raise _Stop(offset, "pgn.too_deep", limit=limits.NESTING)
        line = Line(offset)
        if moves := self.lines[-1].moves:
            moves[-1].variations.append(line)
        elif text == "[":
            raise _Stop(offset, "pgn.bad_tag", text=excerpt(self.text[offset:].partition("\n")[0]))
        self.lines.append(line)
        self.comments, self.comment_length = line.preface, 0
        self.pending_number, self.pending_dots = None, 0

    def closing(self, text: str, offset: int) -> None:
        if len(self.lines) == 1:
            raise _Stop(offset, "pgn.stray_bracket", text=text)
        line, outer = self.lines.pop(), self.lines[-1]
        self.pending_number, self.pending_dots = None, 0
        if not outer.moves:
            if line.moves:
                raise _Stop(line.offset, "pgn.early_variation")
            self.comments = outer.preface
        else:
            move = outer.moves[-1]
            if not line.moves:
                move.variations.pop()
                for nag in line.glyphs:
                    self._glyph(nag)
            # In the tree, a variation on a variation's first move stands beside it, not inside.
            beside = len(outer.moves) == 1 and len(self.lines) > 1
            inside = move.variations and not beside
            self.comments = move.variations[-1].afterword if inside else move.comments
        self.comment_length = sum(map(len, self.comments))
        for comment in () if line.moves else line.preface:
            self.command(comment, offset)

    def _glyph(self, nag: int) -> None:
        line = self.lines[-1]
        holder = line.moves[-1] if line.moves else line
        if nag not in holder.glyphs:
            holder.glyphs += (nag,)

    def _begins_line(self, offset: int) -> bool:
        before = self.text[max(0, offset - 200) : offset]
        return not before.rpartition("\n")[2].strip()

    def _skip_prose(self, offset: int) -> bool:
        """Pass over a heading or a sentence that has a line to itself."""
        if not compiled(syntax.PROSE_START).match(self.text, offset) or not self._begins_line(
            offset
        ):
            return False
        line = self.text[offset : syntax.line_end(self.text, offset)]
        if not syntax.is_prose(line):
            return False
        self.at = offset + len(line)
        if self.count:
            self.draft.result = syntax.final_result(line) or self.draft.result
        if self.count or not compiled(syntax.NUMBERED).search(self.text, self.at, self.at + 2000):
            self._remark(offset, "pgn.prose", text=excerpt(line))
        return True

    def _remark(self, offset: int, kind: str, **values: object) -> None:
        if len(self.draft.remarks) < _REMARKS:
            self.draft.remarks.append(Fault(offset, Message(kind, **values)))
