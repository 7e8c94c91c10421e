"""Stories keep the annotator's notes, and give them time."""

from itertools import groupby

import pytest

from succession_chess import Story, parse_game, write_game
from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.notes import write_notes
from succession_chess.commentary.understanding import understand
from succession_chess.timeline.paging import text_of

GAME = """{A trap.} 1. e4 e5 2. Nf3 Nf6 3. Nxe5 {Natural move, but is it a huge mistake?}
(3. Nc3 Nc6 4. d4 exd4 5. Nxd4 Bb4) Nc6 *"""
NOTE = "Natural move, but is it a huge mistake?"


def story(**settings):
    return Story(parse_game(GAME), lang="en", size="640x360", fps=10, **settings)


def shown(movie):
    """Each caption or note, with the seconds for which it stays."""

    def words(picture):
        scene = getattr(picture, "second", picture)
        return scene.caption or (text_of(scene.panel.note.text) if scene.panel else "")

    scenes = (movie._timeline.picture_at(n) for n in range(movie.frames))
    return [(text, len(list(run)) / 10) for text, run in groupby(map(words, scenes)) if text]


def test_notes_get_time_and_lines_are_played_to_their_ends():
    movie = story(comments=True).play(x=0.2).movie()
    (preface, _), (line, playing), (note, reading) = shown(movie)
    assert (preface, line, note) == ("A trap.", "3.Nc3 Nc6 4.d4 exd4 5.Nxd4 Bb4", NOTE)
    assert playing >= 6 * 0.5 and reading >= 8 * 60 / 200
    [segment] = [segment for segment in movie.segments if segment.kind == "secondary"]
    last = movie._timeline.picture_at(segment.start_frame + segment.frames - 5)
    assert (last.panel.note.move, last.board.figures) == ("5...Bb4", ())
    assert {s.frames for s in movie.segments if s.kind == "move" and s.ply != 5} == {6}


@pytest.mark.parametrize("panel", [True, False])
def test_by_default_a_note_that_is_shown_gets_time(panel):
    [(note, seconds)] = shown(story(variations="none", panel=panel).play(x=0.2).movie())
    assert note == NOTE and seconds >= 8 * 60 / 200


@pytest.mark.parametrize("moves", ["2-3", "3w-3"])
def test_a_caption_comes_before_the_notes_or_else_takes_their_place(moves):
    def words(**settings):
        movie = story(variations="none", **settings).play(moves, caption="Look.", x=0.1).movie()
        assert all(seconds >= 2 for _, seconds in shown(movie))
        assert movie.subtitles().split("\n")[2::4] == [t for t, _ in shown(movie)]
        return [text for text, _ in shown(movie)]

    assert words(comments=True) == ["Look.", NOTE]
    assert words() == words(comments=False) == ["Look."]


def test_a_what_if_tells_the_annotators_line():
    game = parse_game("1. e4 {Good. I also like} (1. d4 {, with} d5 {to come.}) *")
    movie = Story(game, fps=10).what_if("d4 d5").movie()
    assert shown(movie)[0][0] == "I also like 1.d4, with 1...d5 to come."


def test_a_length_counts_for_more_than_the_notes():
    notices = []
    assert story(comments=True).play(seconds=2).movie(notify=notices.append).seconds == 2
    assert story(comments=True).play().movie(fit=3, notify=notices.append).seconds == 3
    assert "story.no_time_for_notes" in [notice.kind for notice in notices]


def test_a_loaded_script_is_written_with_its_comments_and_spelling(tmp_path):
    text = """# My story.
Read_Speed = "150"  # slow
game = "g.pgn"

# The opening.
[[step]]
what_if = 'd4'  # a doubt
x = 0.50
"""
    (tmp_path / "edit").mkdir()
    (tmp_path / "g.pgn").write_text(GAME)
    (tmp_path / "s.toml").write_text(text)
    loaded = Story.load(tmp_path / "s.toml", pronounce={"Réti": "Ray-tee"}).caption("The end.")
    loaded.write(tmp_path / "edit/t.toml")
    written = (tmp_path / "edit/t.toml").read_text("utf-8")
    kept = [
        line for line in written.splitlines() if line and line in text.replace("g.pgn", "../g.pgn")
    ]
    assert kept[:-1] == [line for line in text.replace("g.pgn", "../g.pgn").splitlines() if line]
    again = Story.load(tmp_path / "edit/t.toml").movie()
    assert (again.segments, again.options) == (loaded.movie().segments, loaded.movie().options)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("(1. d4 {and}) (1. c4 {are popular.})", ["1.d4 and 1.c4 are popular.", "1.d4"]),
        ("({Try} 1. d4) ({or} 1. c4 {, at once.})", ["1.c4, at once.", "Try 1.d4"]),
        (
            "(1. d4 {is good. So are} d5 {or}) (1. c4 {, they say.})",
            ["So are 1...d5 or 1.c4, they say.", "1.d4 is good. So are 1...d5"],
        ),
    ],
)
def test_a_sentence_through_two_lines_makes_sense_in_the_order_of_the_video(lines, told):
    movie = Story(parse_game(f"1. e4 {lines} *"), comments=True, fps=10).play().movie()
    assert [text for text, _ in shown(movie)] == told


def test_our_own_notes_are_not_quoted_as_an_annotators():
    game = parse_game("1. e4 e5 2. Qh5 Nc6 3. Bc4 {Mine.} Nf6 4. Qxf7# 1-0")
    plain = Story.from_game(game).movie().subtitles()
    analyst = FileAnalyst(game)
    write_notes(game, understand(game, analyst), analyst, "en", "beginner")
    noted = write_game(game)
    assert Story.from_game(game).movie().subtitles() == plain
    assert "Mine." in plain and "%explained" in noted == write_game(game)
