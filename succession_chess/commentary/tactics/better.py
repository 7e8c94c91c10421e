"""The move that should have been played, and why."""

from collections.abc import Iterator
from dataclasses import replace

from succession_chess.commentary.attacks import attacked, exchange, gain, profit
from succession_chess.commentary.ideas import Idea, SquareAt
from succession_chess.commentary.material import worth
from succession_chess.commentary.tactics.effects import Effect, decisive, forcing
from succession_chess.commentary.tactics.pins import pins
from succession_chess.commentary.tactics.prospects import point_of
from succession_chess.commentary.tactics.standing import (
    LOST,
    NAMES,
    confirmed,
    standing,
    standing_claim,
)
from succession_chess.commentary.tactics.variation import Point, Variation, bears_out
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules.pieces import EMPTY, color_of

_DECLINED = 0.7
"""The weight of the news that a sacrifice should have been taken."""


def better_move(
    best: Variation, refutation: Variation, weight: float, verdict: Idea | None
) -> Iterator[Idea]:
    """`refutation` is what follows the move played. With no `verdict`, that was only inaccurate."""
    moment, move = best.moment, best.first.move
    topic = None if verdict else ("better", move)
    shown = already_shown(best)
    if not shown and (effect := missed(best, refutation.later(-1))):
        yield from effect.ideas("verdicts.missed", max(weight * 0.95, 0.4), "better", verdict)
        return
    effect = None if shown else purpose(best, refutation)
    if verdict and not (shown or effect):
        effect = _standing(best)
    if effect:
        key = "better" if verdict else "more_precise"
        weight = max(weight, _DECLINED) if effect.point.key == "accepts" else weight
        if verdict and (standing(best.evaluation, best.side) or 0) < 0:
            key = "tougher"
        yield effect.idea(f"verdicts.{key}", weight * 0.85, "better", verdict, topic=topic)
        return
    if shown:
        key = "missed_again"
    elif verdict:
        key = "plainly_better"
    else:
        key = "plainly_more_precise"
    idea = moment.idea(
        f"verdicts.{key}",
        weight * (0.85 if verdict or shown else 0.2),
        [best.claim("better")],
        role="better",
        line=best.line(),
        squares=[MarkedSquare(move.target)],
        needs=verdict,
        topic=topic,
        moves=moment.moves((move,)),
    )
    yield replace(idea, answers=shown)


def already_shown(best: Variation) -> Idea | None:
    """The idea that explained this very move, as the answer to the opponent's last."""
    told = (idea for idea in best.moment.just_said if idea.key != "verdicts.best_reply")
    move = (best.first.move,)
    return next((i for i in told if i.role == "refutation" and i.line[1:2] == move), None)


def purpose(best: Variation, refutation: Variation | None = None) -> Effect | None:
    """What a move that wins nothing is for."""
    point = _recapture(best) or _prevention(best, refutation) or _queens_off(best)
    if point:
        return Effect(best, 1, point)
    effect = forcing(best) or _quiet_purpose(best)
    if not effect or effect.point.key == "attacks":
        effect = point_of(best, refutation and refutation.later(-1)) or effect
    point = None if effect else _precaution(best, refutation)
    return Effect(best, 1, point) if point else effect


def _quiet_purpose(best: Variation) -> Effect | None:
    played, square = best.first, best.first.move.target
    if len(played.travels) == 2 and not played.before.variant.house:
        return Effect(best, 1, Point("castles"))
    if not played.capture:
        return None
    claims = (best.claim("captures", played.capture.square),)
    values = {"target": best.piece(played.capture.square, 0)}
    if not best.takes_back and not exchange(played.after, square):
        return Effect(best, 1, Point("takes", claims, values))
    taken, variant = played.capture.piece, played.before.variant
    if taken not in "Pp" and worth(taken, variant) == worth(played.after.board[square], variant):
        return Effect(best, 1, Point("trades", claims, values))
    return None


def _standing(best: Variation) -> Effect | None:
    stands = confirmed(best)
    if stands is None or stands == LOST:
        return None
    claims = (standing_claim(best.line(), best.side, stands),)
    return Effect(best, 1, Point(f"stays_{NAMES[stands]}", claims))


def _recapture(best: Variation) -> Point | None:
    played = best.first
    if not (best.recaptures and played.capture):
        return None
    square = played.capture.square
    claims = (best.claim("captures", square),)
    if best.moment.move.target == played.move.target:
        return Point("recaptures_with", claims, {"piece": best.piece(played.move.target)})
    if profit(played.before, played.move) <= 0:
        return None
    assert best.previous
    if profit(played.before, played.move) > gain(best.previous) + 1:
        return Point("accepts", claims)
    return Point("recaptures", claims, {"target": best.piece(square, 0)})


def _prevention(best: Variation, refutation: Variation | None) -> Point | None:
    """How the better move meets the blow that the move played allows."""
    if not (refutation and refutation.plays and refutation.pays) or len(best.first.travels) != 1:
        return None
    before, after, move = best.position(0), best.position(), best.first.move
    square = refutation.first.move.target
    ours = before.board[square] != EMPTY and color_of(before.board[square]) == best.side
    if move.origin == square and exchange(before, square) and not exchange(after, move.target):
        claims = (best.claim("saves", move.target),)
        return Point("saves", claims, {"target": best.piece(move.target)})
    if square == best.moment.move.target or move.target == square:
        return None
    if square in attacked(after, move.target) and square not in attacked(before, move.origin):
        claims = (best.claim("guards", move.target, square),)
        arrows = (Arrow(move.target, square, "green"),)
        if ours and after.board[square] != EMPTY and not exchange(after, square):
            return Point("guards", claims, {"target": best.piece(square)}, arrows)
        if after.board[square] == before.board[square] == EMPTY:
            return Point("covers", claims, {"square": SquareAt(square)}, arrows)
    return None


def _precaution(best: Variation, refutation: Variation | None) -> Point | None:
    """The better move ends a pin, or makes the opponent's best reply too costly."""
    before, after, move = best.position(0), best.position(), best.first.move
    enemy = after.turn
    held = [pin for pin in pins(before, enemy) if before.board[pin.front] not in "Pp"]
    if (own := [pin for pin in held if move.origin == pin.behind]) and not pins(after, enemy):
        return Point("unpins", (best.claim("pin", *own[0], plies=0),))
    if not (refutation and refutation.plays) or refutation.first.capture:
        return None
    blow = refutation.first.move
    if blow not in after.legal_moves() or blow.target not in attacked(after, move.target):
        return None
    if not profit(after, blow) < 0 <= profit(refutation.position(0), blow):
        return None
    values = {"piece": best.piece(blow.origin), "square": SquareAt(blow.target)}
    claims = (best.claim("guards", move.target, blow.target),)
    return Point("keeps_out", claims, values, (Arrow(move.target, blow.target, "green"),))


def _queens_off(best: Variation) -> Point | None:
    taken = best.first.capture
    if best.position().variant.house or not (taken and taken.piece in "Qq" and best.takes_back):
        return None
    if best.first.travels[0].piece not in "Qq":
        return None
    marks = (MarkedSquare(taken.square, "yellow"),)
    return Point("trades_queens", (best.claim("trade", taken.square, plies=2),), squares=marks)


def missed(best: Variation, played: Variation) -> Effect | None:
    """The mate or the gain that the best move has, and the move played has not."""
    if best.forces_mate or not (win := best.win):
        return decisive(best)
    more = win.gain - (played.win.gain if played.win else 0)
    remote = win.gain == 1 and win.plies > 3
    if more <= 0 or remote or not bears_out(best.evaluation, played.evaluation, best.side, more):
        return None
    effect = decisive(best)
    if effect and win.plies == 1 and (point := _recapture(best)):
        return Effect(best, 1, point)  # a piece that has just captured is not won for nothing
    return effect
