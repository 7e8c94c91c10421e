"""How far the glyphs of `analyse` agree with Lichess's evaluations, and with Stockfish.

    python benchmarks/judgement.py judged.pgn [--games 2,4,6] [--stockfish PATH]

The file's games carry an [%eval] after each move, which is hidden from the engine. The thresholds
were chosen on the even games of judged.pgn; the default is the odd ones.
"""

import argparse
import math
import os
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from games import bare

from succession_chess.commentary.analyst import as_written
from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.judgement import (
    BLUNDER,
    BRILLIANT,
    DUBIOUS,
    GOOD,
    MISTAKE,
    glyph_of,
)
from succession_chess.engine import Engine, Limit, analyse
from succession_chess.engine.analysis.annotate import DEFAULT_NODES
from succession_chess.pgn import Node, read_games

NAMES = {DUBIOUS: "?!", MISTAKE: "?", BLUNDER: "??"}
REFEREE = Limit(depth=12)


def referee_loss(referee: Engine, node: Node) -> float | None:
    """The chances that the move loses; None if it is the referee's own choice."""
    position = node.parent.position
    referee.new_game(position)
    best = referee.search(position, [], REFEREE)[0]
    if best.moves[0] == node.move:
        return None
    own = referee.search(position, [], REFEREE, only=[node.move])[0]
    before, after = (chances(score(line.evaluation, position.turn)) for line in (best, own))
    return before - after


def share(hits: list[bool]) -> str:
    """With Wilson's 95% interval, counting the moves as independent."""
    if not (count := len(hits)):
        return "none"
    part, spread = sum(hits) / count, 1.96**2 / count
    middle = (part + spread / 2) / (1 + spread)
    half = math.sqrt(spread * part * (1 - part) + spread**2 / 4) / (1 + spread)
    return f"{sum(hits)} of {count}, {part:.0%} ({middle - half:.0%} to {middle + half:.0%})"


def report_lichess(pairs: list[tuple[float, int | None]]) -> None:
    grave = (MISTAKE, BLUNDER)
    true = [loss >= 0.05 for loss, glyph in pairs if glyph in grave]
    print("our ? and ?? where Lichess shows 5 points lost:", share(true))
    marked = [glyph in grave for loss, glyph in pairs if loss >= 0.15]
    print("its losses of 15 points that we mark ? or ??:", share(marked))
    dubious = [loss >= 0.05 for loss, glyph in pairs if glyph == DUBIOUS]
    print("our ?! where Lichess shows 5 points lost:", share(dubious))


def report_referee(referee: Engine, title: str, nodes: list[Node]) -> None:
    for glyph, name in NAMES.items():
        losses = [referee_loss(referee, node) for node in nodes if glyph_of(node) == glyph]
        confirmed = share([(loss or 0) >= 0.05 for loss in losses])
        print(f"{name} {title}, 5 points lost: {confirmed}; on its best move: {losses.count(None)}")


def report_praise(referee: Engine, nodes: list[Node]) -> None:
    praised = [node for node in nodes if glyph_of(node) in (GOOD, BRILLIANT)]
    print("! and !! on its best move:", share([referee_loss(referee, n) is None for n in praised]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=lambda text: [int(each) for each in text.split(",")])
    parser.add_argument("--engine", help="the engine that judges; ours by default")
    parser.add_argument("--nodes", type=int, default=DEFAULT_NODES)
    parser.add_argument("--alternatives", default="all")
    parser.add_argument("--stockfish", help="the engine that is asked to confirm each mark")
    options = parser.parse_args()
    games = list(read_games(options.file))
    numbers = options.games or range(1, len(games) + 1, 2)

    pairs, played = [], []
    with ExitStack() as stack:
        engine = stack.enter_context(Engine(options.engine))
        for number in numbers:
            game = games[number - 1]
            judged = analyse(
                bare(game), engine=engine, nodes=options.nodes, alternatives=options.alternatives
            )
            played += judged.mainline()
            for theirs, ours in zip(game.root.line(), judged.root.line(), strict=True):
                if (written := as_written(theirs)).before and written.line.evaluation:
                    pairs.append((written.loss, glyph_of(ours)))
            print(f"game {number}", end="\r", flush=True)
        print(f"{len(numbers)} games, {len(played)} half-moves")
        engine.close()
        seconds = os.times().children_user / len(played)
        print(f"the engines' processor time for each, if none was remembered: {seconds:.2f} s")
        print("glyphs by number:", sorted(Counter(filter(None, map(glyph_of, played))).items()))
        report_lichess(pairs)
        if options.stockfish:
            referee = stack.enter_context(Engine(options.stockfish))
            print(f"{referee.name} at depth {REFEREE.depth}:")
            report_referee(referee, "on a move played", played)
            report_praise(referee, played)
            seconds = [node.parent.children[1] for node in played if node.parent.children[1:]]
            report_referee(referee, "on a secondary line", seconds)


if __name__ == "__main__":
    main()
