"""Encoding the distinct pictures only, and filling the time between them with holds."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from succession_chess.video import ivf
from succession_chess.video.codec import Codec, encoder_arguments
from succession_chess.video.ffmpeg import FFmpeg, FFmpegFailed
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.yuv import Planes

# The first new picture KEY_AFTER seconds after a key frame is the next one. If none has come by
# KEY_BY, the held picture is encoded again.
KEY_AFTER = 9
KEY_BY = 11

# Drawing runs ahead of the encoder, so that a hard stretch for one does not idle the other. It may
# fill what is left of this memory once the canvas and the encoder have had their frames' worth.
FRAME_MEMORY = 120 << 20
FRAMES_IN_USE = 30
# An encoder that returns nothing for so many seconds may be waiting for more, and gets it.
PATIENCE = 1


def encode(
    codec: Codec, shots: Iterable[Shot], spec: Spec, write: Callable[[bytes], object]
) -> None:
    """Give `write`, from another thread, an IVF stream that has every frame of the video."""
    # MPEG-4 counts at most 65,535 ticks a second. The container still gets the exact rate.
    nominal = replace(spec, fps=1 / (1 / spec.fps).limit_denominator(0xFFFF))
    spans: deque[range] = deque()  # the frames that each picture inside the encoder will fill
    ahead = min(64, max(6, FRAME_MEMORY * 2 // (3 * math.prod(spec.size)) - FRAMES_IN_USE))
    room = threading.Semaphore(ahead)

    def add_holds(output: Iterator[bytes]) -> None:
        stream = codec.stream(spec)
        write(ivf.header(codec.fourcc, spec))
        for data in stream.split(output):
            try:
                first, *rest = spans.popleft()
                picture = ivf.packet(first, stream.picture(data, first))
            except (IndexError, ValueError) as error:  # the encoder died in the middle of it
                raise FFmpegFailed("video.ffmpeg_stopped") from error
            room.release()
            write(b"".join([picture, *(ivf.packet(frame, stream.hold(frame)) for frame in rest)]))

    with FFmpeg(_arguments(codec, nominal), backlog=ahead, on_output=add_holds) as encoder:
        encoder.write(ivf.header(b"I420", nominal))
        keeping_pace = True
        for span, data in _pictures(shots, nominal):
            keeping_pace = keeping_pace and room.acquire(timeout=PATIENCE)
            spans.append(span)
            encoder.write(ivf.packet(span.start, data))
        encoder.finish()
    if spans:
        raise FFmpegFailed("video.ffmpeg_stopped")


def _arguments(codec: Codec, spec: Spec) -> list[str]:
    # Pictures come stamped with their frame numbers, so ffmpeg can follow KEY_AFTER by itself.
    key_seconds = (math.ceil(KEY_AFTER * spec.fps) - 0.5) / spec.fps
    return [
        *(*ivf.INPUT, "-i", "pipe:0", "-filter_threads", "1", "-fps_mode", "passthrough"),
        *("-enc_time_base:v", f"{spec.fps.denominator}/{spec.fps.numerator}"),
        *("-force_key_frames", f"expr:eq(n,0)+gte(t-prev_forced_t,{key_seconds:.6f})"),
        *(*encoder_arguments(codec), "-flush_packets", "1", "-f", codec.raw_format, "pipe:1"),
    ]


def _pictures(shots: Iterable[Shot], spec: Spec) -> Iterator[tuple[range, memoryview]]:
    """Each picture to encode, with the frames that it fills."""
    key_after, key_by = math.ceil(KEY_AFTER * spec.fps), math.floor(KEY_BY * spec.fps)
    planes = Planes(spec.size)
    start = key = 0
    for shot in shots:
        planes.update(shot)
        end = start + shot.frames
        while start < end:
            if start - key >= key_after:
                key = start
            span = range(start, min(end, key + key_by))
            yield span, planes.data
            start = span.stop
