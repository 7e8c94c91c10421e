"""More cores, longer games, and the commands that should answer at once."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from games import write_random_games
from timing import HERE, REAL, SUCCESSION, best_times, seconds_and_megabytes


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    timing = [*SUCCESSION, "timing", HERE / "benchmark.pgn"]
    helped, timed = best_times([*SUCCESSION, "--help"], timing, rounds=5)
    yield "--help; timing of one game", f"{helped:.2f} s; {timed:.2f} s"
    yield from _longer_game(folder)
    if shutil.which("taskset"):
        yield from _batch(folder)


def _longer_game(folder: Path) -> Iterator[tuple[str, str]]:
    games = [write_random_games(folder / f"{n}.pgn", "succession", 1, n, 2) for n in (30, 300)]
    output = ["-o", folder / "g.avi", "--size", "1080p", "--fps", 10, "--force"]
    renders = [[*SUCCESSION, "render", game, *output] for game in games]
    (short, small), (long, large) = map(seconds_and_megabytes, renders)
    yield "300 half-moves / 30, at 1080p: time", f"{long / short:.1f} ({long:.1f} s)"
    yield "300 half-moves / 30, at 1080p: memory", f"{large / small:.2f} ({large:.0f} MB)"


def _batch(folder: Path) -> Iterator[tuple[str, str]]:
    file = REAL / "twic.pgn"
    if not file.exists():
        file = write_random_games(folder / "batch.pgn", "standard", games=8, plies=85)
    batch = [*SUCCESSION, "render", file, "--game", "1-8", "-o", folder / "batch", "--force"]
    two, one = best_times(*(["taskset", "-c", cores, *batch] for cores in ("0,1", "0")), rounds=1)
    yield "8 games: rate on two cores / on one", f"{one / two:.2f} ({two:.0f} s, {one:.0f} s)"
