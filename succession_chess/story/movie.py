"""A story as a video, with its sound, subtitles and chapters."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Any

from succession_chess import video
from succession_chess.errors import SuccessionError
from succession_chess.export import Reel
from succession_chess.messages import Message, Notify, say
from succession_chess.options import Options, key_of
from succession_chess.render import Renderer
from succession_chess.story import subtitles
from succession_chess.story.direction import Take
from succession_chess.story.plot import Act, Plot, check_file
from succession_chess.story.steps import Place, Step
from succession_chess.story.voice import Voice
from succession_chess.timeline import Timeline
from succession_chess.video.soundtrack import decode

_NOT_FOR_STORIES = ("fit", "from_", "to")


class StoryMovie(Reel):
    def __init__(
        self,
        steps: Sequence[Step],
        options: Options,
        keys: Mapping[str, Any],
        script: Path | None,
        notify: Notify,
    ) -> None:
        place = Place(script)
        if not steps:
            raise place.mistake(SuccessionError("story.no_steps"))
        for name in _NOT_FOR_STORIES:
            if getattr(options, name) is not None:
                notify(Message("story.no_effect", name=key_of(name)))
        renderer = Renderer(options, notify)
        plot = Plot(keys, place, options, notify)
        acts = [plot.act(step) for step in steps]
        self._music = _music(keys, place)
        voice = None
        if "voice" in keys or "voices" in keys:
            with place.blamed("voice"):
                voice = Voice(keys.get("voice"), keys.get("voices"), options.language, notify)
        self._takes: list[Take] = []
        self._speech: list[video.Clip] = []
        for act in acts:
            self._shoot(act, voice, options, renderer, notify)
        timeline = Timeline((p for take in self._takes for p in take.passages), options.fps)
        titles = (step.keys["title"] for step in steps if step.kind == "title")
        super().__init__(timeline, renderer, options, notify, next(titles, options.title or ""))

    def subtitles(self) -> str:
        """The captions, as the text of an SRT file."""
        fps = self.options.fps
        return subtitles.srt(
            subtitles.Timed(take.start / fps, take.end / fps, take.act.caption)
            for take in self._takes
            if take.act.caption and take.frames
        )

    def chapters(self) -> str:
        """The chapters, as lines for a YouTube description. The first is at 0:00."""
        chapters = [
            (take.start / self.options.fps, take.act.step.keys["chapter"])
            for take in self._takes
            if take.act.step.kind == "chapter"
        ]
        if not chapters:
            return ""
        opening = self._title or say("story.opening", self.options.language)
        if chapters[0][0] < subtitles.SHORTEST_CHAPTER:
            opening = chapters.pop(0)[1]
        chapters.insert(0, (Fraction(0), opening))
        if not subtitles.youtube_accepts(chapters, self.seconds):
            limits = {"fewest": subtitles.FEWEST_CHAPTERS, "seconds": subtitles.SHORTEST_CHAPTER}
            self._notify(Message("story.few_chapters", **limits))
        return subtitles.chapter_list(chapters)

    def _shoot(
        self, act: Act, voice: Voice | None, options: Options, renderer: Renderer, notify: Notify
    ) -> None:
        sound, spoken = act.step.keys.get("recording"), None
        if voice and act.caption and sound is None:
            sound = voice.speak(act.caption)
            spoken = Fraction(len(sound), video.SAMPLE_RATE)
        previous = self._takes[-1] if self._takes else None
        take = Take(act, previous, spoken, options, renderer.fits, notify)
        self._takes.append(take)
        if sound is not None:
            self._speech.append(video.Clip(sound, take.start / options.fps, speech=True))

    def _soundtrack(self) -> video.Soundtrack:
        return video.Soundtrack((*super()._soundtrack().clips, *self._speech), self._music)


def _music(keys: Mapping[str, Any], place: Place) -> video.Music | None:
    if not (path := keys.get("music")):
        return None
    with place.blamed("music"):
        check_file(path)
        with closing(decode(path)) as blocks:
            next(blocks)
    return video.Music(path, float(keys["volume"])) if "volume" in keys else video.Music(path)
