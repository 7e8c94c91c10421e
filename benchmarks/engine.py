"""The engine's speed on one core, in processor time, so that a busy machine changes little.

python benchmarks/engine.py
"""

import subprocess
import sys
import time

from succession_chess.engine.limits import Limits
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import Position, perft

MIDDLEGAMES = [
    "1ir1q2ro1/pppb2kpbp/6p1p1/3pn5/4p1pB2/4P1P3/3PNP1QK1/8P1/PPP4PBP/1IR4RO1 w - - 2 17",
]
NODES = 500_000


def measure() -> dict[str, float]:
    """The quick figures, by what they are."""
    searcher, positions = Searcher(), [Position.from_fen(fen) for fen in MIDDLEGAMES]
    speeds, depths = [], []
    for position in positions:
        searcher.load(position)
        searcher.new_game()
        start = time.process_time()
        report = searcher.search([position], Limits(nodes=NODES))
        speeds.append(report.nodes / (time.process_time() - start))
        depths.append(report.depth)
    start = time.process_time()
    counted = sum(perft(position, 2) for position in positions) / (time.process_time() - start)
    speed = len(speeds) / sum(1 / each for each in speeds)
    return {
        "nodes searched a second in Succession middlegames": speed,
        "the same, in the slowest of them": min(speeds),
        "nodes searched / nodes that the rules package merely counts": speed / counted,
        f"half-moves of depth in {NODES:,} nodes": sum(depths) / len(depths),
        "seconds from starting the engine to readyok": min(_start() for _ in range(3)),
    }


def _start() -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "succession_chess", "uci"]
    subprocess.run(command, input=b"isready\n", check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    for name, figure in measure().items():
        print(f"{name}: {figure:,.{0 if figure > 1000 else 1}f}")
