"""Xvid in AVI: one ffmpeg encodes the distinct pictures, we add the holds, and another muxes."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from succession_chess.messages import Message, Notify
from succession_chess.video import ivf, mpeg4, pictures
from succession_chess.video.ffmpeg import FFmpeg, FFmpegFailed, encoders, output_arguments
from succession_chess.video.movie import Movie
from succession_chess.video.shot import Shot, Spec


def encoder_arguments(encoder: str = "libxvid") -> list[str]:
    """Our settings, for libxvid or for ffmpeg's own mpeg4."""
    tuning = ["-me_quality", "0"] if encoder == "libxvid" else []
    # One thread: slices would put byte-aligned markers inside the frames that we retime.
    return ["-c:v", encoder, "-q:v", "2", "-bf", "0", "-g", "600", "-threads", "1", *tuning]


def _write(path: Path, shots: Iterable[Shot], spec: Spec, notify: Notify) -> None:
    name = "libxvid"
    if name not in encoders():
        name = "mpeg4"
        notify(Message("video.no_xvid"))
    starts: deque[int] = deque()

    def mux(blocks: Iterator[bytes]) -> None:
        muxer.write(ivf.header(b"XVID", spec))
        for packets in _with_holds(blocks, starts, spec):
            muxer.write(packets)

    muxing = ["-r", str(spec.fps), *ivf.INPUT, "-i", "pipe:0", "-c", "copy"]
    encoding = [*pictures.input_arguments(spec), *encoder_arguments(name), "-f", "m4v", "pipe:1"]
    with (
        FFmpeg([*muxing, *AVI.muxer, *output_arguments(path)]) as muxer,
        FFmpeg(encoding, backlog=pictures.backlog(spec), on_output=mux) as encoder,
    ):
        encoder.write(ivf.header(b"I420", spec))
        for frame, packet in pictures.stamped(shots, spec):
            starts.append(frame)
            encoder.write(packet)
        encoder.finish()
        if starts:
            raise FFmpegFailed("video.ffmpeg_stopped")
        muxer.finish()


def _with_holds(blocks: Iterator[bytes], starts: deque[int], spec: Spec) -> Iterator[bytes]:
    """IVF packets for every frame, given the encoded pictures and the frame where each starts."""
    clock = None
    for headers, data in mpeg4.split_frames(blocks):
        clock = clock or mpeg4.Clock(headers, spec)
        start = starts.popleft()
        # A frame is known to be whole only once the next has begun, so the next start is there.
        end = starts[0] if starts else spec.frames
        picture = ivf.packet(start, mpeg4.retag(headers), clock.retime(data, start))
        holds = (ivf.packet(frame, clock.hold(frame)) for frame in range(start + 1, end))
        yield b"".join([picture, *holds])


AVI = Movie(
    write=_write,
    muxer=("-vtag", "XVID", "-f", "avi"),
    sound_encoder="libmp3lame",
    sound_settings=("-b:a", "160k", "-write_xing", "0", "-id3v2_version", "0", "-f", "mp3"),
    sound_delay=1105,
    constant_rate=True,
)
