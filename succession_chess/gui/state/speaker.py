"""The preview's sound. With no device to play it on there is silence, and no error."""

import time
from collections import deque
from collections.abc import Generator
from contextlib import closing
from fractions import Fraction

from succession_chess.gui.state.tasks import Progress, Task
from succession_chess.video import Soundtrack
from succession_chess.video.soundtrack import BYTES_PER_SAMPLE, CHANNELS, SAMPLE_RATE

_BLOCK = SAMPLE_RATE // 10
_AHEAD = 15
"""So many blocks are mixed before they are due."""
_BUFFER_MS = 60


class Speaker:
    """Plays a soundtrack in step with a picture that began at `began` by `time.monotonic`."""

    def __init__(self, sound: Soundtrack, seconds: Fraction, began: float) -> None:
        self.began = began
        self._sound, self._seconds = sound, seconds
        self._blocks: deque[tuple[int, bytes]] = deque()
        """Each with the number of its first sample."""
        self._task = Task(self._play)

    def stop(self, wait: float = 0) -> None:
        self._task.progress.cancel()
        self._task.wait(wait)

    def _play(self, progress: Progress) -> None:
        import miniaudio

        from succession_chess.video.mixer import Mixer

        start = Fraction(self._now(), SAMPLE_RATE)
        with (
            miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32, CHANNELS, SAMPLE_RATE, _BUFFER_MS
            ) as device,
            closing(Mixer(self._sound, self._seconds, start)) as mixer,
        ):
            feed = self._feed()
            next(feed)
            device.start(feed)
            while not progress.cancelled:
                first = mixer.position
                if len(self._blocks) < _AHEAD and (block := mixer.read(_BLOCK)):
                    self._blocks.append((first, block))
                else:
                    time.sleep(0.02)

    def _feed(self) -> Generator[bytes, int, None]:
        """The device's own thread asks for so many samples. What is mixed late is left out."""
        count = yield b""
        position = self._now()
        while True:
            piece, end = bytearray(count * BYTES_PER_SAMPLE), position + count
            while self._blocks and self._blocks[0][0] < end:
                first, block = self._blocks[0]
                last = first + len(block) // BYTES_PER_SAMPLE
                low, high = max(first, position), min(last, end)
                if low < high:
                    piece[_bytes(low, high, position)] = block[_bytes(low, high, first)]
                if last > end:
                    break
                self._blocks.popleft()
            position = end
            count = yield bytes(piece)

    def _now(self) -> int:
        return max(0, round((time.monotonic() - self.began) * SAMPLE_RATE))


def _bytes(low: int, high: int, first: int) -> slice:
    return slice((low - first) * BYTES_PER_SAMPLE, (high - first) * BYTES_PER_SAMPLE)
