"""A lone monarch against too few men: the rules' helper, the engine, the referee and the bar."""

import pytest

from succession_chess.commentary.evaluation import bar_share, bar_text, evaluation_at
from succession_chess.engine import Adjudication, Referee
from succession_chess.engine.limits import Limits
from succession_chess.engine.searcher import Searcher
from succession_chess.pgn import Evaluation, parse_game, parse_line
from succession_chess.rules import Position
from succession_chess.rules.dead_endings import is_dead


def against_a_lone_king(men, turn="w"):
    fen = f"10/10/10/10/9k/10/10/10/10/{men}{10 - len(men)} {turn} - - 0 70"
    return Position.from_fen(fen, "succession")


@pytest.mark.parametrize("turn", "wb")
@pytest.mark.parametrize("men", ["K", "KQQ", "KQQQ", "KQRN"])
def test_too_few_men_are_a_draw_for_everyone(men, turn):
    position, lead = against_a_lone_king(men, turn), Evaluation(centipawns=2700)
    assert is_dead(position)
    assert abs(Searcher().search([position], Limits(nodes=20_000)).lines[0].score) <= 50
    verdict = Referee(position).verdict
    assert (verdict.result, verdict.termination) == ("1/2-1/2", "adjudication")
    assert "fewer than five" in verdict.text()
    assert (bar_share(position, lead), bar_text(position, lead)) == (0.5, "½")


@pytest.mark.parametrize(
    ("fen", "mate"),
    [
        ("10/2Q7/10/10/1k8/3Q6/10/10/10/Q3Q5 w", 1),
        ("10/10/4Q5/6Q3/5Q3k/10/10/10/10/1Q8 b", -1),
        ("10/10/4Q5/6Q3/9k/10/10/10/10/QQ8 w", 2),
    ],
)
def test_the_rare_mates_of_four_queens_are_played_out(fen, mate):
    position = Position.from_fen(f"{fen} - - 0 70", "succession")
    assert not is_dead(position) and not Referee(position).verdict
    assert Searcher().search([position], Limits(depth=4)).lines[0].mate == mate


def test_a_draw_is_scored_so_after_a_search_of_the_win_that_was_thrown_away():
    won = Position.from_fen("10/10/10/6k3/10/10/10/10/10/1KQQQ3Q1 w - - 0 70", "succession")
    blunder, capture = parse_line(won, "Qi9+ Kxi9", "en")
    searcher, drawn = Searcher(), won.after(blunder).after(capture)
    assert searcher.search([won], Limits(nodes=200_000)).lines[0].score > 800
    for position in (drawn, won.after(blunder)):
        assert abs(searcher.search([position], Limits(nodes=50_000)).lines[0].score) <= 50


def test_five_men_play_on_and_other_games_know_nothing_of_it():
    assert not Referee(against_a_lone_king("KQQQQ")).verdict
    assert not is_dead(Position.from_fen("10/10/10/10/9k/10/10/10/10/KQ8 w - - 0 70", "scientist"))


def test_a_referee_who_counts_no_quiet_moves_lets_it_go_on():
    assert not Referee(
        against_a_lone_king("KQ"), adjudication=Adjudication(None, None, None)
    ).verdict


def test_few_men_on_both_sides_get_three_moves():
    referee = Referee(Position.from_fen("kr8/10/10/10/10/10/10/10/9K/8R1 w - - 0 70", "succession"))
    for move in parse_line(referee.position, "Ri3 Rb9 Ri4 Rb7 Ri5 Rb5", "en"):
        assert not referee.verdict
        referee.play(move)
    assert "neither side has the five men" in referee.verdict.text()


def test_the_engine_keeps_its_fifth_man():
    # A pawn for a rook would be a bargain, but four men would be left against a lone king.
    fen = "10/10/10/k2r6/4P5/10/10/10/10/5QQQK1 w - - 0 70"
    position, searcher = Position.from_fen(fen, "succession"), Searcher()
    bargain = Limits(depth=4, moves=(position.parse_move("exd7"),))
    assert searcher.search([position], bargain).lines[0].score <= 50
    assert searcher.search([position], Limits(depth=6)).lines[0].score > 500


def test_an_older_analysis_of_a_dead_ending_is_read_as_level():
    fen = against_a_lone_king("KQQQ").fen()
    game = parse_game(f'[Variant "Succession"] [FEN "{fen}"] 70. Ka2 {{[%eval 27]}} *')
    assert evaluation_at(game.mainline()[0]).centipawns == 0
