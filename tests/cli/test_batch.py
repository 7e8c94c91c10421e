import os
import re
import subprocess
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from succession_chess import Options, UsageError
from succession_chess.export.batch import render_batch
from succession_chess.export.naming import Namer
from succession_chess.pgn import GameText, split_games
from tests.processes import eventually
from tests.support import COMMAND, decoded, is_finished, succession

TINY = ("--size", "96x96", "--fps", "5", "-x", "0.2")
MOVES = ("1. e4 e5", "1. d4", "1. c4 c5 2. g3", "1. Nf3 d5")


def write_games(path, *movetexts):
    games = (f'[White "W{n}"]\n[Black "B"]\n\n{moves} *\n' for n, moves in enumerate(movetexts, 1))
    path.write_text("\n".join(games))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_bytes_whatever_the_jobs_and_a_bad_game_costs_nothing_else(tmp_path):
    games = write_games(tmp_path / "g.pgn", MOVES[0], "1. e4 e5 2. Ke3 Kj3", *MOVES[1:3])
    for jobs in (1, 3):
        done = succession("render", games, "-o", tmp_path / str(jobs), "--jobs", jobs, *TINY)
        assert done.returncode == 1
        assert re.search(r"g\.pgn, line 9.*Ke3(.|\n)*3 rendered, 0 skipped, 1 failed", done.stderr)
    assert sorted(contents(tmp_path / "1")) == ["001-W1-B.avi", "003-W3-B.avi", "004-W4-B.avi"]
    assert contents(tmp_path / "1") == contents(tmp_path / "3")
    succession("render", games, "--game", 3, "-o", tmp_path / "alone.avi", *TINY, check=True)
    assert (tmp_path / "alone.avi").read_bytes() == contents(tmp_path / "1")["003-W3-B.avi"]


def test_files_folders_ranges_and_templates(tmp_path):
    (tmp_path / "in/deeper").mkdir(parents=True)
    write_games(tmp_path / "in/deeper/a.PGN", *MOVES)
    write_games(tmp_path / "b.pgn", *MOVES)
    options = ("--game", "1,3-", "--name", "{white}.gif", "--jobs", 1, *TINY)
    done = succession("render", "in", "missing.pgn", "b.pgn", "-o", "out", *options, cwd=tmp_path)
    assert (done.returncode, "missing.pgn" in done.stderr) == (1, True)
    assert set(contents(tmp_path / "out")) == {
        f"W{n}{c}.gif" for n in (1, 3, 4) for c in ("", "-2")
    }


def test_several_games_are_not_squeezed_into_one_file_unless_joined(tmp_path):
    games, path = write_games(tmp_path / "g.pgn", *MOVES), tmp_path / "all.avi"
    done = succession("render", games, "-o", path, *TINY)
    assert (done.returncode, "--join" in done.stderr, path.exists()) == (2, True, False)
    succession("render", games, "-o", path, "--join", *TINY, check=True)
    assert sum(1 for _ in decoded(path)) == 4 * 25 + 8 * 3


@pytest.mark.parametrize("format", ["avi", "mp4", "webm", "gif"])
def test_resume_skips_what_is_finished_and_redoes_what_is_not(tmp_path, format):
    games, out = write_games(tmp_path / "g.pgn", *MOVES), tmp_path / "out"
    arguments = ("render", games, "-o", out, "--format", format, "--jobs", 1, *TINY)
    succession(*arguments, check=True)
    whole, (kept, cut, emptied, lost) = contents(out), sorted(out.iterdir())
    cut.write_bytes(whole[cut.name][:-40])
    emptied.write_bytes(b"")
    lost.unlink()
    assert [is_finished(path) for path in (kept, cut, emptied, lost)] == [True, False, False, False]
    assert "1 rendered, 0 skipped, 3 failed" in succession(*arguments).stderr
    assert "2 rendered, 2 skipped, 0 failed" in succession(*arguments, "--resume").stderr
    assert contents(out) == whole


def test_a_name_does_not_depend_on_which_games_are_chosen(tmp_path):
    games = write_games(tmp_path / "g.pgn", *MOVES)
    succession("render", games, "-o", tmp_path / "out", "--name", "g", "--game", 3, *TINY)
    assert list(contents(tmp_path / "out")) == ["g-3.avi"]


def test_a_game_without_the_moves_asked_for_is_left_out_of_a_join(tmp_path):
    games, path = write_games(tmp_path / "g.pgn", *MOVES[1:3]), tmp_path / "all.avi"
    done = succession("render", games, "-o", path, "--join", "--from", 2, *TINY)
    assert (done.returncode, "game 1: no move lies" in done.stderr) == (1, True)
    assert sum(1 for _ in decoded(path)) == 28


def test_a_folder_of_other_files_is_not_a_finished_video(tmp_path):
    write_games(tmp_path / "notes.txt", "1. e4")
    assert not is_finished(tmp_path)


def kill_a_busy_worker(pid):
    """Whether there was one. Not every child is a worker, and any may end as it is looked at."""
    for child in psutil.Process(pid).children():
        with suppress(psutil.NoSuchProcess):
            if any("ffmpeg" in each.name() for each in child.children()):
                child.kill()
                return True
    return False


def test_a_dead_worker_does_not_stop_the_rest(tmp_path):
    games, out = write_games(tmp_path / "g.pgn", *MOVES * 2), tmp_path / "out"
    command = [*COMMAND, "render", games, "-o", out, "--jobs", "2", "--size", "640x360"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        eventually(lambda: kill_a_busy_worker(run.pid))
        assert b"8 rendered" in run.stderr.read()
    assert run.returncode == 0
    assert [is_finished(path) for path in out.iterdir()] == [True] * 8


def test_on_a_cluster_with_no_shared_disk_and_a_killed_worker(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    games = write_games(tmp_path / "g.pgn", *MOVES * 2)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        # The workers stay in another folder, where these relative paths lead nowhere.
        monkeypatch.chdir(tmp_path)
        (tmp_path / "mine.toml").write_text('dark-squares = "navy"')
        options = Options(size="96x96", fps=5, x=0.2, theme="mine.toml")
        victim = psutil.Process(next(iter(cluster.workers.values())).pid)
        killer = threading.Thread(target=lambda: eventually(victim.children) and victim.kill())
        killer.start()
        folder = Path("far")
        reports = render_batch(
            split_games(games), folder, options, scheduler=cluster.scheduler_address
        )
        assert [report.status for report in reports] == ["rendered"] * 8
        killer.join()
        assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE

        cut, other = sorted(folder.iterdir())[:2]
        cut.write_bytes(cut.read_bytes()[:-40])
        other.write_bytes(cut.with_name("003-W3-B.avi").read_bytes())
        for force, statuses in (
            (False, {"rendered": 1, "failed": 1, "skipped": 6}),
            (True, {"rendered": 1, "skipped": 7}),
        ):
            flags = {"resume": True, "force": force, "scheduler": cluster.scheduler_address}
            reports = list(render_batch(split_games(games), folder, options, **flags))
            assert Counter(report.status for report in reports) == statuses
            assert not any(report.notices for report in reports)
    list(render_batch(split_games(games), tmp_path / "near", options, jobs=1))
    assert contents(tmp_path / "far") == contents(tmp_path / "near")


HOSTILE = st.text() | st.sampled_from(
    ["../..", "CON", "nul.x", "a/b\\c", "C:", "-rf", "é", "É" * 300]
)


@given(st.lists(HOSTILE, max_size=8), st.sampled_from(["{white}", "../{white}.{white}{white}"]))
def test_names_are_safe_everywhere_and_never_collide(whites, template):
    namer = Namer(template)
    names = [namer(GameText("", tags={"White": white})) for white in whites * 2]
    assert len({name.casefold() for name in names}) == len(names)
    for name in names:
        assert 0 < len(os.fsencode(name)) <= 200
        assert not re.search(r'[<>:"/\\|?*%\x00-\x20]|^[-.]|\.$|^(con|nul)(\.|$)', name, re.I)


@pytest.mark.parametrize(
    ("template", "advice"), [("{whte}", "did you mean “white”"), ("{n.__class__}", "in braces")]
)
def test_a_wrong_template_is_named(template, advice):
    with pytest.raises(UsageError, match=advice):
        Namer(template)
