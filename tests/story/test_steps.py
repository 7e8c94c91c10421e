"""What each step shows, and for how long."""

import pytest
from PIL import Image, ImageChops, ImageDraw

from succession_chess import Movie, Story, SuccessionError, parse_game, read_game, write_game
from succession_chess.rules import SQUARES
from succession_chess.scene import Blend, Camera, Pointer, Ring
from tests.support import EXAMPLES

SACRIFICE = EXAMPLES / "sacrifice.pgn"
NAMES = {"f1": "King Tupac", "g1": "Prince Amaru"}


def story(game=SACRIFICE, **settings):
    return Story(game, **{"lang": "en", "variations": "none", "size": "640x360", **settings})


def pictures(movie):
    return [picture for picture, _ in movie._timeline.stills()]


def last(story):
    return pictures(story.movie())[-1]


def tags(scene):
    return {text: square for square, text in scene.board.names}


def test_play_is_timed_and_drawn_like_the_games_own_video():
    told = story(comments=False).play("13-14", x=0.5, variations="both").movie()
    plain = Movie(read_game(SACRIFICE), x=0.5, from_=13, to=14, intro=0, outro=0, lang="en")
    assert told.segments == plain.segments
    assert [s.kind for s in told.segments[:3]] == ["tertiary", "secondary", "move"]
    assert [p.board for p in pictures(told)] == [p.board for p in pictures(plain)]


@pytest.mark.parametrize(
    ("moves", "played"),
    [
        (2, "f5 f6"),
        ("3w", "f5 f6 Nh3"),
        ("5b-6w", "Ke9 g5"),
        ("30b-", "Kj6 Kxj7#"),
        ("31 – end", "Kxj7#"),
        ("start-1", "e4 e7"),
        ("a5 b6 axb6", "a5 b6 axb6"),
        ("2. a5", "a5"),
        ("--", "--"),
    ],
)
def test_ways_to_say_what_to_play(moves, played):
    segments = story().jump(1).play(moves).movie().segments
    assert [s.moves[0] for s in segments if s.moves] == played.split()


def test_typed_moves_are_read_in_the_storys_letters():
    def first(lang):
        told = story(lang=lang).jump("4k5/10/10/10/10/10/10/10/10/R4K4 w - - 0 70").play("Rc1")
        return told.movie().segments[-1].moves

    assert (first("en"), first("es")) == (("Rc1",), ("Kc1",))


def test_what_if_comes_back_and_leaves_the_game_as_it_was():
    game = read_game(SACRIFICE)
    text = write_game(game)
    told = story(game).jump("25w").what_if("a5 b4", x=0.5).pause().play("25b")
    movie = told.movie()
    assert [(s.kind, s.moves, s.frames) for s in movie.segments] == [
        ("jump", (), 30),
        ("what_if", ("a5", "b4"), 60),
        ("back", (), 24),
        ("pause", (), 30),
        ("move", ("Qxg6",), 90),
    ]
    assert movie._timeline.picture_at(89).panel.note.label == "What if?"
    assert movie.frame(0) == movie.frame(4)
    assert write_game(game) == text


def test_what_if_starts_at_the_move_number_that_it_begins_with():
    told = story().jump(26).what_if("25...Kxg6 26.hxg6")
    assert told.movie().segments[1].ply == 50
    assert last(told).board == last(story().jump(26)).board


def test_jumps_lead_to_positions_to_other_games_and_back():
    told = story(names=NAMES).jump("8/8/8/8/8/k7/8/K7 w - - 0 1")
    assert (last(told).board.size, tags(last(told))) == (8, {})
    assert tags(last(told.jump(15)))["Amaru"] == SQUARES["i1"]
    assert last(told.jump("end", game=EXAMPLES / "opera.pgn")).panel.white.name == "Paul Morphy"
    assert tags(last(told.jump(15, game=SACRIFICE)))["Amaru"] == SQUARES["i1"]


def test_a_number_alone_is_another_game_of_the_same_source():
    told = story(None, pgn='[White "Ana"]\n1. e4 *\n\n[White "Íñigo"]\n1. d4 *').play()
    assert last(told).panel.white.name == "Ana"
    assert last(told.jump("end", number=2)).panel.white.name == "Íñigo"


def test_a_jump_cuts_unless_it_fades():
    assert len(pictures(story().pause().jump(9).movie())) == 2
    first, *blends, second = pictures(story().pause().jump(9, fade=0.5).movie())
    assert [(b.first, b.second) for b in blends] == [(first, second)] * 15
    assert [b.amount for b in blends] == [n / 16 for n in range(1, 16)]


def test_names_follow_castling_capture_and_crowning():
    told = story(names=NAMES).play("25w")
    assert tags(last(told)) == {"Tupac": SQUARES["g6"], "Amaru": SQUARES["i1"]}
    assert last(told).panel.white.remark == "King Tupac, Prince Amaru"
    scene = last(told.play().caption("{g1} avenges {f1}. {0} {x.y} {}"))
    assert tags(scene) == {"Amaru": SQUARES["j7"]}
    assert scene.panel.white.remark == "King Amaru"
    assert scene.caption == "King Amaru avenges King Tupac. {0} {x.y} {}"


def test_cards_and_chapters_use_names_and_doubled_braces_stay():
    told = story(names=NAMES).jump("end").chapter("{G1}", subtitle="Son of {f1}, not {{f1}}")
    card = last(told).card
    assert (card.headline, card.subhead) == ("King Amaru", "Son of King Tupac, not {f1}")
    assert told.movie().chapters() == "0:00 King Amaru"


def test_each_colour_inks_the_arrows_after_it():
    pointers = last(story().arrows("red a1-a2 b1-b2 blue c1-c2, d1-d2 yellow")).board.pointers
    assert [pointer.ink for pointer in pointers] == ["red", "red", "blue", "yellow"]


def test_names_follow_side_lines_en_passant_and_promotion():
    game = parse_game("1. e4 (1. Nf3) a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=Q *")
    told = story(game, names={"e2": ["Rumi", "Queen Rumi"], "d7": "Sisa", "g1": "Inti"})
    shown = pictures(told.play(variations="both").movie())
    assert SQUARES["f3"] in {tags(scene)["Inti"] for scene in shown}
    assert tags(shown[-1]) == {"Rumi": SQUARES["b8"], "Inti": SQUARES["g1"]}
    assert shown[-1].panel.white.remark == "Queen Rumi, Inti"


def test_with_no_player_to_follow_only_royal_names_stand_beside_the_crowns():
    def told(**names):
        return story(parse_game('[Variant "Succession"] 1. e5 e6 *'), names=names).play()

    named, bare = (each.movie().frame(0) for each in (told(e2="Inti"), told()))
    _, _, right, _ = ImageChops.difference(named, bare).getbbox()
    assert right < named.height  # only the tag on the board differs
    assert last(told(e2="Inti", g1="Prince Amaru")).panel.white.remark == "Prince Amaru"
    assert last(story(names={"e2": "Inti"}).pause()).panel.white.remark == "Inti"


def test_a_name_tag_rides_with_its_piece():
    def tag_top(at):
        named, bare = (story(panel=False, names=n).play("j5", x=1) for n in ({"j2": "Rumi"}, {}))
        return ImageChops.difference(*(s.movie().frame(at) for s in (named, bare))).getbbox()[1]

    assert tag_top(0) > tag_top(0.1) > tag_top(1)


def test_marks_last_a_step_while_zoom_and_flip_stay():
    told = story(names=NAMES).flip().zoom("a1-d4", arrows="e2-e5, red a1 b1c3", spotlight="Amaru")
    board = last(told).board
    assert board.pointers == (Pointer(14, 44, "green"), Pointer(1, 22, "red"))
    assert (board.rings, board.spotlight) == ((Ring(0, "red"),), (6,))
    board = last(told.pause()).board
    assert (board.pointers, board.rings, board.spotlight) == ((), (), ())
    assert (board.flipped, board.camera) == (True, Camera((1.5, 1.5), 4))
    assert last(told.zoom()).board.camera is None


@pytest.mark.parametrize(
    ("places", "lit"),
    [("e5 f6", "e5 f6"), ("b2-a1", "a1 b1 a2 b2"), (["Black rooks", "amaru"], "g1 a10 j10")],
)
def test_places(places, lit):
    board = last(story(names=NAMES).spotlight(places)).board
    assert board.spotlight == tuple(SQUARES[name] for name in lit.split())


def test_accents_match_however_they_were_typed():
    told = story(names={"g1": "Pri\u0301ncipe Amaru\u0301"}).jump("end", spotlight="Amarú")
    assert last(told).panel.white.remark == "Rey Amarú"


def test_a_spotlight_follows_its_piece_and_a_zoom_glides():
    assert last(story(names=NAMES).play(15, spotlight="Amaru")).board.spotlight == (SQUARES["i1"],)
    spans = [p.board.camera.span for p in pictures(story().pause().zoom("e5").movie())[1:]]
    assert len(spans) > 15
    assert spans == sorted(spans, reverse=True)


def test_lengths():
    def seconds(told):
        return float(told.movie().seconds)

    assert seconds(story().caption("word " * 20)) == 7
    assert seconds(story(read_speed=100).caption("word " * 20)) == 13
    assert seconds(story().caption("word " * 20, seconds=1.5)) == 1.5
    assert seconds(story().play(10, seconds=7)) == 7
    assert seconds(story().play(1, x=0.1, caption="word " * 20)) == 7
    assert seconds(story().title("A", seconds=1).what_if("e5", seconds=3, zoom="e5")) == 4


@pytest.mark.parametrize("seconds", [14, 20.5, 600])
def test_fit_changes_the_pace_of_moves_and_nothing_else(seconds):
    told = story().title("A").play(2, x=0.2).play(4, x=0.4).play(5, seconds=2)
    movie = told.play(6, caption="word " * 20).movie(fit=seconds)
    title, _dissolve, *moves = (segment.frames for segment in movie.segments)
    assert (movie.seconds, title, sum(moves[8:10])) == (seconds, 90, 60)
    assert sum(moves[4:8]) == pytest.approx(2 * sum(moves[:4]), abs=2)
    assert sum(moves[10:]) >= 7 * 30


def test_a_fit_that_cannot_be_met_says_why():
    with pytest.raises(SuccessionError, match=r"still lasts 3\.6 s"):
        story().title("A").play(1).movie(fit=3)
    with pytest.raises(SuccessionError, match="no moves whose pace is free"):
        story().play(1, seconds=2).movie(fit=30)


def test_a_later_x_replaces_the_storys_fit():
    assert story(fit=60).play(1).movie(x=2).seconds == 12


def test_a_long_caption_turns_pages_and_loses_no_word():
    text = " ".join(f"Sentence number {n} goes on for a while." for n in range(12))
    for settings in ({}, {"panel": False}, {"size": "360x640"}, {"size": "64x64"}):
        movie = story(**settings).caption(text).movie()
        assert " ".join(scene.caption for scene in pictures(movie)) == text
        assert all(map(movie._renderer.fits, pictures(movie))) or settings == {"size": "64x64"}


@pytest.mark.parametrize("settings", [{}, {"panel": False}])
@pytest.mark.parametrize("letter", ["x", "е\u0323\u0301"])
def test_a_word_longer_than_a_page_turns_pages_too(settings, letter):
    word = "".join(f"{n}{letter * 5}" for n in range(200))
    movie = story(**settings).caption(word).movie()
    pages = [scene.caption for scene in pictures(movie)]
    assert "".join(pages) == word
    assert all(page[0].isalnum() for page in pages)
    assert all(map(movie._renderer.fits, pictures(movie)))


@pytest.mark.parametrize("size", ["640x360", "360x640", "480x480"])
@pytest.mark.parametrize("panel", [True, False])
@pytest.mark.parametrize("square", ["e1", "e10"])
def test_a_caption_never_covers_the_action(size, panel, square):
    boxes = []

    def frame(**keys):
        told = story(size=size, panel=panel).spotlight(
            square, draw=lambda _, guide, __: boxes.append(guide.box(square)), **keys
        )
        return told.movie().frame(1)

    plain, captioned = frame(), frame(caption="The queen waits for her hour, and it will come.")
    assert plain != captioned
    assert plain.crop(boxes[0]) == captioned.crop(boxes[0])


@pytest.mark.parametrize(
    ("size", "zoom"), [("480x480", "e1"), ("480x480", "e8"), ("640x360", "e1")]
)
def test_a_caption_leaves_the_subject_of_a_zoom_in_view(size, zoom):
    boxes = []

    def frame(**keys):
        told = story(EXAMPLES / "opera.pgn", size=size, panel=False)
        told.zoom(zoom, draw=lambda _, guide, __: boxes.append(guide.box(zoom)), **keys)
        return told.movie().frame(0.5)

    plain, captioned = frame(), frame(caption="The king waits for his hour.")
    assert plain != captioned
    assert plain.crop(boxes[0]) == captioned.crop(boxes[0])


def test_a_card_shows_its_picture(tmp_path):
    Image.new("RGB", (40, 40), (0, 255, 0)).save(tmp_path / "green.png")
    frame = story().chapter("One", picture=tmp_path / "green.png").movie().frame(1)
    assert {colour: n for n, colour in frame.getcolors(10**6)}[0, 255, 0] > 200**2


def test_a_drawing_gets_the_progress_of_its_whole_step_and_the_squares_as_shown():
    seen = []

    def draw(image, guide, progress):
        seen.append(progress)
        ImageDraw.Draw(image).rectangle(guide.box("a1"), (255, 0, 255))

    movie = story(flip=True, panel=False, size="200x200").play(1, x=0.1, draw=draw).movie()
    assert movie.frame(0).getpixel((185, 22)) == (255, 0, 255)
    seen.clear()
    list(movie._shots(None))
    assert seen == [n / 17 for n in range(18)]


def test_holds_are_drawn_once_also_under_a_still_drawing():
    calls = []
    told = story().title("A", seconds=60).caption("Wait.", seconds=60, fade=0)
    told.draw(lambda *args: calls.append(args), still=True, seconds=60)
    assert [shot.frames for shot in told.movie()._shots(None)] == [1800] * 3
    assert len(calls) == 1


def test_seeking_gives_the_frames_of_playing_through():
    movie = Story.load(EXAMPLES / "sacrifice.toml").movie(fps=12)
    played = [picture for picture, count in movie._timeline.stills() for _ in range(count)]
    assert played == [movie._timeline.picture_at(n) for n in range(movie.frames)]
    assert any(isinstance(picture, Blend) for picture in played)


def test_a_what_if_that_stays_is_continued_by_the_next():
    told = story().jump(1).what_if("a5 a6", stay=True).what_if("b5").play(2)
    assert [(s.kind, s.ply, s.moves) for s in told.movie().segments[1:5]] == [
        ("what_if", 3, ("a5", "a6")),
        ("what_if", 5, ("b5",)),
        ("back", 2, ()),
        ("move", 3, ("f5",)),
    ]
