"""Timing whole processes, side by side."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
REAL = HERE.parents[1] / "shared" / "pgn" / "real"
"""Public games, where they lie beside the checkout. Otherwise random ones stand in."""
SUCCESSION = [sys.executable, "-m", "succession_chess"]

Command = Sequence[object] | Callable[[], object]


def run(command: Command) -> None:
    if callable(command):
        command()
    else:
        subprocess.run(list(map(str, command)), check=True, capture_output=True)


def best_times(*commands: Command, rounds: int = 3) -> list[float]:
    """Each command's best time. They take turns, so that a busy machine slows them all."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            run(command)
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def seconds_and_megabytes(command: Sequence[object]) -> tuple[float, float]:
    """Its time, and the most resident memory that it and its children hold together."""
    import psutil

    quiet, start = subprocess.DEVNULL, time.perf_counter()
    process, peak = psutil.Popen(list(map(str, command)), stdout=quiet, stderr=quiet), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, str(command))
    return time.perf_counter() - start, peak / 1e6
