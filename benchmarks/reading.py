"""`succession check` against python-chess reading the same file."""

import sys
from collections.abc import Iterator
from pathlib import Path

from games import write_random_games
from timing import REAL, SUCCESSION, best_times

PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="latin-1") as file:
    while chess.pgn.read_game(file):
        pass
"""
LARGE = 100_000_000


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    file, check = REAL / "dortmund.pgn", [*SUCCESSION, "check"]
    if not file.exists():
        file = write_random_games(folder / "random.pgn", "standard", games=350, plies=96)
    ours, peer = best_times([*check, file], [sys.executable, "-c", PEER, file], rounds=5)
    yield f"check {file.name} / python-chess", f"{ours / peer:.2f} ({ours:.2f} s, {peer:.2f} s)"

    large, games = folder / "large.pgn", file.read_bytes() + b"\n"
    large.write_bytes(games * (LARGE // len(games) + 1))
    big, small = best_times(*([*check, each, "--game", 1] for each in (large, file)), rounds=5)
    yield "check --game 1 of 100 MB / of that file", f"{big / small:.2f} ({big:.2f} s)"
