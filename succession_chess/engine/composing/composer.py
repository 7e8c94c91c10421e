"""Making attempts until one is worth telling, and writing down how it was made."""

import datetime
from contextlib import closing
from itertools import count, tee
from typing import NamedTuple

from succession_chess.commentary.judgement import BRILLIANT
from succession_chess.engine.composing import attempt
from succession_chess.engine.composing.attempt import Attempts, Sketch
from succession_chess.engine.identity import NAME
from succession_chess.messages import Message, say
from succession_chess.pgn import Game, Node
from succession_chess.pool import run_jobs
from succession_chess.rules import WHITE
from succession_chess.rules.pieces import opponent


class Composition(NamedTuple):
    game: Game
    sacrifice: Node

    def text(self, lang: str = "en") -> str:
        moves = self.game.mainline()[-1].played().before.fullmove
        move = self.sacrifice.spelled().text(lang)
        return say("personality.composed", lang, move=move, count=moves)


def compose(seed: int, workers: int | None, lang: str) -> Composition:
    """The first attempt that succeeds, in their own order, so that the workers change nothing."""
    results: dict[str, Sketch | None] = {}
    seeds, waiting = tee(f"{seed} {number}" for number in count())
    due = next(waiting)
    with closing(run_jobs(Attempts(), seeds, workers=workers)) as outcomes:
        for outcome in outcomes:
            results[outcome.job] = outcome.unwrap()
            while due in results:
                if sketch := results.pop(due):
                    return _written(sketch, seed, lang)
                due = next(waiting)
    raise AssertionError("the attempts have no end")


def _written(sketch: Sketch, seed: int, lang: str) -> Composition:
    nodes = [Node(sketch.start)]
    for move in sketch.moves:
        nodes.append(nodes[-1].add(move))
    hero, foil = sketch.hero, opponent(sketch.hero)
    efforts = {
        "first": attempt.HERO_NODES,
        "then": attempt.FINISH_NODES,
        "depth": attempt.FOIL_DEPTH,
    }
    sides = {"hero": Message(f"rules.{hero}"), "foil": Message(f"rules.{foil}")}
    sacrifice = nodes[sketch.turning_point + 1]
    sacrifice.glyphs = (BRILLIANT,)
    tags = {
        "Event": say("personality.composition", lang),
        "Date": f"{datetime.date.today():%Y.%m.%d}",
        hero.title(): f"{NAME} {attempt.HERO}",
        foil.title(): f"{NAME} {attempt.FOIL}",
        "Result": "1-0" if hero == WHITE else "0-1",
        "Termination": "normal",
        "Composer": f"succession compose --seed {seed}",
        "Odds": say("personality.odds", lang, **sides, **efforts),
        "Sacrifice": sacrifice.spelled().text("en"),
        "Method": say("personality.method", lang, nodes=attempt.PROOF_NODES[-1]),
    }
    return Composition(Game(nodes[0], tags), sacrifice)
