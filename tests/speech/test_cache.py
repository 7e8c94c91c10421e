"""What is kept, and what is spoken again. A counting model stands in for a slow one."""

import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from succession_chess.speech import Voice, cache
from succession_chess.speech.cache import SpeechCache
from succession_chess.speech.model import Sound
from succession_chess.speech.pronunciation import Pronunciation
from succession_chess.video import SAMPLE_RATE


class Letters:
    """A hundredth of a second for each letter."""

    path, language = Path("letters"), "en"

    def __init__(self, identity):
        self.identity = identity
        self.spoken = []

    def load(self):
        pass

    def phonemes(self, text):
        return list(text)

    def sound(self, phonemes):
        self.spoken.append("".join(phonemes))
        edges = range(0, 100 * len(phonemes) + 1, 100)
        return Sound(np.sin(np.arange(edges[-1], dtype=np.float32)), 10_000, edges)


def voice(identity="one", own={}, **limit):  # noqa: B006
    model = Letters(identity)
    return Voice("letters", model, Pronunciation("en", own), SpeechCache(**limit)), model.spoken


def test_times_and_sound_of_a_paragraph():
    speech = voice()[0].speak(["😋", "Go", "on", ".", "5.", "e4", "www.a.org"])
    hundredths = [(0, 0), (0, 2), (3, 5), (5, 5), (5, 5), (31, 34), (34, 34)]
    assert [(start * 100, end * 100) for start, end in speech.times] == pytest.approx(
        np.array(hundredths), abs=0.02
    )
    assert speech.seconds == Fraction(34, 100)
    sound = speech.samples()
    assert (sound.dtype, len(sound)) == (np.float32, speech.seconds * SAMPLE_RATE)
    assert not sound[round(0.06 * SAMPLE_RATE) : round(0.31 * SAMPLE_RATE)].any()
    assert sound[-1000:].max() > 0.5


@pytest.mark.parametrize("words", [[], [""], ["…", "https://a.org"]])
def test_nothing_to_say_takes_no_time(words):
    speech = voice()[0].speak(words)
    assert (speech.seconds, speech.times, len(speech.samples())) == (0, ((0, 0),) * len(words), 0)


def test_only_an_edited_sentence_is_spoken_again():
    first = voice()[0].speak(["One.", "Two.", "Three."])
    again, spoken = voice()
    assert again.speak(["One.", "Two.", "Three."]) == first
    again.speak(["One.", "Four.", "Three."]).samples()
    assert spoken == ["Four."]


def test_another_voice_list_or_format_is_spoken_anew(monkeypatch):
    voice()[0].speak(["One."])
    others = [voice("two"), voice(own={"one": "Won"})]
    for other, spoken in others:
        other.speak(["One."])
        assert len(spoken) == 1
    monkeypatch.setattr(cache, "FORMAT", cache.FORMAT + 1)
    other, spoken = voice()
    other.speak(["One."])
    assert len(spoken) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-2],
        lambda data: b"[]\n",
        lambda data: b"\xff" + data,
        lambda data: data.replace(b"10000", b"20000"),
    ],
)
def test_a_damaged_file_is_replaced(kept, damage):
    speaker, spoken = voice()
    speech = speaker.speak(["One."])
    (file,) = kept.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert speaker.speak(["One."]) == speaker.speak(["One."]) == speech
    assert len(spoken) == 2


def test_it_keeps_within_its_size_and_drops_what_was_used_longest_ago(kept):
    speaker, spoken = voice(limit=20_000)
    first = speaker.speak(["First."])
    sound = first.samples()
    for number in range(40):
        for file in kept.iterdir():  # clocks may be too coarse to tell the files apart
            os.utime(file, (0, file.stat().st_mtime - 10))
        speaker.speak(["Favourite.", f"Number {number}."]).samples()
        assert sum(file.stat().st_size for file in kept.iterdir()) <= 20_000
    assert np.array_equal(first.samples(), sound)
    assert (spoken.count("Favourite."), spoken.count("First.")) == (1, 2)


@pytest.mark.parametrize("fault", ["a file in the way", "no home"])
def test_without_a_cache_it_still_speaks(kept, monkeypatch, fault):
    def homeless():
        raise RuntimeError

    kept.parent.write_text("")
    if fault == "no home":
        monkeypatch.setattr("succession_chess.cache.cache_folder", homeless)
    speaker, spoken = voice()
    speech = speaker.speak(["One.", "Two."])
    for _ in range(3):
        assert len(speech.samples()) == speech.seconds * SAMPLE_RATE > 0
    assert spoken == ["One.", "Two."] * 2


def test_speech_holds_no_sound_and_can_go_to_another_process():
    speech = voice()[0].speak(["A", "long", "sentence."] * 50)
    data = pickle.dumps(speech)
    assert len(data) < len(speech.samples()) / 20
    assert np.array_equal(pickle.loads(data).samples(), speech.samples())


def test_processes_share_it_while_it_is_trimmed(kept):
    speaker = voice(limit=30_000)[0]
    speeches = [speaker.speak([f"Number {number}."]) for number in range(30)] * 5
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        sounds = list(pool.map(type(speeches[0]).samples, speeches))
    assert all(map(np.array_equal, sounds, (speech.samples() for speech in speeches)))
    assert {file.suffix for file in kept.iterdir()} == {".speech"}
