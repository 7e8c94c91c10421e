"""How loud a sound is, by ITU-R BS.1770, and a limiter that keeps its peaks from clipping."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from succession_chess.video.soundtrack import CHANNELS, SAMPLE_RATE

LOUDNESS = -16  # LUFS
MOST_GAIN = 45  # dB. What is quieter still is only the hiss of a room
CEILING = 10 ** (-2.5 / 20)  # encoders add to the peaks, which must stay under -1 dB

_MOST_MADE_UP = 6  # dB
_SILENCE = -70  # LUFS
_STEP = SAMPLE_RATE // 10  # loudness is taken over four of these, and then one further on

# The standard's two filters at 48 kHz, as numerator and denominator: a shelf and a high pass.
_FILTERS = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)

_CELL = 45  # samples that share one peak: a millisecond. A second is a whole number of them
_RAMP = 8  # cells on each side over which the gain falls and rises
_CONTEXT = (2 * _RAMP + 2) * _CELL
_TAPS = 8  # samples on each side from which the wave between two is found
_BESIDE_A_PEAK = 0.5  # some sample next to a peak is at least this share of it

Stereo = NDArray[np.float32]
"""A row for each sample. These functions take a sound a second at a time, the last one short."""


def gain_for(sound: Callable[[], Iterator[Stereo]]) -> float:
    """What brings a sound to `LOUDNESS` once it is `limited`. Each call starts it anew."""
    if (level := loudness(sound())) is None:
        return 1
    decibels = min(LOUDNESS - level, MOST_GAIN)
    # The limiter takes some loudness from a sound with high peaks. That is made up, within reason.
    most = min(decibels + _MOST_MADE_UP, MOST_GAIN)
    for _ in range(3):
        gain = 10 ** (decibels / 20)
        level = loudness(limited(second * np.float32(gain) for second in sound()))
        if level is None or LOUDNESS - level < 0.3 or decibels == most:
            break
        decibels = min(decibels + 1.3 * (LOUDNESS - level), most)
    return 10 ** (decibels / 20)


def loudness(seconds: Iterator[Stereo]) -> float | None:
    """In LUFS, or None for silence."""
    powers = [power for second in seconds for power in _powers(second)]
    # With silence around it, as in the video. That matters for a single word.
    windows = sliding_window_view(np.pad(powers, 3), 4).mean(axis=1)
    # Pauses do not count: neither silence, nor what is 10 dB below the rest.
    heard = windows[windows > 10 ** ((_SILENCE + 0.691) / 10)]
    if not len(heard):
        return None
    return 10 * float(np.log10(heard[heard > heard.mean() / 10].mean())) - 0.691


def _powers(sound: Stereo) -> list[float]:
    """The weighted power of each step. Weighting its spectrum is quicker than filtering."""
    channels = _distinct(sound)
    steps = np.pad(channels, ((0, 0), (0, -len(sound) % _STEP))).reshape(len(channels), -1, _STEP)
    spectra = np.fft.rfft(steps.astype(np.float64))
    return list(CHANNELS * ((spectra.real**2 + spectra.imag**2) @ _weights()).mean(axis=0))


def _distinct(sound: Stereo) -> NDArray[np.float32]:
    """A row for each channel; or only one, as speech is the same in both."""
    channels = sound.T
    return channels[:1] if np.array_equal(*channels) else channels


@cache
def _weights() -> NDArray[np.float64]:
    z = np.exp(2j * np.pi * np.fft.rfftfreq(_STEP, 1 / SAMPLE_RATE) / 48000)
    response = np.prod([np.polyval(b, z) / np.polyval(a, z) for b, a in _FILTERS], axis=0)
    return np.asarray(np.abs(response) ** 2 * 2 / _STEP**2)


def limited(seconds: Iterator[Stereo]) -> Iterator[Stereo]:
    """The sound, turned down around peaks over `CEILING`."""
    quiet = np.zeros((_CONTEXT, CHANNELS), np.float32)
    before, present = quiet, next(seconds, quiet[:0])
    for following in chain(seconds, [quiet]):
        sound = np.concatenate([before, present, following[:_CONTEXT], quiet])
        # Between its samples, a wave may be higher than they are.
        if np.abs(sound).max() > CEILING * 0.7:
            sound *= _gains(sound)[:, np.newaxis]
        yield sound[_CONTEXT : _CONTEXT + len(present)]
        before, present = present[-_CONTEXT:], following


@cache
def _between_samples() -> NDArray[np.float32]:
    """From the samples around one, the wave at each quarter of the way to its two neighbours."""
    places = np.arange(-_TAPS, _TAPS + 1) + np.arange(-3, 4)[:, np.newaxis] / 4
    return np.asarray(np.sinc(places) * np.sinc(places / (_TAPS + 1)), np.float32)


def _gains(sound: Stereo) -> NDArray[np.float64]:
    peaks = np.zeros(len(sound), np.float32)
    for channel in _distinct(sound):
        loud = np.flatnonzero(np.abs(channel) > CEILING * _BESIDE_A_PEAK)
        around = sliding_window_view(np.pad(channel, _TAPS), 2 * _TAPS + 1)[loud]
        peaks[loud] = np.maximum(peaks[loud], np.abs(_between_samples() @ around.T).max(axis=0))
    cells = np.arange(0, len(sound), _CELL)
    needed = CEILING / np.maximum(np.maximum.reduceat(peaks, cells), CEILING)
    # The least nearby, then smoothed over less than that: never more than a cell needs.
    least = sliding_window_view(np.pad(needed, 2 * _RAMP + 1, "edge"), 2 * _RAMP + 3).min(axis=1)
    smooth = sliding_window_view(least, 2 * _RAMP + 1).mean(axis=1)
    return np.asarray(np.interp(np.arange(len(sound)), cells + _CELL / 2, smooth))
