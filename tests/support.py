"""Paths and helpers that many tests share."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "examples"
REAL = ROOT.parent / "shared" / "pgn" / "real"

RATE = 44100
VOICE = "en_US-ljspeech-medium"

COMMAND = [sys.executable, "-m", "succession_chess"]


def succession(*arguments, **options):
    """Run the command line as a real process."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )


def random_rules(chance):
    """One of the large games, with each of its house rules changed as likely as not."""
    from succession_chess.rules import variant_named

    usual = variant_named(chance.choice(["succession", "succession", "succession", "scientist"]))
    rank = usual.settings["back-rank"]
    choices = {
        "coronation": ["never", 2, chance.randint(3, 58), 300],
        "heirs": ["own"],
        "last-monarch": ["wary", "steps"],
        "bare-monarch": ["loses"],
        "stalemate": ["loses"],
        "pawn-step": [1, 2],
        "scientist-range": range(1, 10),
        "back-rank": ["".join(chance.sample(rank, 10)), rank.replace("Q", "N"), rank[::-1]],
    }
    keys = [key for key in usual.settings if chance.random() < 0.6]
    return usual.with_rules("; ".join(f"{key}={chance.choice(choices[key])}" for key in keys))


def ffmpeg(path, *output, decoder=None):
    import imageio_ffmpeg

    source = [*(["-c:v", decoder] if decoder else []), "-i", path]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", *source, *output, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def heard(path):
    """A video's sound, in mono."""
    import numpy as np

    return np.frombuffer(ffmpeg(path, "-f", "f32le", "-ac", "1", "-ar", str(RATE)), "<f4")


def decoded(path):
    """Every frame of a video as OpenCV reads it, in RGB."""
    import cv2

    capture = cv2.VideoCapture(str(path))
    while (frame := capture.read()[1]) is not None:
        yield frame[:, :, ::-1]
    capture.release()


def is_finished(path):
    from succession_chess.video.existing import examine

    return bool((existing := examine(path)) and existing.whole)
