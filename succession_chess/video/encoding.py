"""Encoding the distinct pictures only, and filling the time between them with holds."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from succession_chess.video import ivf
from succession_chess.video.codec import Codec, encoder_arguments
from succession_chess.video.ffmpeg import FFmpeg, FFmpegFailed
from succession_chess.video.shot import Spec
from succession_chess.video.yuv import Patch, Planes

# The first new picture KEY_AFTER seconds after a key frame is the next one. If none has come by
# KEY_BY, the held picture is encoded again.
KEY_AFTER = 9
KEY_BY = 11

# Drawing runs ahead of the encoder, so that a hard stretch for one does not idle the other. Only
# changes wait in the queue, and a large one takes several of its places.
PLACES, PIXELS_A_PLACE = 48, 80_000
# An encoder that returns nothing for so many seconds may be waiting for more, and gets it.
PATIENCE = 1


@contextmanager
def encoding(
    codec: Codec, spec: Spec, write: Callable[[bytes], object]
) -> Iterator[Callable[[list[Patch], int], None]]:
    """Gives a function to call with each picture's changes, and the frames for which it is held.

    `write` gets, from another thread, an IVF stream that has every frame of the video.
    """
    # MPEG-4 counts at most 65,535 ticks a second. The container still gets the exact rate.
    nominal = replace(spec, fps=1 / (1 / spec.fps).limit_denominator(0xFFFF))
    spans: deque[range] = deque()  # the frames that each picture inside the encoder will fill
    planes, room, keeping_pace = Planes(spec.size), threading.Semaphore(codec.in_flight), True

    def whole_picture(frame: int, changes: list[Patch]) -> Iterator[bytes | memoryview]:
        nonlocal keeping_pace
        planes.update(changes)
        keeping_pace = keeping_pace and room.acquire(timeout=PATIENCE)
        yield ivf.packet_head(frame, len(planes.data))
        yield planes.data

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

    def add(changes: list[Patch], frames: int) -> None:
        for _ in range(sum(each.y.width * each.y.height for each in changes) // PIXELS_A_PLACE):
            encoder.write(())
        for span in clock.spans(frames):
            spans.append(span)
            encoder.write(whole_picture(span.start, changes))
            changes = []

    clock = _Clock(nominal)
    with FFmpeg(_arguments(codec, nominal), backlog=PLACES, on_output=add_holds) as encoder:
        encoder.write(ivf.header(b"I420", nominal))
        yield add
        encoder.finish()
    if spans:
        raise FFmpegFailed("video.ffmpeg_stopped")


def _arguments(codec: Codec, spec: Spec) -> list[str]:
    # Pictures come stamped with their frame numbers, so ffmpeg can follow KEY_AFTER by itself.
    key_seconds = (math.ceil(KEY_AFTER * spec.fps) - 0.5) / spec.fps
    return [
        "-xerror",  # or it would skip a picture that it has no memory for, and end with status 0
        *(*ivf.INPUT, "-i", "pipe:0", "-filter_threads", "1", "-fps_mode", "passthrough"),
        *("-enc_time_base:v", f"{spec.fps.denominator}/{spec.fps.numerator}"),
        *("-force_key_frames", f"expr:eq(n,0)+gte(t-prev_forced_t,{key_seconds:.6f})"),
        *(*encoder_arguments(codec), "-flush_packets", "1", "-f", codec.raw_format, "pipe:1"),
    ]


class _Clock:
    """Counts the frames, and knows when a key frame is due."""

    def __init__(self, spec: Spec) -> None:
        self._key_after, self._key_by = math.ceil(KEY_AFTER * spec.fps), int(KEY_BY * spec.fps)
        self._now = self._key = 0

    def spans(self, frames: int) -> Iterator[range]:
        """The next so many frames, divided wherever their picture must be encoded again."""
        end = self._now + frames
        while self._now < end:
            if self._now - self._key >= self._key_after:
                self._key = self._now
            span = range(self._now, min(end, self._key + self._key_by))
            self._now = span.stop
            yield span
