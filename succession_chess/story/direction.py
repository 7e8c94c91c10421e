"""Timing the acts, and laying over each its caption, marks, camera, fade and drawing."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain

from succession_chess.options import Options
from succession_chess.scene import Blend, Board, Camera, Fits, Overlay, Picture, Scene, prose
from succession_chess.story.action import WAY_BACK, Action
from succession_chess.story.drawing import for_renderer
from succession_chess.story.plot import Act
from succession_chess.timeline import Clip, Passage, frame_of, reading
from succession_chess.timeline.motion import ease
from succession_chess.timeline.staging import with_text

# In seconds.
_GLIDE = Fraction(7, 10)
_DIMMING = Fraction(3, 10)
_DISSOLVE = Fraction(2, 5)
_BREATH = Fraction(1, 2)
_TO_LOOK = {"title": 3, "chapter": 2, "arrows": 2, "spotlight": 2, "draw": 2}
_CARDS = ("title", "chapter", "result")


def reading_seconds(text: str, options: Options) -> Fraction:
    """A moment to find the words, and the time to read them."""
    if not text:
        return Fraction(0)
    words = reading.reading_time(prose(text), options.read_speed or reading.ORDINARY_SPEED)
    return max(Fraction(2), 1 + words)


class Take:
    """An act with its place in the video, from frame `start` up to frame `end`.

    `tempo` multiplies its x, to fit the story to a length.
    """

    def __init__(
        self,
        act: Act,
        previous: "Take | None",
        spoken: Fraction | None,
        options: Options,
        fits: Fits,
        tempo: Fraction,
    ) -> None:
        self.act = act
        self.too_fast = False
        """Whether its x had to be raised to one frame."""
        self.ends: Fraction = previous.ends if previous else Fraction(0)
        """In exact seconds."""
        self._options, self._fits, self._tempo = options, fits, tempo
        if previous and not previous.frames:
            previous = previous._previous
        self._previous: Take | None = previous
        self._action = Action(act, options, fits)
        self._glides = bool(
            previous
            and act.step.kind not in ("jump", *_CARDS)
            and previous.act.camera != act.camera
        )
        self._fade = self._fade_seconds()
        self._draw = act.step.keys.get("draw") and for_renderer(act.step.keys["draw"])
        self.start = self.end = frame_of(self.ends, options.fps)
        self.passages: list[Passage] = []
        self._last: Callable[[], Picture]
        for passage in self._timed(spoken):
            self._append(passage)

    @property
    def frames(self) -> int:
        return self.end - self.start

    def _append(self, passage: Passage) -> None:
        self.ends += passage.seconds
        start, self.end = self.end, frame_of(self.ends, self._options.fps)
        frames, offset = self.end - start, start - self.start
        self.passages.append(passage._replace(stage=partial(self._clip, passage, offset)))
        if frames:
            self._last = lambda: self._clip(passage, offset, frames).at(frames - 1)

    def _fade_seconds(self) -> Fraction:
        if not self._previous:
            return Fraction(0)
        kind, before = self.act.step.kind, self._previous.act.step.kind
        soft = kind in (*_CARDS, "flip") or before in _CARDS
        return Fraction(self.act.step.keys.get("fade", _DISSOLVE if soft else 0))

    def _timed(self, spoken: Fraction | None) -> list[Passage]:
        """A recording or `seconds` sets the length. Else there is time to look, read and listen."""
        act, keys = self.act, self.act.step.keys
        heard = spoken + _BREATH if spoken else Fraction(0)
        fixed = [n for n in (keys.get("seconds"), keys.get("pause"), act.recorded) if n is not None]
        least = max(*fixed or [reading_seconds(act.caption, self._options)], heard)
        if act.moves:
            return self._with_moves(least, bool(fixed))
        kind = act.step.kind
        if not fixed and list(keys) != ["names"]:
            card = f"{act.card.headline} {act.card.subhead}" if act.card else ""
            usual = self._options.outro if kind == "result" else _TO_LOOK.get(kind, 1)
            words = reading_seconds(f"{card} {act.caption}".strip(), self._options)
            least = max(least, words, Fraction(usual), self._fade + _BREATH)
        return [self._action.hold("outro" if kind == "result" else kind, least)]

    def _with_moves(self, least: Fraction, fixed: bool) -> list[Passage]:
        step, timed = self.act.step, self._action.moves()
        # The first move waits until the camera has arrived and the picture has cleared.
        wait = max(self._fade, _GLIDE * self._glides)
        back = WAY_BACK * (step.kind == "what_if")
        least -= wait + back
        x = step.keys.get("x", self._options.x) * self._tempo
        if fixed and "x" not in step.keys:
            x = least / sum(passage.seconds for passage in timed(Fraction(1000))) * 1000
        if x * self._options.fps < 1:
            x, self.too_fast = 1 / self._options.fps, True
        *passages, last = timed(x)
        rest = least - sum(passage.seconds for passage in passages)
        passages.append(last._replace(seconds=max(last.seconds, rest)))
        if wait:
            passages.insert(0, self._action.hold("zoom" if self._glides else "pause", wait))
        return [*passages, self._action.way_back(last)] if back else passages

    @cached_property
    def _pages(self) -> tuple[list[int], list[str]]:
        """The caption in parts that fit, and the frame at which each appears."""
        words, scene = (
            prose(self.act.caption),
            self._action.scene((self.act.here, *self.act.moves)[-1]),
        )
        pages = reading.pages(words, None, lambda part: self._fits(_captioned(scene, _text(part))))
        starts = [int(page.opens * self.frames) for page in pages]
        return starts, [_text(words[page.start : page.end]) for page in pages]

    @cached_property
    def _left_behind(self) -> Scene | None:
        """The last picture of the take before."""
        picture = self._previous._last() if self._previous else None
        return picture.second if isinstance(picture, Blend) else picture

    def _span(self, seconds: Fraction) -> int:
        """The frames of an opening transition. It ends within the take."""
        return max(0, min(frame_of(seconds, self._options.fps), self.frames - 1))

    def _clip(self, passage: Passage, offset: int, frames: int) -> Clip:
        clip, fade = passage.stage(frames), self._span(self._fade)

        def at(frame: int) -> Picture:
            picture, now = clip.at(frame), offset + frame
            if isinstance(picture, Blend):
                first, second = (self._dressed(scene, now) for scene in picture[:2])
                return Blend(first, second, picture.amount)
            scene = self._dressed(picture, now)
            if now < fade and self._left_behind:
                return Blend(self._left_behind, scene, (now + 1) / (fade + 1))
            return scene

        moving = self._draw and not self.act.step.keys.get("still")
        opening = range(self.frames if moving else self._span(max(self._fade, _GLIDE)) + 1)
        ours = (now - offset for now in chain(opening[offset : offset + frames], self._pages[0]))
        return Clip(at, [*clip.changes, *ours], clip.cues)

    def _dressed(self, scene: Scene, now: int) -> Scene:
        if scene.board:
            scene = scene._replace(board=self._lit(self._marked(scene.board, now), now))
        if self.act.caption:
            starts, texts = self._pages
            scene = _captioned(scene, texts[bisect_right(starts, now) - 1])
        if self._draw:
            still = self.act.step.keys.get("still") or self.frames == 1
            progress = 1.0 if still else now / (self.frames - 1)
            scene = scene._replace(overlay=Overlay(self._draw, progress))
        return scene

    def _marked(self, board: Board, now: int) -> Board:
        camera = self.act.camera
        if self._glides and self._previous and now < (span := self._span(_GLIDE)):
            share = ease((now + 1) / (span + 1))
            camera = _between(self._previous.act.camera, camera, board.size, share)
        pointers, rings = board.pointers + self.act.pointers, board.rings + self.act.rings
        return board._replace(camera=camera, pointers=pointers, rings=rings)

    def _lit(self, board: Board, now: int) -> Board:
        """The lights go down, and come up again in the next take, gently."""
        span = self._span(_DIMMING)
        if now >= span or self._fade or board.ceremony < 1:
            return board
        share = (now + 1) / (span + 1)
        before = self._previous and self._previous._spotlight_left()
        if board.spotlight and not before:
            return board._replace(darkness=share)
        if before and not board.spotlight and self.act.step.kind != "jump":
            return board._replace(spotlight=before, darkness=1 - share)
        return board

    def _spotlight_left(self) -> tuple[int, ...]:
        if "spotlight" not in self.act.step.keys:
            return ()
        board = self._action.scene(self.act.home).board
        return board.spotlight if board else ()


def _captioned(scene: Scene, text: str) -> Scene:
    if scene.card:
        return with_text(scene, prose(text))
    return with_text(scene, ())._replace(caption=text)


def _text(words: Iterable[tuple[str, str, bool]]) -> str:
    return " ".join(word[0] for word in words)


def _between(first: Camera | None, last: Camera | None, size: int, share: float) -> Camera:
    whole = Camera(((size - 1) / 2, (size - 1) / 2), size)
    ends = [(*camera.centre, camera.span) for camera in (first or whole, last or whole)]
    x, y, span = (a + (b - a) * share for a, b in zip(*ends, strict=True))
    return Camera((x, y), span)
