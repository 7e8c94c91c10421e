"""The film of a game that has no script: what it tells, shows and leaves out."""

import random
import re
import tomllib
from collections import Counter
from functools import cache
from itertools import pairwise, takewhile

import pytest

from succession_chess import Game, Movie, Story, parse_game, read_game
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.player_names import in_speaking_order
from succession_chess.pgn import Evaluation
from succession_chess.rules import SQUARES
from succession_chess.scene import Pointer
from succession_chess.story import chapters
from tests.support import EXAMPLES, VOICE, succession

LATE = "1i2qk2o1/pp5pPp/10/10/10/10/10/10/PpP4PPP/3IQK2O1 w - - 0 57"
ALONE = "4k5/2pp6/10/10/10/10/10/10/10/R1B1QK1NR1 w - - 0 70"
SET_PIECES = [
    '[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"]\n1. Qf7 1/2-1/2',
    '[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n1. O-O *',
    '[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]\n1. O-O-O 1-0',
    "1. e4 a6 2. e5 d5 3. exd6 -- *",
]


def random_game(seed):
    """Fond of captures and checks, with evaluations and judgements that mean nothing."""
    chance = random.Random(seed)
    variant = ("succession", "standard", "succession", "scientist", "succession")[seed % 5]
    game = Game.new(variant, {2: LATE, 4: ALONE}.get(seed % 10))
    node, score = game.root, 0
    for _ in range(chance.randrange(30, 130)):
        if not (legal := node.position.legal_moves()):
            break
        tried = [node.position.report(move) for move in chance.sample(legal, min(len(legal), 9))]
        keen = [p for p in tried if p.capture or p.after.checked_square() is not None]
        node = node.add(chance.choice(keen if keen and chance.random() < 0.7 else tried).move)
        node.glyphs = (chance.choice([1, 2, 3, 4]),) if chance.random() < 0.3 else ()
        score += chance.choice([10, -10] * 12 + [300, -300])
        if seed % 2 and chance.random() < 0.9:
            mate = chance.choice([None] * 50 + [3, -2])
            node.evaluation = Evaluation(None if mate else score, mate)
    ending = node.position.ending()
    game.tags["Result"] = ending.result if ending else chance.choice(["1-0", "0-1", "1/2-1/2", "*"])
    return game


TRAP = """[Event "Club Cup"] [White "Ruiz, Ana"] [Black "Petrov,Ivan"] [Result "0-1"]
1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 Bb4+ 8. Qd2 Bxd2+
9. Kxd2 Kxd8 10. e4 N5f6 11. f3 Re8 12. Bd3 Nb6 13. Ne2 Be6 0-1"""


def script_of(game, folder, **settings):
    return steps_of(Story.from_game(game, **settings), folder)


def steps_of(story, folder):
    story.write(folder / "told.toml", force=True)
    return tomllib.loads((folder / "told.toml").read_text("utf-8"))["step"]


def words_in(steps):
    return " ".join(step.get("caption", "") for step in steps)


@cache
def opera():
    """Morphy's bare moves."""
    game = read_game(EXAMPLES / "opera.pgn")
    moves = " ".join(node.san() for node in game.mainline())
    return parse_game(f'[White "Paul Morphy"] [Black "Duke Karl / Count Isouard"] {moves} 1-0')


@pytest.fixture(scope="module")
def recap():
    pytest.importorskip("numba")
    return Story.from_game(parse_game(TRAP), analyse=True, nodes=20_000, lang="en", size="640x360")


def test_a_recap_opens_on_the_board_with_the_players_and_closes_with_a_review(recap, tmp_path):
    movie, steps = recap.movie(), steps_of(recap, tmp_path)
    first, last = (movie._timeline.picture_at(n) for n in (0, movie.frames - 1))
    assert first.board and [player.name for player in first.card.players] == [
        "Ana Ruiz",
        "Ivan Petrov",
    ]
    assert re.match("Club Cup: Ana Ruiz, .* Ivan Petrov", steps[0]["caption"])
    assert last.card.table[0][2:] == ("Ruiz", "Petrov")
    assert float(last.card.table[1].white[:-1]) < float(last.card.table[1].black[:-1])
    assert (last.card.graph.cursor, len(last.card.graph.shares)) == (11, 27)
    assert "6.Nxd5?" in last.card.details and "Nxd5" in steps[-1]["caption"]


def test_it_stops_at_the_mistake_and_plays_the_better_move(recap, tmp_path):
    steps = steps_of(recap, tmp_path)
    plays = [step.get("play") for step in steps]
    first = plays.index("6w")
    there = [steps[first], *takewhile(lambda step: "play" not in step, steps[first + 1 :])]
    assert len(there) >= 2 and all("caption" in step for step in there)
    assert any(re.match(r"6\.(?!\.|Nxd5)", step.get("what-if", "")) for step in there)
    frames = {s.ply: s.frames for s in recap.movie().segments if s.kind == "move"}
    assert len(frames) == 26 and frames[11] >= 2 * frames[1]


def test_its_script_gives_the_same_film(recap, tmp_path):
    recap.write(tmp_path / "s.toml")
    stills = [
        list(story.movie()._timeline.stills()) for story in (recap, Story.load(tmp_path / "s.toml"))
    ]
    assert stills[0] == stills[1]


@pytest.mark.parametrize("size", ["1280x720", "540x960", "720x720"])
@pytest.mark.parametrize("lang", ["en", "es", "ru"])
def test_the_review_card_has_room_for_its_words(recap, size, lang):
    movie = recap.movie(size=size, lang=lang)
    assert movie._renderer.fits(movie._timeline.picture_at(movie.frames - 1))


def test_what_is_named_is_drawn_once_the_move_has_landed():
    movie = Story(parse_game("1. e4 *")).play(then="red e4-d5, e5").movie()
    boards = [movie._timeline.picture_at(n).board for n in range(movie.frames)]
    assert all(bool(board.figures) != bool(board.pointers) for board in boards)
    assert boards[-1].pointers == (Pointer(SQUARES["e4"], SQUARES["d5"], "red"),)


def test_with_no_analysis_it_tells_what_the_board_shows_and_suggests_one(tmp_path):
    notices = []
    steps = script_of(opera(), tmp_path, lang="en", notify=notices.append)
    assert "--analyse" in notices[0].text()
    assert all(word in words_in(steps) for word in ("Morphy", "Philidor", "pin", "mate", "f7"))
    assert steps[-1] == {"result": True}


@pytest.mark.parametrize("lang", ["en", "es", "ru"])
@pytest.mark.parametrize("game", ["opera", "sacrifice", "scientist"])
def test_a_recap_keeps_talking_and_does_not_repeat_itself(game, lang):
    movie = Story.from_game(EXAMPLES / f"{game}.pgn", lang=lang, comments=False).movie()
    texts = movie._timeline.texts
    sentences = [" ".join(word.text for word in text.words) for text in texts]
    assert 90 <= sum(len(text.words) for text in texts) * 60 / movie.seconds <= 160
    assert max(text.end - text.start for text in texts) <= 12
    assert max(Counter(re.sub(r"\S*\d\S*", "", each) for each in sentences).values()) <= 2


def test_fit_tells_more_or_less_before_it_changes_the_pace():
    movies = [Story.from_game(opera(), lang="en", fit=seconds).movie() for seconds in (40, 70, 110)]
    words = [sum(len(text.words) for text in movie._timeline.texts) for movie in movies]
    assert [movie.seconds for movie in movies] == [40, 70, 110]
    assert words[0] * 1.3 < words[1] < words[2] / 1.3
    assert all(1 <= movie.x < 2 for movie in movies)


@pytest.mark.usefixtures("voice_file")
def test_fit_allows_for_the_voice():
    movie = Story.from_game(opera(), lang="en", fit=35, from_=12, voice=VOICE).movie()
    assert movie.seconds == 35 and 1 <= movie.x < 3
    assert all(text.sounds for text in movie._timeline.texts)


def test_a_beginner_hears_more(tmp_path):
    club, beginner = (
        script_of(opera(), tmp_path, lang="en", level=each) for each in ("club", "beginner")
    )
    assert len(words_in(beginner)) > len(words_in(club))


NOTED = """
1. e4 e5 2. Nf3 d6 3. Bc4 {The bishop is at its best here, and it is not to be traded.}
Bg4 4. Nc3 g6? {Blunder. Nf6 was best.} (4... Nf6 {is safe.}) 5. Nxe5 Bxd1 6. Bxf7+ Ke7
7. Nd5# 1-0"""


def test_the_annotators_words_are_preferred_but_not_a_servers(tmp_path):
    steps = script_of(parse_game(NOTED), tmp_path, lang="en")
    [note] = [step["caption"] for step in steps if step.get("play") == "3w"]
    assert note == "The bishop is at its best here, and it is not to be traded."
    assert [s["caption"] for s in steps if s.get("what-if") == "4...Nf6"] == ["4...Nf6 is safe."]
    assert "was best" not in words_in(steps)


def test_notes_are_left_out_on_request_or_in_another_language(tmp_path):
    notices, game = [], parse_game(NOTED)
    assert "traded" not in words_in(script_of(game, tmp_path, lang="en", comments=False))
    assert "traded" not in words_in(script_of(game, tmp_path, lang="es", notify=notices.append))
    assert "story.foreign_notes" in [notice.kind for notice in notices]
    assert "traded" in Story.from_game(game, lang="es", comments=True).movie().subtitles()


def test_chapters_are_titled_after_what_happens():
    story = Story.from_game(EXAMPLES / "sacrifice.pgn", lang="en", comments=False)
    titles = [line.partition(" ")[2] for line in story.movie().chapters().splitlines()]
    assert len(titles) == len(set(titles)) >= 3
    assert any("crown" in title for title in titles)


@pytest.mark.parametrize(
    ("tag", "shown"),
    [
        ("Nakamura, Hikaru", "Hikaru Nakamura"),
        ("Carlsen,M", "M. Carlsen"),
        ("Nakamura,Hi", "H. Nakamura"),
        ("Wei, Yi", "Wei Yi"),
        ("Ding, Liren", "Ding Liren"),
        ("Smith, Jones and Brown", "Smith, Jones and Brown"),
        ("Stockfish 16, 4 cores", "Stockfish 16, 4 cores"),
    ],
)
def test_names_read_as_names(tag, shown):
    assert in_speaking_order(tag) == shown


def test_the_command_goes_from_bare_moves_to_a_film_with_subtitles(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "g.pgn").write_text(TRAP)
    flags = (
        "--analyse",
        "--nodes",
        5000,
        "--subtitles",
        "--lang",
        "es",
        "--size",
        "96x96",
        "--fps",
        5,
    )
    run = succession("story", "g.pgn", *flags, cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Gambito de Dama" in " ".join((tmp_path / "g.srt").read_text("utf-8").split())


def test_a_title_in_another_language_gets_no_article(tmp_path):
    steps = script_of(EXAMPLES / "sacrifice.pgn", tmp_path, lang="es", names={"f1": "King Tupac"})
    text = " ".join(step.get("caption", "") for step in steps)
    assert "King Tupac" in text
    assert "king Tupac" not in text


def test_the_title_lasts_as_the_intro_says_and_its_braces_are_text():
    notices = []
    story = Story.from_game(parse_game('[Event "On {e4}"]\n1. e4 *'), intro=7)
    movie = story.movie(notify=notices.append)
    assert (movie.segments[0].frames, notices) == (210, [])
    assert movie._timeline.picture_at(0).card.headline == "On {e4}"


@pytest.mark.parametrize(
    ("lang", "name", "heir", "king"),
    [
        ("en", "Prince Amaru", "Prince Amaru", "King Amaru"),
        ("es", "Príncipe Amaru", "el príncipe Amaru", "el rey Amaru"),
        ("ru", "Принц Амару", "принц Амару", "король Амару"),
    ],
)
def test_names_are_narrated_through_a_crowning(tmp_path, lang, name, heir, king):
    steps = script_of(EXAMPLES / "sacrifice.pgn", tmp_path, lang=lang, names={"g1": name})
    text = " ".join(step.get("caption", "") for step in steps).lower()
    assert 0 <= text.index(heir.lower()) < text.index(king.lower())


def test_an_annotated_game_promises_its_best_sacrifice_and_turns_where_the_notes_say(tmp_path):
    words = words_in(script_of(EXAMPLES / "opera.pgn", tmp_path, lang="en"))
    assert "a queen sacrifice" in words and "turned on move 9" in words


@pytest.mark.parametrize(("seconds", "kind"), [(100, "story.fitted"), (400, "story.stretched")])
def test_a_length_that_the_game_cannot_fill_is_pointed_out(seconds, kind):
    notices = []
    Story.from_game(opera(), lang="en", fit=seconds).movie(notify=notices.append)
    assert kind in [each.kind for each in notices]


def test_a_part_of_a_game_gives_no_result_away(tmp_path):
    steps = script_of(EXAMPLES / "opera.pgn", tmp_path, lang="en", from_=10, to=13, intro=0)
    assert steps[0]["jump"] == "9b"
    assert [step["play"] for step in steps if "play" in step][-1] == "13b"
    assert steps[-1] == {"result": True} and "wins" not in words_in(steps)


@pytest.mark.parametrize("text", [*SET_PIECES, '[Event "Nothing yet"]\n\n*'])
def test_the_shortest_games_make_a_story(text):
    assert Story.from_game(parse_game(text), size="320x180").movie().storyboard()


def test_random_games_make_sound_scripts_with_chapters_of_ten_seconds():
    for seed in range(3):
        movie = Story.from_game(random_game(seed), lang="ru").movie()
        times = [re.match(r"(\d+):(\d\d) ", line) for line in movie.chapters().splitlines()]
        starts = [60 * int(time[1]) + int(time[2]) for time in times]
        assert starts[:1] in ([], [0])
        assert all(b - a >= 10 for a, b in pairwise([*starts, movie.seconds]))


def test_the_designers_video_explains_its_moves_and_lines():
    pytest.importorskip("numba")
    movie = Movie(parse_game(TRAP), explain=True, nodes=5000, lang="es", read_speed=200)
    texts = [(movie._timeline.segment_at(round(t.start * 30)), t) for t in movie._timeline.texts]
    assert {"move", "secondary"} <= {segment.kind for segment, _ in texts}
    assert "Gambito de Dama" in " ".join(word.text for _, text in texts for word in text.words)


@pytest.mark.parametrize(("later", "decided"), [(-3, True), (0, False)])
def test_a_mistake_decides_the_game_only_if_it_is_never_made_good(tmp_path, later, decided):
    scores = [0.2, 0.2, -2.5, -2.5, *[later] * 6]
    moves = ["e4", "e5", "Qh5?", "Nc6", "Bc4", "g6", "Qf3", "Nf6", "a3", "a6"]
    text = " ".join(f"{move} {{[%eval {at}]}}" for move, at in zip(moves, scores, strict=True))
    words = words_in(script_of(parse_game(f"{text} 0-1"), tmp_path, lang="en"))
    assert ("biggest swing" not in words) is decided
    assert bool(re.search("single move|One move will", words)) is decided


def test_no_chapter_follows_the_one_called_the_finish():
    game = parse_game("""1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2
    Qxe5 8. O-O-O Nxe4?? 9. Qd8+ 1-0""")
    told = {node: [Idea("any.thing", {}, (), 0.5, "move", ())] for node in game.mainline()}
    titles = chapters.titles(game, told, [10] * len(told), Commentator(game, "es"))
    assert "El desenlace" not in [*titles.values()][:-1]
