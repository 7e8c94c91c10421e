"""The transposition table: buckets of two entries, each a whole key and one packed word."""

from succession_chess.engine.core.encoding import DECIDED, MOVE_BITS, MOVE_MASK
from succession_chess.engine.core.extension import prefetch
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.records import Array

Table = Array[int]

BUCKET_WORDS = 4
LOWER, UPPER, EXACT = 1, 2, 3
AGES = 4

_BOUND, _AGE, _DEPTH, _STATIC, _SCORE = MOVE_BITS, 26, 28, 35, 48
_STATIC_BIAS = 1 << 12
UNKNOWN = -_STATIC_BIAS
"""In place of a static evaluation that was not made, or does not fit."""


@inline
def move_in(word: int) -> int:
    return word & MOVE_MASK


@inline
def bound_in(word: int) -> int:
    return word >> _BOUND & 3


@inline
def depth_in(word: int) -> int:
    return word >> _DEPTH & 127


@inline
def static_in(word: int) -> int:
    return (word >> _STATIC & 2 * _STATIC_BIAS - 1) - _STATIC_BIAS if word else UNKNOWN


@inline
def _moved(score: int, plies: int) -> int:
    """Mates are stored as distances from their own position, not from the root."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@inline
def score_in(word: int, ply: int) -> int:
    return _moved(word >> _SCORE, -ply)


@inline
def settles(word: int, ply: int, beta: int) -> bool:
    """Whether the entry tells on which side of `beta` the score lies."""
    return bound_in(word) & (LOWER if score_in(word, ply) >= beta else UPPER) != 0


@inline
def pack(move: int, bound: int, depth: int, static: int, score: int, ply: int) -> int:
    stored = static + _STATIC_BIAS if abs(static) < _STATIC_BIAS else 0
    return (
        move | bound << _BOUND | depth << _DEPTH | stored << _STATIC | _moved(score, ply) << _SCORE
    )


@inline
def _bucket(table: Table, key: int) -> int:
    return ((key & 0x7FFFFFFF) * (len(table) // BUCKET_WORDS) >> 31) * BUCKET_WORDS


@inline
def expect(table: Table, key: int) -> None:
    """Say that a position will soon be probed."""
    prefetch(table, _bucket(table, key))


@inline
def probe(table: Table, key: int) -> int:
    """The word stored for a position, or 0."""
    slot = _bucket(table, key)
    if table[slot] == key:
        return table[slot + 1]
    return table[slot + 3] if table[slot + 2] == key else 0


@inline
def _worth(word: int, age: int) -> int:
    return depth_in(word) - 8 * ((age - (word >> _AGE)) & AGES - 1)


@jit
def store(table: Table, key: int, word: int, age: int) -> None:
    slot = _bucket(table, key)
    if table[slot] != key and (
        table[slot + 2] == key or _worth(table[slot + 3], age) < _worth(table[slot + 1], age)
    ):
        slot += 2
    if table[slot] == key:
        old = table[slot + 1]
        if bound_in(word) != EXACT and depth_in(word) + 3 < _worth(old, age):
            return
        if not move_in(word):
            word |= move_in(old)
    table[slot] = key
    table[slot + 1] = word | age << _AGE
