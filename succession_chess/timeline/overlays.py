"""What a step lays over its segments: caption, marks, camera, fade and drawing."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain

from succession_chess.options import Options
from succession_chess.scene import Blend, Board, Camera, Fits, Overlay, Paragraph, Picture, Scene
from succession_chess.timeline import paging
from succession_chess.timeline.animate import with_text
from succession_chess.timeline.motion import ease
from succession_chess.timeline.narration import PlacedText
from succession_chess.timeline.plans import GLIDE, Plan
from succession_chess.timeline.segments import Animation, Cue, frame_of
from succession_chess.timeline.steps import Hold, Moves, Puzzle

_DIMMING = Fraction(3, 10)
"""Seconds."""


class StepOverlay:
    """A step in its place in the video. Within it, `now` counts frames from the step's start."""

    def __init__(
        self,
        plan: Plan,
        previous: "StepOverlay | None",
        frames: range,
        caption: PlacedText,
        options: Options,
        fits: Fits,
    ) -> None:
        self.step = plan.step
        self._plan, self._previous, self._frames = plan, previous, frames
        self._caption, self._fps, self._fits = caption, options.fps, fits
        self._caption_ends = self._now(caption.end) if caption.words else 0
        self._last_picture: Callable[[], Picture]

    def over(
        self, animate: Callable[[], Animation], start: int, frames: int
    ) -> Callable[[], Animation]:
        """The step's next segment, which begins at frame `start` of the video, with all this on."""
        dressed = partial(self._animation, animate, start - self._frames.start, frames)
        self._last_picture = lambda: dressed().at(frames - 1)
        return dressed

    def _animation(self, animate: Callable[[], Animation], offset: int, frames: int) -> Animation:
        animation, fade = animate(), self._span(self._plan.fade)

        def at(frame: int) -> Picture:
            picture, now = animation.at(frame), offset + frame
            if isinstance(picture, Blend):
                first, second = (self._dressed(scene, now) for scene in picture[:2])
                return Blend(first, second, picture.amount)
            scene = self._dressed(picture, now)
            if now < fade and self._left_behind:
                return Blend(self._left_behind, scene, (now + 1) / (fade + 1))
            return scene

        moving = self.step.drawing and not self.step.drawing.still
        opening = range(len(self._frames) if moving else max(fade, self._span(GLIDE)) + 1)
        ours = (now - offset for now in chain(opening[offset : offset + frames], self._pages[0]))
        ticks = [now - offset for now in self._ticks]
        cues = [*animation.cues, *(Cue(frame, "tick") for frame in ticks)]
        return Animation(at, [*animation.changes, *ours, *ticks], cues, animation.losses)

    @cached_property
    def _ticks(self) -> list[int]:
        """When each second of a countdown begins."""
        seconds = range(self.step.count, 0, -1) if isinstance(self.step, Puzzle) else ()
        return [len(self._frames) - frame_of(Fraction(left), self._fps) for left in seconds]

    @cached_property
    def _pages(self) -> tuple[list[int], list[Paragraph]]:
        """The caption in parts that fit, and the frame at which each appears."""
        if not (words := self._caption.words):
            return [], []
        step, times = self.step, self._caption.times
        scene = self._plan.slots.scenes.at_rest(
            step.moves[-1] if isinstance(step, Moves) else step.at
        )
        pages = paging.pages(words, None, lambda part: self._fits(_captioned(scene, part)))
        starts = [
            self._now(times[page.start][0]) if times else int(page.opens * self._caption_ends)
            for page in pages[1:]
        ]
        return [0, *starts], [words[page.start : page.end] for page in pages]

    @cached_property
    def _left_behind(self) -> Scene | None:
        """The last picture of the step before."""
        picture = self._previous._last_picture() if self._previous else None
        return picture.second if isinstance(picture, Blend) else picture

    @cached_property
    def _spotlight_before(self) -> tuple[int, ...]:
        before = self._previous and self._previous.step
        if not (before and before.spotlight):
            return ()
        return before.spotlight.on(before.end, before.view.names)

    def _now(self, running_time: Fraction) -> int:
        return frame_of(running_time, self._fps) - self._frames.start

    def _span(self, seconds: Fraction) -> int:
        """The frames of an opening transition. It ends within the step."""
        return max(0, min(frame_of(seconds, self._fps), len(self._frames) - 1))

    def _dressed(self, scene: Scene, now: int) -> Scene:
        if scene.board:
            scene = scene._replace(board=self._lit(self._marked(scene.board, now), now))
        if now < self._caption_ends:
            starts, pages = self._pages
            scene = _captioned(scene, pages[bisect_right(starts, now) - 1])
        if count := scene.countdown:
            left = count.whole - max(0, bisect_right(self._ticks, now) - 1)
            scene = scene._replace(countdown=count._replace(left=left))
        if drawing := self.step.drawing:
            last = len(self._frames) - 1
            progress = 1.0 if drawing.still or not last else now / last
            scene = scene._replace(overlay=Overlay(drawing.paint, progress))
        return scene

    def _marked(self, board: Board, now: int) -> Board:
        camera = self.step.view.camera
        if self._plan.glides and self._previous and now < (span := self._span(GLIDE)):
            share = ease((now + 1) / (span + 1))
            camera = _between(self._previous.step.view.camera, camera, board.size, share)
        step = self.step
        pointers, rings = board.pointers + step.pointers, board.rings + step.rings
        if isinstance(step, Moves) and board.pieces == step.moves[-1].position.board:
            pointers, rings = pointers + step.final_pointers, rings + step.final_rings
        return board._replace(camera=camera, pointers=pointers, rings=rings)

    def _lit(self, board: Board, now: int) -> Board:
        """The lights go down, and come up again in the next step, gently."""
        if not (board.spotlight or self._spotlight_before):
            return board
        span = self._span(_DIMMING)
        if now >= span or self._plan.fade or board.ceremony < 1:
            return board
        share = (now + 1) / (span + 1)
        if not self._spotlight_before:
            return board._replace(darkness=share)
        if board.spotlight or (isinstance(self.step, Hold) and self.step.kind == "jump"):
            return board
        return board._replace(spotlight=self._spotlight_before, darkness=1 - share)


def _captioned(scene: Scene, words: Paragraph) -> Scene:
    if scene.card:
        return with_text(scene, words)
    return with_text(scene, ())._replace(caption=paging.text_of(words))


def _between(first: Camera | None, last: Camera | None, size: int, share: float) -> Camera:
    whole = Camera(((size - 1) / 2, (size - 1) / 2), size)
    ends = [(*camera.centre, camera.span) for camera in (first or whole, last or whole)]
    x, y, span = (a + (b - a) * share for a, b in zip(*ends, strict=True))
    return Camera((x, y), span)
