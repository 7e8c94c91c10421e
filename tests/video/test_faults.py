"""Whatever goes wrong: one clear error, no broken file, no harm, no process left."""

import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import pytest
from PIL import Image

from succession_chess.errors import UsageError
from succession_chess.files import OutputError
from succession_chess.memory import OutOfMemory
from succession_chess.video import (
    FORMATS,
    Clip,
    Music,
    Shot,
    Soundtrack,
    VideoError,
    format_of,
    warm_up,
)
from tests.support import ROOT
from tests.video import footage
from tests.video.footage import numbered, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and limits")
pytestmark = pytest.mark.usefixtures("children")
MANY = [2] * 2000


def interrupted(action, lengths=MANY):
    """Shots, with a call to `action` in the middle of the work."""
    for index, shot in enumerate(numbered(lengths)):
        if index == 100:
            action()
        yield shot


def script(code, *arguments, **options):
    prelude = "import sys; from pathlib import Path; from tests.video.footage import *\n"
    command = [sys.executable, "-c", prelude + code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, **options)


@pytest.fixture(scope="module")
def music(tmp_path_factory):
    path = tmp_path_factory.mktemp("music") / "tone.wav"
    footage.ffmpeg("-f", "lavfi", "-i", "sine=duration=40", path)
    return Soundtrack((Clip(path, Fraction(1)),), Music(path))


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit, BrokenPipeError])
def test_cancelling_leaves_nothing(tmp_path, music, extension, error):
    def cancel():
        raise error

    threads = threading.active_count()
    sound = music if error is KeyboardInterrupt else None
    with pytest.raises(error):
        write(tmp_path / f"a.{extension}", MANY, shots=interrupted(cancel), sound=sound)
    assert list(tmp_path.iterdir()) == []
    assert threading.active_count() == threads


def test_cancelling_gets_past_a_wrapper_script(tmp_path, music, wrapped_ffmpeg):
    wrapped_ffmpeg('"$REAL" "$@"; exit $?')
    with pytest.raises(SystemExit):
        write(tmp_path / "a.avi", MANY, shots=interrupted(sys.exit), sound=music)
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.parametrize("with_sound", [False, True])
@pytest.mark.parametrize("victim", [0, -1])
@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_ffmpeg_is_killed(tmp_path, children, music, with_sound, victim, how):
    def kill():
        encoders = [child for child in children if child.poll() is None and "pipe:0" in child.args]
        getattr(encoders[victim], how)()

    (path := tmp_path / "a.avi").write_text("older")
    with pytest.raises(VideoError, match="ffmpeg"):
        write(path, MANY, shots=interrupted(kill), sound=music if with_sound else None, force=True)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "older"


@pytest.mark.skipif(sys.platform != "linux", reason="watches the children through Linux")
def test_ffmpeg_ends_when_we_are_killed(tmp_path):
    import select

    code = """
def shots():
    yield from numbered([2] * 200)
    print(flush=True)
    input()
write(Path(sys.argv[1]), [999], shots=shots())"""
    with script(code, tmp_path / "a.avi", stdin=subprocess.PIPE) as process:
        process.stdout.readline()
        listing = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        if not listing.exists():
            pytest.skip("this kernel does not list children")
        orphans = [os.pidfd_open(int(pid)) for pid in listing.read_text().split()]
        process.send_signal(signal.SIGKILL)
    assert len(orphans) == 4  # the encoder and the muxer, each with the leader of its group
    assert all(select.select([orphan], [], [], 30)[0] for orphan in orphans)
    assert not (tmp_path / "a.avi").exists()


@posix
def test_a_write_that_finds_no_room(tmp_path):
    code = """
import resource
from succession_chess.files import OutputError
from succession_chess.video import FORMATS, Clip, Soundtrack
resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
for sound in (None, Soundtrack((Clip(np.zeros(9, "f4"), 0),))):
    for extension in FORMATS:
        try:
            write(Path(sys.argv[1], f"a.{extension}"), [2] * 30, sound=sound)
        except OutputError as error:
            print(error)"""
    lines = script(code, tmp_path).communicate()[0].splitlines()
    names = ["a.avi", "a.mp4", "a.webm", "a.mov", "a.gif", "a"] * 2
    assert lines == [f"cannot write {tmp_path / name}: File too large" for name in names]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("extension", ["avi", "mp4", "webm"])
def test_a_full_disk(tmp_path, wrapped_ffmpeg, extension):
    wrapped_ffmpeg(
        'for a; do shift; case "$a" in file:*) a=file:/dev/full;; esac; set -- "$@" "$a"; done\n'
        'exec "$REAL" "$@"'
    )
    with pytest.raises(OutputError, match=rf"a\.{extension}: No space left"):
        write(tmp_path / f"a.{extension}")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize("extension", ["avi", "mp4", "webm"])
def test_the_encoder_runs_out_of_memory(tmp_path, wrapped_ffmpeg, extension):
    wrapped_ffmpeg('case "$*" in *pipe:1) ulimit -v 600000;; esac\nexec "$REAL" "$@"')
    with pytest.raises(OutOfMemory):
        write(tmp_path / f"a.{extension}", [1, 1], size=(6000, 6000))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("where", ["yuv.Planes.update", "mpeg4.Stream.hold", "muxing.patches"])
def test_any_of_our_threads_runs_out_of_memory(tmp_path, monkeypatch, where):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(f"succession_chess.video.{where}", fail)
    (path := tmp_path / "a.avi").write_text("older")
    with pytest.raises(OutOfMemory):
        write(path, MANY, force=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


@pytest.mark.parametrize("room", [0, 1, 2, 3, 4])
def test_there_is_no_room_for_a_thread(tmp_path, monkeypatch, room):
    start, started = threading.Thread.start, []

    def start_a_few(thread):
        if len(started) == room:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    with pytest.raises(OutOfMemory):
        write(tmp_path / "a.avi")
    assert not any(thread.is_alive() for thread in started)


def test_ffmpeg_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "nowhere"))
    with pytest.raises(VideoError, match=r"cannot start ffmpeg .*nowhere"):
        write(tmp_path / "a.avi")
    assert list(tmp_path.iterdir()) == []
    assert write(tmp_path / "a.gif").exists()


@pytest.mark.filterwarnings("error")
def test_warming_up_keeps_its_errors_to_itself(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "nowhere"))
    before = set(threading.enumerate())
    warm_up()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("pattern", "action", "message"),
    [
        ("*", "exit 3", "status 3"),
        ("*", "exit 0", "lacks the encoder"),
        ("*-f?m4v*", "echo '[x @ 0x1] It broke' >&2; exit 1", "^ffmpeg failed: It broke$"),
        ("*-f?m4v*", "cat >/dev/null; exit 0", "stopped before"),
        ("*-f?m4v*", "cat >/dev/null; printf '\\0\\0\\1\\266junk'; exit 0", "stopped before"),
        ("*-f?avi*", "echo 'It broke' >&2; exit 1", "^ffmpeg failed: It broke$"),
        ("*-f?avi*", "cat >/dev/null; exit 0", "stopped before"),
    ],
)
def test_ffmpeg_fails(tmp_path, wrapped_ffmpeg, pattern, action, message):
    wrapped_ffmpeg(f'case "$*" in {pattern}) {action};; esac\nexec "$REAL" "$@"')
    with pytest.raises(VideoError, match=message):
        write(tmp_path / "a.avi", MANY)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("extension", ["avi", "png"])
def test_of_two_runs_on_one_output_the_later_one_fails(tmp_path, extension):
    path, lengths = tmp_path / f"a.{extension}", [1] * 101
    with pytest.raises(OutputError, match="already exists"):
        write(path, lengths, shots=interrupted(lambda: write(path, [7]), lengths))
    (result,) = tmp_path.iterdir()
    assert len(list(result.iterdir() if result.is_dir() else footage.opencv_frames(result))) == 7


@pytest.mark.parametrize("name", ["-y", "año 1 ферзь", "%d", *(["pipe:1"] * (os.name == "posix"))])
def test_odd_paths_are_only_paths(tmp_path, monkeypatch, music, name):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    path = write(Path(name, f"{name}.mp4"), sound=music)
    assert len(list(footage.opencv_frames(path.rename("plain.mp4")))) == 24


@pytest.mark.parametrize("name", ["a.mkv", "a", ".avi", "a.avi.txt"])
def test_an_unknown_extension_lists_the_right_ones(name):
    with pytest.raises(UsageError, match=r"\.avi, \.mp4, \.webm, \.mov, \.gif, \.png"):
        format_of(Path(name))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (97, 64)}, "even"),
        ({"size": (96, 9000)}, "8190"),
        ({"fps": 121}, "1 to 120"),
        ({"fps": 0}, "1 to 120"),
        ({"lengths": []}, "no frames"),
    ],
)
def test_what_cannot_be_encoded_is_refused(tmp_path, options, message):
    with pytest.raises(UsageError, match=message):
        write(tmp_path / "a.avi", **options)


@pytest.mark.parametrize(("size", "frames"), [((96, 64), 4), ((96, 64), 6), ((64, 64), 5)])
def test_shots_must_be_as_announced(tmp_path, size, frames):
    with pytest.raises(ValueError, match=r"announced|expected"):
        write(tmp_path / "a.avi", [5], shots=[Shot(Image.new("RGB", size), frames)])
    assert list(tmp_path.iterdir()) == []
