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
    rf"(?m)(?P<skipped>^[^\S\n]*[%;].*)|(?P<comment>\{{)|(?P<tag>\[)|(?P<numbered>{NUMBERED})"
    rf"|(?<!\w)(?=\S{{0,2}}[a-j]|[O0]-){MOVE}(?=[+#!?,]*[^\S\n]*(?:$|[{{($*]|{MOVE}))"
)
_STRUCTURE = (
    rf"(?=[\n{{;()\[*01O½])(?:[{{;()\[]|(?P<result>{RESULT})|\n(?:(?P<escape>[^\S\n]*%)"
    rf"|(?P<restart>(?=[^\S\n]*1[^\S\n]*\.?\s*{MOVE}))|(?P<prose>(?={syntax.PROSE_START}))))"
)
_TAG_IN_COMMENT = r'(?m)^[^\S\n]*\[\w+\s+["“„«].*\][^\S\n]*$|\[Event "'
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


def comment_end(text: str, start: int) -> tuple[int, bool]:
    """Where the comment that opens at `start` ends, and whether a brace closes it.

    One that was never closed ends at the next game's tags, so that it costs only its own game.
    """
    close = text.find("}", start)
    stop = len(text) if close < 0 else close
    if text.find("[", start, stop) >= 0 and (
        tag := compiled(_TAG_IN_COMMENT).search(text, start, stop)
    ):
        too_long = stop - start > limits.COMMENT
        if close < 0 or too_long or text.find("{", tag.end(), stop) >= 0:
            return tag.start(), False
    return (stop, False) if close < 0 else (close + 1, True)


class _Scanner:
    def __init__(self, text: str, complete: bool) -> None:
        # Every character keeps its offset.
        text = text.replace("\r\n", " \n").replace("\r", "\n")
        self.text = compiled(f"[{syntax.INVISIBLE}]").sub(" ", text)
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
        if not has_result:
            end = begin + len(self.text[begin:end].rstrip())
        return begin, end, tags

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
                end, closed = self._comment_end(here, stray=True)
                if closed:
                    at, preface = end, here if preface is None else preface
            elif kind == "tag":
                if read_tag(text, here):
                    return here
            elif kind != "skipped":
                if not any(map(str.isalnum, lead)) or compiled(r"1(?![0-9])").match(match[0]):
                    return here if preface is None else preface
                if kind == "numbered" and compiled(r"\s*1\.").match(lead):
                    return line  # the first move is misspelt
        if preface is not None and not self.complete and not text[at : self.horizon].strip():
            raise _Unfinished
        return None

    def _extent(self, begin: int) -> tuple[int, dict[str, str], bool]:
        """The end of the game that starts here, its tags, and whether a result ends it."""
        text = self.text
        tags, at = read_header(text, begin)
        depth = moves = 0
        while match := compiled(_STRUCTURE).search(text, at):
            here, kind = match.start(), match.lastgroup or match[0]
            if moves < 2 and not text[at:here].isspace():
                found = compiled(syntax.ANY_MOVE).finditer(text, at, here)
                moves += len(list(islice(found, 2)))
            at = match.end()
            if kind == "{":
                at, _ = self._comment_end(here)
            elif kind in (";", "escape"):
                at = syntax.line_end(text, at)
            elif kind in ("(", ")"):
                depth = depth + 1 if kind == "(" else max(0, depth - 1)
            elif kind == "[" and (tag := read_tag(text, here)):
                name, value, at = tag
                if moves or name in tags:
                    return here, tags, False
                tags[name] = value
            elif kind == "result" and (not depth or compiled(r" *\n\s*\n1\.").match(text, at)):
                last_words = compiled(_LAST_WORDS).match(text, at)
                return last_words.end() if last_words else at, tags, True
            elif kind == "restart" and not depth:
                if moves > 1 or (moves and text[begin:here].rstrip(" ").endswith("\n")):
                    return here, tags, False
            elif kind == "prose" and syntax.is_prose(line := text[at : syntax.line_end(text, at)]):
                at += len(line)
                if moves and not depth and syntax.final_result(line):
                    return at, tags, True
        return len(text), tags, False

    def _comment_end(self, start: int, stray: bool = False) -> tuple[int, bool]:
        end, closed = comment_end(self.text, start)
        if not (closed or self.complete) and len(self.text) - start <= limits.COMMENT:
            raise _Unfinished
        # Among stray text, a brace is a comment's only if it is closed before another opens.
        return end, closed and not (stray and self.text.find("{", start + 1, end) >= 0)

    def _is_title(self, start: int, begin: int, end: int) -> bool:
        """Whether a few moves, with no tag and no result, are only mentioned in a sentence."""
        line = max(start, self.text.rfind("\n", start, begin) + 1)
        text = re.sub(r"\{[^{}]*\}|;.*", " ", self.text[line:end])
        lines = [line for line in text.split("\n") if compiled(NUMBERED).search(line)]
        few = (
            0 < sum(len(compiled(syntax.ANY_MOVE).findall(line)) for line in lines) <= _TITLE_MOVES
        )
        return few and all(map(compiled(syntax.WORD).search, lines))
