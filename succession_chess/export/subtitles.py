"""Captions and notes as SubRip or WebVTT subtitles, cut at the times of their words."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from succession_chess.scene import Paragraph, Word
from succession_chess.timeline import paging
from succession_chess.timeline.narration import PlacedText, Span

LINE = 42
"""Columns, of which an ideograph takes two. A subtitle has at most two lines."""

# In seconds.
_LINGER = Fraction(1, 2)
_SHORTEST, _LONGEST = Fraction(1), Fraction(7)
_PAUSE = Fraction(1)

_LETTER = re.compile(r".[。！？，、；：」』）”\u0300-\u036f]{0,4}")
"""A character, with any marks after it that may not begin a line."""


class _Cue(NamedTuple):
    start: Fraction
    end: Fraction
    text: str


def written(texts: Iterable[PlacedText], format: str) -> str:
    """The text of an "srt" or a "vtt" file."""
    cues = [cue for text in texts for cue in _cues(text) if cue.end > cue.start]
    if format == "vtt":
        blocks = (f"{_times(cue, '.')}\n{html.escape(cue.text, quote=False)}\n\n" for cue in cues)
        return "WEBVTT\n\n" + "".join(blocks)
    return "".join(
        f"{number}\n{_times(cue, ',')}\n{_inert(cue.text)}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def _cues(text: PlacedText) -> Iterator[_Cue]:
    """A spoken one comes with its first word and lingers after its last. Others fill the time."""
    words, times = _in_pieces(*_timed(text))
    spans = list(_spans(words, times, spoken=bool(text.sounds)))
    starts = [times[first][0] for first, _ in spans]
    for (first, last), start, following in zip(
        spans, starts, [*starts[1:], text.end], strict=False
    ):
        end = max(times[last - 1][1] + _LINGER, start + _SHORTEST) if text.sounds else following
        yield _Cue(start, min(end, following), "\n".join(_lines(words[first:last])))


def _timed(text: PlacedText) -> tuple[Paragraph, Sequence[Span]]:
    """The words that are shown or said. Those with no times of their own share the time evenly."""
    if text.times:
        return text.words, text.times
    words, seconds = text.words, text.end - text.start
    if not text.whole:
        words = _readable(words, seconds)
    read = [10 * length + count for count, length in enumerate(paging.lengths(words))]  # never 0
    return words, list(pairwise(text.start + seconds * each / read[-1] for each in read))


def _readable(words: Paragraph, seconds: Fraction) -> Paragraph:
    """The sentences that there is time to read or to skim, and the first in any case.

    The panel may show more, since it shows them all at once.
    """
    budget = max(paging.readable_in(seconds), paging.GLANCE)
    words = words[: paging.pages(words, budget, lambda _: True)[-1].end]
    ends, read = paging.sentence_ends(words), paging.lengths(words)
    return words[: max((end for end in ends if read[end] <= budget), default=ends[0])]


def _in_pieces(words: Paragraph, times: Sequence[Span]) -> tuple[Paragraph, list[Span]]:
    """With no control characters, and with every word that is wider than a line cut up."""
    pieces, spans = [], []
    for word, (start, end) in zip(words, times, strict=True):
        text = re.sub(r"[\x00-\x1f\x7f-\x9f]", "", word.text)
        if not text:
            continue
        parts = _LETTER.findall(text) if _width(text) > LINE else [text]
        for index, part in enumerate(parts):
            pieces.append(Word(part, word.style, word.glued or index > 0))
            share = (end - start) / len(parts)
            spans.append((start + share * index, start + share * (index + 1)))
    return tuple(pieces), spans


def _spans(words: Paragraph, times: Sequence[Span], spoken: bool) -> Iterator[tuple[int, int]]:
    """The words of each subtitle: whole sentences if they fit, else up to a comma, else evenly."""

    def fits(first: int, last: int) -> bool:
        # Moves are short to write and long to say: two lines of them could last 20 seconds.
        drags = spoken and times[last - 1][1] - times[first][0] > _LONGEST
        return not drags and _even_cut(words[first:last])[1] <= LINE

    sentences, first = set(paging.sentence_ends(words)), 0
    while first < len(words):
        last = first + 1
        while last < len(words) and fits(first, last + 1):
            if spoken and times[last][0] - times[last - 1][1] > _PAUSE:
                break
            last += 1
        else:
            last = _best_cut(words, first, last, sentences)
        yield first, last
        first = last


def _best_cut(words: Paragraph, first: int, most: int, sentences: set[int]) -> int:
    cuts = range(most, first, -1)
    if end := next((cut for cut in cuts if cut in sentences), None):
        return end
    late = cuts[: max(1, len(cuts) * 2 // 3)]
    if comma := next((cut for cut in late if words[cut - 1].text[-1] in ",;:，、；："), None):
        return comma
    # Rather two halves than a full subtitle and a stray word.
    stray = next((end for end in range(most, most + 4) if end in sentences), None)
    return max(first + 1, min(most, (first + stray + 1) // 2)) if stray else most


def _lines(words: Paragraph) -> list[str]:
    """One line, or two that are as even as can be."""
    cut = _even_cut(words)[0]
    return [paging.text_of(part) for part in (words[:cut], words[cut:]) if part]


def _even_cut(words: Paragraph) -> tuple[int, int]:
    """How many words go on the first line, and how wide the wider line is."""
    spaces = [not word.glued for word in words]
    ends = list(
        accumulate(_width(word.text) + space for word, space in zip(words, spaces, strict=True))
    )
    if (whole := ends[-1] - spaces[0]) <= LINE:
        return len(words), whole
    cuts = (
        (cut, max(ends[cut - 1] - spaces[0], ends[-1] - ends[cut - 1] - spaces[cut]))
        for cut in range(1, len(words))
        if words[cut].text[0] not in ",;:!?)"
    )
    return min(cuts, key=lambda each: each[1], default=(len(words), whole))


@lru_cache(maxsize=256)
def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _times(cue: _Cue, point: str) -> str:
    def time(seconds: Fraction) -> str:
        whole, thousandths = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{thousandths:03}"

    return f"{time(cue.start)} --> {time(cue.end)}"


def _inert(text: str) -> str:
    """SubRip has no escapes, so an invisible word joiner breaks up what players would obey."""
    return re.sub(r"([<{\\&](?=\S)|--(?=>))", "\\1\u2060", text)
