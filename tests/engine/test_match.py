import itertools
import math
import shlex
import subprocess

import chess.pgn
import psutil
import pytest

from succession_chess.engine import (
    Adjudication,
    EngineError,
    Limit,
    Player,
    Referee,
    Score,
    TimeControl,
    play_match,
)
from succession_chess.engine.match.openings import random_openings
from succession_chess.errors import UsageError
from succession_chess.pgn import Evaluation, parse_game, parse_line, read_games, write_game
from succession_chess.rules import VARIANTS, Position
from tests.engine.toy_engine import STOCKFISH, toy
from tests.processes import eventually, gone, no_process_left
from tests.support import COMMAND, succession

CHESS = Position.start("standard")
QUICK = {"limit": Limit(depth=1), "adjudication": Adjudication(max_moves=5)}


def follow(referee, text, **more):
    for move in parse_line(referee.position, text, "en"):
        referee.play(move, **more)
    return referee.verdict


def moves(game):
    return [node.san() for node in game.mainline()]


def test_time_controls():
    assert TimeControl.parse("10+0,1") == (10, 0.1)
    assert str(TimeControl.parse("5:00+3")) == "300+3"
    for text in ("", "0", "fast", "-1", "10+", "nan"):
        with pytest.raises(UsageError, match="not a time control"):
            TimeControl.parse(text)


def test_clocks_run_and_a_flag_falls():
    referee = Referee(CHESS, clock=TimeControl(10, 1))
    assert not follow(referee, "e4 e5 Nf3", seconds=4)
    assert referee.clocks == (4, 7, 1)
    assert follow(referee, "Nc6", seconds=8).result == "1-0"
    game = referee.game()
    assert [node.clock for node in game.mainline()] == [7, 7, 4]
    assert game.tags == {"Result": "1-0", "TimeControl": "10+1", "Termination": "time forfeit"}
    lone = Referee(Position.from_fen("4k3/8/8/8/8/8/8/Q3K3 w"), clock=TimeControl(1))
    assert lone.flag_fell(2) and lone.verdict.result == "1/2-1/2"


def test_mate_ends_a_game_normally():
    referee = Referee(CHESS)
    assert follow(referee, "f3 e5 g4 Qh4#").text() == "Black wins: checkmate."
    assert referee.game().tags["Termination"] == "normal"


def test_each_adjudication_is_stated():
    referee = Referee(CHESS)
    assert not follow(referee, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    follow(referee, "Ng8")
    game = parse_game(write_game(referee.game()))
    assert (game.tags["Result"], game.tags["Termination"]) == ("1/2-1/2", "adjudication")
    assert game.mainline()[-1].comment == "Draw: adjudicated, as the same position stood 3 times."

    quiet = Referee(Position.from_fen("4k3/8/8/8/8/8/8/Q3K3 w - - 98 80"))
    assert not follow(quiet, "Qa2") and "50 moves" in follow(quiet, "Ke7").text()
    long = Referee(CHESS, adjudication=Adjudication(max_moves=2))
    assert not follow(long, "e4 e5 d4") and "reached 2 moves" in follow(long, "d5").text()
    lost = Referee(CHESS, adjudication=Adjudication(resign=500))
    assert not follow(lost, "a3 a6 b3 b6 c3 c6 d3", evaluation=Evaluation(-500))
    assert follow(lost, "d6", evaluation=Evaluation(mate=-9)).result == "0-1"


def test_nothing_repeats_while_an_heir_awaits_the_crown():
    referee, shuffle = Referee(Position.start()), itertools.cycle(["Nc3", "Nc8", "Nb1", "Nb10"])
    while not referee.verdict:
        follow(referee, next(shuffle))
    assert referee.position.fullmove == 64 and "3 times" in referee.verdict.text()


def test_elo_and_its_error():
    score = Score(60, 20, 20)  # 70%, with a standard error of 4 points
    assert score.elo == pytest.approx(147.2, abs=0.1)
    slope = (Score(701, 0, 299).elo - Score(699, 0, 301).elo) / 0.002
    assert score.error == pytest.approx(1.96 * 0.04 * slope, rel=1e-3)
    assert score.text() == "Elo difference: +147 ± 65 (95% confidence)"
    assert Score(100, 0, 0).elo == math.inf and "+607 or more" in Score(100, 0, 0).text()
    assert "-607 or less" in Score(0, 0, 100).text()
    assert "only decisive games" in Score(0, 4, 0).text()


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_openings_differ_and_follow_the_seed(variant):
    def some(seed):
        return list(itertools.islice(random_openings(Position.start(variant), 6, seed), 20))

    openings = some(1)
    assert openings == some(1) != some(2)
    ends = {Referee(*opening).position for opening in openings}
    assert len(ends) == 20 and {end.fullmove for end in ends} == {4}
    assert not any(end.report(move).capture for end in ends for move in end.legal_moves())


def test_pairs_swap_colours_and_workers_change_nothing():
    def games(workers):
        players = Player(toy("random"), name="A"), Player(toy("random"), {"Skill Level": 2}, "B")
        with no_process_left():
            return sorted(play_match(*players, games=4, workers=workers, **QUICK))

    played = games(1)
    assert [each.game.tags["White"] for each in played] == ["A", "B", "A", "B"]
    one, two, three, four = (moves(each.game)[:6] for each in played)
    assert one == two != three == four
    assert [moves(each.game) for each in games(2)] == [moves(each.game) for each in played]


def test_an_engine_that_meets_itself_plays_no_game_twice():
    players, notices = (Player(toy("random"), name="A"), Player(shlex.join(toy("random")))), []
    played = list(play_match(*players, games=4, workers=1, notify=notices.append, **QUICK))
    assert [each.game.tags["White"] for each in played] == ["A", "Toy", "A", "Toy"]
    assert len({tuple(moves(each.game)[:6]) for each in played}) == 4 and not notices


def test_too_few_openings_are_noticed_once():
    players, notices = [Player(toy("random"))] * 2, []
    book = [parse_game("1. d4 d5"), parse_game("1. e4 e5")]
    list(play_match(*players, games=4, openings=book, workers=1, notify=notices.append, **QUICK))
    assert [(n.kind, n.values["number"]) for n in notices] == [("analysis.repeated", 3)]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [(["--option", "uci_variant=scientist"], "use --variant"), (["-o", "-"], "give -o a file")],
)
def test_what_would_be_misread_is_wrong_usage(flags, complaint, tmp_path):
    run = succession("match", *flags, cwd=tmp_path)
    assert run.returncode == 2 and complaint in run.stderr


def test_an_engine_that_dies_between_games_is_started_again():
    players = Player(toy("one game")), Player(toy("random"))
    with no_process_left():
        played = list(play_match(*players, games=2, workers=1, **QUICK))
    assert [each.verdict.termination for each in played] == ["adjudication"] * 2


def test_a_book_decides_the_variant_and_a_slow_engine_loses_on_time():
    book = [parse_game("1. d4 d5 2. c4 e6")]
    players = Player(toy("slow")), Player(toy("random"))
    (played,) = play_match(
        *players, games=1, openings=book, opening_plies=2, clock=TimeControl(0.1)
    )
    assert (moves(played.game), played.points) == (["d4", "d5"], 0)
    assert played.verdict.termination == "time forfeit" and not played.verdict.is_fault


def test_an_engine_that_cannot_play_the_game_is_refused_at_once():
    with no_process_left(), pytest.raises(EngineError, match="does not play Scientist"):
        next(play_match(Player(toy("random")), Player(toy("random")), variant="scientist"))


def test_a_crash_forfeits_one_game_and_the_match_goes_on(tmp_path):
    engines = "--first", shlex.join(toy("random")), "--second", shlex.join(toy("crash"))
    (tmp_path / "match.pgn").write_text("precious")
    run = succession("match", *engines, "--games", 2, "--jobs", 1, cwd=tmp_path)
    assert run.returncode == 1 and run.stderr.count("out of cheese") == 2
    assert run.stdout.startswith("Toy (1) against Toy (2): +2 =0 -0, 100.0%\n")
    games = read_games(tmp_path / "match-2.pgn")
    ends = [(game.tags["Result"], game.tags["Termination"]) for game in games]
    assert ends == [("1-0", "abandoned"), ("0-1", "abandoned")]


@pytest.mark.skipif(not STOCKFISH, reason="Stockfish is not installed")
def test_games_are_saved_as_they_end_and_no_engine_survives_a_kill(tmp_path):
    output = tmp_path / "games.pgn"
    engines = ["--first", STOCKFISH, "--second", STOCKFISH]
    options = ["--variant", "standard", "--depth", "1", "--games", "9999", "--jobs", "2"]
    with subprocess.Popen([*COMMAND, "match", *engines, *options, "-o", output]) as match:
        eventually(lambda: output.exists() and output.read_text().count("[Event") >= 3)
        family = psutil.Process(match.pid).children(recursive=True)
        match.kill()
    eventually(lambda: all(gone(process.pid) for process in family), seconds=10)
    with output.open() as stream:
        games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert len(games) >= 3
    for game in games:
        outcome = game.end().board().outcome(claim_draw=True)
        assert not game.errors and outcome.result() == game.headers["Result"]


def test_our_engine_mates_a_random_mover_and_refuses_missing_weights(tmp_path):
    pytest.importorskip("numba")
    (played,) = play_match(Player(), Player(toy("random")), games=1, limit=Limit(nodes=3000))
    assert (played.points, played.verdict.termination) == (1, "normal")
    with pytest.raises(EngineError, match=r"refused an option.*absent\.toml"):
        next(play_match(Player(options={"WeightsFile": tmp_path / "absent.toml"}), Player()))
