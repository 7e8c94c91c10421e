"""Real voices: their word times against the sound itself."""

import shutil
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from succession_chess import SuccessionError
from succession_chess.speech import open_voice
from succession_chess.speech.kokoro import _parts
from succession_chess.video import SAMPLE_RATE, Clip, Soundtrack
from tests.support import VOICE
from tests.video.footage import ebur128, write

LINES = {
    "en": "In 1858 , 14. Nxg6+ Bg4 😋 . Rd8# www.a.org",
    "es": "En 1858 , 14. Cxg6+ Ag4 😋 . Td8# www.a.org",
}


def levels(sound):
    """In dB below the loudest, for each hundredth of a second."""
    frames = sound[: len(sound) // 441 * 441].reshape(-1, 441).std(axis=1) + 1e-9
    return 20 * np.log10(frames / frames.max())


def check_times(speech):
    times, sound = speech.times, speech.samples()
    flat = [0, *(time for pair in times for time in pair), speech.seconds]
    assert flat == sorted(flat)
    assert [end > start for start, end in times] == [1, 1, 0, 0, 1, 1, 0, 0, 1, 0]
    assert len(sound) == speech.seconds * SAMPLE_RATE
    loud = np.flatnonzero(levels(sound) > -25) / 100
    # The sound starts and stops with the first and last word of each sentence.
    gap = float(times[5][1] + times[8][0]) / 2
    edges = [loud[0], loud[loud < gap][-1], loud[loud > gap][0], loud[-1]]
    assert edges[::2] == pytest.approx([times[0][0], times[8][0]], abs=0.1)
    assert edges[1::2] == pytest.approx([times[5][1], times[8][1]], abs=0.35)  # it fades
    # Within a sentence, a move that follows a pause begins where the sound rises out of it.
    for start, _ in times[4:6]:
        at = round(start * 100)
        assert levels(sound)[at - 15 : at + 8].min() < levels(sound)[at : at + 15].max() - 15


@pytest.mark.parametrize(("lang", "name"), [("en", "af_heart"), ("es", "ef_dora")])
def test_auto_speaks_with_kokoro(kokoro, kept, tmp_path, lang, name):
    notices = []
    voice = open_voice("auto", lang=lang, notify=notices.append)
    assert (voice.name, notices) == (name, [])
    speech = voice.speak(LINES[lang].split())
    check_times(speech)
    sound = Soundtrack((Clip(speech, Fraction(1), speech=True),))
    lufs, peak = ebur128(write(tmp_path / "a.mp4", [10], fps=1, sound=sound))
    assert (lufs, peak < -1) == (pytest.approx(-16, abs=1), True)
    shutil.rmtree(kept)
    start, end = voice.speak(LINES[lang].split()[-2:]).times[0]
    assert end - start == speech.times[8][1] - speech.times[8][0]


def test_piper_keeps_time_and_is_equally_long_every_time(voice_file, kept):
    voice = open_voice(VOICE, lang="en")
    speech = voice.speak(LINES["en"].split())
    check_times(speech)
    shutil.rmtree(kept)
    assert voice.speak(LINES["en"].split()) == speech


def test_plain_captions_are_as_long_as_piper_alone_makes_them(voice_file):
    from piper import PiperVoice, SynthesisConfig

    caption = 'But a king\'s death ends nothing: "the heir" rules — for now. Why? He waits…'
    parts = list(PiperVoice.load(voice_file).synthesize(caption, SynthesisConfig(noise_w_scale=0)))
    seconds = sum(Fraction(len(part.audio_float_array), part.sample_rate) for part in parts)
    speech = open_voice(VOICE, lang="en").speak(caption.split())
    assert speech.seconds == seconds + Fraction(len(parts) - 1, 4)


def test_a_run_that_is_all_cached_loads_no_model(voice_file, tmp_path):
    code = f"""
import sys
from pathlib import Path
from succession_chess import cache
from succession_chess.speech import open_voice
cache.cache_folder = lambda: Path(sys.argv[1])
print(len(open_voice("{VOICE}", lang="en").speak(["Check."]).samples()))
print(*{{"onnx", "onnxruntime", "piper"}} & {{*sys.modules}})
"""
    samples = open_voice(VOICE, lang="en").speak(["Check."]).samples()
    command = [sys.executable, "-c", code, tmp_path / "cache"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert run.stdout.split() == [str(len(samples))]


def test_other_weights_under_the_same_name_are_another_voice(voice_file, tmp_path, kept):
    for end in ("", ".json"):
        shutil.copy(f"{voice_file}{end}", tmp_path / f"mine.onnx{end}")
    voice = open_voice(None, lang="en", folder=tmp_path)
    voice.speak(["Check."])
    (tmp_path / "mine.onnx").write_bytes(b"other weights")
    with pytest.raises(SuccessionError, match="cannot load the voice"):
        open_voice(None, lang="en", folder=tmp_path).speak(["Check."])
    assert len(list(kept.iterdir())) == 1


@pytest.mark.parametrize("text", ["nˈIt tˈAks ʤˈi sˈɪks, " * 40, "wˈɜɹd " * 120, "a" * 300])
def test_kokoro_takes_a_long_sentence_in_parts(text):
    parts = ["".join(part) for part in _parts(list(text))]
    assert "".join(parts) == text
    assert all(50 <= len(part) < 300 for part in parts)
    assert "," not in text or all(part.endswith(",") for part in parts[:-1])
