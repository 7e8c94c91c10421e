"""A film that plays in the window."""

from collections.abc import Callable
from fractions import Fraction

from PIL.Image import Image

from succession_chess.export import Movie, sound
from succession_chess.gui.state.library import is_news
from succession_chess.gui.state.tasks import Progress
from succession_chess.messages import Message
from succession_chess.options import Options
from succession_chess.timeline import Segment

_LARGEST = 1920


class Preview:
    """A movie, and a playhead that follows whatever clock it is given."""

    def __init__(self, make: Callable[..., Movie], options: Options, progress: Progress) -> None:
        """`make` takes `notify`, and perhaps a `size` in place of that of its `options`."""
        self.notices: list[Message] = []

        def notify(notice: Message) -> None:
            if notice.kind in ("story.downloading", "analysis.compiling"):
                progress.say(notice)
            elif is_news(notice):
                self.notices.append(notice)

        if max(options.size) > _LARGEST:  # at half its size, with even sides, it plays in time
            self.movie = make(notify=notify, size=tuple(side // 4 * 2 for side in options.size))
        else:
            self.movie = make(notify=notify)
        self.sound = sound.soundtrack(self.movie._timeline, self.movie.options)
        self.losses: dict[str, list[Segment]] = {}
        """The segments that are too short for their words or their moves, by what they lose."""
        for loss, segment in self.movie._timeline.losses():
            self.losses.setdefault(loss, []).append(segment)
        self.frame = 0
        self.began: float | None = None
        """While it plays, the time by the clock at which its first frame was due."""

    @property
    def playing(self) -> bool:
        return self.began is not None

    @property
    def seconds(self) -> Fraction:
        return self.frame / self.movie.options.fps

    @property
    def segment(self) -> Segment | None:
        return next((s for s in reversed(self.movie.segments) if s.start_frame <= self.frame), None)

    def image(self) -> Image | None:
        return self.movie.frame(self.seconds) if self.movie.frames else None

    def play(self, now: float) -> None:
        if self.frame >= self.movie.frames - 1:
            self.frame = 0
        self.began = now - float(self.seconds)

    def pause(self) -> None:
        self.began = None

    def advance(self, now: float) -> None:
        """A slow machine drops frames, and keeps time."""
        if self.began is not None:
            self._place(int((now - self.began) * self.movie.options.fps + 1e-6))
            if self.frame >= self.movie.frames - 1:
                self.pause()

    def seek(self, frame: int, now: float) -> None:
        self._place(frame)
        if self.playing:
            self.began = now - float(self.seconds)

    def skip(self, step: int, now: float) -> None:
        """To another segment; when paused, to where its pieces have come to rest."""
        if here := self.segment:
            segments = self.movie.segments
            there = segments[min(max(segments.index(here) + step, 0), len(segments) - 1)]
            self.seek(there.start_frame + (0 if self.playing else there.frames * 3 // 4), now)

    def go_to_ply(self, ply: int, now: float) -> None:
        """To where a half-move of the game begins, with its lines."""
        own = (each for each in self.movie.segments if each.ply == ply)
        self.seek(next((each.start_frame for each in own), 0), now)

    def resume(self, other: "Preview", now: float) -> None:
        """Go on from the same moment of the game as a preview with other options."""
        if old := other.segment:
            later = [s for s in self.movie.segments if s.ply >= old.ply]
            same = [s for s in later if (s.ply, s.kind) == (old.ply, old.kind)]
            if later:
                new = (same or later)[0]
                into = (other.frame - old.start_frame) * new.frames // old.frames
                self._place(new.start_frame + into)
        if other.playing:
            self.play(now)

    def _place(self, frame: int) -> None:
        self.frame = max(0, min(frame, self.movie.frames - 1))
