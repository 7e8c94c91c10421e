"""No fault leaves a broken file under the final name, harms a file or leaves a process running."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.processes import eventually, gone
from tests.support import COMMAND, EXAMPLES, is_finished, succession

GAME = EXAMPLES / "succession.pgn"
TINY = ("--size", "64x64", "--to", "1")
posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals, limits or terminals")


def one_line(stderr):
    [line] = stderr.splitlines()
    assert line.startswith("error: ")
    return line


def start_render(output, *flags):
    """A render that is under way, and its ffmpeg processes."""
    command = [*COMMAND, "render", GAME, "-o", output, "--size", "1080p", *flags]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    process = psutil.Process(run.pid)
    eventually(lambda: process.io_counters().write_chars > 1e8)
    encoders = [child for child in process.children() if "pipe:0" in child.cmdline()]
    assert len(encoders) == 2
    return run, encoders


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_in_mid_render(tmp_path, name):
    path, number = tmp_path / "game.avi", getattr(signal, name)
    path.write_text("the earlier video")
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    try:
        run, encoders = start_render(path, "--force")
    finally:
        signal.signal(signal.SIGHUP, inherited)
    (os.killpg if name == "SIGINT" else os.kill)(run.pid, number)  # Ctrl-C is sent to a group
    stderr = run.communicate()[1]
    eventually(lambda: all(gone(encoder.pid) for encoder in encoders))
    assert path.read_text() == "the earlier video"
    if name == "SIGKILL":
        succession("render", GAME, "-o", path, "--force", *TINY, check=True)
    else:
        assert (run.returncode, one_line(stderr)) == (128 + number, "error: stopped before the end")
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_ffmpeg_is_killed(tmp_path):
    run, encoders = start_render(tmp_path / "game.avi")
    encoders[-1].kill()
    assert "ffmpeg" in one_line(run.communicate()[1])
    assert (run.returncode, list(tmp_path.iterdir())) == (1, [])
    assert all(gone(encoder.pid) for encoder in encoders)


@pytest.mark.parametrize("program", ["no-such-ffmpeg", sys.executable])
def test_ffmpeg_is_missing_or_fails(tmp_path, program):
    environment = {**os.environ, "IMAGEIO_FFMPEG_EXE": program}
    done = succession("render", GAME, *TINY, cwd=tmp_path, env=environment)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "ffmpeg" in one_line(done.stderr)


@posix
@pytest.mark.parametrize(
    "arguments",
    [("render", "-o", "o.avi"), ("render", "-o", "o.gif"), ("timing", "--sheet", "o.png")],
)
def test_a_write_finds_no_room(tmp_path, arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = succession(*arguments, GAME, "--to", 2, cwd=tmp_path, preexec_fn=limit)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert f"cannot write {arguments[-1]}" in one_line(done.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize(
    "arguments",
    [
        ("render", "-o", "o.gif"),
        ("render", "-o", "./", "--jobs", 2),
        ("frame", "--at=0", "-oo.png"),
    ],
)
def test_memory_runs_out(tmp_path, arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (350 << 20, 350 << 20))

    done = succession(*arguments, GAME, "--size", "7680x7680", cwd=tmp_path, preexec_fn=limit)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert ("not enough memory" in done.stderr, "Traceback" in done.stderr) == (True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a folder that even root cannot write")
@pytest.mark.parametrize(
    ("command", "output"),
    [("story", "a.mp4"), ("render", "a.png"), ("thumbnail", "a.png"), ("highlights", "")],
)
def test_a_read_only_folder_is_refused_before_the_analysis(command, output):
    done = succession(command, GAME, "--analyse", "--engine", "absent", "-o", f"/sys/{output}")
    assert (done.returncode, "cannot write /sys/" in one_line(done.stderr)) == (1, True)


def test_a_description_is_not_written_over_the_game(tmp_path):
    (tmp_path / "game.txt").write_text("1. e4 *")
    done = succession("story", "game.txt", "--description", "--force", cwd=tmp_path)
    assert "game.txt is an input, and --description would" in one_line(done.stderr)


@pytest.mark.parametrize(
    ("output", "flags", "cause"),
    [
        ("folder.avi", ["--force"], "is a folder"),
        (".", ["--force"], "is a folder"),
        ("missing/game.avi", [], "does not exist"),
        ("game.avi", ["--force"], "input"),
        ("other.avi", [], "already exists"),
    ],
)
def test_a_wrong_output(tmp_path, output, flags, cause):
    (tmp_path / "folder.avi").mkdir()
    for name in ("game.avi", "other.avi"):
        (tmp_path / name).write_text("1. e4 *")
    done = succession("render", "game.avi", "-o", output, *flags, *TINY, cwd=tmp_path)
    assert (done.returncode, cause in one_line(done.stderr)) == (1, True)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["1. e4 *"] * 2


@pytest.mark.parametrize(("flags", "statuses"), [([], [0, 1]), (["--force"], [0, 0])])
def test_two_runs_on_one_output(tmp_path, flags, statuses):
    command = [*COMMAND, "render", GAME, "-o", tmp_path / "game.avi", "--size", "320x180", *flags]
    runs = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    assert sorted(run.wait() for run in runs) == statuses
    assert [is_finished(path) for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("command", ["timing", "check"])
def test_a_closed_pipe(command):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = subprocess.run(
        [*COMMAND, command, GAME], stdout=writing_end, stderr=subprocess.PIPE, text=True
    )
    os.close(writing_end)
    assert done.returncode == 1
    one_line(done.stderr)


@posix
@pytest.mark.parametrize("name", ["-año %d.avi", "concat:a b.mp4"])
def test_odd_paths_are_only_paths_in_any_locale(tmp_path, name):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    succession("render", GAME, f"--output={name}", *TINY, cwd=tmp_path, env=environment, check=True)
    assert is_finished(tmp_path / name)


@posix
def test_on_a_terminal_there_is_a_bar_and_a_files_text_stays_text(tmp_path):
    name = "[blink]\x1b]0;owned\x07.pgn"
    (tmp_path / name).write_text('[White "[/red]\x1b[2J"] 1. e4 * [White "b"] 1. e4 e4 *')
    ours, theirs = os.openpty()
    command = [*COMMAND, "render", name, "--jobs", "1", *TINY]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, cwd=tmp_path, env=environment):
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):  # how a terminal says that its program has ended
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert b"100%" in shown
    assert b"[blink]\\x1b]0;owned\\x07" in shown
    assert b"\x07" not in shown
    assert "\x1b" not in succession("timing", tmp_path / name).stdout
