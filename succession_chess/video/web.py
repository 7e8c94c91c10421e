"""MP4 and WebM, whose frames carry their own times: a hold is one long frame."""

from collections.abc import Iterable
from pathlib import Path

from succession_chess.messages import Notify
from succession_chess.video import ivf, pictures
from succession_chess.video.ffmpeg import FFmpeg, output_arguments, require
from succession_chess.video.movie import Movie
from succession_chess.video.shot import Shot, Spec

# Says what the pictures are already; as output options these would have them converted.
_COLOUR_TAGS = "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=bt709"

# Fixed quantisers, since rate control would starve the frame that stays on screen the longest.
# A fixed number of threads, since the bytes depend on it.
_H264 = ("-preset", "veryfast", "-qp", "18", "-bf", "0", "-threads", "2")
_VP9 = (
    *("-deadline", "realtime", "-cpu-used", "7", "-lag-in-frames", "0", "-threads", "2"),
    *("-crf", "14", "-qmin", "14", "-qmax", "14", "-b:v", "0"),
)


def _write_mp4(path: Path, shots: Iterable[Shot], spec: Spec, _notify: Notify) -> None:
    _write(path, shots, spec, "libx264", (*_H264, *MP4.muxer))


def _write_webm(path: Path, shots: Iterable[Shot], spec: Spec, _notify: Notify) -> None:
    _write(path, shots, spec, "libvpx-vp9", (*_VP9, *WEBM.muxer))


def _write(
    path: Path, shots: Iterable[Shot], spec: Spec, encoder: str, settings: tuple[str, ...]
) -> None:
    require(encoder)
    arguments = [
        *pictures.input_arguments(spec),
        *("-vf", _COLOUR_TAGS, "-c:v", encoder, "-g", "1500", *settings),
        *output_arguments(path),
    ]
    with FFmpeg(arguments, backlog=pictures.backlog(spec)) as ffmpeg:
        ffmpeg.write(ivf.header(b"I420", spec))
        for _frame, packet in pictures.stamped(shots, spec, closing_frame=True):
            ffmpeg.write(packet)
        ffmpeg.finish()


MP4 = Movie(
    write=_write_mp4,
    muxer=("-movflags", "+faststart", "-f", "mp4"),
    sound_encoder="aac",
    sound_settings=("-b:a", "160k", "-aac_coder", "fast", "-f", "mp4"),
)
WEBM = Movie(
    write=_write_webm,
    muxer=("-f", "webm"),
    sound_encoder="libopus",
    sound_settings=("-b:a", "128k", "-f", "ogg"),
)
