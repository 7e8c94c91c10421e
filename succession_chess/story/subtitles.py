"""Captions as SubRip subtitles, and chapters as YouTube reads them in a description."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor
from typing import NamedTuple

from succession_chess.export.reel import timecode
from succession_chess.scene import Paragraph, prose
from succession_chess.timeline import reading

_LINE = 42
"""Characters. A subtitle has at most two lines."""
SHORTEST_CHAPTER, FEWEST_CHAPTERS = 10, 3
"""YouTube ignores a list of chapters that falls short of either."""


class Timed(NamedTuple):
    start: Fraction
    end: Fraction
    text: str


def srt(captions: Iterable[Timed]) -> str:
    cues = (cue for caption in captions for cue in _cues(caption))
    return "".join(
        f"{number}\n{_time(start)} --> {_time(end)}\n{_inert(text)}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def chapter_list(chapters: Sequence[tuple[Fraction, str]]) -> str:
    return "\n".join(f"{timecode(Fraction(floor(at)), 0)} {title}" for at, title in chapters)


def youtube_accepts(chapters: Sequence[tuple[Fraction, str]], seconds: Fraction) -> bool:
    starts = [floor(at) for at, _ in chapters]
    lengths = (end - start for start, end in pairwise([*starts, floor(seconds)]))
    return len(starts) >= FEWEST_CHAPTERS and min(lengths) >= SHORTEST_CHAPTER


def _cues(caption: Timed) -> Iterator[Timed]:
    words = prose(caption.text)
    pages = reading.pages(words, None, lambda part: len(_lines(part)) <= 2)
    times = [caption.start + page.opens * (caption.end - caption.start) for page in pages]
    for page, (start, end) in zip(pages, pairwise([*times, caption.end]), strict=True):
        yield Timed(start, end, "\n".join(_lines(words[page.start : page.end])))


def _lines(words: Paragraph) -> list[str]:
    text = " ".join(word.text for word in words)
    return textwrap.wrap(text, _LINE, break_long_words=False, break_on_hyphens=False)


def _time(seconds: Fraction) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"


def _inert(text: str) -> str:
    """SubRip has no escapes, so an invisible word joiner breaks up what players would obey."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", text)
    return re.sub(r"([<{\\&](?=\S)|--(?=>))", "\\1\u2060", text)
