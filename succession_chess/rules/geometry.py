"""Tables of where pieces go on an empty board, computed once for each game."""

from collections.abc import Mapping

from succession_chess.rules.pieces import (
    COLORS,
    DIAGONAL,
    LEAPS,
    STRAIGHT,
    WHITE,
    Color,
    Gait,
    colored,
)
from succession_chess.rules.squares import STRIDE, Square, file_of, rank_of, square_at

Ray = tuple[Square, ...]
Sightline = tuple[tuple[Square, str], ...]
"""The squares in one direction, each with the pieces that would attack from there."""

_DIRECTIONS = STRAIGHT + DIAGONAL + LEAPS


class Geometry:
    def __init__(self, size: int, gaits: Mapping[str, Gait], pawn_reach: int) -> None:
        self.size = size
        self.squares = tuple(square_at(f, r) for r in range(size) for f in range(size))
        lines = {s: {d: self._line(s, *d) for d in _DIRECTIONS} for s in self.squares}

        def rays(gait: Gait, square: Square) -> tuple[Ray, ...]:
            return tuple(ray for d in gait.directions if (ray := lines[square][d][: gait.reach]))

        self.rays = {kind: {s: rays(gait, s) for s in lines} for kind, gait in gaits.items()}
        self.pawn_steps: dict[Color, dict[Square, Ray]] = {}
        self.pawn_captures: dict[Color, dict[Square, Ray]] = {}
        self.sightlines: dict[Color, dict[Square, tuple[Sightline, ...]]] = {}
        for color in COLORS:
            up, start = (1, 1) if color == WHITE else (-1, size - 2)
            self.pawn_steps[color] = {
                s: lines[s][0, up][: pawn_reach if rank_of(s) == start else 1] for s in lines
            }
            self.pawn_captures[color] = {
                s: lines[s][-1, up][:1] + lines[s][1, up][:1] for s in lines
            }
            seen_from_target = {**gaits, "P": Gait(((-1, -up), (1, -up)), 1)}
            attackers = {d: _attackers(seen_from_target, d, color) for d in _DIRECTIONS}
            self.sightlines[color] = {
                s: tuple(
                    tuple(zip(line, attackers[d], strict=False))
                    for d, line in lines[s].items()
                    if line
                )
                for s in lines
            }

    def holds(self, square: Square) -> bool:
        return square in self.rays["K"]

    def between(self, one: Square, other: Square) -> Ray:
        """The squares between two on a rank, file or diagonal."""
        return next((ray[: ray.index(other)] for ray in self.rays["Q"][one] if other in ray), ())

    def _line(self, square: Square, across: int, up: int) -> Ray:
        line = []
        file, rank = file_of(square) + across, rank_of(square) + up
        while 0 <= file < self.size and 0 <= rank < self.size:
            line.append(square_at(file, rank))
            file, rank = file + across, rank + up
        return tuple(line)


def _attackers(gaits: Mapping[str, Gait], direction: tuple[int, int], color: Color) -> list[str]:
    """For each distance in one direction, the pieces that reach that far."""
    by_distance = (
        "".join(k for k, gait in gaits.items() if direction in gait.directions and gait.reach >= n)
        for n in range(1, STRIDE)
    )
    return [colored(kinds, color) for kinds in by_distance if kinds]
