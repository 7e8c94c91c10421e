"""Mistakes that lose no material still get a reason, and a game's end is told as it was."""

import pytest

from succession_chess.commentary import summary
from succession_chess.commentary.review import turning_point
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.rules import Position
from tests.commentary.telling import game_of, moves_with, told
from tests.commentary.test_good_sense import ideas_of, said_at

ROOKS = "r5k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 b - - 0 25"


def test_a_mistake_is_refuted_by_what_the_reply_achieves():
    moves = """25...h6? {[%eval 1.5]} (25...Kf8 {[%eval 0.2]} 26.Kf1 Ke7 27.Ke2 Kd7 28.Kd3)
    26.Rc7 {[%eval 1.5]} b5 27.Kf1 a5 28.Ke2 a4"""
    assert "Rc7, with a rook on the seventh rank" in said_at("25...h6", game_of(moves, ROOKS))


def test_what_would_happen_anyway_is_no_reason():
    moves = """25...h6? {[%eval 1.5]} (25...g6 {[%eval 0.2]} 26.Rc7 b5 27.Kf1 a5 28.Ke2 a4)
    26.Rc7 {[%eval 1.5]} b5 27.Kf1 a5 28.Ke2 a4"""
    assert "seventh" not in said_at("25...h6", game_of(moves, ROOKS))


def test_a_better_move_has_its_purpose():
    moves = """25...h6? {[%eval 1.5]} (25...Rd8 {[%eval 0.2]} 26.Kf1 Kf8 27.Ke2 Ke7 28.h3)
    26.Kf1 {[%eval 1.5]} h5"""
    assert "Rd8, putting the rook to work on the d-file" in said_at(
        "25...h6", game_of(moves, ROOKS)
    )


def test_a_better_move_keeps_a_piece_out():
    moves = "25...a6? {[%eval 5]} (25...g6 {[%eval 2.6]}) 26.Nf5 {[%eval 5]} a5"
    game = game_of(moves, "r4qk1/pp3ppp/8/8/7N/8/PP3PPP/Q4RK1 b - - 0 25")
    assert "keeping the white knight out of f5" in said_at("25...a6", game)


def test_a_king_hunt_is_announced_with_its_end():
    fen = "r2r2k1/pp3ppp/5n2/6q1/8/2P5/PP2Q3/RN2K2R b - - 0 26"
    game = game_of("Qg3+ Kf1 Qf4+ Kg1 Qg5+ Qg2 Qe3+ Qf2 h6", fen)
    [sentence] = [text for key, _, text in told(game) if key == "position.hunt"]
    assert sentence.endswith("g1.")


@pytest.mark.parametrize(
    ("event", "score", "key"),
    [
        ("Dortmund", 2.5, "resigns"),
        ("Dortmund", 0.0, "won"),
        ("Rated Blitz game", 2.5, "won"),
        ("?", 2.5, "won"),
    ],
)
def test_a_resignation_is_assumed_only_where_a_flag_is_unlikely(event, score, key):
    game = game_of(f"e4 e5 Nf3 {{[%eval {score}]}} 1-0")
    game.tags["Event"] = event
    assert moves_with(f"results.{key}", game) == ["2.Nf3"]


def test_the_turning_point_of_a_lost_game_is_the_losers():
    moves = """e4 {[%eval -1.3]} e5 {[%eval 0.2]} Nf3 {[%eval 0.2]} Nc6 {[%eval 0.2]}
    Bc4 {[%eval -1.0]} Nf6 {[%eval -1.0]} 0-1"""
    assert turning_point(game_of(moves)).san() == "Bc4"


def test_a_smaller_lead_is_not_told_as_a_gain():
    game = game_of("Nxb2 h3 h6 g3 Nd3 Kg2 g6", "6k1/p4ppp/8/8/n7/4P3/PP3PPP/6KN b - - 0 25")
    assert moves_with("position.still_ahead", game) == ["25...Nxb2"]


def test_the_introduction_gives_the_year_and_promises_the_deciding_tactic():
    fen = "r3k3/pp3ppp/3b4/3N4/8/8/PP3PPP/2R3K1 b - - 0 20"
    moves = (
        "{[%eval 0]} Bf8?? {[%eval 5]} Nc7+ {[%eval 5]} Kd7 Nxa8 {[%eval 5]} Bd6 {[%eval 5]} 1-0"
    )
    game = game_of(moves, fen)
    game.tags |= {"White": "Tal, Mikhail", "Black": "Keres, Paul", "Event": "Bled"}
    game.tags["Date"] = "1959.??.??"
    players, *_, promise = summary.introduction(game, game.root, ideas_of(game), {}, None, "en")
    assert players.values["event"] == "Bled, 1959"
    assert promise.values["what"].text("en") == "a fork"


def test_a_gain_is_told_where_the_count_is_too_long_to_say():
    fen = "2r1k3/1q3ppp/8/8/4N3/1P6/PB3PPP/3R1RK1 w - - 0 25"
    game = game_of("Nd6+ Ke7 Nxb7 h6 h3 g6 g3 h5", fen)
    assert "the queen" in said_at("26.Nxb7", game)
    assert moves_with("position.gained", game) == ["26.Nxb7"]


def test_a_capture_that_the_best_line_also_makes_is_not_greedy():
    fen = "r3k3/pp3ppp/2b5/3N4/8/8/PP3PPP/2R3K1 b - - 0 20"
    rest = "{[%eval 3]} 21.Rc8+ Kd7 22.Rxa8 Bxa2 23.Rxa7 Bd5"

    def is_greedy(better):
        game = game_of(f"20...Bxd5? {rest.replace('}', '} ' + better, 1)}", fen)
        return bool(moves_with("verdicts.poisoned", game))

    assert is_greedy("(20...Kd7 {[%eval -3]} 21.Nc3)")
    assert not is_greedy("(20...Kd7 {[%eval -3]} 21.h3 Bxd5)")


@pytest.mark.parametrize(
    ("first_rank", "said"), [("R3K3", "a rook"), ("RN2K3", None), ("1NB1K3", None)]
)
def test_a_lead_is_named_only_if_that_is_all_of_it(first_rank, said):
    position = Position.from_fen(f"4k3/8/8/8/8/8/P7/{first_rank} w - - 0 1", "standard")
    extra = Spoils.on_board(position, "white").extra()
    assert (extra and extra.text("en")) == said
