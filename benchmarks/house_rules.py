"""What each house rule does to our engine's games against itself: the figures for the designer.

python benchmarks/house_rules.py FOLDER

Each set is played by `succession match`. Its games and figures are kept in the folder, so a run
that is stopped goes on from there. Then the tables are printed, and the charts drawn.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

SETS = {
    "succession": [
        "",
        "last-monarch=wary",
        "last-monarch=steps",
        "bare-monarch=loses",
        "stalemate=loses",
        "heirs=own",
        "coronation=25",
        "coronation=40",
        "coronation=never",
        "pawn-step=2",
        "pawn-step=1",
        "back-rank=RNBQIOKBNR",
    ],
    "scientist": [
        "",
        "scientist-range=2",
        "scientist-range=5",
        "stalemate=loses",
        "pawn-step=2",
        "pawn-step=1",
        "back-rank=RNSBQKBSNR",
    ],
}


def figures(game: str, rules: str, arguments: argparse.Namespace) -> dict:
    kept = arguments.folder / f"{game}-{rules or 'default'}.json"
    if not kept.exists():
        command = [sys.executable, "-m", "succession_chess", "match", "--json", "--force"]
        flags = {"variant": game, "rules": rules, "output": kept.with_suffix(".pgn")}
        flags |= {name: getattr(arguments, name) for name in ("games", "nodes", "jobs")}
        command += [f"--{name}={value}" for name, value in flags.items()]
        kept.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return json.loads(kept.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for game, sets in SETS.items():
        for rules in sets:
            print(figures(game, rules, arguments), flush=True)


if __name__ == "__main__":
    main()
