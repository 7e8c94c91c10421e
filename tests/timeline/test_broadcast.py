"""Real move times, who is named, how a game ended, and a puzzle that keeps its secret."""

from itertools import groupby

import pytest

from succession_chess import Movie, Story, UsageError, parse_game
from succession_chess.commentary.player_names import short_name

TIMED = (
    '[TimeControl "300+2"] 1. e4 {[%clk 0:05:00]} e5 {[%clk 0:04:52]} 2. Nf3 {[%clk 0:04:42]} '
    "Nc6 {[%clk 0:04:53]} 3. Bb5 {[%clk 0:01:24]} a6 {[%clk 0:04:25]} *"
)  # the answers took 10, 20, 1, 200 and 30 seconds
PLAYERS = '[White "Nakamura, Hikaru"][Black "Vidit"][WhiteElo "2789"][BlackElo "2727"] 1. e4 e5 *'


def pictures(movie, kind, number=0):
    segment = [s for s in movie.segments if s.kind == kind][number]
    return [movie._timeline.picture_at(segment.start_frame + n) for n in range(segment.frames)]


def lengths(game, **settings):
    movie = Movie(parse_game(game), pace="clock", fps=10, **settings)
    return [s.frames / 10 for s in movie.segments if s.kind == "move"]


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [
        ({}, [1.5, 3, 1, 9, 4.5, 3]),  # the median wait gets 3x
        ({"clock_speed": 10}, [1, 2, 1, 9, 3, 3]),
        ({"clock_speed": 10, "quickest": 0.5, "slowest": 15}, [1, 2, 0.5, 15, 3, 3]),
    ],
)
def test_the_pace_follows_the_clocks_between_a_floor_and_a_ceiling(settings, seconds):
    assert lengths(TIMED, **settings) == seconds


def test_a_clocks_pace_can_be_fitted():
    assert Movie(parse_game(TIMED), pace="clock", fit=16).seconds == 16


def test_a_game_with_no_times_keeps_the_usual_pace_and_says_so():
    notices = []
    assert lengths("1. e4 e5 *", notify=notices.append) == [3, 3]
    assert len(notices) == 1


def test_a_floor_above_the_ceiling_is_refused():
    with pytest.raises(UsageError):
        lengths(TIMED, quickest=5, slowest=2)


def test_only_the_thinking_players_clock_runs_and_only_when_asked():
    def faces(side, **settings):
        scenes = pictures(Movie(parse_game(TIMED), **settings), "move", 1)
        return [face for face, _ in groupby(getattr(s.panel, side).clock for s in scenes)]

    assert faces("white", running_clock=True) == ["5:00", *(f"4:{s}" for s in range(59, 39, -1))]
    assert faces("black", running_clock=True) == ["4:52"]
    assert faces("white") == ["5:00"]


@pytest.mark.parametrize("running", [False, True])
def test_a_note_that_is_cut_short_is_reported_whether_or_not_the_clock_runs(running):
    game = parse_game(TIMED.replace("e5 {", "e5 {" + "Here is more to read. " * 100))
    losses = Movie(game, running_clock=running)._timeline.losses()
    assert [(loss, segment.ply) for loss, segment in losses] == [("cut", 2)]


@pytest.mark.parametrize(
    ("tags", "result", "said"),
    [
        ('[Termination "Time forfeit"]', "1-0", "White wins on time"),
        ('[Termination "anna won by resignation"]', "0-1", "Black wins by resignation"),
        ('[Termination "Game drawn by agreement"]', "1/2-1/2", "Draw by agreement"),
        ('[Event "Candidates"]', "1-0", "White wins by resignation"),
        ('[Event "Rated blitz game"]', "1-0", "White wins"),
    ],
)
def test_the_closing_card_says_how_the_game_ended_if_that_is_known(tags, result, said):
    movie = Movie(parse_game(f"{tags} 1. e4 e5 {result}"))
    assert pictures(movie, "outro")[0].card.subhead == said


@pytest.mark.parametrize("names", [True, False])
@pytest.mark.parametrize("ratings", [True, False])
def test_names_and_ratings_are_switched_off_separately(names, ratings):
    movie = Movie(parse_game(PLAYERS), player_names=names, ratings=ratings)
    shown = repr([pictures(movie, kind)[-1] for kind in ("intro", "move", "outro")])
    assert ("Hikaru Nakamura" in shown, "Vidit" in shown) == (names, names)
    assert ("2789" in shown) == ratings
    assert "Nakamura, Hikaru" not in shown


def test_a_recap_speaks_no_name_that_is_switched_off():
    game = parse_game(PLAYERS)
    assert short_name(game.tags["White"]) in Story.from_game(game).movie().subtitles()
    assert "Nakamura" not in Story.from_game(game, player_names=False).movie().subtitles()


@pytest.mark.parametrize(("turn", "flipped"), [("w", False), ("b", True)])
def test_the_board_turns_to_the_side_to_move(turn, flipped):
    game = parse_game(f'[FEN "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 {turn} - - 0 1"] *')
    assert pictures(Movie(game, side_to_move=True), "intro")[0].board.flipped == flipped


@pytest.mark.parametrize("size", ["640x360", "360x640"])
def test_a_puzzle_looks_the_same_whatever_the_answer(size):
    told = "1. f3 e5 2. g4?? {Qh4 mates. [%eval #-1] [%cal Rd8h4] [%csl Re1]} Qh4# {[%eval #0]} 0-1"
    other = "1. f3 e5 2. g4! {Qh4 fails. [%eval 5.5] [%cal Gg4g5]} Nc6 {[%eval 6]} 1-0"
    first, second = (
        Story(pgn=pgn, size=size).jump("2w", seconds=0).puzzle(3).movie() for pgn in (told, other)
    )
    assert first.frame(1).tobytes() == second.frame(1).tobytes()
    scenes = pictures(first, "puzzle")
    assert all(s.board.flipped and s.panel.black.active for s in scenes)
    assert not any(s.panel.white.active for s in scenes)
    assert [left for left, _ in groupby(s.countdown[0] for s in scenes)] == [3, 2, 1]
