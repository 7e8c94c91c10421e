"""The engine's strength, in matches played one game at a time.

python benchmarks/engine_matches.py random
python benchmarks/engine_matches.py material
python benchmarks/engine_matches.py first-guess --variant scientist
npm install --prefix FOLDER fairy-stockfish-nnue.wasm
python benchmarks/engine_matches.py fairy --folder FOLDER
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from succession_chess.engine import Adjudication, Limit, Player, Score, play_match
from succession_chess.pgn import write_game

HERE = Path(__file__).resolve().parent
MINIMAL = [sys.executable, str(HERE.parent / "examples" / "minimal_engine.py")]
SCIENTIST = HERE.parent / "tests" / "data" / "rules" / "scientist.ini"
BY_MATE = Adjudication()
BY_AGREEMENT = Adjudication(resign=800, max_moves=200)


def conditions(arguments: argparse.Namespace) -> dict:
    """The opponent, and the terms on which it is met."""
    nodes = {"limit": Limit(nodes=arguments.nodes), "variant": arguments.variant}
    match arguments.opponent:
        case "random":
            return {"second": Player([*MINIMAL, "--random"]), "adjudication": BY_MATE, **nodes}
        case "material":
            return {"second": Player(MINIMAL), "adjudication": BY_MATE, **nodes}
        case "first-guess":
            guess = Player(options={"WeightsFile": HERE / "engine-first-guess.toml"}, name="Guess")
            return {"second": guess, "adjudication": BY_AGREEMENT, **nodes}
    command = ["node", str(HERE / "engine-fairy.js"), str(arguments.folder), str(SCIENTIST)]
    return {
        "second": Player(command),
        "adjudication": BY_AGREEMENT,
        "limit": Limit(seconds=arguments.time),
        "variant": "scientist",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("opponent", choices=["random", "material", "first-guess", "fairy"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000, help="chooses the openings")
    parser.add_argument("--variant", default="succession", help="but for fairy")
    parser.add_argument("--nodes", type=int, default=5000, help="a move, but for fairy")
    parser.add_argument("--time", type=float, default=0.05, help="seconds a move, for fairy")
    parser.add_argument("--folder", type=Path, default=".", help="where npm put Fairy-Stockfish")
    parser.add_argument("--pgn", type=argparse.FileType("w", encoding="utf-8"), help="keep games")
    arguments = parser.parse_args()

    score, endings = Score(), Counter()
    terms = {"games": arguments.games, "seed": arguments.seed, **conditions(arguments)}
    for played in play_match(Player(), workers=1, **terms):
        score = score.plus(played.points)
        endings[f"{played.points:g} for us: {played.verdict.reason.text('en')}"] += 1
        print(played.number, tuple(score), file=sys.stderr, flush=True)
        if arguments.pgn:
            print(write_game(played.game), file=arguments.pgn, flush=True)
    print(score.summary(*played.names), score.text(), sep="\n")
    for ending, count in endings.most_common():
        print(f"{count:4} times {ending}")


if __name__ == "__main__":
    main()
