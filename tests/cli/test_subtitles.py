"""Subtitles of a game's video: their lines, their formats and their flag."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from succession_chess import Movie, Story, parse_game
from tests.support import ffmpeg, succession

TINY = ("--size", "320x180", "--fps", "2")


def cues(srt):
    return [block.split("\n")[2:] for block in srt.replace("\u2060", "").strip().split("\n\n")]


def width(line):
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in line)


PIECES = [
    "a ",
    "word ",
    "Then, ",
    "End. ",
    "x" * 50 + " ",
    "王被将死了，",
    "局。",
    "棋" * 30,
    "ёж ",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=40))
def test_any_caption_is_cut_into_two_short_lines_and_loses_nothing(pieces):
    caption = "".join(pieces)
    found = cues(Story(size="64x64").caption(caption).movie().subtitles())
    assert all(len(lines) <= 2 and max(map(width, lines)) <= 42 for lines in found)
    assert "".join(map("".join, found)).replace(" ", "") == caption.replace(" ", "")


def test_a_long_sentence_is_cut_at_a_comma():
    caption = (
        "White has given up a whole knight for just two pawns, "
        "and now he must show what he has got for it."
    )
    assert cues(Story().caption(caption).movie().subtitles()) == [
        ["White has given up a whole", "knight for just two pawns,"],
        ["and now he must show", "what he has got for it."],
    ]


def test_without_a_voice_they_hold_as_much_of_a_note_as_is_shown():
    note = "This sentence has exactly eight words in it. "
    movie = Movie(parse_game(f"1. e4 {{{note * 20}}} (1. d4) *"))
    assert " ".join(map(" ".join, cues(movie.subtitles()))) == (note * 3).strip()


def test_text_is_no_markup_in_webvtt(tmp_path):
    odd = "<b>a</b> &amp; 1 --> 2"
    (tmp_path / "a.vtt").write_text(Story().caption(odd).movie().subtitles("vtt"), "utf-8")
    assert odd in ffmpeg(tmp_path / "a.vtt", "-f", "ass").decode()


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        (("--subtitles", "g.pgn"), ["g.srt"]),
        (("g.pgn", "--subtitles"), ["g.srt"]),
        (("--subtitles", "VTT", "g.pgn"), ["g.vtt"]),
        (("g.pgn", "--subtitles=webvtt"), ["g.vtt"]),
        (("g.pgn", "--config", "c.toml"), ["g.vtt"]),
        (("g.pgn", "--config", "c.toml", "--no-subtitles"), []),
        (("--title", "--subtitles", "g.pgn"), []),
    ],
)
def test_the_flag(tmp_path, arguments, written):
    (tmp_path / "g.pgn").write_text("1. e4 {Good.} *")
    (tmp_path / "c.toml").write_text('subtitles = "vtt"')
    run = succession("render", *TINY, *arguments, cwd=tmp_path)
    assert run.stdout.split() == ["g.avi", *written], run.stderr
    assert all("Good." in (tmp_path / name).read_text() for name in written)


def test_someones_subtitles_are_not_replaced_without_force(tmp_path):
    (tmp_path / "g.pgn").write_text("1. e4 {Good.} *")
    (tmp_path / "g.srt").write_text("mine")
    for flags in ((), ("--resume",)):
        run = succession(
            "render", "g.pgn", "-o", "g.avi", "--subtitles", *TINY, *flags, cwd=tmp_path
        )
        assert (run.returncode, (tmp_path / "g.srt").read_text()) == (1, "mine")
        assert not (tmp_path / "g.avi").exists()
