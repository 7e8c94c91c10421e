"""The one kind of video, whether its steps come from a game or from a story."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from succession_chess import values, video
from succession_chess.commentary.note_language import other_language
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.export import sound, subtitles
from succession_chess.export.chapters import chapter_list
from succession_chess.export.companions import with_companions
from succession_chess.export.labels import kind_name, timecode
from succession_chess.export.preparation import Playable, analysed, playable
from succession_chess.messages import Message, Notify, Progress, ignore, say
from succession_chess.options import LONGEST_VIDEO, Options
from succession_chess.pgn import Game
from succession_chess.render import Renderer
from succession_chess.render.storyboard import Tile, draw_storyboard
from succession_chess.rules.notation import translate_san
from succession_chess.settings import Settings
from succession_chess.timeline import Segment, facts, schedule, steps_of
from succession_chess.timeline.steps import Play, Puzzle, Step, Title

if TYPE_CHECKING:
    from PIL.Image import Image

    from succession_chess.speech import Voice

MOST_THUMBNAILS = 1000
_SLOW = 3
"""A story whose moves take so many times longer than usual drags."""


class Movie:
    """A video that is timed, but not yet drawn: of a game, or of several one after another.

    Settings are those of `Options`: ``Movie(game, x=0.5, theme="forest").save("game.avi")``.
    `progress` follows the engine if `analyse` is set, and then the voice if there is one.
    """

    def __init__(
        self,
        game: Game | Playable | Iterable[Game | Playable],
        options: Options | None = None,
        *,
        notify: Notify = ignore,
        progress: Progress | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        options = options.but(**settings) if options else Options(**settings)
        self._set_up(options, notify)
        given = [game] if isinstance(game, Game | Playable) else game
        ready = [playable(each, options) if isinstance(each, Game) else each for each in given]
        sound.check_music(options)
        voice = sound.voice_for(options, notify, progress)
        games = [analysed(each.game, options, notify, progress) for each in ready]
        self._schedule(
            [step for each in games for step in steps_of(each, options)], voice, progress
        )
        self._sources: Sequence[object] = [each.source for each in ready]
        self._title = facts.title(games[0], options) if len(games) == 1 else options.title or ""
        self.x = options.x if options.fit is None else self._timeline.tempo
        """The unit in use: the one asked for, or the one that `fit` chose."""
        if options.fit is not None:
            notify(Message("timeline.fitted", x=float(self.x)))

    @classmethod
    def _of_steps(
        cls,
        steps: Sequence[Step],
        sources: Sequence[object],
        options: Options,
        voice: Voice | None,
        notify: Notify,
        progress: Progress | None,
    ) -> Self:
        """`sources` are what the steps were made from, for the file to record."""
        movie = cls.__new__(cls)
        movie._set_up(options, notify)
        movie._schedule(steps, voice, progress)
        movie._sources, movie._title = sources, _first_title(steps, options.title or "")
        movie.x = options.x * movie._timeline.tempo
        if options.fit is not None:
            factor = float(movie._timeline.tempo)
            notify(Message("story.stretched" if factor > _SLOW else "story.fitted", factor=factor))
        return movie

    def _set_up(self, options: Options, notify: Notify) -> None:
        self.options = options
        self._notify = notify
        self._renderer = Renderer(options, notify)

    def _schedule(
        self, steps: Sequence[Step], voice: Voice | None, progress: Progress | None
    ) -> None:
        fits, notify, self._steps = self._renderer.fits, self._notify, steps
        self._timeline = schedule(steps, self.options, fits, voice, notify, progress)
        if voice and not any(text.sounds for text in self._timeline.texts):
            notify(Message("export.nothing_to_say"))
        if voice and self.options.comments:
            games = dict.fromkeys(step.view.game for step in steps)
            for lang in {other_language(game, self.options.language) for game in games} - {None}:
                notify(Message("export.foreign_notes", lang=lang))

    @property
    def segments(self) -> Sequence[Segment]:
        return self._timeline.segments

    @property
    def frames(self) -> int:
        return self._timeline.frames

    @property
    def seconds(self) -> Fraction:
        return self._timeline.seconds

    def _origin(self) -> video.Origin:
        """What it is made from, as its file records it."""
        from succession_chess.export.origin import origin_of

        return origin_of(self._sources, self.options)

    def frame(self, at: float | str | Fraction) -> Image:
        """The picture that the video shows `at` seconds in."""
        try:
            number = math.floor(values.running_time(at) * self.options.fps)
        except values.WrongValue as wanted:
            raise UsageError("options.wrong", name="--at", value=at, wanted=wanted) from None
        if number >= self.frames:
            raise UsageError("export.past_the_end", at=at, seconds=float(self.seconds))
        return self._renderer.draw(self._timeline.picture_at(number))

    def storyboard(self) -> Image:
        """A thumbnail of each segment with its start time, under a bar of the whole video."""
        if not self.segments:
            raise SuccessionError("export.empty")
        shown = self.segments[:MOST_THUMBNAILS]
        if len(shown) < len(self.segments):
            self._notify(
                Message("export.long_storyboard", shown=len(shown), all=len(self.segments))
            )
        pictures = (self._timeline.picture_at(s.start_frame + s.frames * 3 // 4) for s in shown)
        return draw_storyboard(
            self._renderer.kit,
            " · ".join(filter(None, (self._title, timecode(self.seconds)))),
            [(segment.kind, segment.frames) for segment in self.segments],
            [self._tile(segment) for segment in shown],
            (self._renderer.update(picture)[0] for picture in pictures),
            self.options.size,
        )

    def subtitles(self, format: str | None = None) -> str:
        """The captions and notes, as the text of an "srt" or a "vtt" file."""
        chosen = self.options.but(subtitles=format or self.options.subtitles or True).subtitles
        return subtitles.written(self._timeline.texts, chosen or "srt")

    def chapters(self) -> str:
        """The chapters, as lines for a YouTube description. The first is at 0:00."""
        return chapter_list(self._timeline, self._opening(), self._notify)

    def description(self) -> str:
        """A title, a summary and the chapters, to paste under the video."""
        from succession_chess.export.description import description

        steps = [step for _, step in self._timeline.starts()]
        if not steps:
            raise SuccessionError("export.empty")
        game = max((step.view.game for step in steps), key=lambda game: bool(game.root.children))
        end = next(step.end for step in reversed(steps) if step.view.game is game)
        chapters = chapter_list(self._timeline, self._opening(), ignore)
        puzzle = self._puzzle()
        question = puzzle.caption if puzzle else ""
        return description(game, end, self.options, _first_title(steps, ""), chapters, question)

    def _puzzle(self) -> Puzzle | None:
        """The one that the video asks before any move is played."""
        steps = (step for _, step in self._timeline.starts() if isinstance(step, Play | Puzzle))
        first = next(steps, None)
        return first if isinstance(first, Puzzle) else None

    def _opening(self) -> str:
        return self._title or say("story.opening", self.options.language)

    def save(
        self, path: str | PathLike[str], *, force: bool = False, progress: Progress | None = None
    ) -> Path:
        """Write the video in the format of the path's extension, and return what was written.

        If `subtitles` or `description` is set, its file is written beside the video.
        """
        return self._save(Path(path), force, force, progress)

    def _save(self, path: Path, replace: bool, force: bool, progress: Progress | None) -> Path:
        """`replace` is for the video, and `force` for the texts beside it, which people edit."""
        if not self.frames:
            raise SuccessionError("export.empty")
        if self.seconds > LONGEST_VIDEO:
            hours = float(self.seconds / 3600)
            raise SuccessionError("export.too_long", hours=hours, most=LONGEST_VIDEO // 3600)
        with with_companions(path, self.options, self._companions(), force=force):
            video.write_video(
                path,
                self._shots(progress),
                size=self.options.size,
                fps=self.options.fps,
                frames=self.frames,
                sound=sound.soundtrack(self._timeline, self.options),
                origin=self._origin(),
                transparent=self.options.transparent,
                force=replace,
                notify=self._notify,
            )
        if self.options.subtitles and not self._timeline.texts:
            self._notify(Message("export.no_subtitles"))
        return video.destination(path)

    def _companions(self) -> list[str]:
        wanted = (
            (self.options.subtitles, self.subtitles),
            (self.options.description, self.description),
        )
        return [text() for is_wanted, text in wanted if is_wanted]

    def _shots(self, progress: Progress | None) -> Iterator[video.Shot]:
        done = 0
        for picture, frames in self._timeline.stills():
            image, changed = self._renderer.update(picture)
            yield video.Shot(image, frames, changed)
            done += frames
            if progress:
                progress(done, self.frames)

    def _tile(self, segment: Segment) -> Tile:
        lang = self.options.language
        moves = " ".join(translate_san(move, lang) for move in segment.moves)
        text = " · ".join(filter(None, (kind_name(segment.kind, lang), moves)))
        return Tile(segment.kind, timecode(segment.start_frame / self.options.fps), text)


def _first_title(steps: Iterable[Step], otherwise: str) -> str:
    titles = (s.card.headline for s in steps if isinstance(s, Title) and s.kind == "title")
    return next(titles, otherwise)
