"""Cutting a stream of text into games and the stray text between them. Knows no rules.

A game ends at its result, at a tag after moves, where its tags start again, or where the moves
start again from 1; never at an empty line.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from succession_chess.messages import Message
from succession_chess.pgn import limits, positions, sublines, syntax
from succession_chess.pgn.syntax import MOVE, NUMBERED, RESULT, compiled
from succession_chess.pgn.tags import add_tag, read_header, read_tag, starts_again

_LOOKAHEAD = 8192
"""Nothing is decided this close to the end of what has been read."""
_TITLE_MOVES = 12

_COMMENT = r"\{(?:[^{}]*+\}|(?>(?:[^{}]++|\{[^{}]*+\}){1,9})\})"
_SHORT_COMMENTS = r"(?>(?:\s*+\{[^{}]{0,1000}+\})+)"
"""Taken in one step, however many they are."""
_PROMISING = r"[0-9\[{%;/]|O-"
"""No game begins without one of these."""
_OPENING = (
    rf"(?m)(?P<skipped>^[^\S\n]*[%;].*)|(?P<comment>{_COMMENT}(?:{_SHORT_COMMENTS})?)"
    r"|(?P<brace>\{(?=[^{}]*+\Z))"
    rf"|(?P<position>^[^\S\n]*+(?={positions.LINE}))|(?P<tag>\[)|(?P<numbered>{NUMBERED})"
    rf"|(?<!\w)(?=\S{{0,2}}[a-j]|[O0]-|[A-J][0-9]+-?[A-J]){MOVE}(?=[+#!?,]*[^\S\n]*(?:$|[{{($*]|{MOVE}))"
)
_RUN = rf"(?:{MOVE}[+#!?,]* ){{3}}"
_STRUCTURE = (
    rf"(?=[\n{{;()\[\]*01O½])(?!\n[^\S\n]*+\n)(?:[{{;()\[\]]|(?P<result>{RESULT})"
    rf"|(?P<run_on>(?<=[0-9O+#!?}}] )(?={syntax.FIRST_MOVE})1)|\n(?:(?P<escape>[^\S\n]*%)"
    rf"|(?P<restart>(?={syntax.RESTART}))|(?P<prose>(?={syntax.PROSE_START}))))"
)
_LATER_NUMBER = r"\s(?!1\.)[0-9]{1,3}\."
_LABELLED = rf"[^{{}}\[;]{{1,200}}?{syntax.FIRST_MOVE}"
_LAST_WORDS = rf"[^\S\n]*{_COMMENT}|[^\S\n]*\n[^\S\n]*{_COMMENT}(?=[^\S\n]*\n\s*[\n\[]|\s*\Z)"
_TAG_START = r'\[\s?\w{1,255}\s?"'
_NEXT_HEADER = r'\n[^\S\n]*+(?:\n[^\S\n]*+(?=\[\w+ ")|(?=\[Event "))'
_NEXT_MOVES = rf"\n(?=1)(?={syntax.FIRST_MOVE})"


class Part(NamedTuple):
    """A stretch of the text, exactly as it stands. The parts together are the whole."""

    text: str
    tags: dict[str, str] | None = None
    """None for stray text."""
    excess: Message | None = None
    """The limit that a game passes at its last character. The rest of it is stray text."""


class _Unfinished(Exception):
    """The answer depends on text that has not been read yet."""


class _TooLong(Exception):
    """The game passes a limit, so that its end is not looked for with any care."""

    def __init__(self, offset: int, kind: str, limit: int) -> None:
        self.offset = offset
        self.what = Message(kind, limit=limit)


def split(blocks: Iterable[str]) -> Iterator[Part]:
    blocks = iter(blocks)
    text, complete, scanner = "", False, _Scanner()
    while not complete:
        # Growing by a factor keeps the work linear, though an unfinished game is scanned again.
        unread, wanted = [text], max(3 * len(text) - 4 * _LOOKAHEAD, 2 * _LOOKAHEAD)
        while wanted > 0 and not complete:
            block = next(blocks, None)
            complete = block is None
            unread.append(block or "")
            wanted -= len(unread[-1])
        text, start = "".join(unread), 0
        scanner.load(text, complete)
        while start < len(text):
            try:
                begin, end, tags, excess = scanner.next_game(start)
            except _Unfinished:
                break
            if begin > start:
                yield Part(text[start:begin])
            if end > begin:
                yield Part(text[begin:end], tags, excess)
            start = end
        text = text[start:]


class _Found(NamedTuple):
    begin: int
    end: int
    tags: dict[str, str]
    excess: Message | None = None


class _Scanner:
    def __init__(self) -> None:
        self.seen_game = False
        self.in_list = True
        """Whether no game with tags or moves came last, so that a FEN is no remark on one."""
        self.skipping_to = ""
        """After a game that passed a limit: the pattern that shows where the next begins."""

    def load(self, text: str, complete: bool) -> None:
        # Every character keeps its offset.
        self.original = text.replace("\r\n", " \n").replace("\r", "\n")
        self.text = syntax.visible(self.original)
        self.complete = complete
        self.horizon = len(text) if complete else len(text) - _LOOKAHEAD

    def next_game(self, start: int) -> _Found:
        """The next game. It is empty if none is in sight."""
        if self.skipping_to:
            return self._skip(start)
        begin = self._opening(start)
        if begin is None:
            end = self.horizon
            if not self.complete:
                end = self.text.rfind("\n", start, end) + 1 or end
            if end <= start:
                raise _Unfinished
            return _Found(end, end, {})
        if (line := positions.line_at(self.text, begin)) and self._is_listed(line):
            self.seen_game = self.in_list = True
            return _Found(begin, begin + len(line[0].rstrip()), positions.tags_of(line))
        tags, at = read_header(self.original, begin)
        try:
            end, has_result = self._extent(begin, at, tags)
        except _TooLong as error:
            self.seen_game, self.in_list = True, False
            is_tagged = tags or self.text[begin] == "["
            self.skipping_to = _NEXT_HEADER if is_tagged else f"{_NEXT_HEADER}|{_NEXT_MOVES}"
            return _Found(begin, error.offset + 1, tags, error.what)
        if end > self.horizon:
            raise _Unfinished
        alone = not self.seen_game and end == len(self.text)
        if not (tags or has_result or alone) and self._is_title(start, begin, end):
            return _Found(end, end, {})
        self.seen_game, self.in_list = True, False
        return _Found(begin, end if has_result else self._without_footer(begin, end), tags)

    def _skip(self, start: int) -> _Found:
        promising = compiled(_PROMISING).search(self.text, start)
        game = compiled(self.skipping_to).search(self.text, start) if promising else None
        if game:
            self.skipping_to = ""
        end = game.end() if game else self.horizon
        if end <= start:
            raise _Unfinished
        return _Found(end, end, {})

    def _is_listed(self, line: re.Match[str]) -> bool:
        """Whether a position is a game of its own, rather than the start of the moves below."""
        gap = compiled(r"\s*+").match(self.text, line.end())
        after = gap.end() if gap else line.end()
        if after > self.horizon:
            raise _Unfinished
        if positions.line_at(self.text, after):
            return True
        return self.in_list and not compiled(rf"[{{\[]|{NUMBERED}|{MOVE}").match(self.text, after)

    def _opening(self, start: int) -> int | None:
        """The first tag, or the first move of a game without tags, or the comment before that."""
        text, at, preface = self.text, start, None
        if not compiled(_PROMISING).search(text, at):
            return None
        while (match := compiled(_OPENING).search(text, at)) and match.start() < self.horizon:
            here, kind = match.start(), match.lastgroup
            if text[at:here].strip():
                preface = None
            line = max(at, text.rfind("\n", at, here) + 1)
            # An earlier match on this line, which began no game, counts as words before this one.
            follows_match = line == at and at != start and preface is None
            lead = "words" if follows_match else text[line:here]
            at = match.end()
            if kind == "comment":
                preface = here if preface is None else preface
            elif kind == "brace":
                self._await_limit(here)
            elif kind == "position":
                position = positions.line_at(self.text, at)
                if position and self._is_listed(position):
                    return at
                at = syntax.line_end(text, at)
            elif kind == "tag":
                if self._is_endless_tag(here) or read_tag(self.original, here):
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

    def _extent(self, begin: int, at: int, tags: dict[str, str]) -> tuple[int, bool]:
        """The end of the game read as far as `at`, and whether a result ends it. Adds its tags."""
        text, reach = self.text, begin + limits.TEXT
        moves, brackets, labels = 0, list[str](), set[str]()
        last_tag, has_body = at, False
        while match := compiled(_STRUCTURE).search(text, at, reach):
            here, kind = match.start(), match.lastgroup or match[0]
            if moves < (1 if brackets else 2) and not text[at:here].isspace():
                found = compiled(syntax.ANY_MOVE).finditer(text, at, here)
                moves += len(list(islice(found, 2)))
            at = match.end()
            if kind == "{":
                at = self._comment_end(here)
                reach += at - match.end() - 1
                if more := compiled(_SHORT_COMMENTS).match(text, at, at + 2 * limits.COMMENT):
                    _check_comment(here, here + len(more[0]))
                    at, reach = more.end(), reach + len(more[0]) - 2 * more[0].count("{")
            elif kind in (";", "escape"):
                goes_on = brackets and syntax.moves_after_semicolon(text, here, brackets[-1])
                if not (goes_on or (labels and sublines.follows(text, at, labels))):
                    at = syntax.line_end(text, at)
                    _check_comment(match.end() - 1, at)
                    reach += at - match.end()
            elif kind == "[" and self._is_endless_tag(here):
                raise _TooLong(here, "pgn.long_tag", limits.COMMENT)
            elif kind == "[" and (tag := read_tag(self.original, here)):
                name, value, at = tag
                # What follows the header may be a game in which no move can be read.
                gap = text[last_tag:here].strip()
                last_tag, has_body = at, has_body or bool(gap)
                if moves or compiled(r"[0-9]{1,3}\.").match(gap):
                    return here, False
                if name in tags and (has_body or starts_again(self.original, here, tags)):
                    return here, False
                add_tag(tags, name, value)
            elif kind == "(" or (kind == "[" and moves):
                brackets.append(kind)
            elif kind == ")" and (label := sublines.ending_at(text, here, labels)):
                labels.add(label)
            elif kind in (")", "]"):
                del brackets[-1:]
            elif kind == "result" and (not brackets or compiled(r" *\n\s*\n1\.").match(text, at)):
                last_words = compiled(_LAST_WORDS).match(text, at)
                return last_words.end() if last_words else at, True
            elif kind == "run_on" and not brackets:
                if moves > 1 and compiled(_LATER_NUMBER).search(text, max(begin, here - 200), here):
                    return here, False
            elif kind == "restart" and not brackets:
                if moves > 1 or (moves and self._stands_apart(begin, here, tags)):
                    return here, False
            elif kind == "prose":
                line = text[at : min(syntax.line_end(text, at), reach)]
                if syntax.is_prose(line, syntax.is_resumed(text, at + len(line))):
                    at += len(line)
                    if moves and not brackets and syntax.final_result(line):
                        return at, True
                elif moves > 1 and not brackets and compiled(_LABELLED).match(line):
                    return here, False
        if len(text) > reach:
            raise _TooLong(reach, "pgn.long_game", limits.TEXT)
        return len(text), False

    def _is_endless_tag(self, start: int) -> bool:
        reach = start + limits.COMMENT
        if not compiled(_TAG_START).match(self.text, start):
            return False
        if compiled(r'\n|"\s?\]').search(self.text, start, reach):
            return False
        self._await_limit(start)
        return len(self.text) > reach

    def _stands_apart(self, begin: int, end: int, tags: dict[str, str]) -> bool:
        """Whether one move before a line that begins with 1 is not the `1. e4` of `1. e5`."""
        text = self.text[begin:end].rstrip(" ")
        is_heading = not tags and compiled(rf"[^{{;]*?{syntax.WORD}").match(text)
        return text.endswith("\n") or bool(is_heading)

    def _comment_end(self, start: int) -> int:
        end, closed = syntax.comment_end(self.text, start)
        # A comment with a brace inside it may yet turn out to be nested.
        if not closed or self.text.count("{", start, end) > self.text.count("}", start, end):
            self._await_limit(start)
        _check_comment(start, end - 1 if closed else end)
        return end

    def _await_limit(self, start: int) -> None:
        if not self.complete and len(self.text) - start <= limits.COMMENT + 1:
            raise _Unfinished

    def _is_title(self, start: int, begin: int, end: int) -> bool:
        """Whether a few moves, with no tag and no result, are only mentioned in a sentence."""
        lead = self.text[max(start, self.text.rfind("\n", start, begin) + 1) : begin]
        body = re.sub(rf"\{{[^{{}}]*\}}|;.*|\b{syntax.REMARK}", " ", self.text[begin:end])
        first, _, rest = body.partition("\n")
        moves, words = compiled(syntax.ANY_MOVE), compiled(syntax.WORD)
        rows = [row for row in rest.split("\n") if moves.search(row)]
        has_open_comment = re.search(r"\{\s*\w", body)
        if has_open_comment or not all(map(compiled(syntax.PROSE_START).match, rows)):
            return False
        count = len(moves.findall(first))
        if not words.search(lead):
            return count <= 2 and bool(words.search(first))
        # After a label such as "Game 2:" they are a game, unless they head one.
        heads_a_game = compiled(rf"\s*(?:\[|{syntax.FIRST_MOVE})").match(self.text, end)
        return count <= _TITLE_MOVES and bool(words.search(first) or heads_a_game)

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


def _check_comment(opening: int, end: int) -> None:
    if end - opening - 1 > limits.COMMENT:
        raise _TooLong(opening, "pgn.long_comment", limits.COMMENT)
