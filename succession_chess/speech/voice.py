"""A voice, which speaks a paragraph a sentence at a time, and the speech that results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from succession_chess.pool import usable_cores
from succession_chess.speech.cache import SpeechCache
from succession_chess.speech.model import MOST_AT_ONCE, Model, Utterance, load, utter
from succession_chess.speech.pronunciation import Pronunciation
from succession_chess.speech.reading_text import Said
from succession_chess.video import SAMPLE_RATE, Samples

_BETWEEN_SENTENCES = SAMPLE_RATE // 4


class Voice:
    """Made by `open_voice`. `name` is what "auto" chose: opening it again gives this voice."""

    def __init__(
        self, name: str, model: Model, pronunciation: Pronunciation, cache: SpeechCache
    ) -> None:
        self.name = name
        self._model = model
        self._pronunciation = pronunciation
        self._cache = cache

    @contextmanager
    def warming_up(self) -> Iterator[None]:
        """Load the model beside other work. If that fails, the first sentence says why."""
        with ThreadPoolExecutor(1, "speech") as thread:
            thread.submit(load, self._model)
            yield

    def rehearse(
        self, paragraphs: Iterable[Sequence[str]], progress: Callable[[int, int], None]
    ) -> None:
        """Say these into the cache, a sentence on each core: one alone cannot keep two busy."""
        sentences = (each for words in paragraphs for each in self._pronunciation.sentences(words))
        texts = sorted(dict.fromkeys(map(_text, sentences)), key=len, reverse=True)
        threads = ThreadPoolExecutor(min(usable_cores(), MOST_AT_ONCE), "speech")
        try:
            progress(0, len(texts) or 1)
            for done, _ in enumerate(threads.map(self._learn, texts), 1):
                progress(done, len(texts))
        finally:
            threads.shutdown(cancel_futures=True)

    def speak(self, words: Sequence[str]) -> "Speech":
        """Read a paragraph aloud. `words` are its text as the screen shows it, split at spaces."""
        spoken: dict[int, tuple[Fraction, Fraction]] = {}
        placed: list[tuple[int, str]] = []
        length = 0
        for sentence in self._pronunciation.sentences(words):
            text = _text(sentence)
            utterance = self._utterance(text)
            start = length + _BETWEEN_SENTENCES if placed else 0
            placed.append((start, text))
            length = start + _resampled_length(utterance)
            offset = Fraction(start, SAMPLE_RATE)
            for said, (begins, ends) in zip(sentence, utterance.times(), strict=True):
                earlier = spoken.get(said.word)
                spoken[said.word] = (earlier[0] if earlier else offset + begins, offset + ends)
        times, now = [], Fraction(0)
        for index in range(len(words)):
            times.append(spoken.get(index, (now, now)))
            now = times[-1][1]
        return Speech(Fraction(length, SAMPLE_RATE), tuple(times), tuple(placed), self)

    def _learn(self, text: str) -> None:
        """Returns nothing, so that no sound waits in memory for a slower thread."""
        self._utterance(text)

    def _utterance(self, text: str) -> Utterance:
        identity = self._model.identity
        if not (utterance := self._cache.get(identity, text)):
            utterance = utter(self._model, text)
            self._cache.put(identity, text, utterance)
        return utterance


@dataclass(frozen=True)
class Speech:
    """A paragraph that has been spoken. It holds no sound until `samples` is called.

    `times` has the start and end of each word, in seconds. They are equal if it is not spoken.
    """

    seconds: Fraction
    times: tuple[tuple[Fraction, Fraction], ...]
    _sentences: tuple[tuple[int, str], ...] = field(repr=False)  # the first sample, and the text
    _voice: Voice = field(repr=False, compare=False)

    def samples(self) -> Samples:
        """The sound, read-only. A sentence that has gone from the cache is spoken again."""
        return _joined(self._voice, self._sentences, round(self.seconds * SAMPLE_RATE))


@lru_cache(maxsize=1)  # a paragraph that waits for the board is played in several parts
def _joined(voice: Voice, sentences: tuple[tuple[int, str], ...], length: int) -> Samples:
    import numpy as np

    whole = np.zeros(length, np.float32)
    for start, text in sentences:
        utterance = voice._utterance(text)
        sound = np.frombuffer(utterance.sound, "<i2") / 2**15
        count = _resampled_length(utterance)
        sound = np.fft.irfft(np.fft.rfft(sound), count) * count / len(sound)
        whole[start : start + count] = sound[: length - start]
    whole.flags.writeable = False
    return whole


def _text(sentence: Sequence[Said]) -> str:
    return " ".join(said.text for said in sentence)


def _resampled_length(utterance: Utterance) -> int:
    return round(utterance.length * SAMPLE_RATE / utterance.rate)
