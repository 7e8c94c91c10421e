"""What a monarch and one piece can do against a lone monarch, under the house rules for the last.

python benchmarks/small_endings.py

Every placing is solved. It is written apart from the rules package, which checks a sample of them.
"""

import random
from itertools import product

import numba
import numpy as np

from succession_chess.rules import Position, variant_named

SIZE, SQUARES = 10, 100
GONE = SQUARES
"""The square of a piece that has been taken."""
PLACINGS = SQUARES * SQUARES * (SQUARES + 1)
QUEEN, ROOK, BISHOP, KNIGHT, STEPPER = range(5)
WARY, STEPS = range(2)


@numba.njit(inline="always")
def step_towards(origin, target):
    up, across = target // SIZE - origin // SIZE, target % SIZE - origin % SIZE
    return SIZE * np.sign(up) + np.sign(across)


@numba.njit
def hits(gait, origin, target, blocker, other_blocker):
    up, across = abs(target // SIZE - origin // SIZE), abs(target % SIZE - origin % SIZE)
    if origin in (GONE, target):
        return False
    if gait in (KNIGHT, STEPPER):
        return up * across == 2 if gait == KNIGHT else max(up, across) == 1
    if not ((up * across == 0 and gait != BISHOP) or (up == across and gait != ROOK)):
        return False
    step = step_towards(origin, target)
    for square in range(origin + step, target, step):
        if square in (blocker, other_blocker):
            return False
    return True


@numba.njit(inline="always")
def index(monarch, piece, lone):
    return (piece * SQUARES + monarch) * SQUARES + lone


@numba.njit
def monarch_gait(rule, is_last):
    return STEPPER if rule == STEPS and is_last else QUEEN


@numba.njit
def is_hunted(rule, gait, monarch, piece, square):
    """Whether the hunters attack a square. A queen is a second monarch, so neither is the last."""
    own = monarch_gait(rule, gait != QUEEN or piece == GONE)
    return hits(own, monarch, square, piece, GONE) or hits(gait, piece, square, monarch, GONE)


@numba.njit
def flights(rule, gait, monarch, piece, lone, found):
    count = 0
    for target in range(SQUARES):
        is_last = gait != QUEEN or piece == GONE
        if not hits(monarch_gait(rule, True), lone, target, monarch, piece):
            continue
        if target == monarch and is_last:
            continue
        step, is_free = step_towards(lone, target), True
        for square in range(lone + step, target if rule == WARY else lone + step, step):
            is_free &= not is_hunted(rule, gait, monarch, piece, square)
        left = (piece, GONE) if target == monarch else (monarch, GONE if target == piece else piece)
        if is_free and not is_hunted(rule, gait, left[0], left[1], target):
            found[count] = index(left[0], left[1], target)
            count += 1
    return count


@numba.njit
def hunts(rule, gait, monarch, piece, lone, found):
    count, is_last, prey = 0, gait != QUEEN or piece == GONE, monarch_gait(rule, True)
    for target in range(SQUARES):
        if target in (monarch, piece, lone):
            continue
        is_pinned = is_last and hits(prey, lone, monarch, target, GONE)
        if hits(gait, piece, target, monarch, lone) and not is_pinned:
            found[count] = index(monarch, target, lone)
            count += 1
        if not hits(monarch_gait(rule, is_last), monarch, target, piece, lone):
            continue
        step, is_free = step_towards(monarch, target), True
        for square in range(monarch + step if rule == WARY else target, target + step, step):
            is_free &= not (is_last and hits(prey, lone, square, piece, GONE))
        if is_free:
            found[count] = index(target, piece, lone)
            count += 1
    return count


@numba.njit
def solve(rule, gait, stalemate_loses):
    """For the hunters to move, the moves to a win: 0 for none, and -1 where the placing is none."""
    won, lost = np.full(PLACINGS, -1, np.int16), np.zeros(PLACINGS, np.bool_)
    ours, theirs = np.empty((PLACINGS, 72), np.int32), np.empty((PLACINGS, 36), np.int32)
    counts = np.zeros((PLACINGS, 2), np.int8)
    for at in range(PLACINGS):
        piece, monarch, lone = at // SQUARES**2, at // SQUARES % SQUARES, at % SQUARES
        if lone in (piece, monarch) or piece == monarch:
            continue
        is_check = is_hunted(rule, gait, monarch, piece, lone)
        counts[at, 1] = flights(rule, gait, monarch, piece, lone, theirs[at])
        lost[at] = counts[at, 1] == 0 and (is_check or stalemate_loses)
        if not is_check:
            won[at], counts[at, 0] = 0, hunts(rule, gait, monarch, piece, lone, ours[at])
    for moves in range(1, 1000):
        before = np.count_nonzero(won > 0)
        for at in np.flatnonzero(won == 0):
            for after in ours[at, : counts[at, 0]]:
                if lost[after]:
                    won[at] = moves
                    break
        if np.count_nonzero(won > 0) == before:
            break
        for at in np.flatnonzero(~lost & (counts[:, 1] > 0)):
            lost[at] = True
            for after in theirs[at, : counts[at, 1]]:
                if won[after] <= 0:
                    lost[at] = False
                    break
    return won, counts


def check(rules: str, letter: str, won: np.ndarray, counts: np.ndarray) -> None:
    variant = variant_named("succession", rules)
    for at in random.Random(0).sample(np.flatnonzero(won >= 0).tolist(), 200):
        board = {at // SQUARES**2: letter, at // SQUARES % SQUARES: "K", at % SQUARES: "k"}
        rows = ("".join(board.get(SIZE * r + f, "1") for f in range(SIZE)) for r in range(SIZE))
        placement = "/".join([*rows][::-1])
        for turn, count in zip("wb", counts[at], strict=True):
            position = Position.from_fen(f"{placement} {turn} - - 0 70", variant)
            assert len(position.legal_moves()) == count, position


def main() -> None:
    for stalemate, rule in product(("draw", "loses"), (WARY, STEPS)):
        rules = f"last-monarch={'wary' if rule == WARY else 'steps'}; stalemate={stalemate}"
        for gait, letter in enumerate("QRBN"):
            won, counts = solve(rule, gait, stalemate == "loses")
            check(rules, letter, won, counts)
            parts = {f"K{letter}": won[: index(0, GONE, 0)], "K": won[index(0, GONE, 0) :]}
            for men, part in [*parts.items()][: 1 + (gait == KNIGHT)]:
                share = np.mean(part[part >= 0] > 0)
                print(f"{rules}: {men} wins {share:.2%}, in at most {part.max()} moves", flush=True)


if __name__ == "__main__":
    main()
