"""`succession-uci`, as other chess programs start it."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import chess
import chess.engine
import pytest

from succession_chess.engine.searcher import Searcher
from succession_chess.engine.stopgap import stopgap_move
from succession_chess.rules import Position
from tests.engine.conversation import Conversation
from tests.support import ROOT


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """The script that an installer makes of the declared entry point."""
    Searcher()
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    module, function = scripts["succession-uci"].split(":")
    path = tmp_path_factory.mktemp("bin") / "succession-uci.py"
    path.write_text(f"from {module} import {function}\n{function}()\n")
    return [sys.executable, str(path)]


def run(*command, script):
    return subprocess.run(command, input=script, capture_output=True, encoding="utf-8")


def test_it_plays_standard_chess_until_told_otherwise(program):
    script = "position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n"
    script += "setoption name UCI_Variant value succession\ngo depth 1 searchmoves j2j5\n"
    lines = run(*program, script=script).stdout.splitlines()
    assert [line for line in lines if "info" not in line] == ["bestmove d8h4", "bestmove j2j5"]


def test_flags_set_options_and_become_their_defaults(program, tmp_path):
    (weights := tmp_path / "my weights.toml").write_text("[scientist]\ntempo = [500, 500]\n")
    flags = "--variant=scientist", "--Hash=8", "--move-overhead=75", "--multipv=2", "--ponder=True"
    said = run(*program, *flags, f"--WeightsFile={weights}", script="uci\ngo depth 1\n").stdout
    for declared in (
        "UCI_Variant type combo default scientist ",
        "Hash type spin default 8 ",
        "Move Overhead type spin default 75 ",
        "Ponder type check default true\n",
        f"WeightsFile type string default {weights}\n",
        "multipv 2 score cp -49",
    ):
        assert declared in said


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [("--hsh=8", "Hash"), ("--hash=big", "a number"), ("--hash", "=VALUE"), ("x", "=VALUE")],
)
def test_a_wrong_flag_is_wrong_usage(program, flag, complaint):
    done = run(*program, flag, script="uci\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


LIMIT = chess.engine.Limit(depth=5, white_clock=600, black_clock=600)


def test_python_chess_lets_it_ponder(program):
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci(program, timeout=60) as engine:
        for is_expected in (True, False, True, True):
            played = engine.play(board, LIMIT, game="one", ponder=True)
            board.push(played.move)
            assert played.ponder in board.legal_moves
            board.push(played.ponder if is_expected else min(board.legal_moves, key=str))


@pytest.mark.parametrize("ponder", [False, True])
def test_it_plays_through_polyglot(program, ponder, tmp_path):
    if not (polyglot := shutil.which("polyglot") or shutil.which("polyglot", path="/usr/games")):
        assert not os.environ.get("CI")
        pytest.skip("PolyGlot is not installed")
    log = tmp_path / "log"
    command = [polyglot, "-noini", "-ec", " ".join(program), "-log", "true", "-lf", str(log)]
    with chess.engine.SimpleEngine.popen_xboard(command, timeout=60, cwd=tmp_path) as engine:
        board = chess.Board()
        for _ in range(3):
            board.push(engine.play(board, LIMIT, ponder=ponder, game="one").move)
            board.push(min(board.legal_moves, key=str))
        mate = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
        assert engine.play(mate, chess.engine.Limit(time=1)).move.uci() == "a1a8"
    assert bool(re.search(r"Adapter->Engine: go .*ponder", log.read_text())) == ponder
    assert "info string" not in log.read_text()


def test_it_obeys_while_it_compiles(program, tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(program, env=environment, **pipes) as process:
        engine, early = Conversation(process), "info string still compiling"
        engine.send("position startpos moves f2f3 e7e5 g2g4", "go infinite", "uci")
        assert engine.until("uciok")[0].startswith("info string compiling")
        assert engine.ask("isready") == [early, "readyok"]
        engine.send("stop")
        assert engine.until("bestmove") == [early, "bestmove d8h4"]
        for limit in ("movetime 20", "wtime 200 btime 200"):
            assert engine.ask(f"go {limit}") == [early, "bestmove d8h4"]
        assert engine.ask("isready") == [early, "readyok"]
        engine.send("go depth 5", "quit")
        assert process.wait() == 0
        assert b"Traceback" not in process.stderr.read()
    assert not list(tmp_path.iterdir()), "it waited for the compilation"


@pytest.mark.parametrize(
    ("fen", "only", "best"),
    [
        ("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "", "e4d5"),
        ("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "d1d5 d1d2", "d1d2"),
        ("7k/5K2/8/6Q1/8/8/8/8 w - - 0 1", "g5g6 g5g7", "g5g7"),
        ("10/2P7/10/10/10/9k/10/10/10/K9 w - - 0 70", "", "c9c10q"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "", None),
    ],
)
def test_the_move_played_meanwhile_is_sensible(fen, only, best):
    position = Position.from_fen(fen)
    move = stopgap_move(position, [position.parse_move(each) for each in only.split()])
    assert (move and move.uci()) == best
