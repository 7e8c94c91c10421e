"""Use an installed copy as a user would, with every extra, away from any checkout.

The cache must not yet hold its engine. With --oldest, first prove that each dependency is the
oldest version that we declare.
"""

import os
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

SCRIPTS = Path(sys.executable).parent
SMALL = ("--size", "320x180", "--fps", "10", "--to", "2")


def succession(*arguments):
    print("+ succession", *arguments, flush=True)
    command = [SCRIPTS / "succession", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_that_versions_are_the_oldest():
    """A bound that the installer had to pass over is false."""
    from packaging.requirements import Requirement
    from packaging.version import Version

    for needed in map(Requirement, metadata.requires("succession-chess")):
        if needed.marker and not needed.marker.evaluate({"extra": "all"}):
            continue
        installed = Version(metadata.version(needed.name))
        bounds = [Version(each.version) for each in needed.specifier if each.operator == ">="]
        assert bounds in ([], [installed]), f"{needed} gives {installed} at the least"


def try_the_main_job():
    import succession_chess

    assert Path(succession_chess.__file__).is_relative_to(sys.prefix)
    assert Path(succession_chess.__file__).with_name("py.typed").exists()
    succession("example", "games")
    succession("render", "games/succession.pgn", "-o", "game.avi", "--to", "3")
    assert b"XVID" in Path("game.avi").read_bytes()[:500]


def try_the_engine():
    print("+ succession uci, twice", flush=True)
    first, second = (
        subprocess.run(
            [SCRIPTS / "succession", "uci"], input="go depth 8\n", capture_output=True, text=True
        )
        for _ in range(2)
    )
    assert first.stderr.startswith("compiling"), first.stderr
    assert first.stdout.startswith("info string compiling"), first.stdout
    assert (second.stderr, second.returncode) == ("", 0), second.stderr
    assert first.stdout.split(" pv ")[-1] == second.stdout.split(" pv ")[-1]
    Path("bare.pgn").write_text("1. e5 e6 2. Nh3 Nc8 *")
    assert "tertiary" in succession("timing", "bare.pgn", "--analyse", "--nodes", "2000", "--json")
    print("+ succession-uci --hash=8", flush=True)
    script = "position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n"
    said = subprocess.check_output(
        [SCRIPTS / "succession-uci", "--hash=8"], input=script, text=True
    )
    assert said.endswith("bestmove d8h4\n"), said


def try_the_cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        succession("render", "games/opera.pgn", "-o", "far", "--scheduler", address, *SMALL)
    assert len(list(Path("far").glob("*.avi"))) == 1


def try_the_voice():
    script = 'game = "bare.pgn"\n[[step]]\nplay = 1\ncaption = "Both pawns step three squares."\n'
    Path("story.toml").write_text(script)
    voice = ("--voice", "auto")
    succession("story", "story.toml", "-o", "story.avi", *voice, *SMALL[:4])
    assert b"auds" in Path("story.avi").read_bytes()[:20_000]


def try_the_window():
    print("+ succession-gui games/opera.pgn", flush=True)
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(Path.cwd()))
    environment = {**os.environ, **home, "QT_QPA_PLATFORM": "offscreen"}
    command = [SCRIPTS / "succession-gui", "games/opera.pgn"]
    window = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
    # It notes a file among the recent ones when it has shown it.
    deadline, settings = time.monotonic() + 120, Path("succession-chess", "settings.json")
    while not (settings.exists() and "opera.pgn" in settings.read_text()):
        if window.poll() is not None or time.monotonic() > deadline:
            window.kill()
            raise AssertionError(f"the window did not open the game: {window.stderr.read()}")
        time.sleep(0.2)
    time.sleep(2)  # for a fault in painting or in a timer to show
    assert window.poll() is None, f"the window closed by itself: {window.stderr.read()}"
    window.terminate()
    complaints = window.communicate()[1]
    assert (window.returncode, "Traceback" in complaints) == (0, False), complaints


if __name__ == "__main__":
    if "--oldest" in sys.argv:
        check_that_versions_are_the_oldest()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for trial in (
            try_the_engine,
            try_the_main_job,
            try_the_cluster,
            try_the_voice,
            try_the_window,
        ):
            trial()
    print("The installed copy works, with every extra.")
