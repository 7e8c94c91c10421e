"""An engine's lines, and what their evaluations come to."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from succession_chess.pgn import Evaluation, Node
from succession_chess.rules import WHITE, Color, Move, Position, Variant
from succession_chess.rules.dead_endings import is_dead
from succession_chess.rules.movegen import is_mate

MATE = 100_000
"""What `score` makes of a mate, less the moves that it takes."""
LINE_PLIES = 30
"""How far a line follows the moves of a game."""

_SLOPE = 0.00368208  # as Lichess publishes it
_BAR_ZOOM, _BAR_MARGIN = 1.358, 0.03


class Line(NamedTuple):
    """Legal moves from the position searched, and its evaluation if the engine gave one."""

    moves: tuple[Move, ...]
    evaluation: Evaluation | None = None
    depth: int | None = None


def after_move(evaluation: Evaluation | None, mover: Color) -> Evaluation | None:
    """A line's evaluation once its first move is played: a mate is nearer, or there and so none."""
    sign = 1 if mover == WHITE else -1
    if not (evaluation and evaluation.mate and evaluation.mate * sign > 0):
        return evaluation
    return evaluation._replace(mate=evaluation.mate - sign) if evaluation.mate != sign else None


def before_move(evaluation: Evaluation | None, mover: Color) -> Evaluation | None:
    """The evaluation of a line, from that of the position after its first move."""
    if not (evaluation and evaluation.mate is not None):
        return evaluation
    sign = 1 if mover == WHITE else -1
    if evaluation.mate * sign < 0:
        return evaluation
    return evaluation._replace(mate=evaluation.mate + sign)


def evaluation_at(node: Node) -> Evaluation | None:
    """The node's evaluation. Where the rules end the game, theirs: a mate in 0, or level."""
    if node.evaluation and is_dead(node.position):
        return Evaluation(centipawns=0, depth=node.evaluation.depth)
    if node.children or not (ending := node.position.ending()):
        return node.evaluation
    return Evaluation(centipawns=0) if ending.winner is None else Evaluation(mate=0)


def score(evaluation: Evaluation, color: Color) -> int:
    """Centipawns from one side's point of view, with mates beyond them all."""
    if mate := evaluation.mate:
        for_white = MATE - mate if mate > 0 else -MATE - mate
    else:
        for_white = evaluation.centipawns or 0
    return for_white if color == WHITE else -for_white


def ranked(lines: Iterable[Line], mover: Color) -> list[Line]:
    """Best first; in their own order, if one of them has no evaluation."""
    lines = list(lines)
    scores = {line: score(line.evaluation, mover) for line in lines if line.evaluation}
    if any(line not in scores for line in lines):
        return lines
    return sorted(lines, key=lambda line: -scores[line])


def chances(centipawns: float) -> float:
    """The points to be expected, from 0 to 1: a pawn matters less in a game long decided."""
    return (1 + math.tanh(_SLOPE * centipawns / 2)) / 2


def has_lost(position: Position) -> bool:
    """Whether the side to move has: by mate, or as a house rule decides."""
    ending = position.ending() if position.variant.departures else None
    return bool(ending.winner) if ending else is_mate(position)


def only_mate_wins(variant: Variant) -> bool:
    """Where something else does too, an engine's score of mate may mean that."""
    return "loses" not in (variant.bare_monarch, variant.stalemate)


def bar_share(position: Position, evaluation: Evaluation | None) -> float:
    """White's part of the evaluation bar. Small leads are magnified, and only a mate fills it."""
    if has_lost(position):
        return float(position.turn != WHITE)
    if is_dead(position):
        return 0.5
    if evaluation and evaluation.mate is not None:
        return float(evaluation.mate > 0)
    lead = (evaluation and evaluation.centipawns) or 0
    return _BAR_MARGIN + (1 - 2 * _BAR_MARGIN) * chances(_BAR_ZOOM * lead) if lead else 0.5


def bar_text(position: Position, evaluation: Evaluation | None) -> str:
    """As in +0.8, −12 or #3; and ½ in an ending that cannot be won."""
    if has_lost(position):
        return "#"
    if is_dead(position):
        return "½"
    if evaluation and evaluation.mate is not None:
        return f"#{abs(evaluation.mate)}"
    if not evaluation or evaluation.centipawns is None:
        return ""
    pawns = evaluation.centipawns / 100
    if abs(pawns) < 0.05:
        return "0.0"
    return f"{pawns:+.{0 if abs(pawns) >= 9.95 else 1}f}".replace("-", "−")
