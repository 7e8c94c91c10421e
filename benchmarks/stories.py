"""A script of ten times the steps: to time it, and to film it."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from games import write_random_games
from timing import SUCCESSION, seconds_and_megabytes

from succession_chess import Story


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    (few, few_fitted, short, small), (many, many_fitted, long, large) = (
        _figures(folder, steps) for steps in (40, 400)
    )
    yield "400 steps / 40, filmed: time", f"{long / short:.1f} ({long:.1f} s)"
    yield "400 steps / 40, filmed: memory", f"{large / small:.2f} ({large:.0f} MB)"
    yield (
        "400 steps / 40, only timed; with fit",
        f"{many / few:.1f}; {many_fitted / few_fitted:.1f}",
    )


def _figures(folder: Path, steps: int) -> tuple[float, float, float, float]:
    story = Story(write_random_games(folder / f"{steps}.pgn", "succession", 1, steps, 0))
    for ply in range(steps):
        story.play(f"{ply // 2 + 1}{'wb'[ply % 2]}", caption=f"A few words on half-move {ply}.")
    story.write(script := folder / f"{steps}.toml")
    timings = story.movie, partial(story.movie, fit=5 * steps)
    timed, fitted = (min(_processor_time(each) for _ in range(5)) for each in timings)
    filmed = seconds_and_megabytes([*SUCCESSION, "story", script, "-o", script.with_suffix(".avi")])
    return timed, fitted, *filmed


def _processor_time(work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
