"""Mixing a soundtrack a block at a time, so that memory does not grow with the video.

Each piece of speech, and the music, is brought to one loudness. Effects are not.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from fractions import Fraction
from functools import cache, partial
from itertools import repeat
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from succession_chess.video.loudness import Stereo, gain_for, limited
from succession_chess.video.soundtrack import (
    BYTES_PER_SAMPLE,
    CHANNELS,
    SAMPLE_RATE,
    USUAL_VOLUME,
    Clip,
    LazySound,
    Samples,
    Soundtrack,
    decode,
    sound_seconds,
)

# In seconds.
FADE_IN = 1
FADE_OUT = 3
DUCK_BEFORE = 0.3
DUCK_AFTER = 0.8
MEASURED = (20, 300)  # the least and most of the music, as it is played, that sets its level
LOOP_IN_MEMORY = 30  # shorter music is decoded once, not once for each time round

DUCKED = 0.15  # the music's share of its volume under speech: 16 dB down
VOICE_GAIN = 10  # at most. A voice's sentences are loud already, and what is not is a breath
BESIDE_SPEECH = 0.4  # effects in a video that speaks: 8 dB down, so that they do not cover it

_Blocks = Generator[bytes, None, None]


class _Source:
    """Raw sound from sample `start` of the video on, taken in pieces of any length."""

    def __init__(self, blocks: _Blocks, start: int, gain: float) -> None:
        self.blocks = blocks
        self.ended = False
        self._next = start
        self._gain = np.float32(gain)
        self._buffer = bytearray()

    def add_to(self, mix: Stereo, position: int) -> None:
        """Add our part of the block that begins at `position`."""
        while self._next < position:  # we began before the video did
            self.take(min(SAMPLE_RATE, position - self._next))
        offset = self._next - position
        sound = self.take(len(mix) - offset)
        mix[offset : offset + len(sound)] += np.nan_to_num(sound) * self._gain

    def take(self, count: int) -> Stereo:
        size = count * BYTES_PER_SAMPLE
        while len(self._buffer) < size and (block := next(self.blocks, None)):
            self._buffer += block
        self.ended = len(self._buffer) < size
        self._next += count
        data = self._buffer[:size]
        del self._buffer[:size]
        return np.frombuffer(data, "<f4").reshape(-1, CHANNELS)


class Mixer:
    """A soundtrack as `RAW_SOUND`, cut or padded to `seconds`. Bad recordings fail at once."""

    def __init__(self, sound: Soundtrack, seconds: Fraction, start: Fraction = Fraction(0)) -> None:
        """`start` is for a preview, which may begin anywhere."""
        self.position = self._start = _samples(start)
        self._length = _samples(seconds)
        for path in sound.files():
            with closing(decode(path)) as blocks:
                next(blocks)
        self._recording_gain = cache(lambda path: _gain(partial(decode, path)))
        self._effects = BESIDE_SPEECH if any(clip.speech for clip in sound.clips) else 1
        self._waiting = deque(sorted(sound.clips, key=lambda clip: clip.start))
        self._playing: list[_Source] = []
        self._music: _Source | None = None
        if music := sound.music:
            measured = min(max(ceil(seconds), MEASURED[0]), MEASURED[1])
            gain = _gain(partial(_looped, music.path), most=measured)
            self._music = _Source(_looped(music.path), 0, gain)
            self._volume = music.volume / USUAL_VOLUME
            self._speech = self._speech_times()
        self._waiting = deque(clip for clip in self._waiting if not _is_over(clip, start))
        raw = (second.astype("<f4").tobytes() for second in limited(self._seconds()))
        self._output = _Source(raw, 0, 1)

    def read(self, count: int) -> bytes:
        """The next `count` samples, or fewer at the end."""
        count = min(count, self._length - self.position)
        self.position += count
        return self._output.take(count).tobytes()

    def close(self) -> None:
        for source in filter(None, [self._music, *self._playing]):
            source.blocks.close()

    def _seconds(self) -> Iterator[Stereo]:
        for start in range(self._start, self._length, SAMPLE_RATE):
            end = min(start + SAMPLE_RATE, self._length)
            mix = np.zeros((end - start, CHANNELS), np.float32)
            if self._music:
                self._music.add_to(mix, start)
                mix *= self._music_level(start, end)[:, np.newaxis]
            while self._waiting and _samples(self._waiting[0].start) < end:
                self._playing.append(self._source_of(self._waiting.popleft()))
            for source in self._playing:
                source.add_to(mix, start)
            self._playing = [source for source in self._playing if not source.ended]
            yield mix

    def _source_of(self, clip: Clip) -> _Source:
        source, gain = clip.source, self._effects
        if isinstance(source, Path):
            blocks = decode(source)
            gain = self._recording_gain(source) if clip.speech else gain
        else:
            samples = source.samples() if isinstance(source, LazySound) else source
            blocks = _stereo(samples)
            gain = min(_gain(partial(_stereo, samples)), VOICE_GAIN) if clip.speech else gain
        return _Source(blocks, _samples(clip.start), clip.gain * gain)

    def _music_level(self, start: int, end: int) -> NDArray[np.float64]:
        time, length = np.arange(start, end) / SAMPLE_RATE, self._length / SAMPLE_RATE
        fade_in, fade_out = min(FADE_IN, length / 4), min(FADE_OUT, length / 4)
        fade = np.interp(time, [0, fade_in, length - fade_out, length], [0, 1, 1, 0])
        # Above the usual volume there is little room: it is mostly under speech that it grows.
        alone, under = min(self._volume, self._volume ** (1 / 3)), self._volume * DUCKED
        level = np.full_like(time, alone)
        for begins, ends in self._speech:
            corners = [begins - DUCK_BEFORE, begins, ends, ends + DUCK_AFTER]
            if corners[0] < end / SAMPLE_RATE and corners[-1] > start / SAMPLE_RATE:
                level = np.minimum(level, np.interp(time, corners, [alone, under, under, alone]))
        return fade * level

    def _speech_times(self) -> list[tuple[float, float]]:
        """When there is speech. Pauses too short for the music to return are left out."""
        seconds_of = cache(sound_seconds)
        times: list[tuple[float, float]] = []
        for clip in (clip for clip in self._waiting if clip.speech):
            source, begins = clip.source, float(clip.start)
            ends = begins + (seconds_of(source) if isinstance(source, Path) else _seconds(source))
            if times and begins - times[-1][1] < DUCK_BEFORE + DUCK_AFTER:
                begins, earlier_end = times.pop()
                ends = max(ends, earlier_end)
            times.append((begins, ends))
        return times


def _is_over(clip: Clip, now: Fraction) -> bool:
    """A recording's length is not looked up for this."""
    return not isinstance(clip.source, Path) and clip.start + _seconds(clip.source) < now


def _seconds(sound: "LazySound | Samples") -> float:
    return float(sound.seconds) if isinstance(sound, LazySound) else len(sound) / SAMPLE_RATE


def _gain(blocks: Callable[[], _Blocks], most: int | None = None) -> float:
    """What brings a sound, or its first `most` seconds, to the video's loudness."""

    def seconds() -> Iterator[Stereo]:
        source = _Source(blocks(), 0, 1)
        with closing(source.blocks):
            for _ in repeat(None) if most is None else range(most):
                yield np.nan_to_num(source.take(SAMPLE_RATE))
                if source.ended:
                    return

    return gain_for(seconds)


def _stereo(samples: Samples) -> _Blocks:
    for start in range(0, len(samples), SAMPLE_RATE):
        yield np.repeat(samples[start : start + SAMPLE_RATE], CHANNELS).astype("<f4").tobytes()


def _looped(path: Path) -> _Blocks:
    limit = LOOP_IN_MEMORY * SAMPLE_RATE * BYTES_PER_SAMPLE
    kept = bytearray()
    with closing(decode(path)) as blocks:
        for block in blocks:
            if len(kept) <= limit:
                kept += block
            yield block
    whole = bytes(kept) if len(kept) <= limit else None
    del kept
    while True:
        if whole:
            yield whole
        else:
            yield from decode(path)


def _samples(seconds: Fraction) -> int:
    return round(seconds * SAMPLE_RATE)
