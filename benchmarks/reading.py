"""`succession check` against python-chess reading the same file, each as a whole process.

python benchmarks/reading.py [FILE]
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DORTMUND = Path(__file__).resolve().parents[2] / "shared" / "pgn" / "real" / "dortmund.pgn"
CHECK = [sys.executable, "-m", "succession_chess", "check"]
PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="latin-1") as file:
    while chess.pgn.read_game(file):
        pass
"""
ROUNDS = 5
LARGE = 100_000_000


def measure(file: Path | None = None) -> dict[str, float]:
    """Ratios of times, by what they compare. Lower is better."""
    with tempfile.TemporaryDirectory() as folder:
        if file is None:
            file = DORTMUND if DORTMUND.exists() else _random_games(Path(folder) / "random.pgn")
        large, games = Path(folder) / "large.pgn", file.read_bytes() + b"\n"
        with large.open("wb") as output:
            for _ in range(LARGE // len(games) + 1):
                output.write(games)
        return {
            f"check {file.name} / python-chess reading it": _ratio(
                [*CHECK, str(file)], [sys.executable, "-c", PEER, str(file)]
            ),
            f"check --game 1 of 100 MB / of {file.name}": _ratio(
                [*CHECK, str(large), "--game", "1"], [*CHECK, str(file), "--game", "1"]
            ),
        }


def _ratio(ours: list[str], other: list[str]) -> float:
    """Of the best times. The two take turns, so that a busy machine slows both."""
    times = [(_seconds(ours), _seconds(other)) for _ in range(ROUNDS)]
    return min(first for first, _ in times) / min(second for _, second in times)


def _seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _random_games(path: Path) -> Path:
    """About as many moves as the Dortmund file has, for a checkout without it."""
    from succession_chess.pgn import Game, write_game

    choose = random.Random(1).choice
    with path.open("w", encoding="utf-8") as output:
        for _ in range(350):
            game = Game.new("standard")
            node = game.root
            while node.position.fullmove <= 48 and (moves := node.position.legal_moves()):
                node = node.add(choose(moves))
            print(write_game(game), file=output)
    return path


if __name__ == "__main__":
    for name, ratio in measure(*map(Path, sys.argv[1:2])).items():
        print(f"{name}: {ratio:.2f}")
