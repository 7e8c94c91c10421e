"""How each personality plays against `best`, and what a pupil learns from those games.

python benchmarks/personalities.py romantic solid --games 250 --pupils
python benchmarks/personalities.py romantic --variant standard
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from succession_chess.commentary.sacrifice_count import sacrifices
from succession_chess.engine import Limit, MatchGame, Player, Score, play_match
from succession_chess.engine.personality.choices import Turns, study
from succession_chess.engine.personality.learning import learn, log_odds, ratio
from succession_chess.engine.personality.portrait import traits
from succession_chess.engine.personality.style import format_personality, personality_named

LESSONS = 200
"""A pupil learns from so many games, and is tried on the rest."""


def against_best(name: str, games: int, arguments: argparse.Namespace) -> list[MatchGame]:
    terms = {"variant": arguments.variant, "limit": Limit(nodes=arguments.nodes)}
    player, total = Player().with_personality(name), Score()
    match = play_match(player, Player(), games=games, seed=8, workers=arguments.jobs, **terms)
    played = sorted(match, key=lambda each: each.number)
    counts = np.zeros((3, games))
    for index, each in enumerate(played):
        total = total.plus(each.points)
        for sacrifice in sacrifices(each.game):
            is_ours = sacrifice.node.position.turn != each.first_color
            counts[0 if is_ours else 1, index] += 1
            counts[2, index] = max(counts[2, index], is_ours and sacrifice.crowns)
    own, best, crowns = ("{:.2f} ± {:.2f}".format(*ratio(row, np.ones(games))) for row in counts)
    print(f"{player.name}: {tuple(total)}, {total.text()}")
    print(
        f"  sacrifices a game: {own}; of best: {best}; games with a monarch's: {crowns}", flush=True
    )
    return played


def pupils(matches: dict[str, list[MatchGame]], arguments: argparse.Namespace) -> None:
    people, lessons = personality_named("human"), {}
    for name, played in matches.items():
        studied = study([Turns(each.game, [each.first_color]) for each in played], arguments.jobs)
        lessons[name] = [game for game in studied if len(game.sizes)]
    taught = {
        name: learn(games[:LESSONS], people, f"pupil of {name}") for name, games in lessons.items()
    }
    for name, games in lessons.items():
        print(f"{name}:", *(trait.text() for trait in traits(games[:LESSONS], people)), sep="\n  ")
        unseen = games[LESSONS:]
        moves = np.array([len(game.sizes) for game in unseen])
        hits = {
            n: np.array([g.hits(log_odds(p, g)).sum() for g in unseen]) for n, p in taught.items()
        }
        for other, row in hits.items():
            gap = 100 * np.array(ratio(row - hits[name], moves))
            share = row.sum() / moves.sum()
            print(f"  the pupil of {other} foretells {share:.1%} ({gap[0]:+.1f} ± {gap[1]:.1f})")
    with TemporaryDirectory() as scratch:
        for pupil in taught.values():
            (file := Path(scratch) / "pupil.toml").write_text(format_personality(pupil))
            print(file.read_text())
            against_best(str(file), arguments.games - LESSONS, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="+")
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--variant", default="succession")
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--pupils", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    matches = {name: against_best(name, arguments.games, arguments) for name in arguments.names}
    if arguments.pupils:
        pupils(matches, arguments)


if __name__ == "__main__":
    main()
