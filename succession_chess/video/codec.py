"""What we need to know of each format that ffmpeg encodes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from succession_chess.video import h264, mpeg4, vp9
from succession_chess.video.shot import Spec


class Stream(Protocol):
    """Edits an encoder's output, so that its pictures can stand apart with holds between them."""

    def split(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """The encoded pictures in the output."""

    def picture(self, data: bytes, frame: int) -> bytes:
        """An encoded picture, renumbered for its place in the video."""

    def hold(self, frame: int) -> bytes:
        """A frame that repeats the one before."""


@dataclass(frozen=True)
class Codec:
    encoder: str
    settings: str
    fourcc: bytes
    raw_format: str  # of the encoder's output
    stream: Callable[[Spec], Stream]
    muxer: str
    sound_encoder: str
    sound_settings: str  # for a file of the sound alone
    sound_delay: int = 0  # samples that the sound's codec adds and the container cannot take back
    in_flight: int = 4  # pictures that ffmpeg is given at a time, or it would fill its long queues


# Says what the pictures are already; as output options these would have them converted.
_COLOUR = "-vf setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=bt709"

# Quantisers are fixed, since rate control cannot know which picture stays on screen. Threads are
# fixed, since the bytes depend on them. Each picture refers to the one before, and to no later one.
CODECS = {
    "avi": Codec(
        encoder="libxvid",
        settings="-q:v 2 -bf 0 -threads 1 -me_quality 0",
        fourcc=b"XVID",
        raw_format="m4v",
        stream=mpeg4.Stream,
        muxer="-vtag XVID -f avi",
        sound_encoder="libmp3lame",
        sound_settings="-b:a 160k -write_xing 0 -id3v2_version 0 -f mp3",
        sound_delay=1105,
    ),
    "mp4": Codec(
        encoder="libx264",
        settings=f"{_COLOUR} -preset veryfast -qp 18 -threads 2 {h264.SETTINGS}",
        fourcc=b"H264",
        raw_format="h264",
        stream=h264.Stream,
        muxer="-vtag avc1 -movflags +faststart -f mp4",
        sound_encoder="aac",
        sound_settings="-b:a 160k -aac_coder fast -f mp4",
        in_flight=7,
    ),
    "webm": Codec(
        encoder="libvpx-vp9",
        settings=(
            f"{_COLOUR} -deadline realtime -cpu-used 7 -lag-in-frames 0 -threads 2"
            " -tune-content screen -crf 10 -qmin 10 -qmax 10 -b:v 0"
        ),
        fourcc=b"VP90",
        raw_format="ivf",
        stream=vp9.Stream,
        muxer="-color_primaries bt709 -color_trc bt709 -f webm",
        sound_encoder="libopus",
        sound_settings="-b:a 128k -f ogg",
    ),
}

# For an ffmpeg without libxvid. More threads would cut each picture into slices, whose byte-aligned
# markers would not survive our editing.
XVID_STAND_IN = replace(CODECS["avi"], encoder="mpeg4", settings="-q:v 2 -bf 0 -threads 1")


def encoder_arguments(codec: Codec = CODECS["avi"]) -> list[str]:
    """The encoder and our settings for it. Key frames come from the timeline, not from `-g`."""
    return ["-c:v", codec.encoder, "-g", "600", *codec.settings.split()]
