"""Cutting a stream of text into games and the stray text between them. Knows no rules.

A game ends at its result, at a tag after moves, at a repeated tag, or where the moves start again
from 1; never at an empty line.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from succession_chess.pgn import limits, syntax
from succession_chess.pgn.syntax import MOVE, NUMBERED, RESULT, compiled
from succession_chess.pgn.tags import read_header, read_tag

_LOOKAHEAD = 8192
"""Nothing is decided this close to the end of what has been read."""
_TITLE_MOVES = 12

_OPENING = (
    rf"(?m)(?P<skipped>^[^\S\n]*[%;].*)|(?P<comment>\{{[^{{}}]*+\}})|(?P<brace>\{{(?=[^{{}}]*+\Z))|(?P<tag>\[)|(?P<numbered>{NUMBERED})"
    rf"|(?<!\w)(?=\S{{0,2}}[a-j]|[O0]-|[A-J][0-9]+-?[A-J]){MOVE}(?=[+#!?,]*[^\S\n]*(?:$|[{{($*]|{MOVE}))"
)
_RUN = rf"(?:{MOVE}[+#!?,]* ){{3}}"
_STRUCTURE = (
    rf"(?=[\n{{;()\[\]*01O½])(?:[{{;()\[\]]|(?P<result>{RESULT})"
    rf"|(?P<run_on>(?<=[0-9O+#!?}}] )(?={syntax.FIRST_MOVE})1)|\n(?:(?P<escape>[^\S\n]*%)"
    rf"|(?P<restart>(?={syntax.RESTART}))|(?P<prose>(?={syntax.PROSE_START}))))"
)
_LATER_NUMBER = r"\s(?!1\.)[0-9]{1,3}\."
_LABELLED = rf"[^{{}}\[;]{{1,200}}?{syntax.FIRST_MOVE}"
_LAST_WORDS = r"[^\S\n]*\{[^{}]*+\}|[^\S\n]*\n[^\S\n]*\{[^{}]*+\}(?=[^\S\n]*\n\s*[\n\[]|\s*\Z)"


class Part(NamedTuple):
    """A stretch of the text, exactly as it stands. The parts together are the whole."""

    text: str
    tags: dict[str, str] | None = None
    """None for stray text."""


class _Unfinished(Exception):
    """The answer depends on text that has not been read yet."""


def split(blocks: Iterable[str]) -> Iterator[Part]:
    blocks = iter(blocks)
    text, complete, seen_game = "", False, False
    while not complete:
        # Doubling keeps the work linear, though an unfinished game is scanned again.
        unread, wanted = [text], max(len(text), 2 * _LOOKAHEAD)
        while wanted > 0 and not complete:
            block = next(blocks, None)
            complete = block is None
            unread.append(block or "")
            wanted -= len(unread[-1])
        text = "".join(unread)
        scanner, start = _Scanner(text, complete), 0
        while start < len(text):
            try:
                begin, end, tags = scanner.next_game(start, seen_game)
            except _Unfinished:
                break
            if begin > start:
                yield Part(text[start:begin])
            if end > begin:
                seen_game = True
                yield Part(text[begin:end], tags)
            start = end
        text = text[start:]


class _Scanner:
    def __init__(self, text: str, complete: bool) -> None:
        # Every character keeps its offset.
        self.original = text.replace("\r\n", " \n").replace("\r", "\n")
        self.text = syntax.visible(self.original)
        self.complete = complete
        self.horizon = len(text) if complete else len(text) - _LOOKAHEAD

    def next_game(self, start: int, seen_game: bool) -> tuple[int, int, dict[str, str]]:
        """Where the next game begins and ends, and its tags. It is empty if none is in sight."""
        begin = self._opening(start)
        if begin is None:
            end = self.horizon
            if not self.complete:
                end = self.text.rfind("\n", start, end) + 1 or end
            if end <= start:
                raise _Unfinished
            return end, end, {}
        end, tags, has_result = self._extent(begin)
        if end > self.horizon:
            raise _Unfinished
        alone = not seen_game and end == len(self.text)
        if not (tags or has_result or alone) and self._is_title(start, begin, end):
            return end, end, {}
        return begin, end if has_result else self._without_footer(begin, end), tags

    def _opening(self, start: int) -> int | None:
        """The first tag, or the first move of a game without tags, or the comment before that."""
        text, at, preface = self.text, start, None
        while (match := compiled(_OPENING).search(text, at)) and match.start() < self.horizon:
            here, kind = match.start(), match.lastgroup
            if text[at:here].strip():
                preface = None
            line = max(at, text.rfind("\n", at, here) + 1)
            lead = text[line:here] if line > at or at == start or preface is not None else "text"
            at = match.end()
            if kind == "comment":
                preface = here if preface is None else preface
            elif kind == "brace":
                self._await_brace(here)
            elif kind == "tag":
                if read_tag(self.original, here):
                    return here
            elif kind != "skipped":
                if not any(map(str.isalnum, lead)) or compiled(r"1(?![0-9])").match(match[0]):
                    return here if preface is None else preface
                if compiled(r"(?::|moves)\s*$").search(lead) and compiled(_RUN).match(text, here):
                    return here
                if kind == "numbered" and compiled(r"\s*1\.").match(lead):
                    return line  # the first move is misspelt
        if not self.complete and preface is not None and not text[at : self.horizon].strip():
            raise _Unfinished
        return None

    def _extent(self, begin: int) -> tuple[int, dict[str, str], bool]:
        """The end of the game that starts here, its tags, and whether a result ends it."""
        text = self.text
        tags, at = read_header(self.original, begin)
        moves, brackets = 0, list[str]()
        while match := compiled(_STRUCTURE).search(text, at):
            here, kind = match.start(), match.lastgroup or match[0]
            if moves < (1 if brackets else 2) and not text[at:here].isspace():
                found = compiled(syntax.ANY_MOVE).finditer(text, at, here)
                moves += len(list(islice(found, 2)))
            at = match.end()
            if kind == "{":
                at = self._comment_end(here)
            elif kind in (";", "escape"):
                if not (brackets and syntax.moves_after_semicolon(text, here, brackets[-1])):
                    at = syntax.line_end(text, at)
            elif kind == "[" and (tag := read_tag(self.original, here)):
                name, value, at = tag
                if moves or name in tags:
                    return here, tags, False
                tags[name] = value
            elif kind == "(" or (kind == "[" and moves):
                brackets.append(kind)
            elif kind in (")", "]"):
                del brackets[-1:]
            elif kind == "result" and (not brackets or compiled(r" *\n\s*\n1\.").match(text, at)):
                last_words = compiled(_LAST_WORDS).match(text, at)
                return last_words.end() if last_words else at, tags, True
            elif kind == "run_on" and not brackets:
                if moves > 1 and compiled(_LATER_NUMBER).search(text, max(begin, here - 200), here):
                    return here, tags, False
            elif kind == "restart" and not brackets:
                if moves > 1 or (moves and self._stands_apart(begin, here, tags)):
                    return here, tags, False
            elif kind == "prose":
                line = text[at : syntax.line_end(text, at)]
                if syntax.is_prose(line, syntax.is_resumed(text, at + len(line))):
                    at += len(line)
                    if moves and not brackets and syntax.final_result(line):
                        return at, tags, True
                elif moves > 1 and not brackets and compiled(_LABELLED).match(line):
                    return here, tags, False
        return len(text), tags, False

    def _stands_apart(self, begin: int, end: int, tags: dict[str, str]) -> bool:
        """Whether one move before a line that begins with 1 is not the `1. e4` of `1. e5`."""
        text = self.text[begin:end].rstrip(" ")
        is_heading = not tags and compiled(rf"[^{{;]*?{syntax.WORD}").match(text)
        return text.endswith("\n") or bool(is_heading)

    def _comment_end(self, start: int) -> int:
        end, closed = syntax.comment_end(self.text, start)
        if not closed:
            self._await_brace(start)
        return end

    def _await_brace(self, start: int) -> None:
        if not self.complete and len(self.text) - start <= limits.COMMENT:
            raise _Unfinished

    def _is_title(self, start: int, begin: int, end: int) -> bool:
        """Whether a few moves, with no tag and no result, are only mentioned in a sentence."""
        lead = self.text[max(start, self.text.rfind("\n", start, begin) + 1) : begin]
        body = re.sub(rf"\{{[^{{}}]*\}}|;.*|\b{syntax.REMARK}", " ", self.text[begin:end])
        first, _, rest = body.partition("\n")
        moves, word = compiled(syntax.ANY_MOVE), compiled(syntax.WORD).search
        rows = [row for row in rest.split("\n") if moves.search(row)]
        has_open_comment = re.search(r"\{\s*\w", body)
        if has_open_comment or not all(map(compiled(syntax.PROSE_START).match, rows)):
            return False
        count = len(moves.findall(first))
        if not word(lead):
            return count <= 2 and bool(word(first))
        # After a label such as "Game 2:" they are a game, unless they head one.
        heads_a_game = compiled(rf"\s*(?:\[|{syntax.FIRST_MOVE})").match(self.text, end)
        return count <= _TITLE_MOVES and bool(word(first) or heads_a_game)

    def _without_footer(self, begin: int, end: int) -> int:
        """The end of a game that has no result, before the lines of prose that follow it."""
        lines = self.text[begin:end].rstrip().split("\n")
        moves, kept = compiled(syntax.ANY_MOVE), len(lines)
        for index in range(len(lines) - 1, 0, -1):
            line = lines[index]
            if moves.search(line) or compiled(r"[\[\]{};]").search(line):
                break
            is_prose = syntax.is_prose(line) and compiled(syntax.PROSE_START).match(line)
            if is_prose or line.strip() == "--":  # which opens a mail's signature
                kept = index
        game = "\n".join(lines[:kept]).rstrip()
        return begin + len(game if moves.search(game) else "\n".join(lines))
