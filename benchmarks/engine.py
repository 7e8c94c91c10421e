"""The engine's speed on one core, in processor time, so that a busy machine changes little.

python benchmarks/engine.py
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from succession_chess.engine.limits import Limits
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import Position

# The end of the designer's example game, and positions from self-play.
MIDDLEGAMES = [
    "1ir1q2ro1/pppb2kpbp/6p1p1/3pn5/4p1pB2/4P1P3/3PNP1QK1/8P1/PPP4PBP/1IR4RO1 w - - 2 17",
    "1ir1qko2r/pp2pp2pp/3pbbpp2/10/2n1P5/5P2P1/3B2P3/2N5P1/PPP4P2/1I1RQKOB1R w Kk - 1 16",
    "r1biqko1r1/6p3/5n4/1p1p1p4/p1p1p1n2P/P3P1Pp1p/1K1P3P1N/2N2P4/1PP5B1/R1I1Q1O2R w Kq - 2 19",
    "1ir4ro1/pp2p2p2/4k2npp/3pn5/2p2p1q2/2Q2P4/4PN4/2NP6/PPP4PPP/1IR2KR1O1 w - - 0 22",
    "rni1q4r/pb6p1/1p2pb4/3p3pk1/2pPpPp2p/2P3P3/10/1PNB3NP1/P6P1P/2I1QKO2R w K - 0 25",
    "r2i2k2r/1pp1p2p1p/4b2b2/3pP5/pQ1P2nBq1/10/9N/8P1/P6PBP/RN4K2R w q - 0 28",
    "5kk2r/2p1p2p2/1pn4n2/p5p1B1/9p/4Np2P1/P4PP1P1/7P2/P1Pr6/1Q4KB1R w - - 1 31",
    "1i7r/pp2p4p/8p1/6k3/3n3p2/10/3P1Pp3/P1P5Pq/4PP3P/1Q3K1RO1 w - - 1 36",
]
NODES = 500_000


def measure(_folder: Path | None = None) -> Iterator[tuple[str, str]]:
    """The quick figures, each after what it is."""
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
    visits = [len(p.after(move).legal_moves()) for p in positions for move in p.legal_moves()]
    plain = len(visits) / (time.process_time() - start)
    speed = len(speeds) / sum(1 / each for each in speeds)
    yield "nodes searched a second, Succession middlegames", f"{speed:,.0f}"
    yield "  in the slowest of them", f"{min(speeds):,.0f}"
    yield "  over the rules package, playing and listing moves", f"{speed / plain:.0f}"
    yield f"half-moves of depth in {NODES:,} nodes", f"{sum(depths) / len(depths):.1f}"
    yield "seconds from starting the engine to readyok", f"{min(_start() for _ in range(3)):.2f}"


def _start() -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "succession_chess", "uci"]
    subprocess.run(command, input=b"isready\n", check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    for name, figure in measure():
        print(f"{name:<58}{figure}")
