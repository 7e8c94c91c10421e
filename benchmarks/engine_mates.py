"""Mates that hinge on a crowning: the engine answers, and the rules package judges by brute force.

python benchmarks/engine_mates.py
"""

import json
from dataclasses import fields, replace
from pathlib import Path

from succession_chess.engine.limits import Limits
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import VARIANTS, Move, Position

SUITE = Path(__file__).resolve().parents[1] / "tests" / "data" / "engine" / "mates.json"
NODES = 500_000
SUCCESSION = VARIANTS["succession"]


class _Uncrowning(type(SUCCESSION)):
    def crownings(self, board, captured, coronation):
        return ()


UNCROWNING = _Uncrowning(**{f.name: getattr(SUCCESSION, f.name) for f in fields(SUCCESSION)})
"""The same game, but that nobody is ever crowned."""


def forces_mate(position: Position, move: Move, moves: int) -> bool:
    """Whether every answer to this move loses to a mate in `moves`, itself included."""
    after = position.after(move)
    in_check = after.checked_square() is not None
    if moves == 1 and not in_check:
        return False
    answers = after.legal_moves()
    if not answers:
        return in_check
    return moves > 1 and all(can_mate(after.after(answer), moves - 1) for answer in answers)


def can_mate(position: Position, moves: int) -> bool:
    legal = position.legal_moves()
    return any(forces_mate(position, move, n) for n in range(1, moves + 1) for move in legal)


def is_sound(position: Position, key: Move, moves: int) -> bool:
    """Whether the key mates in `moves`, nothing mates sooner, and it needs a crowning."""
    return (
        forces_mate(position, key, moves)
        and not can_mate(position, moves - 1)
        and not forces_mate(replace(position, variant=UNCROWNING), key, moves)
    )


def problems() -> list[tuple[Position, Move, int]]:
    """Each position, a key move, and the moves to mate."""
    rows = json.loads(SUITE.read_text(encoding="utf-8"))
    positions = [Position.from_fen(row["fen"], SUCCESSION) for row in rows]
    return [(p, p.parse_move(r["key"]), r["mate"]) for p, r in zip(positions, rows, strict=True)]


def is_solved(searcher: Searcher, position: Position, key: Move, moves: int) -> bool:
    """By an ordinary search, which is not told that there is a mate."""
    searcher.new_game()
    line = searcher.search([position], Limits(nodes=NODES)).lines[0]
    return line.mate == moves and (
        line.moves[0] == key or forces_mate(position, line.moves[0], moves)
    )


if __name__ == "__main__":
    suite, engine = problems(), Searcher()
    print(f"solved: {sum(is_solved(engine, *problem) for problem in suite)} of {len(suite)}")
    print(f"proved: {sum(is_sound(*problem) for problem in suite)} of {len(suite)}")
