"""The search, in this process."""

import runpy
import threading

import pytest

from succession_chess.engine.limits import Limits
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import VARIANTS, Position
from tests.support import ROOT

MATES = runpy.run_path(str(ROOT / "benchmarks" / "engine_mates.py"))
PROBLEMS = MATES["problems"]()
MIDDLEGAME = Position.from_fen(
    "1ir1q2ro1/pppb2kpbp/6p1p1/3pn5/4p1pB2/4P1P3/3PNP1QK1/8P1/PPP4PBP/1IR4RO1 w - - 2 17"
)


@pytest.fixture(scope="module")
def shared_searcher():
    return Searcher()


@pytest.fixture
def searcher(shared_searcher):
    shared_searcher.new_game()
    return shared_searcher


def end_of(position, moves):
    for move in moves:
        position = position.play(move).after
    return position


def play_out(searcher, fen, variant, nodes):
    """Each position until the end, or fifty moves with no capture and no pawn's move."""
    game = [Position.from_fen(fen, variant)]
    while game[-1].halfmove_clock < 100 and not game[-1].ending():
        line = searcher.search(game, Limits(nodes=nodes)).lines[0]
        game.append(game[-1].play(line.moves[0]).after)
        yield game[-1]


@pytest.mark.parametrize(("position", "key", "moves"), PROBLEMS, ids=lambda value: "")
def test_mates_that_hinge_on_a_crowning(searcher, position, key, moves):
    assert MATES["is_solved"](searcher, position, key, moves)
    searcher.new_game()
    line = searcher.search([position], Limits(mate=moves)).lines[0]
    assert line.mate == moves
    assert end_of(position, line.moves).ending() == ("checkmate", position.turn)


def test_the_short_mates_are_proved_by_brute_force():
    assert {moves for _, _, moves in PROBLEMS} == {1, 2, 3}
    assert all(MATES["is_sound"](*problem) for problem in PROBLEMS if problem[2] < 3)


def test_a_search_for_mate_finds_a_zugzwang(searcher):
    morphy = Position.from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    line = searcher.search([morphy], Limits(mate=2)).lines[0]
    assert (line.mate, morphy.san(line.moves[0])) == (2, "Ra6")


def test_a_search_for_mate_ends_when_there_is_none(searcher):
    assert searcher.search([MIDDLEGAME], Limits(mate=2)).lines[0].mate is None


def test_being_mated_counts_down(searcher):
    doomed = Position.from_fen("7k/R7/1R6/8/8/8/8/K7 b - - 0 1")
    assert searcher.search([doomed], Limits(depth=4)).lines[0].mate == -1


@pytest.mark.parametrize(
    ("fen", "variant"),
    [
        ("10/10/10/10/4k5/10/10/10/10/RR1QKQK1RR w - - 0 70", "succession"),
        ("10/10/10/10/4k5/10/10/10/PPP4PPP/R3QK3R w - - 0 70", "succession"),
        ("10/10/10/10/4k5/10/10/10/10/4K4R w - - 0 70", "scientist"),
        ("10/10/10/10/4k5/10/10/10/10/4KS4 w - - 0 70", "scientist"),
        ("8/8/8/4k3/8/8/8/4K2R w - - 0 70", "standard"),
    ],
)
def test_it_makes_progress_and_mates(searcher, fen, variant):
    *_, last = play_out(searcher, fen, variant, 15_000)
    assert last.ending() == ("checkmate", "white")


@pytest.mark.parametrize(
    "men",
    [
        "10/6Q3/10/4P5/10/2Q7/7N2/9Q/1k8/10",
        "10/6Q3/4P5/10/9R/2Q7/9p/9Q/1k8/10",
        "10/6Q2Q/10/10/9P/5k4/1p8/1Q8/10/1R8",
        "10/10/4P4Q/2Q5K1/10/10/10/9p/9R/1k8",
    ],
)
def test_the_fifth_man_is_queened_in_a_hunt_whether_or_not_the_monarch_has_a_pawn(searcher, men):
    game = play_out(searcher, f"{men} w - - 0 150", "succession", 5_000)
    queened = next((each for each in game if "P" not in each.board), None)
    assert queened and queened.board.count("Q") == men.count("Q") + 1


def test_a_king_is_traded_while_an_heir_lives(searcher):
    # The king takes a guarded queen. Without the prince, that would be moving into check.
    fen = "4r3k1/4q2ppp/10/10/10/10/10/10/PPP7/1O2K5 w - - 0 5"
    position = Position.from_fen(fen)
    line = searcher.search([position], Limits(depth=6, moves=(position.parse_move("Kxe9"),)))
    assert end_of(position, line.lines[0].moves[:2]).board[1] == "K"
    assert -1200 < line.lines[0].score < 0


def test_the_weaker_side_seeks_a_third_repetition(searcher):
    game = [Position.from_fen("1n2k3/8/8/8/8/8/Q7/R3K1N1 w - - 0 1")]
    for move in "Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1".split():  # noqa: SIM905
        game.append(game[-1].play(move).after)
    line = searcher.search(game, Limits(depth=5)).lines[0]
    assert (line.score, game[-1].san(line.moves[0])) == (0, "Nb8")
    searcher.new_game()
    assert searcher.search(game[-1:], Limits(depth=5)).lines[0].score < -500


def test_only_standard_chess_has_fifty_moves(searcher):
    def score(fen):
        return searcher.search([Position.from_fen(fen)], Limits(depth=4)).lines[0].score

    assert score("8/8/8/4k3/8/8/8/R3K2R w - - 99 90") == 0
    assert score("10/10/10/10/4k5/10/10/10/10/S3K4R w - - 500 400") > 500


@pytest.mark.parametrize("limits", [Limits(nodes=30_000), Limits(depth=7)], ids=["nodes", "depth"])
def test_a_new_game_repeats_a_search_exactly(searcher, limits):
    first = searcher.search([MIDDLEGAME], limits, lines=2)
    searcher.search([MIDDLEGAME.play("a3").after], Limits(nodes=20_000))
    searcher.new_game()
    assert searcher.search([MIDDLEGAME], limits, lines=2)[:4] == first[:4]


@pytest.mark.parametrize("variant", VARIANTS)
def test_several_lines_are_distinct_legal_ranked_and_long(searcher, variant):
    position = Position.start(variant)
    for _ in range(2):  # the second time, the table knows every position
        lines = searcher.search([position], Limits(depth=8), lines=3).lines
        assert len({line.moves[0] for line in lines}) == 3
        assert [line.score for line in lines] == sorted((x.score for x in lines), reverse=True)
        for line in lines:
            assert len(line.moves) >= 6
            end_of(position, line.moves)


def test_the_node_limit_is_kept(searcher):
    assert searcher.search([MIDDLEGAME], Limits(nodes=12_345)).nodes == 12_345


@pytest.mark.parametrize("limits", [Limits(movetime=0), Limits(clock=0.02, overhead=0.03)])
def test_with_no_time_left_it_still_takes_a_queen(searcher, limits):
    position = Position.from_fen("4k3/8/8/7q/8/8/PP6/K6R w - - 0 1")
    assert searcher.search([position], limits).lines[0].moves[0].uci() == "h1h5"


def test_a_search_halted_beforehand_still_moves(searcher):
    searcher.halt(signal := threading.Event())
    report = searcher.search([MIDDLEGAME], Limits(), signal=signal)
    assert report.lines[0].moves[0] in MIDDLEGAME.legal_moves()


def test_a_board_full_of_queens(searcher):
    ranks = ["qqqqqqqqqq"] * 3 + ["10"] * 4 + ["QQQQQQQQQQ"] * 3
    position = Position.from_fen("/".join(ranks) + " w - - 0 70", "succession")
    line = searcher.search([position], Limits(nodes=1)).lines[0]
    assert line.moves[0] in position.legal_moves()
    assert line.mate is None


@pytest.mark.parametrize("clock", [0, 0.01, 0.5, 60, 7200])
@pytest.mark.parametrize("increment", [0, 0.1, 30])
@pytest.mark.parametrize("moves_to_go", [None, 1, 40])
def test_a_move_never_takes_the_whole_clock(clock, increment, moves_to_go):
    limits = Limits(clock=clock, increment=increment, moves_to_go=moves_to_go, overhead=0.03)
    assert 0 <= limits.deadline() <= max(0, clock - 0.03)
    assert limits.deadline() >= (clock - 0.03) / 40
