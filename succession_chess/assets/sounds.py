"""Our sound effects, synthesised as struck objects: each a few tones that die away."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44100

_Wave = NDArray[np.float64]
_Mode = tuple[float, float, float]  # hertz, strength, seconds in which it falls to 1/e

# A weighted piece set down on a wooden board: the board's thud under the piece's short click.
_WOOD = (
    (172, 0.55, 0.026),
    (318, 0.85, 0.020),
    (527, 1.00, 0.014),
    (811, 0.70, 0.010),
    (1243, 0.55, 0.007),
    (1877, 0.38, 0.0045),
    (2729, 0.24, 0.0030),
    (3907, 0.13, 0.0020),
    (5471, 0.06, 0.0012),
)
# A small bell, with its frequencies as multiples of its note.
_BELL = (
    (1, 1, 0.36),
    (1.003, 0.3, 0.42),
    (2, 0.32, 0.22),
    (3.01, 0.12, 0.12),
    (4.2, 0.06, 0.06),
)
_FANFARE = (523.25, 659.26, 783.99, 1046.50)  # C major, rising


@cache
def effect(name: str) -> NDArray[np.float32]:
    """The mono samples of "move", "capture", "crown" or "tick". Being shared, they are fixed."""
    make, peak = _EFFECTS[name]
    wave = make()
    wave *= np.minimum(1, np.linspace(4, 0, len(wave)))  # the last quarter fades to silence
    samples = np.array(wave * peak / np.abs(wave).max(), np.float32)
    samples.flags.writeable = False
    return samples


def _move() -> _Wave:
    return _strike(_WOOD, seconds=0.16)


def _capture() -> _Wave:
    """Piece knocks piece, and then lands."""
    knock = _strike(_WOOD, seconds=0.24, pitch=2.1)
    landing = _strike(_WOOD, seconds=0.24, pitch=0.88, at=0.045)
    return 0.8 * knock + landing


def _tick() -> _Wave:
    return _strike(_WOOD, seconds=0.08, pitch=3.4)


def _crown() -> _Wave:
    notes = [
        _strike(_BELL, seconds=1.8, pitch=hertz, at=0.09 * index)
        for index, hertz in enumerate(_FANFARE)
    ]
    return np.asarray(np.sum(notes, axis=0))


def _strike(modes: Iterable[_Mode], *, seconds: float, pitch: float = 1, at: float = 0) -> _Wave:
    time = np.maximum(0, np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE - at)
    wave = np.zeros_like(time)
    for index, (hertz, strength, decay) in enumerate(modes):
        # Scattered phases, or the tones would pile up into one sharp spike.
        phase = 2 * np.pi * hertz * pitch * time + 2.4 * index
        wave += strength * np.exp(-time / decay) * np.sin(phase)
    wave *= 1 - np.exp(-time / 0.0004)
    return wave


_EFFECTS: dict[str, tuple[Callable[[], _Wave], float]] = {
    "move": (_move, 0.5),
    "capture": (_capture, 0.62),
    "tick": (_tick, 0.25),
    "crown": (_crown, 0.45),
}
