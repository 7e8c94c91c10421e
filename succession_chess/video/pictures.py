"""Feeding an encoder with distinct pictures only, each stamped with its frame number."""

import math
from collections.abc import Iterable, Iterator

from succession_chess.video import ivf
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.yuv import Planes

# The first new picture after KEY_AFTER seconds is a key frame. If none has come by KEY_BY,
# the held one is sent again.
KEY_AFTER = 9
KEY_BY = 11

BACKLOG_BYTES = 24 << 20


def backlog(spec: Spec) -> int:
    """How many pictures may wait for the encoder."""
    width, height = spec.size
    return max(2, min(64, BACKLOG_BYTES // (width * height * 3 // 2)))


def input_arguments(spec: Spec) -> list[str]:
    """What makes ffmpeg read the `stamped` pictures, keep their times and place the key frames."""
    key_seconds = (math.ceil(KEY_AFTER * spec.fps) - 0.5) / spec.fps
    return [
        *(*ivf.INPUT, "-threads", "1", "-i", "pipe:0", "-filter_threads", "1"),
        *("-fps_mode", "passthrough"),
        *("-enc_time_base:v", f"{spec.fps.denominator}/{spec.fps.numerator}"),
        *("-force_key_frames", f"expr:eq(n,0)+gte(t-prev_forced_t,{key_seconds:.6f})"),
    ]


def stamped(
    shots: Iterable[Shot], spec: Spec, *, closing_frame: bool = False
) -> Iterator[tuple[int, bytes]]:
    """Each picture to encode, as its frame number and its IVF packet.

    `closing_frame` repeats the last picture on the last frame, so that its hold has an end.
    """
    key_after, key_by = math.ceil(KEY_AFTER * spec.fps), math.floor(KEY_BY * spec.fps)
    planes = Planes(spec.size)
    start = key = 0
    for shot in shots:
        planes.update(shot)
        data = planes.data()
        end = start + shot.frames
        if start - key >= key_after:
            key = start
        frames = [start, *range(key + key_by, end, key_by)]
        if len(frames) > 1:
            key = frames[-1]
        if closing_frame and frames[-1] + 1 < end == spec.frames:
            frames.append(end - 1)
        for frame in frames:
            yield frame, ivf.packet(frame, *data)
        start = end
