"""The one schedule: any steps are planned, fitted to a length, and laid end to end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

from succession_chess.errors import SuccessionError, UsageError
from succession_chess.messages import Message, Notify, ignore
from succession_chess.options import Options
from succession_chess.pgn import Node
from succession_chess.scene import Fits, Picture
from succession_chess.timeline import facts, fit, paging
from succession_chess.timeline.animate import Timing
from succession_chess.timeline.narration import PlacedText, shared_out
from succession_chess.timeline.notes import SILENCE
from succession_chess.timeline.overlays import StepOverlay
from succession_chess.timeline.plans import Part, Plan
from succession_chess.timeline.scenes import Scenes
from succession_chess.timeline.segments import Animation, Segment, Timeline, frame_of
from succession_chess.timeline.steps import Moves, Play, Step, Telling

if TYPE_CHECKING:
    from succession_chess.speech import Voice

_REHEARSAL = 20
"""The progress that speaking a caption counts for, where planning a step or a move is 1."""


def schedule(
    steps: Sequence[Step],
    options: Options,
    fits: Fits,
    voice: Voice | None = None,
    notify: Notify = ignore,
    progress: Callable[[int, int], None] | None = None,
) -> Timeline:
    """`progress` follows the voice, which speaks each note and caption to learn its length."""
    plans = _planned(steps, options, fits, voice, progress if voice else None)
    tempo = _tempo(plans, options.fit)
    if tempo is None and (brief := _without_time_for_notes(steps)) != list(steps):
        plans = _planned(brief, options, fits, voice, None)
        if (tempo := _tempo(plans, options.fit)) is not None:
            notify(Message("story.no_time_for_notes"))
    if tempo is None:
        raise _cannot_fit(plans)
    layout = _Layout(options, fits)
    layout.timeline.tempo = tempo
    for plan in plans:
        layout.add(plan, plan.lengths(tempo))
        if plan.is_too_fast(tempo):
            notify(Message("story.too_fast", number=plan.step.number))
    if left_out := sum(plan.slots.left_out for plan in plans if not plan.step.view.storytelling):
        kind = "timeline.stranded" if options.variations == "all" else "timeline.left_out"
        notify(Message(kind, count=left_out))
    if options.pace == "clock" and not any(plan.scenes.clocks.waits for plan in plans):
        notify(Message("timeline.no_clocks"))
    if options.photos:
        for name in _without_photos(plan.scenes for plan in plans):
            notify(Message("export.no_photo", name=name, path=options.photos))
    if layout.hurried:
        notify(Message("timeline.hurried", count=layout.hurried, speed=paging.ORDINARY_SPEED))
    return layout.timeline


def _planned(
    steps: Sequence[Step],
    options: Options,
    fits: Fits,
    voice: Voice | None,
    progress: Callable[[int, int], None] | None,
) -> list[Plan]:
    scenes_of = cache(lambda game: Scenes(game, options))
    captions = [paging.words_of(s.caption) for s in steps if s.caption and not s.recording]
    rehearsal = _REHEARSAL * len(captions) if voice else 0
    work = rehearsal + len(steps) + sum(len(s.moves) for s in steps if isinstance(s, Play))
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, work)

    if voice:
        paragraphs = ([word.text for word in words] for words in captions)
        voice.rehearse(paragraphs, lambda said, total: advance(rehearsal * said // total - done))
        done = rehearsal
    plans, seen = [], None
    for step in steps:
        plan = Plan(step, seen, scenes_of(step.view.game), fits, voice, advance)
        plans.append(plan)
        if plan.is_seen:
            seen = plan
        advance(1)
    return plans


def _without_photos(games: Iterable[Scenes]) -> list[str]:
    names = (
        facts.player_name(scenes.game, scenes.options, color)
        for scenes in dict.fromkeys(games)
        for color, photo in scenes.photos.items()
        if not photo
    )
    return list(filter(None, dict.fromkeys(names)))


def _tempo(plans: Sequence[Plan], wanted: Fraction | None) -> Fraction | None:
    if wanted is None:
        return Fraction(1)
    return fit.tempo_for([elastic for plan in plans for elastic in plan.elastics()], wanted)


def _without_time_for_notes(steps: Sequence[Step]) -> list[Step]:
    """The steps with no time for a story's notes, for when `fit` is too short to hold them."""

    def brief(step: Step) -> Step:
        if not (step.view.storytelling and isinstance(step, Moves) and step.notes > Telling.SHOWN):
            return step
        step = replace(step, notes=Telling.HIDDEN if step.caption else Telling.SHOWN)
        return replace(step, with_preface=False) if isinstance(step, Play) else step

    return list(map(brief, steps))


def _cannot_fit(plans: Sequence[Plan]) -> SuccessionError:
    elastics = [elastic for plan in plans for elastic in plan.elastics()]
    area = "story" if any(plan.step.view.storytelling for plan in plans) else "timeline"
    if not any(elastic.rate for elastic in elastics):
        return SuccessionError(f"{area}.nothing_to_fit")
    shortest = fit.total(elastic.least for elastic in elastics)
    return UsageError(f"{area}.fit_too_short", seconds=ceil(shortest * 10) / 10)


class _Layout:
    """Adds plans to a timeline. Time is kept exact, and only boundaries are rounded to frames."""

    def __init__(self, options: Options, fits: Fits) -> None:
        self.timeline = Timeline(options.fps)
        self.hurried = 0
        self._options, self._fits, self._fps = options, fits, options.fps
        self._now = Fraction(0)
        self._overlay: StepOverlay | None = None
        self._last_picture: Callable[[], Picture] | None = None
        self._san = cache(Node.san)  # nested lines share most of their moves

    def add(self, plan: Plan, lengths: Sequence[Sequence[Fraction]]) -> None:
        under = [beat for beats in lengths[: plan.captioned] for beat in beats]
        *starts, end = (frame / self._fps for frame in self._frames(under))
        caption = PlacedText(plan.caption, starts[0], end)
        if plan.narration and plan.narration.seconds:
            caption = plan.narration.placed(starts, end)
        if caption.words and end > caption.start:
            self.timeline.texts.append(caption)
        first, last = self._frames([fit.total(map(fit.total, lengths))])
        overlay = StepOverlay(
            plan, self._overlay, range(first, last), caption, self._options, self._fits
        )
        for part, beats in zip(plan.parts, lengths, strict=True):
            self._add_part(part, beats, overlay, plan.slots.shows_notes)
            self._now += fit.total(beats)
        if last > first:
            self._overlay = overlay

    def _add_part(
        self, part: Part, beats: Sequence[Fraction], overlay: StepOverlay, shows_note: bool
    ) -> None:
        slot, seconds = part.slot, fit.total(beats)
        *starts, end = self._frames(beats)
        start, frames = starts[0], end - starts[0]
        if not frames:
            return
        timing = Timing(frames, seconds, before=self._last_picture)
        note = PlacedText(slot.note.words, start / self._fps, end / self._fps)
        if part.narration:
            wait_and_moves = shared_out(seconds, part.needs, self._wishes(part, seconds))
            starts = self._frames(wait_and_moves)[1:-1]
            note = part.narration.placed([at / self._fps for at in (start, *starts)], note.end)
            words = tuple(frame_of(begins, self._fps) - start for begins, _ in note.times)
            timing = timing._replace(words=words)
        elif not self._options.read_speed:
            note = note._replace(whole=False)
            if paging.is_hurried(paging.reading_time(note.words, None), seconds):
                self.hurried += 1
        if part.narration or len(beats) > 1:
            timing = timing._replace(starts=tuple(frame - start for frame in starts))
        if note.sounds or paging.has_prose(note.words):
            self.timeline.texts.append(note)
        animate = partial(slot.animate, slot.note if shows_note else SILENCE, timing)
        moves = tuple(map(self._san, (*slot.line.shared(), *slot.line.own))) if slot.units else ()
        dressed = overlay.over(animate, start, frames)
        self.timeline.segments.append(
            Segment(slot.kind, slot.ply, moves, start, frames, overlay.step, dressed)
        )
        self._last_picture = partial(_last_picture, animate, frames)

    def _wishes(self, part: Part, seconds: Fraction) -> list[Fraction]:
        """What each beat would get if nothing were said: a line rests for its final third."""
        moves = len(part.slot.line.own)
        evenly = self._options.pace == "per-move" or part.slot.kind == "what_if"
        return [Fraction(0), *(seconds * (3 if evenly else 2) / 3 / moves for _ in range(moves))]

    def _frames(self, lengths: Sequence[Fraction]) -> list[int]:
        """The boundaries of these lengths, laid end to end from now."""
        return [frame_of(at, self._fps) for at in accumulate(lengths, initial=self._now)]


def _last_picture(animate: Callable[[], Animation], frames: int) -> Picture:
    return animate().at(frames - 1)
