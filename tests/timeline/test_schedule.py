"""TIMELINE.md's first half, sentence by sentence."""

from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from succession_chess import Movie, SuccessionError, UsageError, parse_game

TWO_LINES = "1. e5 (1. d5 d6) (1. f5) e6 *"


def movie(text, notices=None, **settings):
    notify = (lambda _: None) if notices is None else lambda n: notices.append(str(n))
    return Movie(parse_game(text, variant="succession"), notify=notify, **settings)


def plan(text, notices=None, **settings):
    segments = movie(text, notices, intro=0, outro=0, **settings).segments
    return [(s.kind, s.ply, " ".join(s.moves), s.frames) for s in segments]


def test_tertiary_for_x_secondary_for_2x_and_the_move_for_3x():
    timed = movie(TWO_LINES)
    assert [(s.kind, s.ply, s.moves, s.start_frame, s.frames) for s in timed.segments] == [
        ("intro", 0, (), 0, 60),
        ("tertiary", 1, ("f5",), 60, 30),
        ("secondary", 1, ("d5", "d6"), 90, 60),
        ("move", 1, ("e5",), 150, 90),
        ("move", 2, ("e6",), 240, 90),
        ("outro", 2, (), 330, 90),
    ]
    assert (timed.frames, timed.seconds) == (420, 14)


def test_a_nested_alternative_is_the_same_tree():
    assert plan("1. e5 (1. d5 (1. f5) d6) e6 *") == plan(TWO_LINES)


def test_with_one_alternative_its_first_branch_is_tertiary():
    assert plan("1. e5 (1. d5 d6 (1... e6) 2. a3 (2. b3)) *") == [
        ("tertiary", 1, "d5 e6", 30),
        ("secondary", 1, "d5 d6 a3", 60),
        ("move", 1, "e5", 90),
    ]


def test_a_line_that_begins_with_the_move_played_counts_where_it_differs():
    assert plan("1. e5 (1. e5 e6 2. a3 a8) e6 2. b3 (2. c3) *") == [
        ("move", 1, "e5", 90),
        ("move", 2, "e6", 90),
        ("tertiary", 3, "c3", 30),
        ("secondary", 3, "a3 a8", 60),
        ("move", 3, "b3", 90),
    ]


@pytest.mark.parametrize("line", ["1. e5", "1. e5 e6", "1. e5 e6 2. a3"])
def test_a_line_that_never_differs_within_the_game_is_left_out(line):
    notices = []
    assert [row[0] for row in plan(f"1. e5 ({line}) e6 *", notices)] == ["move", "move"]
    assert notices[0].startswith("1 line is left out")


MANY = "1. e5 (1. d5 d6 (1... e6 2. a3 (2. b3))) (1. f5 f6 (1... g6)) (1. g5) *"


@pytest.mark.parametrize(
    ("variations", "lines", "left_out"),
    [
        ("none", [], 6),
        ("secondary", ["d5 d6"], 5),
        ("both", ["f5 f6", "d5 d6"], 4),
        ("all", ["d5 e6 a3", "d5 e6 b3", "f5 g6", "g5", "f5 f6", "d5 d6"], 0),
    ],
)
def test_which_lines_get_time(variations, lines, left_out):
    notices = []
    assert [row[2] for row in plan(MANY, notices, variations=variations)] == [*lines, "e5"]
    assert [int(notice.split()[0]) for notice in notices] == [left_out] * bool(left_out)


def test_per_move_pace_gives_each_half_move_the_time():
    rows = plan("1. e5 (1. d5 d6 2. a3) (1. f5 f6) *", pace="per-move")
    assert [row[3] for row in rows] == [60, 180, 90]


def test_move_first():
    kinds = [row[0] for row in plan(TWO_LINES, order="move-first")]
    assert kinds == ["move", "secondary", "tertiary", "move"]


@pytest.mark.parametrize("settings", [{"marks": False}, {"style": "arrows"}, {"motion": 5}])
def test_looks_and_comments_never_change_the_timing(settings):
    wordy = TWO_LINES.replace("e6", "e6 {" + "Many words. " * 99 + "}")
    assert plan(wordy, **settings) == plan(TWO_LINES)


@given(
    thousandths=st.integers(1, 5000),
    fps=st.sampled_from(["1", "12.5", "23.976", "24", "25", "29.97", "30", "59.94", "60", "120"]),
    intro=st.integers(0, 300),
)
def test_every_boundary_is_the_nearest_frame_to_its_exact_time(thousandths, fps, intro):
    ntsc = {"23.976": 24, "29.97": 30, "59.94": 60}
    rate = Fraction(ntsc[fps] * 1000, 1001) if fps in ntsc else Fraction(fps)
    x, text = Fraction(thousandths, 1000), "1. e5 (1. d5) (1. f5) e6 (1... d6) 2. a3 a8 *"
    settings = {"x": f"{thousandths // 1000},{thousandths % 1000:03}", "fps": fps}
    if x * rate < 1:
        with pytest.raises(UsageError, match="shorter than one frame"):
            movie(text, **settings)
        return
    timed = movie(text, intro=intro / 100, **settings)
    times = [0, *(Fraction(intro, 100) + units * x for units in (0, 1, 3, 6, 8, 11, 14, 17))]
    boundaries = sorted({floor(t * rate + Fraction(1, 2)) for t in [*times, times[-1] + 3]})
    assert [s.start_frame for s in timed.segments] + [timed.frames] == boundaries
    assert sum(frames for _, frames in timed._timeline.stills()) == timed.frames
    assert timed.seconds == timed.frames / rate


def test_fit_chooses_x_and_keeps_the_ratio():
    timed = movie(TWO_LINES, fit=23)
    assert (timed.x, timed.seconds) == (2, 23)
    assert [s.frames for s in timed.segments] == [60, 60, 120, 180, 180, 90]


def test_fit_leaves_room_for_reading():
    timed = movie("1. e5 {" + "word " * 20 + "} e6 *", fit=18, read_speed=120)
    assert [s.frames for s in timed.segments] == [60, 300, 90, 90]


def test_a_fit_that_cannot_be_met_says_what_can():
    with pytest.raises(UsageError, match=r"5\.3 s"):
        movie(TWO_LINES, fit=5)


def test_read_speed_lengthens_any_segment_until_it_can_be_read():
    words = "word " * 19
    text = f"{{{words}one.}} 1. e5 {{{words}two.}} (1. d5 {{{words}}}) e6 {{Short.}} *"
    assert [s.frames for s in movie(text, read_speed=120).segments] == [300, 300, 300, 90, 90]
    assert movie(text, read_speed=120, size="160x160").frames == movie(text).frames  # no panel
    notices = []
    movie(text, notices)
    assert notices == [
        "2 notes are too long to read in their segments; --read-speed 200 gives them time"
    ]


@pytest.mark.parametrize(
    ("first", "last", "plies"),
    [(2, None, [3, 4, 5]), (None, 2, [1, 2, 3, 4]), ("1b", "2w", [2, 3]), ("2...", 99, [4, 5])],
)
def test_a_range_of_moves(first, last, plies):
    assert [row[1] for row in plan("1. e5 e6 2. a3 a8 3. b3 *", from_=first, to=last)] == plies


def test_a_range_outside_the_game_says_where_the_game_is():
    with pytest.raises(SuccessionError, match=r"from 1\.e5 to 1\.\.\.e6"):
        movie(TWO_LINES, from_=7)


def test_line_follows_a_branch_and_leaves_the_game_alone():
    game = parse_game("1. e4 e5 (1... c5) (1... e6 2. d3 (2. d4 d5 3. e5)) 1-0")
    timed = Movie(game, line="1.e4 e6 2.d4", variations="none")
    assert [move for s in timed.segments for move in s.moves] == ["e4", "e6", "d4", "d5", "e5"]
    assert [node.san() for node in game.mainline()] == ["e4", "e5"]
    with pytest.raises(SuccessionError, match=r"no branch with 1\.\.\.d5.*1\.\.\.c5"):
        Movie(game, line="1.e4 d5")


def test_ply_counts_from_one_from_any_start():
    game = parse_game('[FEN "7k/8/8/8/8/8/8/KR6 b - - 0 40"] 40... Kh7 41. Rb2 *')
    assert [s.ply for s in Movie(game).segments] == [0, 1, 2, 2]
