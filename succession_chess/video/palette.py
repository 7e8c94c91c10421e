"""Fitting a palette to pixels: flat colours stay exact, and no more are used than the eye needs."""

import numpy as np
from numpy.typing import NDArray

# Red, green and blue, scaled by how much an error in each shows.
_WEIGHTS = np.array([3, 4, 2], np.float32)
_GREY_STEP = float(np.sum(_WEIGHTS**2))  # the squared distance from one grey to the next

# A colour earns a place if the squared error of all its pixels, in grey levels, would pass this.
# So a large area is exact, while a few pixels on an edge may be some levels off.
WORTH_A_PLACE = 200
MOST_CANDIDATES = 8192  # a photograph has too many colours to weigh them all


def fit(pixels: NDArray[np.uint32], most: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """At most `most` RGB colours for RGBX pixels, and each pixel's index among them."""
    packed, inverse, counts = np.unique(pixels, return_inverse=True, return_counts=True)
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3]
    # Whole numbers below 2**24, so float32 is exact and every machine chooses alike.
    points = colours * _WEIGHTS
    candidates = _candidates(counts)
    chosen = candidates[_choose(points[candidates], counts[candidates], most)]
    return colours[chosen], _nearest(points, points[chosen])[inverse]


def _candidates(counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Every colour; or if they are too many, the commonest and an even spread of all."""
    if len(counts) <= MOST_CANDIDATES:
        return np.arange(len(counts))
    commonest = np.argsort(-counts, kind="stable")[: MOST_CANDIDATES // 2]
    # A large prime as the step, since a regular one falls into stride with smooth gradients.
    spread = np.arange(MOST_CANDIDATES // 2) * 16_777_259 % len(counts)
    return np.union1d(commonest, spread)


def _choose(points: NDArray[np.float32], counts: NDArray[np.intp], most: int) -> list[int]:
    """Again and again, take the colour that the palette so far serves worst."""
    red, green, blue = np.ascontiguousarray(points.T)
    weights = counts.astype(np.float32)
    distance = np.full(len(points), 255**2 * _GREY_STEP, np.float32)
    chosen: list[int] = []
    while len(chosen) < most:
        harm = distance * weights
        worst = int(harm.argmax())
        if harm[worst] < WORTH_A_PLACE * _GREY_STEP:
            break
        chosen.append(worst)
        to_new = (red - red[worst]) ** 2 + (green - green[worst]) ** 2 + (blue - blue[worst]) ** 2
        np.minimum(distance, to_new, out=distance)
    return chosen


def _nearest(points: NDArray[np.float32], palette: NDArray[np.float32]) -> NDArray[np.uint8]:
    lengths = np.sum(palette**2, axis=1)
    parts = np.array_split(points, len(points) // 4096 + 1)
    indices = [(lengths - 2 * part @ palette.T).argmin(axis=1) for part in parts]
    return np.concatenate(indices).astype(np.uint8)
