"""What Windows does otherwise. Most of it holds on every system."""

import os
import shutil
import subprocess
import sys

import pytest

from succession_chess import Movie, parse_game
from succession_chess.files import OutputError
from succession_chess.speech.espeak import under_a_plain_name
from tests.support import COMMAND, succession

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this fault")
SMALL = ("--size", "160x90", "--fps", "5")


@pytest.fixture
def movie():
    return Movie(parse_game("1. e4 *"), size="160x90", fps=5)


def never(*_):
    raise AssertionError("it began to draw")


def test_wildcards_are_expanded_in_inputs_and_nowhere_else(tmp_path):
    (games := tmp_path / "club [2026]").mkdir()
    for name in ("sa", "sb", "other"):
        (games / f"{name}.pgn").write_text("1. e4 *")
    done = succession("render", games / "s*.pgn", "-o", tmp_path / "out", "--title", "*", *SMALL)
    assert done.returncode == 0 and len(list((tmp_path / "out").iterdir())) == 2
    assert succession("check", games / "o?her.pgn").returncode == 0
    several, none = succession("timing", games / "*.pgn"), succession("check", games / "z*.pgn")
    assert several.returncode == 2 and "several files (3)" in several.stderr
    assert none.returncode == 1 and "z*.pgn" in none.stderr


def test_a_finished_video_that_cannot_have_its_name_gets_another(movie, tmp_path):
    path = tmp_path / "game.avi"
    (tmp_path / "game (2).avi").write_text("older")
    with pytest.raises(OutputError, match=r"saved as .*game \(3\).avi, because"):
        movie.save(path, force=True, progress=lambda *_: path.mkdir(exist_ok=True))
    assert b"XVID" in (tmp_path / "game (3).avi").read_bytes()[:500]
    assert (tmp_path / "game (2).avi").read_text() == "older"


@on_windows
@pytest.mark.parametrize("name", ["a?b.avi", "1:0.avi", "NUL.avi", 'a"b.mp4'])
def test_a_name_that_windows_refuses_is_refused_before_any_work(movie, tmp_path, name):
    with pytest.raises(OutputError, match="Windows does not allow"):
        movie.save(f"{tmp_path}/{name}", progress=never)


@on_windows
def test_a_video_that_a_player_holds_open_is_refused_first_or_else_kept(movie, tmp_path):
    (path := tmp_path / "game.avi").write_text("playing")
    with path.open("rb"), pytest.raises(OutputError, match="open in another program"):
        movie.save(path, force=True, progress=never)
    players = []
    with pytest.raises(OutputError, match=r"game \(2\).avi"):
        movie.save(path, force=True, progress=lambda *_: players.append(path.open("rb")))
    for player in players:
        player.close()
    assert path.read_text() == "playing" and (tmp_path / "game (2).avi").stat().st_size > 1000


def test_redirected_output_keeps_its_letters(tmp_path):
    (game := tmp_path / "Карпов.pgn").write_text("1. e4 *")
    plain = {k: v for k, v in os.environ.items() if k not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    command = [*COMMAND, "frame", game, "--at", "1", "-o", game.with_suffix(".png"), *SMALL]
    assert "Карпов.png" in subprocess.check_output(command, env=plain).decode("utf-8")


def test_a_closed_pipe_is_called_one():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "perft", "1"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 1 and b"closed" in done.stderr and b"Errno" not in done.stderr


@on_windows
def test_a_voice_speaks_from_under_any_name(tmp_path):
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    his = shutil.copytree(ESPEAK_DATA_DIR, tmp_path / "José" / "data", copy_function=shutil.copy)
    folder = under_a_plain_name(his)
    code = "import sys, piper.phonemize_espeak as e; e.EspeakPhonemizer(sys.argv[1]).phonemize"
    subprocess.run([sys.executable, "-c", f"{code}('es', 'hola')", folder], check=True)
