"""How long a step and its slots must last, whatever x turns out to be."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from succession_chess.pgn import Node
from succession_chess.scene import Fits
from succession_chess.timeline import fit, paging
from succession_chess.timeline.animate import HALF_MOVE_SECONDS
from succession_chess.timeline.fit import Elastic, total
from succession_chess.timeline.mentions import mentions
from succession_chess.timeline.narration import Narration, shared_out
from succession_chess.timeline.notes import SILENCE
from succession_chess.timeline.scenes import Scenes
from succession_chess.timeline.slots import Slot, Slots
from succession_chess.timeline.steps import (
    Hold,
    Intro,
    Moves,
    Outro,
    Play,
    Puzzle,
    Step,
    Telling,
    Title,
)

if TYPE_CHECKING:
    from succession_chess.speech import Voice

# In seconds.
GLIDE = Fraction(7, 10)
_DISSOLVE = Fraction(2, 5)
_BREATH, _SHORT_BREATH = Fraction(1, 2), Fraction(3, 10)
_LAST_LOOK = Fraction(1)
_QUICKEST_MOVE = Fraction(3, 10)
_TO_LOOK = {"title": 3, "chapter": 2, "arrows": 2, "spotlight": 2, "draw": 2}


class Part(NamedTuple):
    """A slot that is long enough for its note."""

    slot: Slot
    narration: Narration | None = None
    """The note, if it leads the board."""
    needs: Sequence[Fraction] = ()
    """The least for the wait before the first half-move, and for each half-move."""


class Plan:
    """One step. `previous` is the plan of the last one that is seen."""

    def __init__(
        self,
        step: Step,
        previous: Plan | None,
        scenes: Scenes,
        fits: Fits,
        voice: Voice | None,
        advance: Callable[[int], None],
    ) -> None:
        """`advance` is told of each half-move that is planned: speaking their notes takes time."""
        self.step, self.scenes, self._options = step, scenes, scenes.options
        self._voice = None if step.recording else voice
        self.caption = paging.words_of(step.caption)
        self.glides = bool(previous and _glides(step, previous.step))
        self.fade = _fade(step, previous.step) if previous else Fraction(0)
        self.slots = Slots(
            step, scenes, fits, aloud=bool(self._voice) and step.notes >= Telling.SPOKEN
        )
        self.parts: list[Part] = []
        for slot in self._with_wait():
            self.parts.append(self._part(slot))
            advance(1 if slot.kind == "move" else 0)
        self.captioned = self._make_room_for_caption()
        """How many of the parts the caption lies over."""
        self.narration = self._spoken_caption()
        self._needs = self._caption_needs()
        self._least = max(self._usual_least(), total(self._needs))

    @property
    def is_seen(self) -> bool:
        return bool(self._least or any(part.slot.units or part.slot.least for part in self.parts))

    def elastics(self) -> list[Elastic]:
        """Its length at any tempo is the sum of these."""
        each = self._elastics()
        return [*fit.at_least(each[: self.captioned], self._least), *each[self.captioned :]]

    def is_too_fast(self, tempo: Fraction) -> bool:
        """Whether its x has to be raised to one frame."""
        return isinstance(self.step, Moves) and self._x().at(tempo) * self._options.fps < 1

    def lengths(self, tempo: Fraction) -> list[list[Fraction]]:
        """For each part, the seconds of its beats: one, but for the half-moves of a what-if."""
        seconds = [elastic.at(tempo) for elastic in self._elastics()]
        captioned, rest = seconds[: self.captioned], [[each] for each in seconds[self.captioned :]]
        if not self._needs:
            moving = [n for n, part in enumerate(self.parts[: self.captioned]) if part.slot.units]
            lacking = max(Fraction(0), self._least - total(captioned))
            captioned[moving[-1] if moving else -1] += lacking
            return [[each] for each in captioned] + rest
        counts = [len(_beats(part.slot)) for part in self.parts[: self.captioned]]
        wishes = [each / n for each, n in zip(captioned, counts, strict=True) for _ in range(n)]
        beats = iter(shared_out(max(self._least, total(captioned)), self._needs, wishes))
        return [[next(beats) for _ in range(count)] for count in counts] + rest

    def _with_wait(self) -> Iterator[Slot]:
        """The slots, after one in which a step's moves wait for the camera and the dissolve."""
        if isinstance(self.step, Moves):
            wait = self.slots.hold("zoom" if self.glides else "pause", self.step.at)
            yield wait._replace(least=max(self.fade, GLIDE) if self.glides else self.fade)
        yield from self.slots

    def _part(self, slot: Slot) -> Part:
        words, options, telling = slot.note.words, self._options, self.step.notes
        if options.read_speed:
            to_read = paging.reading_time(words, options.read_speed)
            slot = slot._replace(least=max(slot.least, ceil(to_read * options.fps) / options.fps))
        has_prose, moves = paging.has_prose(words), len(slot.line.own)
        if not (has_prose or (words and slot.kind != "what_if")):
            return Part(slot)
        floors = [Fraction(0), *[HALF_MOVE_SECONDS] * moves]
        if self._voice and telling >= Telling.SPOKEN:
            narration = Narration.spoken(words, self._voice, self._anchors(slot))
        elif telling >= (Telling.TIMED if has_prose else Telling.WHOLE):
            narration = Narration.read(words, options.read_speed, self._anchors(slot))
            floors[-1] = _LAST_LOOK
        else:
            return Part(slot)
        if not narration.seconds:
            return Part(slot)
        needs = narration.needs(floors, [False, *[True] * moves], _SHORT_BREATH)
        return Part(slot._replace(least=max(slot.least, total(needs))), narration, needs)

    def _anchors(self, slot: Slot) -> dict[int, int]:
        """The word at which each half-move starts: where it is inline, or in the first sentence."""
        beats, words = {node: n for n, node in enumerate(slot.line.own, 1)}, slot.note.words
        inline = {beats[node]: word for word, node in slot.note.nodes.items() if node in beats}
        if inline or not beats:
            return inline
        opening = words[: paging.sentence_ends(words)[0]]
        return mentions(opening, {1: slot.line.own[0]}, self.scenes.game, self.scenes.lang)

    def _make_room_for_caption(self) -> int:
        """How many parts come before the first note, and so have the caption.

        A note on the very first move would leave it none, so that note follows its move.
        """
        noted = [n for n, part in enumerate(self.parts) if part.narration]
        if not (self.caption and noted):
            return len(self.parts)
        first, slot = noted[0], self.parts[noted[0]].slot
        if first == 1 and slot.kind == "move":
            after = self._part(self.slots.hold("note", slot.line.own[0], slot.note))
            self.parts[1:2] = Part(slot._replace(note=SILENCE, least=Fraction(0))), after
            return 2
        return first

    def _spoken_caption(self) -> Narration | None:
        if not (self._voice and self.caption):
            return None
        beats = (node for part in self.parts[: self.captioned] for node in _beats(part.slot))
        moves = {number: node for number, node in enumerate(beats) if node}
        anchors = mentions(self.caption, moves, self.scenes.game, self.scenes.lang)
        return Narration.spoken(self.caption, self._voice, anchors)

    def _caption_needs(self) -> list[Fraction]:
        """The least for each beat, if a spoken caption names moves."""
        if not (self.narration and self.narration.anchors and isinstance(self.step, Moves)):
            return []
        x = max(self._asked_x(self.step), 1 / self._options.fps)
        floors, moving = [], []
        for slot, *_ in self.parts[: self.captioned]:
            count = len(_beats(slot))
            floors += [max(slot.least / count, min(_QUICKEST_MOVE, slot.units * x / count))] * count
            moving += [slot.units > 0] * count
        return self.narration.needs(floors, moving, _BREATH)

    def _usual_least(self) -> Fraction:
        """A recording or `seconds` sets the length. Else there is time to look, read and listen."""
        step, speed = self.step, self._options.read_speed
        heard = self.narration.seconds if self.narration else Fraction(0)
        if heard:
            heard += _BREATH
        if isinstance(step, Puzzle):
            return step.count + max(_fixed(step) or Fraction(0), heard, self.fade + _BREATH)
        if (fixed := _fixed(step)) is not None:
            return max(fixed, heard)
        if isinstance(step, Moves):
            return max(paging.unhurried_time(self.caption, speed), heard)
        card = f"{step.card.headline} {step.card.subhead}" if isinstance(step, Title) else ""
        to_read = paging.unhurried_time(paging.words_of(card) + self.caption, speed)
        if isinstance(step, Hold | Title):
            to_look = Fraction(_TO_LOOK.get(step.kind, 1))
        elif isinstance(step, Outro):
            to_look = self._options.outro * (2 if step.review and not step.caption else 1)
        else:
            to_look = self._options.intro
        return max(to_read, to_look, heard, self.fade + _BREATH)

    def _x(self) -> Elastic:
        """A step of fixed length has the x that fills it, unless it names its own."""
        if not isinstance(self.step, Moves):
            return Elastic(Fraction(0))
        if self.step.x is None and _fixed(self.step) is not None:
            waits = total(part.slot.least for part in self.parts if not part.slot.units)
            return Elastic((self._least - waits) / sum(part.slot.units for part in self.parts))
        return Elastic(Fraction(0), self._asked_x(self.step))

    def _asked_x(self, step: Moves) -> Fraction:
        return self._options.x if step.x is None else step.x

    def _elastics(self) -> list[Elastic]:
        x = self._x()
        shortest = max(x.least, 1 / self._options.fps)
        return [
            Elastic(max(slot.least, slot.units * shortest), slot.units * x.rate)
            for slot, *_ in self.parts
        ]


def _beats(slot: Slot) -> Sequence[Node | None]:
    """The half-moves of a slot that a caption can start, each by itself."""
    return (slot.line.own if slot.kind == "what_if" else slot.line.own[:1]) or (None,)


def _fixed(step: Step) -> Fraction | None:
    recorded = step.recording.seconds if step.recording else None
    return max((each for each in (step.seconds, recorded) if each is not None), default=None)


def _is_card(step: Step) -> bool:
    return isinstance(step, Title | Intro | Outro)


def _glides(step: Step, previous: Step) -> bool:
    cuts = _is_card(step) or (isinstance(step, Hold) and step.kind == "jump")
    return not cuts and step.view.camera != previous.view.camera


def _fade(step: Step, previous: Step) -> Fraction:
    if step.fade is not None:
        return step.fade
    flips = isinstance(step, Hold) and step.kind == "flip"
    turns = isinstance(step, Puzzle | Play) and _turns(step, previous)
    return _DISSOLVE if _is_card(step) or _is_card(previous) or flips or turns else Fraction(0)


def _turns(step: Step, previous: Step) -> bool:
    return step.view.game is previous.view.game and step.view.flipped != previous.view.flipped
