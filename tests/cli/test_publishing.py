"""What goes round a film: highlights, a thumbnail and a description."""

import pytest
from PIL import Image, ImageChops

from succession_chess import Story, highlights, parse_game, read_game, thumbnail
from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.key_moment import key_moment
from succession_chess.commentary.understanding import understand
from tests.engine.toy_engine import toy
from tests.support import EXAMPLES, decoded

OPERA = EXAMPLES / "opera.pgn"
SMALL = ("--size", "180x320", "--fps", "2", "--nodes", "3000", "--jobs", "1")
BACK_RANK = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1"
FORK = "6k1/5ppp/8/8/3n4/8/5PPP/2R3K1 b - - 0 30"
SCIENTIST = "8k1/7ppp/10/10/10/10/10/10/s6PPP/1R6K1 w - - 0 1"


def captions(story):
    return " ".join(story.movie().subtitles().split())


def test_a_games_best_moment_is_a_short_upright_puzzle_with_its_why():
    (story,) = highlights(read_game(OPERA), top=1, from_=16, nodes=3000, lang="en")
    movie = story.movie()
    assert (movie.options.size, movie.seconds < 60) == ((1080, 1920), True)
    assert movie.segments[0].kind == "puzzle"
    assert "Qb8+" in captions(story) and "Opera mate" in captions(story)


def test_a_recapture_or_a_quiet_game_is_no_highlight(run, tmp_path):
    (tmp_path / "dull.pgn").write_text("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Qe2 Qxe2+ 5. Bxe2 *")
    done = run("highlights", "dull.pgn", *SMALL)
    assert (done.status, done.out) == (1, "")
    assert not list(tmp_path.rglob("*.mp4"))


def test_a_list_of_fens_gives_a_clip_and_a_script_for_each(run, tmp_path):
    (tmp_path / "set.fen").write_text(f"{BACK_RANK}\n{FORK}\n")
    done = run("highlights", "set.fen", "-o", "clips", "--write-script", *SMALL)
    assert done.status == 0, done.err
    clips = sorted((tmp_path / "clips").glob("*.mp4"))
    stories = [Story.load(clip.with_suffix(".toml")) for clip in clips]
    assert [("Rb8!" in captions(s), "Ne2+" in captions(s)) for s in stories] == [
        (True, False),
        (False, True),
    ]
    for clip, story in zip(clips, stories, strict=True):
        assert len(list(decoded(clip))) == story.movie().seconds * 2
    times = [clip.stat().st_mtime_ns for clip in clips]
    assert run("highlights", "set.fen", "-o", "clips", "--resume", *SMALL).status == 0
    assert [clip.stat().st_mtime_ns for clip in clips] == times


@pytest.mark.parametrize(("lang", "move"), [("es", "Tb10!"), ("ru", "Лb10!")])
def test_a_large_board_makes_a_puzzle_in_any_language(lang, move):
    game = parse_game(f'[Variant "Scientist"][FEN "{SCIENTIST}"] *')
    (story,) = highlights(game, nodes=3000, lang=lang)
    assert move in captions(story)


@pytest.mark.parametrize(("name", "move"), [("opera", "Qb8+"), ("sacrifice", "Kg6")])
def test_the_key_moment_is_the_sacrifice(name, move):
    game = read_game(EXAMPLES / f"{name}.pgn")
    moment = key_moment(game, understand(game, FileAnalyst(game)))
    assert (moment.node.san(), moment.words.key) == (move, "headlines.sacrifice")


def test_a_thumbnail_shows_the_move_and_the_words_that_are_asked_for(run, tmp_path):
    asked = ("--move", "10b", "--text", "{He} saw <it>")
    assert run("thumbnail", OPERA, "-o", "cover.png", *asked).status == 0
    game = read_game(OPERA)
    with Image.open(tmp_path / "cover.png") as saved:
        assert saved.size == (1280, 720)

        def changed(**keys):
            return ImageChops.difference(saved.convert("RGB"), thumbnail(game, **keys)).getbbox()

        assert changed(move="10b", text="{He} saw <it>") is None
        assert changed(move="10b", text="Other words")[0] >= 720
        assert changed(move=10, text="{He} saw <it>")[2] <= 720


def test_a_thumbnail_refuses_a_move_that_was_not_played_and_keeps_an_old_file(run, tmp_path):
    done = run("thumbnail", OPERA, "-o", "cover.png", "--move", "40")
    assert (done.status != 0, "40" in done.err, list(tmp_path.iterdir())) == (True, True, [])
    (tmp_path / "cover.png").write_text("mine")
    assert run("thumbnail", OPERA, "-o", "cover.png").status != 0
    assert (tmp_path / "cover.png").read_text() == "mine"


def test_a_description_has_a_title_a_summary_and_the_chapters(run, tmp_path):
    done = run("story", OPERA, "-o", "film.avi", "--description", "--size", "64x36", "--fps", "1")
    title, summary, chapters = (tmp_path / "film.txt").read_text("utf-8").strip().split("\n\n")
    assert title.startswith("Queen sacrifice!") and len(title) <= 100
    assert "Philidor" in summary and "checkmate" in summary
    assert chapters.startswith("0:00 ") and chapters in done.out


def test_a_clip_says_where_the_game_left_its_line_and_advertises_no_answer():
    game = parse_game('[FEN "6k1/5ppp/8/8/3n4/8/2P2PPP/2R3K1 w - - 0 30"] 30. c3 Ne2+ 31. Kh1 h6 *')
    (story,) = highlights(game, nodes=3000, lang="en")
    assert "the game went on with 31." in captions(story)
    assert story.movie().description() == "Can you find the best move for Black?\n"
    asked = parse_game(f'[FEN "{game.mainline()[0].position.fen()}"] *')
    assert story.thumbnail().tobytes() == thumbnail(asked, flip=True, lang="en").tobytes()


@pytest.mark.parametrize(
    "command",
    [
        ("render", "--analyse", "-o", "a.avi", "--fps", "2", "--size", "320x180"),
        ("story", "--analyse", "--write-script", "a.toml"),
        ("thumbnail", "--analyse", "-o", "a.png"),
        ("highlights", "--jobs", "1"),
    ],
    ids=lambda command: command[0],
)
def test_a_films_engine_gets_its_options_and_no_script_keeps_them(
    run, tmp_path, monkeypatch, command
):
    monkeypatch.setenv("TOY_LOG", str(tmp_path / "log"))
    (tmp_path / "g.pgn").write_text("1. e4 e5 *")
    engine = " ".join(f'"{word}"' for word in toy("random"))
    run(command[0], "g.pgn", *command[1:], "--engine", engine, "--option", "skill level=7")
    assert "name Skill Level value 7" in (tmp_path / "log").read_text()
    if command[0] == "story":
        assert Story.load(tmp_path / "a.toml").movie().frames
