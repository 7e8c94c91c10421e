"""Words that lead the board: a half-move starts as it is named, and the words wait for it.

A stretch of video is a row of *beats*, such as a wait and then one half-move after another.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from succession_chess.scene import Paragraph
from succession_chess.timeline import paging
from succession_chess.timeline.fit import total
from succession_chess.video import SAMPLE_RATE, Samples

if TYPE_CHECKING:
    from succession_chess.speech import Speech, Voice

Span = tuple[Fraction, Fraction]

_UNNOTICED = Fraction(1, 12)
"""Seconds. The board and the voice may be this far apart, rather than wait for so short a time."""
_SOFT_EDGE = SAMPLE_RATE // 200
"""Samples over which a cut in speech fades, so that it does not click."""


class Excerpt(NamedTuple):
    """A part of some speech, from `start` for so many `seconds`."""

    speech: Speech
    start: Fraction
    seconds: Fraction

    def samples(self) -> Samples:
        import numpy as np

        first = round(self.start * SAMPLE_RATE)
        part = self.speech.samples()[first : first + round(self.seconds * SAMPLE_RATE)]
        to_edge = np.minimum(np.arange(len(part)), np.arange(len(part))[::-1])
        return (part * np.minimum(1, to_edge / _SOFT_EDGE)).astype(np.float32)


class PlacedText(NamedTuple):
    """A caption or a note in its place in the video. All times are running times."""

    words: Paragraph
    start: Fraction
    end: Fraction
    times: tuple[Span, ...] = ()
    """When each word is said or read, if the words lead the board."""
    sounds: tuple[tuple[Fraction, Excerpt], ...] = ()
    """Its speech, in parts, each with its start."""
    whole: bool = True
    """If not, only as much is shown as there is time to read."""


@dataclass(frozen=True)
class Narration:
    """Words at the pace of a voice or of a reader."""

    words: Paragraph
    times: tuple[Span, ...]
    seconds: Fraction
    speech: Speech | None = None
    anchors: Mapping[int, int] = field(default_factory=dict)
    """For each beat that the words name, in order, the word's place. The first beat is a wait."""

    @staticmethod
    def spoken(words: Paragraph, voice: Voice, anchors: Mapping[int, int]) -> Narration:
        speech = voice.speak([word.text for word in words])
        return Narration(words, speech.times, speech.seconds, speech, anchors)

    @staticmethod
    def read(words: Paragraph, speed: Fraction | None, anchors: Mapping[int, int]) -> Narration:
        marks = [60 * n / (speed or paging.ORDINARY_SPEED) for n in paging.lengths(words)]
        return Narration(words, tuple(pairwise(marks)), marks[-1], None, anchors)

    def needs(
        self, floors: Sequence[Fraction], moving: Sequence[bool], breath: Fraction
    ) -> list[Fraction]:
        """The least that each beat lasts, for the words from one named beat to the next to fit."""
        needs = list(floors)
        named = [(beat, self.times[word][0]) for beat, word in self.anchors.items()]
        marks = [(0, Fraction(0)), *named, (len(needs), self.seconds + breath)]
        for (first, begins), (end, ends) in pairwise(marks):
            lacking = ends - begins - total(needs[first:end])
            is_first_wait = first == 0 and begins == 0 and end < len(needs)
            if lacking > (_UNNOTICED if is_first_wait else 0):
                takers = [beat for beat in range(first, end) if moving[beat]] or [end - 1]
                for beat in takers:
                    needs[beat] += lacking / len(takers)
        return needs

    def placed(self, starts: Sequence[Fraction], end: Fraction) -> PlacedText:
        """With the beats starting at these times. Where the board is slower, the words pause."""
        delays = {0: starts[0]}  # by the word from which each holds
        breaths, earliest = self._breaths(), 0
        for beat, word in self.anchors.items():
            delay = starts[beat] - self.times[word][0]
            if delay > next(reversed(delays.values())) + _UNNOTICED:
                places = (at for kind in breaths for at in reversed(kind) if earliest <= at <= word)
                delays[next(places, word)] = delay
            earliest = word + 1
        times: list[Span] = []
        sounds = []
        for (first, last), delay in zip(
            pairwise([*delays, len(self.words)]), delays.values(), strict=True
        ):
            times += [(begins + delay, ends + delay) for begins, ends in self.times[first:last]]
            if self.speech:
                begins, ends = self._gap_before(first), self._gap_before(last)
                sounds.append((begins + delay, Excerpt(self.speech, begins, ends - begins)))
        return PlacedText(self.words, starts[0], end, tuple(times), tuple(sounds))

    def _breaths(self) -> tuple[list[int], list[int]]:
        """Where a pause sounds natural: best before a sentence, else before a clause."""
        clauses = [n for n, word in enumerate(self.words, 1) if word.text[-1] in ",;:"]
        return [0, *paging.sentence_ends(self.words)], clauses

    def _gap_before(self, word: int) -> Fraction:
        if word == 0:
            return Fraction(0)
        if word == len(self.words):
            return self.seconds
        return (self.times[word - 1][1] + self.times[word][0]) / 2


def shared_out(
    seconds: Fraction, needs: Sequence[Fraction], wishes: Sequence[Fraction]
) -> list[Fraction]:
    """Lengths that add up to `seconds`. What the needs leave goes to beats that wish for more."""
    spare = seconds - total(needs)
    wants = [max(wish - need, Fraction(0)) for need, wish in zip(needs, wishes, strict=True)]
    share = min(Fraction(1), spare / total(wants)) if any(wants) else Fraction(0)
    lengths = [need + want * share for need, want in zip(needs, wants, strict=True)]
    lengths[-1] += seconds - total(lengths)
    return lengths
