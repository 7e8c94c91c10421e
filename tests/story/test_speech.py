"""Recordings, music, speech, subtitles and chapters, read back with ffmpeg."""

import re
import sys
import wave
from fractions import Fraction

import numpy as np
import pytest

from succession_chess import Story, SuccessionError
from tests.support import EXAMPLES, RATE, VOICE, ffmpeg, heard, succession

FPS = 25


def story(**settings):
    return Story(EXAMPLES / "opera.pgn", lang="en", size="160x90", fps=FPS, **settings)


def tone(path, seconds, pitch, rate=22050):
    sound = 0.5 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("<i2").tobytes())
    return path


def level(sound, start, end, pitch):
    part = sound[round(start * RATE) : round(end * RATE)]
    return abs(np.mean(part * np.exp(2j * np.pi * pitch * np.arange(len(part)) / RATE)))


@pytest.mark.parametrize("step", ["caption", "title", "play", "what_if"])
def test_a_step_lasts_as_long_as_its_recording(tmp_path, step):
    value = {"play": 3, "what_if": "d4 d5"}.get(step, "word " * 30)
    told = getattr(story(), step)(value, recording=tone(tmp_path / "a.wav", 2.6, 440))
    assert told.movie().seconds == Fraction("2.6")


@pytest.mark.parametrize("extension", ["avi", "mp4"])
def test_sound_stays_within_a_frame_at_the_end_as_at_the_start(tmp_path, extension):
    recording = tone(tmp_path / "it's; a [take].wav", 0.53, 440)
    told = story().pause(0.31).caption("First", recording=recording)
    for _ in range(30):
        told.pause(3.333)
    movie = told.caption("Last", recording=recording).pause(0.5).movie()
    sound = heard(movie.save(tmp_path / f"out.{extension}"))
    loud = np.flatnonzero(abs(sound) > 0.1) / RATE
    onsets = [loud[0], loud[np.argmax(np.diff(loud)) + 1]]
    starts = [s.start_frame / FPS for s in movie.segments if s.kind == "caption"]
    assert onsets == pytest.approx(starts, abs=1 / FPS)
    assert len(sound) / RATE == pytest.approx(float(movie.seconds), abs=1 / FPS)


def test_music_loops_fades_and_ducks_under_a_recording(tmp_path):
    told = story(music=tone(tmp_path / "music.wav", 1, 220), volume=0.5).pause(4)
    told.caption("Listen", recording=tone(tmp_path / "words.wav", 2, 880)).pause(6)
    sound = heard(told.movie().save(tmp_path / "out.avi"))
    full = level(sound, 2, 3, 220)
    assert level(sound, 7.5, 8.5, 220) == pytest.approx(full, rel=0.1)
    assert 0 < level(sound, 4.5, 5.5, 220) < full / 3 < level(sound, 4.5, 5.5, 880)
    assert max(level(sound, 0, 0.1, 220), level(sound, 11.8, 11.9, 220)) < full / 5


def test_subtitles_keep_time_and_their_text_is_not_markup(tmp_path):
    odd = r"<b>bold</b> {\an8} a\Nb 1 --> 2 %{pts} ¿ё?"
    long = (
        "This sentence is long enough for two lines of a subtitle. And so, as it happens, is this."
    )
    movie = story().pause(3600).caption(odd, seconds=2.2).caption(long, seconds=9).movie()
    (tmp_path / "out.srt").write_text(movie.subtitles(), "utf-8")
    ass = ffmpeg(tmp_path / "out.srt", "-f", "ass").decode()
    cues = re.findall(r"Dialogue: 0,(.*?),(.*?),Default,,0,0,0,,(.*?)\r?$", ass, re.MULTILINE)
    assert cues[0][:2] == ("1:00:00.00", "1:00:02.20")
    assert (len(cues), cues[-1][1]) == (3, "1:00:11.20")
    assert r"{\b1}" not in cues[0][2]
    texts = [text.replace(r"\N", " ").replace("\u2060", "") for *_, text in cues]
    assert (texts[0].replace(r"\{", "{").replace(r"\}", "}"), " ".join(texts[1:])) == (odd, long)


def test_chapters_start_at_zero_and_say_when_youtube_would_ignore_them():
    notices = []
    told = (
        story().title("Opera", seconds=12).chapter("One", seconds=3590).chapter("Two", seconds=10)
    )
    assert told.movie(notify=notices.append).chapters() == "0:00 Opera\n0:12 One\n1:00:02 Two"
    assert notices == []
    told.chapter("Three", seconds=9).movie(notify=notices.append).chapters()
    assert [notice.kind for notice in notices] == ["story.few_chapters"]
    assert story().pause().movie().chapters() == ""


def test_captions_are_spoken_and_get_the_time_that_they_need(voice_file, tmp_path):
    def told(**voice):
        return story(**voice).pause(1).caption("Morphy plays 10.Nxb5+.", seconds=0.2).pause(1)

    movie = told(voice=VOICE).movie()
    loud = np.flatnonzero(abs(heard(movie.save(tmp_path / "out.avi"))) > 0.05) / RATE
    assert 1 <= loud[0] < 1.4
    assert loud[0] + 1.5 < loud[-1] < movie.seconds - 1
    told().write(tmp_path / "s.toml")
    run = succession("story", "s.toml", "--voice", voice_file, cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert len(heard(tmp_path / "s.avi")) == len(heard(tmp_path / "out.avi"))


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(SuccessionError, match="extra “voice”"):
        story(voice=VOICE).caption("Hello").movie()


def test_a_voice_that_is_not_there(tmp_path):
    pytest.importorskip("piper")
    with pytest.raises(SuccessionError, match="not the name of a Piper voice"):
        story(voice="alice").pause().movie()
    with pytest.raises(SuccessionError, match="there is no Piper voice"):
        story(voices=tmp_path).pause().movie()
    (tmp_path / "alice.onnx").write_text("not a model")
    with pytest.raises(SuccessionError, match="did you mean “alice”"):
        story(voices=tmp_path, voice="alise").pause().movie()
    with pytest.raises(SuccessionError, match="cannot load the voice"):
        story(voices=tmp_path).pause().movie()


def test_a_wrong_voice_is_refused_before_the_analysis_begins():
    pytest.importorskip("piper")
    with pytest.raises(SuccessionError, match="not the name of a Piper voice"):
        Story.from_game(EXAMPLES / "opera.pgn", analyse=True, engine="absent", voice="alice")
