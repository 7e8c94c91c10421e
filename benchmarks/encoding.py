"""`succession render` against libxvid on every frame, and on the distinct frames alone."""

import subprocess
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
from timing import HERE, SUCCESSION, best_times

from succession_chess import Movie, read_game
from succession_chess.video.codec import encoder_arguments
from succession_chess.video.ffmpeg import executable
from succession_chess.video.yuv import Planes, patches

GAME = HERE / "benchmark.pgn"
WIDTH, HEIGHT = 1280, 720
SAMPLE = 3600
"""The frames on which encoding every frame is timed, as all would take two minutes."""
FRAME_BYTES = WIDTH * HEIGHT * 3 // 2
FFMPEG = [executable(), "-v", "error", "-y"]
RAW = ["-f", "rawvideo", "-pix_fmt", "yuv420p", "-s", f"{WIDTH}x{HEIGHT}", "-r", "30"]


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    for variations in ("both", "none"):
        yield from _measure(folder, variations)


def _measure(folder: Path, variations: str) -> Iterator[tuple[str, str]]:
    drawn, video, other = folder / "distinct.yuv", folder / "ours.avi", folder / "other.avi"
    holds = _draw(Movie(read_game(GAME), variations=variations), drawn)
    render = [*SUCCESSION, "render", GAME, "--variations", variations, "-o", video, "--force"]
    alone = [*FFMPEG, *RAW, "-i", drawn, *encoder_arguments(), other]
    ours, limit = best_times(render, alone, rounds=2 if variations == "both" else 3)
    sample = holds[: bisect(list(accumulate(holds)), SAMPLE)]
    [every] = best_times(lambda: _encode_every_frame(drawn, sample, other), rounds=1)
    every *= sum(holds) / sum(sample)
    name = f"--variations {variations}"
    yield (
        f"{name}: frames, distinct frames, size",
        (f"{sum(holds)}, {len(holds)}, {video.stat().st_size / 1e6:.0f} MB"),
    )
    yield (
        f"{name}: libxvid on every frame / ours",
        f"{every / ours:.1f} ({every:.1f} s, {ours:.2f} s)",
    )
    yield f"{name}: ours / libxvid on distinct frames", f"{ours / limit:.2f} ({limit:.2f} s)"
    yield f"{name}: worst held frame, luma PSNR", f"{_worst_hold(video, drawn, holds):.1f} dB"


def _draw(movie: Movie, path: Path) -> list[int]:
    """Write the distinct pictures, and return how many frames each is held."""
    planes, holds = Planes((WIDTH, HEIGHT)), []
    with path.open("wb") as file:
        for shot in movie._shots(None):
            planes.update(patches(shot))
            file.write(planes.data)
            holds.append(shot.frames)
    return holds


def _encode_every_frame(drawn: Path, holds: list[int], output: Path) -> None:
    command = [*FFMPEG, *RAW, "-i", "-", "-c:v", "libxvid", "-q:v", "3", output]
    with drawn.open("rb") as file, subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        for frames in holds:
            ffmpeg.stdin.writelines([file.read(FRAME_BYTES)] * frames)
    assert not ffmpeg.returncode


def _worst_hold(video: Path, drawn: Path, holds: list[int]) -> float:
    command = [*FFMPEG, "-i", video, *RAW[:4], "-"]
    worst = 0.0
    with drawn.open("rb") as file, subprocess.Popen(command, stdout=subprocess.PIPE) as ffmpeg:
        for frames in holds:
            wanted = file.read(FRAME_BYTES)
            for _ in range(frames):
                seen = ffmpeg.stdout.read(FRAME_BYTES)
            if frames > 1:
                one, other = (np.frombuffer(f, np.uint8, WIDTH * HEIGHT) for f in (wanted, seen))
                worst = max(worst, np.mean((one.astype(np.float32) - other) ** 2))
    return 10 * np.log10(255**2 / worst)
