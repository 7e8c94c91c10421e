"""Fitting the network by gradient descent, with Adam's steps.

The way forward is the engine's own evaluation, in whole numbers, so rounding changes nothing later.
"""

import math

import numpy as np
from numpy.typing import NDArray

from succession_chess.engine.core.attacks import occupied
from succession_chess.engine.core.evaluation import LEAST_GATE, WHOLE, evaluate, uses_network
from succession_chess.engine.core.jit import on_demand
from succession_chess.engine.core.network import is_mirrored, output_row, piece_row, term_row
from succession_chess.engine.core.state import Board, State
from succession_chess.engine.core.terms import TERMS, UNIT
from succession_chess.engine.core.vectors import LANES, nonzero
from succession_chess.engine.core.wiring import (
    BIAS,
    ENDING,
    FIRST_OUTPUT,
    FIRST_PIECE,
    FIRST_TERM,
    FULL,
    GATE,
    GATE_UNIT,
    OPENING,
    ROWS,
    UNITS,
)
from succession_chess.engine.training.regression import usual_counts
from succession_chess.engine.training.samples import (
    BLANK,
    Floats,
    Packed,
    Samples,
    unpack,
)

_BATCH = 1024
_RATE = 0.002
_DECAY = 3
"""Of the weights of squares, which are many and seldom seen."""
_TERM_PACE = 0.25
_PIECE_PACE = 0.1
_OUTPUT_PACE = 400


def descend(
    state: State, samples: Samples, slope: float, epochs: int, dice: np.random.Generator
) -> bytes:
    """Fit a new network to what the loaded terms get wrong. It is left loaded."""
    paces = _paces(usual_counts(state, samples))
    weights = (0.1 * paces[:, None] * dice.standard_normal((ROWS, UNITS))).astype(np.float32)
    weights[BIAS], weights[FIRST_PIECE:FIRST_OUTPUT] = FULL / 3, 0
    gradient, drift, spread = np.zeros((3, ROWS, UNITS), np.float32)
    network = np.asarray(state.judge.network)
    network[:], state.judge.has_network = weights.round(), True
    batches = math.ceil(len(samples.targets) / _BATCH)
    for step in range(epochs * batches):
        if step % batches == 0:
            order = dice.permutation(len(samples.targets))
        batch = order[step % batches * _BATCH :][:_BATCH]
        _blame(state, BLANK, samples.boards[batch], samples.targets[batch], slope, gradient)
        rate = _RATE * min((step + 1) / 200, 1 - step / (epochs * batches))
        _adam(weights, gradient, drift, spread, paces, rate, _DECAY, step + 1, network)
    return network.astype("<i2").tobytes()


def _paces(counts: Floats) -> Floats:
    """For each row, a large change in its own unit. That of a term that is never seen is 0."""
    paces = np.full(ROWS, FULL, np.float32)
    paces[FIRST_TERM:FIRST_PIECE] *= np.tile(_TERM_PACE * (counts > 0) / np.maximum(1, counts), 2)
    paces[FIRST_PIECE:FIRST_OUTPUT] *= _PIECE_PACE
    paces[FIRST_OUTPUT:] = _OUTPUT_PACE * UNIT
    paces[FIRST_OUTPUT + 2 * GATE :] = WHOLE * GATE_UNIT
    return paces


@on_demand
def _blame(
    state: State, blank: Board, boards: Packed, targets: Floats, slope: float, gradient: Floats
) -> None:
    """Add the cross-entropy's gradient for each position."""
    board, judge = state.boards[0], state.judge
    outputs, units = np.zeros(3, np.float32), np.zeros(UNITS, np.float32)
    for index in range(len(boards)):
        unpack(state, blank, boards[index])
        if not uses_network(state.rules, board, judge):
            continue
        target = 1 - targets[index] if board.turn else targets[index]
        error = 1 / (1 + math.exp(-slope * evaluate(state, 0))) - target
        error *= judge.winnable / (WHOLE**3 * UNIT)
        outputs[OPENING] = error * judge.gate * judge.phase
        outputs[ENDING] = error * judge.gate * (WHOLE - judge.phase)
        outputs[GATE] = error * judge.lead / GATE_UNIT
        if judge.gate == (WHOLE if outputs[GATE] < 0 else LEAST_GATE):
            outputs[GATE] = 0  # it can go no further that way
        for viewer in range(2):
            _blame_outputs(state, viewer, outputs, units, gradient)
            _blame_inputs(state, viewer, units, gradient)


@on_demand
def _blame_outputs(
    state: State, viewer: int, outputs: Floats, units: Floats, gradient: Floats
) -> None:
    """Pass the outputs' blame to their weights, and to one side's `units`."""
    judge, turn = state.judge, state.boards[0].turn
    leader, sums = turn if judge.lead > 0 else 1 - turn, judge.sides[viewer].units
    units[:] = 0
    for which in range(len(outputs)):
        row, blame = output_row(which, leader if which == GATE else turn, viewer), outputs[which]
        for unit in range(UNITS):
            level = np.float32(min(max(sums[unit], 0), FULL)) / np.float32(FULL)
            gradient[row, unit] += blame * level * level
            slant = level * np.float32(2 / FULL) if level < 1 else np.float32(0)
            units[unit] += blame * np.float32(judge.network[row][unit]) * slant


@on_demand
def _blame_inputs(state: State, viewer: int, units: Floats, gradient: Floats) -> None:
    rules, board = state.rules, state.boards[0]
    _add(gradient, BIAS, units, 1)
    for owner in range(2):
        counts = state.judge.sides[owner].counts
        for first in range(0, TERMS, LANES):
            for lane in nonzero(counts, first):
                _add(gradient, term_row(first + lane, owner, viewer), units, counts[first + lane])
    mirrored = is_mirrored(rules, board, viewer)
    for square in occupied(board):
        _add(gradient, piece_row(rules, board, square, viewer, mirrored), units, 1)


@on_demand
def _add(gradient: Floats, row: int, units: Floats, times: int) -> None:
    for unit in range(len(units)):
        gradient[row, unit] += units[unit] * np.float32(times)


@on_demand
def _adam(
    weights: Floats,
    gradient: Floats,
    drift: Floats,
    spread: Floats,
    paces: Floats,
    rate: float,
    decay: float,
    steps: int,
    network: NDArray[np.int16],
) -> None:
    """Take a step, clear the gradient, and give the engine the new weights."""
    quick, slow, tiny = np.float32(0.1), np.float32(0.001), np.float32(1e-24)
    unbiased = math.sqrt(1 - 0.999**steps)
    for row in range(ROWS):
        stride = np.float32(rate * unbiased * paces[row])
        kept = np.float32(1 - rate * decay * (FIRST_PIECE <= row < FIRST_OUTPUT))
        for unit in range(weights.shape[1]):
            slope = gradient[row, unit] + tiny
            drift[row, unit] += quick * (slope - drift[row, unit])
            spread[row, unit] += slow * (slope * slope + tiny - spread[row, unit])
            step = stride * drift[row, unit] / np.sqrt(spread[row, unit] + tiny)
            weights[row, unit] = weights[row, unit] * kept - step
            network[row, unit], gradient[row, unit] = np.rint(weights[row, unit]), 0
