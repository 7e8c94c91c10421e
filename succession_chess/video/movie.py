"""What we need to know of a format that ffmpeg encodes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from succession_chess.messages import Notify
from succession_chess.video.shot import Shot, Spec


@dataclass(frozen=True)
class Movie:
    write: Callable[[Path, Iterable[Shot], Spec, Notify], None]  # without sound
    muxer: tuple[str, ...]
    sound_encoder: str
    sound_settings: tuple[str, ...]  # for a file of the sound alone
    sound_delay: int = 0  # samples that the codec adds and the container cannot take back
    constant_rate: bool = False
