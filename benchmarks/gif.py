"""A board-only GIF without motion, against gifpgn."""

import sys
from collections.abc import Iterator
from pathlib import Path

from games import write_random_games
from timing import REAL, SUCCESSION, best_times

from succession_chess import read_games, write_game

PEER = """
import sys, chess.pgn, gifpgn
gif = gifpgn.CreateGifFromPGN(chess.pgn.read_game(open(sys.argv[1])))
gif.board_size = 480
gif.generate(sys.argv[2])
"""


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    file, ours, theirs = folder / "game.pgn", folder / "ours.gif", folder / "theirs.gif"
    if REAL.exists():
        game = next(g for g in read_games(REAL / "twic.pgn") if abs(len(g.mainline()) - 80) <= 2)
        file.write_text(write_game(game), encoding="utf-8")
    else:
        write_random_games(file, "standard", games=1, plies=80)
    board = ["--size", "480x480", "--no-panel", "--motion", 0]
    render = [*SUCCESSION, "render", file, "-o", ours, "--force", *board]
    mine, peer = best_times(render, [sys.executable, "-c", PEER, file, theirs], rounds=5)
    yield "GIF: time / gifpgn's", f"{mine / peer:.2f} ({mine:.2f} s, {peer:.2f} s)"
    size, peer_size = ours.stat().st_size, theirs.stat().st_size
    yield "GIF: size / gifpgn's", f"{size / peer_size:.2f} ({size // 1000} kB)"
