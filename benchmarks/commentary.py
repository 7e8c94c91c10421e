"""Is the commentary true, and does it see what there is to see?

    python benchmarks/commentary.py puzzles --half report --sample 250 --each 40 --more-of pin
    python benchmarks/commentary.py claims --games 200 --every 3 --nodes 2000
    python benchmarks/commentary.py mistakes --games 50
    python benchmarks/commentary.py sentences --games 50

The public data is read from ../shared/commentary.
"""

import argparse
import csv
import math
import random
import sys
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

from games import bare

from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.judgement import BLUNDER, MISTAKE, glyph_of
from succession_chess.commentary.report import Report
from succession_chess.commentary.understanding import understand
from succession_chess.engine import Engine
from succession_chess.engine.analysis import explain
from succession_chess.engine.client import Limit
from succession_chess.pgn import Game, read_games

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from stockfish_check import Referee  # noqa: E402

from tests.commentary import checker  # noqa: E402

DATA = ROOT.parent / "shared" / "commentary"
MOTIFS = {
    "fork": "fork",
    "pin": "pin",
    "skewer": "skewer",
    "discoveredAttack": "discovery",
    "hangingPiece": "hanging",
    "backRankMate": "back-rank",
    "deflection": "deflection",
    "attraction": "decoy",
}
PRECISE = ("fork", "skewer", "discoveredAttack")


def share(hits, total):
    """With its 95% Wilson interval."""
    if not total:
        return "none"
    middle, spread = hits + 1.92, 1.96 * math.sqrt(hits * (total - hits) / total + 0.96)
    low, high = ((middle + sign * spread) / (total + 3.84) for sign in (-1, 1))
    return f"{hits / total:.0%} ({low:.0%} to {high:.0%}), {hits} of {total}"


def explained(game, engine, args):
    return explain(game, engine=engine, nodes=args.nodes, alternatives="none")


def puzzles(engine, args):
    """Precision on a random sample; recall on that, with more puzzles of the rarer motifs."""
    with (DATA / "puzzles.csv").open() as file:
        rows = list(csv.DictReader(file))
    random.Random(0).shuffle(rows)
    seen, recalled, told, right, false = Counter(), Counter(), Counter(), Counter(), 0
    for index, row in enumerate(rows[args.half == "report" :: 2]):
        tags = set(row["Themes"].split()) & set(MOTIFS)
        wanted = tags & {args.more_of} if args.more_of else set()
        if index >= args.sample and all(
            seen[t] >= args.each * (1 + 2 * (t in wanted)) for t in tags
        ):
            continue
        game = Game.new("standard", row["FEN"])
        node = game.root
        for move in row["Moves"].split():
            node = node.add(move)
        game, ideas = explained(game, engine, args)
        report = Report(game, ideas, "en", "club").json()
        false += len(checker.faults(game, report))
        claims = [claim for move in report["moves"] for claim in move["claims"]]
        kinds = {claim["kind"] for claim in claims} | {claim.get("pattern") for claim in claims}
        found = {tag for tag, kind in MOTIFS.items() if kind in kinds}
        seen.update(tags)
        recalled.update(tags & found)
        extra = (found - tags) & set(PRECISE) if index < args.sample else set()
        if index < args.sample:
            told.update(found)
            right.update(tags & found)
        if args.verbose and (tags - found or extra):
            print("missed", sorted(tags - found), "extra", sorted(extra), row["FEN"], row["Themes"])
            for move in report["moves"]:
                print("   ", move["move"] + move["glyph"], move["text"])
    for tag in MOTIFS:
        print(f"{tag} told: {share(recalled[tag], seen[tag])}")
    for tags in (*([tag] for tag in PRECISE), PRECISE):
        figure = share(sum(right[tag] for tag in tags), sum(told[tag] for tag in tags))
        print(f"told and tagged, {' + '.join(tags)}: {figure}")
    print("false claims:", false)


def played_out(variant, seed, engine):
    """A weak engine's game against itself, with a random move now and then."""
    choose, game = random.Random(seed), Game.new(variant)
    node = game.root
    for ply in range(140):
        if not (moves := node.position.legal_moves()):
            break
        if ply >= 4 and choose.random() > 0.05:
            moves = engine.search(node.position, [], Limit(nodes=1500))[0].moves[:1]
        node = node.add(choose.choice(moves))
    game.tags["Result"] = ending.result if (ending := node.position.ending()) else "*"
    return game


def claims(engine, args):
    """Half of the games are standard chess. All are told from the board, some by the engine."""
    games = [bare(game) for game in islice(read_games(DATA / "blitz.pgn"), args.games // 2)]
    for seed in range(args.games - len(games)):
        games.append(played_out(("succession", "scientist")[seed % 2], seed, engine))
    counts, false = Counter(), 0
    for index, game in enumerate(games):
        analysed = [explained(game, engine, args)] if index % args.every == 0 else []
        for told, ideas in (*analysed, (game, understand(game))):
            report = Report(told, ideas, "en", "beginner").json()
            counts[game.variant.name] += sum(len(move["claims"]) for move in report["moves"])
            for ply, claim, why in checker.faults(told, report):
                false += 1
                print(told.mainline()[ply - 1].parent.position, claim, why, flush=True)
                print("   ", report["moves"][ply - 1]["text"])
    print(f"{false} false of {counts.total()} claims in {len(games)} games: {dict(counts)}")


def is_a_reason(idea):
    """Naming a move, or saying how the game would stand, explains nothing."""
    return bool(idea.answers or {c.kind for c in idea.claims} - {"better", "best", "standing"})


def kept_out(args):
    """The odd games of judged.pgn: the thresholds were chosen on the others."""
    return islice(read_games(DATA / "judged.pgn"), 0, 2 * args.games, 2)


def mistakes(engine, args):
    """Of the moves that lose 15 points by Lichess's evaluations, those that we mark and explain."""
    counts = Counter()
    for judged in kept_out(args):
        game, ideas = explained(bare(judged), engine, args)
        for (before, after), node in zip(
            pairwise(judged.mainline()), game.mainline()[1:], strict=True
        ):
            if not (before.evaluation and after.evaluation):
                continue
            was, now = (chances(score(n.evaluation, before.position.turn)) for n in (before, after))
            if was - now >= 0.15:
                marked = glyph_of(node) in (MISTAKE, BLUNDER)
                why = [
                    i for i in ideas[node] if i.role in ("refutation", "better") and is_a_reason(i)
                ]
                kinds = {claim.kind for idea in why for claim in idea.claims}
                counts.update(all=1, marked=marked, explained=marked and bool(why))
                counts.update(
                    concrete=marked and bool(kinds & {"wins", "mate", "hanging", *MOTIFS.values()})
                )
    print("marked ? or ??:", share(counts["marked"], counts["all"]))
    print("marked, with a reason:", share(counts["explained"], counts["all"]))
    print("marked, with a tactic, a gain or a mate:", share(counts["concrete"], counts["all"]))


def sentences(engine, args):
    """Sentences drawn at random, against the board and Stockfish."""
    said = []
    for judged in kept_out(args):
        game, ideas = explained(bare(judged), engine, args)
        commentator = Commentator(game)
        for node, remark in Report(game, ideas, "en", "club").remarks.items():
            said += [(node, idea, commentator.say(idea)) for idea in remark.ideas]
    drawn = random.Random(args.seed).sample(said, min(args.sample, len(said)))
    with Referee(args.stockfish) as referee:
        verdicts = [(node, text, referee.objection(node, idea)) for node, idea, text in drawn]
    for node, text, why in verdicts:
        if why or args.verbose:
            print(node.parent.position.fen(), node.san(), text, why or "", sep=" | ")
    print(
        f"contradicted: {sum(bool(why) for *_, why in verdicts)} of {len(drawn)}, from {len(said)}"
    )


def main():
    measures = {each.__name__: each for each in (puzzles, claims, mistakes, sentences)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--more-of", choices=MOTIFS, help="three times as many of this motif")
    parser.add_argument("--half", choices=["tune", "report"], default="report")
    for name, default in {
        "sample": 100,
        "each": 50,
        "games": 12,
        "seed": 0,
        "every": 1,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--nodes", type=int, help="By default, the effort of `succession explain`.")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    with Engine() as engine:
        measures[args.measure](engine, args)


if __name__ == "__main__":
    main()
