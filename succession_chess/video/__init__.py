"""Images with frame counts, and sound, to a file. Knows no chess."""

from succession_chess.values import FORMATS
from succession_chess.video.ffmpeg import VideoError, warm_up
from succession_chess.video.record import Origin
from succession_chess.video.shot import Shot
from succession_chess.video.soundtrack import (
    SAMPLE_RATE,
    Clip,
    Music,
    Samples,
    Soundtrack,
    sound_seconds,
)
from succession_chess.video.writer import check_transparency, destination, format_of, write_video

__all__ = [
    "FORMATS",
    "SAMPLE_RATE",
    "Clip",
    "Music",
    "Origin",
    "Samples",
    "Shot",
    "Soundtrack",
    "VideoError",
    "check_transparency",
    "destination",
    "format_of",
    "sound_seconds",
    "warm_up",
    "write_video",
]
