"""A whole game in figures, from the evaluations and glyphs on its main line."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import fmean, harmonic_mean, pstdev
from typing import NamedTuple

from succession_chess.commentary.analyst import FileAnalyst, as_written
from succession_chess.commentary.evaluation import before_move, chances, evaluation_at, score
from succession_chess.commentary.judgement import (
    BLUNDER,
    BRILLIANT,
    DUBIOUS,
    GOOD,
    MISTAKE,
    blame,
)
from succession_chess.pgn import Evaluation, Game, Node
from succession_chess.rules import BLACK, WHITE, Color, Position

_CEILING = 1000
"""Lichess counts no lead, and no mate, as more centipawns than this."""
_OUT_OF_DOUBT = 0.7
"""The leader's chances from which a result is no longer in doubt: 2.3 pawns."""
_GIVEN_UP = 0.57
"""What they need be where the result bears them out: three quarters of a pawn."""
_LOSS = {WHITE: "0-1", BLACK: "1-0"}


class Tally(NamedTuple):
    """How one side played."""

    accuracy: float | None
    """From 0 to 100; None if none of its moves has an evaluation before and after it."""
    inaccuracies: int
    mistakes: int
    blunders: int


class Review(NamedTuple):
    white: Tally
    black: Tally
    turning_point: Node | None


class _Step(NamedTuple):
    """A move, with White's chances before and after it."""

    node: Node
    before: float
    after: float

    @property
    def mover(self) -> Color:
        return WHITE if self.node.position.turn == BLACK else BLACK

    @property
    def loss(self) -> float:
        return max(0, self.before - self.after if self.mover == WHITE else self.after - self.before)


def review(game: Game) -> Review:
    """Each side's accuracy and mistakes, and the move on which the game turned."""
    return Review(_tally(game, WHITE), _tally(game, BLACK), turning_point(game))


def accuracy(game: Game, color: Color) -> float | None:
    """By Lichess's method: between the moves' harmonic mean, and a mean that favours sharp play."""
    steps = _steps(game)
    curve = [100 * step.before for step in steps[:1]] + [100 * step.after for step in steps]
    width = min(max(len(steps) // 10, 2), 8)
    accuracies, weights = [], []
    for index, step in enumerate(steps):
        if step.mover == color:
            first = max(0, index + 2 - width)
            weights.append(min(max(pstdev(curve[first : first + width]), 0.5), 12))
            accuracies.append(max(0, 103.1668 * math.exp(-4.354 * step.loss) - 3.1669))
    if not accuracies:
        return None
    return (fmean(accuracies, weights) + harmonic_mean([max(1, each) for each in accuracies])) / 2


def turning_point(game: Game) -> Node | None:
    """The error after which the result was never in doubt, or else the mistake that lost most.

    A level game has none.
    """
    steps = _steps(game)
    decisive = _decisive(steps, game.tags.get("Result", "*"))
    worst = max(filter(_is_mistake, steps), key=lambda step: step.loss, default=None)
    turned = decisive or worst
    return turned.node if turned else None


def _decisive(steps: list[_Step], result: str) -> _Step | None:
    """The loser's last mistake, or else inaccuracy, on the way from an even game to a lost one."""
    if not steps:
        return None
    loser = BLACK if steps[-1].after > 0.5 else WHITE

    def lead(white: float) -> float:
        return white if loser == BLACK else 1 - white

    least = _GIVEN_UP if result == _LOSS[loser] else _OUT_OF_DOUBT
    if lead(steps[-1].after) < least or result not in ("*", "?", _LOSS[loser]):
        return None
    slide = takewhile(lambda step: lead(step.after) > 0.5, reversed(steps))
    errors = [step for step in slide if step.mover == loser and _blame(step)]  # the last first
    grave = list(filter(_is_mistake, errors)) or errors
    in_doubt = [step for step in grave if lead(step.before) < _OUT_OF_DOUBT]
    if in_doubt:
        return in_doubt[0]
    return grave[-1] if grave else None


def _blame(step: _Step) -> int | None:
    opinion = as_written(step.node)
    if not opinion or opinion.glyph in (GOOD, BRILLIANT):
        return None
    if not opinion.before and step.node.parent:
        opinion = replace(opinion, before=_of_a_set_up(step.node.parent))
    # The annotator says how grave it is, if the evaluations agree that something was lost.
    found = blame(opinion)
    return opinion.glyph if found and opinion.glyph in (DUBIOUS, MISTAKE, BLUNDER) else found


def _is_mistake(step: _Step) -> bool:
    return _blame(step) in (MISTAKE, BLUNDER)


def _tally(game: Game, color: Color) -> Tally:
    analyst = FileAnalyst(game)
    opinions = (analyst.opinion(node) for node in game.root.line() if node.position.turn != color)
    glyphs = Counter(opinion.glyph for opinion in opinions if opinion)
    return Tally(accuracy(game, color), glyphs[DUBIOUS], glyphs[MISTAKE], glyphs[BLUNDER])


def _steps(game: Game) -> list[_Step]:
    """The moves of the main line that have an evaluation on both sides of them."""
    known = [(node, _white_chances(node)) for node in (game.root, *game.root.line())]
    return [
        _Step(node, before, after)
        for (_, before), (node, after) in pairwise(known)
        if before is not None and after is not None and node.move and not node.move.is_null
    ]


def _white_chances(node: Node) -> float | None:
    if evaluation := evaluation_at(node) or _of_a_set_up(node):
        if evaluation.mate == 0:
            return chances(_CEILING if node.position.turn == BLACK else -_CEILING)
        return chances(min(max(score(evaluation, WHITE), -_CEILING), _CEILING))
    is_start = not node.parent and node.position == Position.start(node.position.variant)
    return chances(15) if is_start else None  # what Lichess gives the first move


def _of_a_set_up(node: Node) -> Evaluation | None:
    """No move leads to it, so it is worth what its best move is, if several were weighed."""
    if node.parent or node.position == Position.start(node.position.variant):
        return None
    mover = node.position.turn
    found = [each for move in node.children if (each := before_move(evaluation_at(move), mover))]
    return max(found, key=lambda each: score(each, mover)) if found[1:] else None
