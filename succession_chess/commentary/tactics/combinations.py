"""Tactics of three half-moves: a forcing move, the reply that it forces, and the blow."""

from dataclasses import replace
from itertools import islice

from succession_chess.commentary.attacks import (
    attacked,
    between,
    captures_on,
    gain,
    profit,
    royal,
    value,
)
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, SquareAt
from succession_chess.commentary.tactics import motifs, pins
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.messages import Message
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules import Played
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import EMPTY

NAMED = {
    "fork": "fork",
    "skewer": "skewer",
    "winning_pin": "pin",
    "discovery": "discovery",
    "discovered_check": "discovery",
}
"""The tactics that can be announced by name, before they are on the board."""

_FOR_A_PAWN = 0.55
"""The weight of a tactic that wins no more."""


def deflection(variation: Variation) -> Point | None:
    """A defender is made to leave the square that it guards, or the line that it closes."""
    if not (plays := _three(variation)):
        return None
    first, reply, blow = plays
    post, square = reply.move.origin, blow.move.target
    forced = variation.takes_back or first.after.checked_square() is not None
    if not forced or square in (reply.move.target, post) or not _strikes(variation, blow):
        return None
    duties = {square, blow.move.origin} if blow.move.promotion else {square}
    guarded = duties & set(attacked(first.after, post))
    closed = post in between(first.after, blow.move.origin, square)
    by_king = post == royal(first.after, first.after.turn)
    if square in attacked(reply.after, reply.move.target) and (by_king or not is_mate(blow.after)):
        return None
    if by_king and not (variation.takes_back or gain(blow)):
        return None  # that a check drives the king from a square is no deflection
    if guarded and not closed:
        defends = first.after.board[square] != EMPTY
        key = "deflection_from_piece" if defends else "deflection"
        if defends and not by_king and first.capture and profit(first.before, first.move) >= 0:
            key = "overload" if variation.takes_back else key
    elif closed and variation.takes_back:
        key = "deflection_from_line"
    else:
        return None
    if key == "deflection" and square not in guarded:
        key, square = "deflection_from_piece", blow.move.origin
    values: dict[str, object] = {"guard": variation.piece(post), "square": SquareAt(square)}
    if first.after.board[square] != EMPTY:
        values["target"] = variation.piece(square)
    claims = [variation.claim("deflection", reply.move.target, plies=2)]
    if closed:
        claims.append(variation.claim("opens", post, square, plies=3))
        duty = Arrow(blow.move.origin, square, "red")
    else:
        claims.append(variation.claim("guards", post, square))
        duty = Arrow(post, square, "green")
    arrows = (Arrow(post, reply.move.target, "yellow"), duty)
    slight = not (variation.takes_back or variation.mates) and gain(blow) == 1
    weight = INSTRUCTIVE if slight else TACTIC
    return Point(key, tuple(claims), values, arrows, (MarkedSquare(square, "red"),), weight)


def decoy(variation: Variation) -> Point | None:
    """A piece is made to capture on a square where the next move hits it."""
    if not (plays := _three(variation)) or not variation.takes_back:
        return None
    first, reply, blow = plays
    square = reply.move.target
    if value(reply.after, square) < 5 or blow.move.target == square:
        return None
    hit = square in attacked(blow.after, blow.move.target)
    then = variation.later(2)
    if square == royal(reply.after, reply.before.turn):
        works = blow.after.checked_square() is not None
        offered = profit(first.before, first.move) < 0
        works = works and (offered or variation.mates or _follows_up(then))
    else:
        works = hit and (then.takes(square, within=3) or _follows_up(then))
    if not works:
        return None
    return Point(
        "decoy",
        (variation.claim("decoy", square, plies=2),),
        {"target": variation.piece(reply.move.origin), "square": SquareAt(square)},
        (Arrow(reply.move.origin, square, "yellow"),),
        (MarkedSquare(square, "red"),),
    )


def removal(variation: Variation) -> Point | None:
    """A defender is captured, and what it guarded falls."""
    if not (plays := _three(variation)) or variation.recaptures:
        return None
    first, reply, blow = plays
    post, square = first.move.target, blow.move.target
    if not (first.capture and variation.takes_back and _strikes(variation, blow)):
        return None
    if square == post or first.before.board[post] in (EMPTY, "P", "p"):
        return None
    if square not in attacked(first.before, post) or square in attacked(reply.after, post):
        return None
    return Point(
        "removal",
        (variation.claim("removal", post, square),),
        {"guard": variation.piece(post, 0), "square": SquareAt(square)},
        (Arrow(blow.move.origin, square, "red"),) if first.after.board[square] != EMPTY else (),
        (MarkedSquare(square, "red"),),
    )


def in_between(variation: Variation) -> Point | None:
    """A forcing move comes before the recapture."""
    last = variation.previous
    if not (last and last.capture and len(variation.plays) > 2) or variation.recaptures:
        return None
    first, reply, then = variation.plays[:3]
    square = last.move.target
    forcing = first.after.checked_square() is not None or gain(first) > 1
    waits = reply.move.origin != square and then.capture and then.move.target == square
    if not (forcing and waits and captures_on(first.before, square)):
        return None
    if value(first.before, square) < 3 or variation.mates:
        return None
    gains = variation.win and variation.win.gain > gain(last)
    return Point(
        "in_between",
        (variation.claim("in-between", square, plies=3),),
        {"target": variation.piece(square), "square": SquareAt(square)},
        squares=(MarkedSquare(square, "yellow"),),
        weight=TACTIC if gains else INSTRUCTIVE,
    )


def tactics(variation: Variation) -> list[Point]:
    """All that the variation's first move does, the most telling first."""
    if is_mate(variation.position()):
        return []
    finders = (
        in_between,
        motifs.discovery,
        pins.skewer,
        motifs.fork,
        motifs.trapped,
        decoy,
        _pin,
        deflection,
        removal,
    )
    found = [point for finder in finders if (point := finder(variation))]
    if any(point.key == "winning_pin" for point in found):
        found = [point for point in found if point.key != "fork"]
    if not variation.takes_back and any(p.key == "fork" and p.weight == TACTIC for p in found):
        # That the king must leave a forked piece goes without saying.
        found = [point for point in found if not point.key.startswith("deflection")]
    if not variation.mates and variation.win and variation.win.gain - variation.debt == 1:
        found = [replace(point, weight=min(point.weight, _FOR_A_PAWN)) for point in found]
    return sorted(found, key=lambda point: -point.weight)


def _pin(variation: Variation) -> Point | None:
    uses = pins.pinned_guard, pins.pinned_target  # the first is the point of a capture
    finders = (
        *(uses if variation.first.capture else uses[::-1]),
        pins.new_pin,
        pins.pinned_defender,
    )
    found = [point for finder in finders if (point := finder(variation))]
    return max(found, key=lambda point: point.weight, default=None)


def _three(variation: Variation) -> list[Played]:
    return variation.plays[:3] if len(variation.plays) > 2 and variation.pays else []


def _strikes(variation: Variation, blow: Played) -> bool:
    """Whether the third half-move is what the first was played for."""
    if variation.mates and blow.after.checked_square() is not None:
        return True
    return bool(gain(blow)) and profit(blow.before, blow.move) > 0


def _follows_up(variation: Variation) -> bool:
    return any(f(variation) for f in (motifs.fork, pins.skewer, motifs.discovery, pins.new_pin))


def preparation(variation: Variation) -> Point | None:
    """A check that brings about the tactic which the game goes on to show."""
    if not (_three(variation) and variation.position().checked_square() is not None):
        return None
    played = [node.move for node in islice(variation.moment.node.line(), 2)]
    if played != list(variation.moves[1:3]):
        return None
    for point in tactics(variation.later(2))[:1]:
        if point.weight >= TACTIC and (name := NAMED.get(point.key)):
            return Point(
                "prepares", point.claims, {"what": Message(f"effects.a_{name}")}, weight=0.5
            )
    return None
