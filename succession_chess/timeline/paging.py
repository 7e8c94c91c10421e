"""How long words take to read, and how they are divided into pages."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from succession_chess.pgn.sentences import breaks_between
from succession_chess.scene import Paragraph, Word, prose

ORDINARY_SPEED = Fraction(200)
"""Words a minute, where the user names no speed."""
GLANCE = 30
"""So many words can be skimmed in half the time that it takes to read them."""
MORE = Word("…")

_MOST_CHARACTERS = 1500
_LONGEST_WORD = 100
_PIECE = 10
"""Characters. A longer word than the longest is read, and paged, in pieces of about this many."""
_IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_CLAUSE = re.compile(r".{1,40}?(?:[。！？，、；：]+[」』）”]*|$)|.{20}")


class Page(NamedTuple):
    """The words from `start` to `end`. `opens` is the share of all the reading that comes first."""

    opens: Fraction
    start: int
    end: int


def words_of(text: str) -> Paragraph:
    """The text in the parts between which a page may turn."""
    return tuple(
        Word(part, glued=index > 0)
        for word in prose(text)
        for index, part in enumerate(_parts(word.text))
    )


def _parts(word: str) -> list[str]:
    """Chinese and Japanese part at each clause; a long address, or Thai, between letters."""
    if _IDEOGRAPH.search(word):
        return _CLAUSE.findall(word)
    if len(word) <= _LONGEST_WORD:
        return [word]
    letters = [at for at, sign in enumerate(word) if not unicodedata.category(sign).startswith("M")]
    return [word[start:end] for start, end in pairwise([0, *letters[_PIECE::_PIECE], len(word)])]


def text_of(words: Paragraph) -> str:
    return "".join(word.text if word.glued else f" {word.text}" for word in words).lstrip(" ")


def has_prose(words: Paragraph) -> bool:
    return any(word.style == "prose" for word in words)


def sentence_ends(words: Paragraph) -> list[int]:
    """How many words there are up to the end of each sentence."""
    ends = [
        count
        for count, (word, following) in enumerate(pairwise(words), 1)
        if word.style == "prose"
        and breaks_between(word.text, following.text if following.style == "prose" else "")
        and not (following.glued and not _IDEOGRAPH.search(following.text))
    ]
    return [*ends, len(words)]


def lengths(words: Paragraph) -> list[int]:
    """The reading, in words, before each word and after the last. Two ideographs count as one."""
    found, before, run = [0], 0, 0
    for word in words:
        if not (word.glued and run):
            before, run = found[-1], 0
        run += len(_IDEOGRAPH.findall(word.text))
        found.append(before + max(1, run // 2))
    return found


def reading_time(words: Paragraph, speed: Fraction | None) -> Fraction:
    """Bare moves take no time: they are watched, not read."""
    return 60 * lengths(words)[-1] / (speed or ORDINARY_SPEED) if has_prose(words) else Fraction(0)


def unhurried_time(words: Paragraph, speed: Fraction | None) -> Fraction:
    """A moment to find the words, and the time to read them."""
    seconds = reading_time(words, speed)
    return max(Fraction(2), 1 + seconds) if seconds else seconds


def is_hurried(to_read: Fraction, seconds: Fraction) -> bool:
    """Whether a note is cut short for lack of time, or is too long even to skim."""
    return to_read > min(2 * seconds, max(seconds, 60 * GLANCE / ORDINARY_SPEED))


def readable_in(seconds: Fraction) -> int:
    return int(seconds * ORDINARY_SPEED / 60)


def pages(words: Paragraph, budget: int | None, fits: Callable[[Paragraph], bool]) -> list[Page]:
    """Whole sentences, in pages that each get their share of the time.

    The first holds all that fits. There is more only as far as `budget`, in words, pays for it.
    """
    ends, read = sentence_ends(words), lengths(words)
    spans: list[tuple[int, int]] = []
    for start, end in _spans(words, ends, fits):
        if spans and budget is not None and read[end] > budget:
            if stops := [stop for stop in ends if start < stop <= end and read[stop] <= budget]:
                spans.append((start, stops[-1]))
            break
        spans.append((start, end))
    shown = read[spans[-1][1]] or 1
    return [Page(Fraction(read[start], shown), start, end) for start, end in spans]


def _spans(
    words: Paragraph, ends: list[int], fits: Callable[[Paragraph], bool]
) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences that fit; a sentence too long for a page is cut between words."""
    size = list(accumulate((len(word.text) + 1 for word in words), initial=0))

    def furthest(start: int, stops: Sequence[int]) -> int:
        def overflows(stop: int) -> bool:
            return not fits((*words[start:stop], MORE) if stop < len(words) else words[start:])

        count = bisect_left(stops, True, key=overflows)
        return stops[count - 1] if count else start

    start = 0
    while True:
        # No page holds more, and measuring more would make a long text cost its square.
        limit = bisect_right(size, size[start] + _MOST_CHARACTERS) - 1
        end = furthest(start, ends[bisect_right(ends, start) : bisect_right(ends, limit)])
        if end == start and words:
            sentence_end = min(limit, ends[bisect_right(ends, start)])
            end = max(start + 1, furthest(start, range(start + 1, sentence_end + 1)))
        yield start, end
        if end >= len(words):
            return
        start = end
