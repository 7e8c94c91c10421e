"""Tactics that one move shows: forks, double attacks, discoveries and trapped pieces.

Each function looks at a variation's first move, and asks the rest of it whether the tactic works.
"""

from succession_chess.commentary.attacks import (
    attacked,
    attackers,
    between,
    captures_on,
    defenders,
    exchange,
    loose,
    men,
    profit,
    royal,
    targets,
    to_move,
    value,
)
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC
from succession_chess.commentary.tactics.pins import pins
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules import Position, Square
from succession_chess.rules.pieces import opponent


def fork(variation: Variation) -> Point | None:
    position, square = variation.position(), variation.first.travels[-1].target
    victims = [each for each in targets(position, square) if _is_prey(position, each, square)][:3]
    greater = all(value(position, each) > value(position, square) for each in victims)
    if len(victims) < 2 or not (variation.pays or (greater and not variation.takes_back)):
        return None
    if variation.takes_back:
        # To take the forking piece may be the least evil, and still cost material.
        taker = variation.plays[1].move.origin
        is_safe = not exchange(position, square)
        cashed = is_safe and not variation.mates and variation.takes(taker, within=3)
    else:
        cashed = any(variation.takes(each, by=square) for each in victims)
    checks = position.checked_square() in victims and not variation.takes_back
    if not (cashed or (checks and variation.pays)):
        return None
    return Point(
        "fork",
        (variation.claim("fork", square, *victims),),
        {"piece": variation.piece(square), "targets": [variation.piece(v) for v in victims]},
        tuple(Arrow(square, each, "red") for each in victims),
        weight=TACTIC if cashed else 0.5,
        topic=("fork", square),
    )


def discovery(variation: Variation) -> Point | None:
    position, played = variation.position(), variation.first
    king = royal(position, opponent(variation.side))
    moved = {travel.target for travel in played.travels}
    left = {played.move.origin, *([played.capture.square] if played.capture else [])}
    opened = [
        (square, target)
        for square in men(position, variation.side)
        if square not in moved
        for target in targets(position, square)
        if left & set(between(position, square, target))
    ]
    for square, target in sorted(opened, key=lambda pair: -value(position, pair[1])):
        claims = (variation.claim("discovery", square, target),)
        arrows: tuple[Arrow, ...] = (Arrow(square, target, "red"),)
        values = {
            "piece": variation.piece(played.move.target),
            "attacker": variation.piece(square),
            "target": variation.piece(target),
        }
        if target == king and len(checkers := attackers(position, king, variation.side)) > 1:
            claims = (variation.claim("double-check", king),)
            arrows = tuple(Arrow(each, king, "red") for each in checkers)
            return Point("double_check", claims, values, arrows)
        if target == king:
            weight = TACTIC if variation.pays else INSTRUCTIVE
            return Point("discovered_check", claims, values, arrows, weight=weight)
        if variation.pays and _discovery_works(variation, square, target):
            return Point("discovery", claims, values, arrows)
    return None


def trapped(variation: Variation) -> Point | None:
    before, position = variation.position(0), variation.position()
    if not variation.win or variation.win.gain < 2 or position.checked_square() is not None:
        return None
    pinned = {line.front for line in pins(position, variation.side)}
    for square in men(position, position.turn):
        if square in pinned or exchange(position, square) < 2 or not variation.takes(square):
            continue
        if exchange(before, square) >= 2 or value(position, square) < 3:
            continue
        flights = [move for move in position.legal_moves() if move.origin == square]
        if all(profit(position, move) < 0 for move in flights):
            hunter = attackers(position, square, variation.side)[0]
            return Point(
                "trapped",
                (variation.claim("trapped", square),),
                {"target": variation.piece(square)},
                (Arrow(hunter, square, "red"),),
                tuple(MarkedSquare(move.target, "yellow") for move in flights[:8]),
                topic=("trapped", square),
            )
    return None


def _is_prey(position: Position, square: Square, hunter: Square) -> bool:
    """Whether an attacked piece is in real danger. One that attacks back can simply trade."""
    if value(position, square) > value(position, hunter):
        return position.board[square] not in "Pp"
    helpless = not defenders(position, square) and hunter not in attacked(position, square)
    return helpless and position.board[square] not in "Pp"


def _discovery_works(variation: Variation, attacker: Square, target: Square) -> bool:
    position, mover = variation.position(), variation.first.move.target
    if variation.takes(target, by=attacker, within=3):
        return True
    # Or the opponent saves that piece, and the one that moved takes something else.
    return _is_prey(position, target, attacker) and any(
        variation.takes(each, by=mover, within=3)
        for each in targets(position, mover)
        if each != target and position.board[each] not in "Pp"
    )


def new_prey(variation: Variation) -> list[Square]:
    """The opponent's men that can be taken with profit after the first move, and not before."""
    before, position = variation.position(0), variation.position()
    return [each for each in loose(position, position.turn) if not exchange(before, each)]


def double_attack(variation: Variation) -> Point | None:
    """Two threats to capture, of whatever kind and by whichever pieces."""
    position, prey = variation.position(), new_prey(variation)[:2]
    if len(prey) < 2 or exchange(position, variation.first.move.target):
        return None
    if position.checked_square() is not None:
        return None  # everything looks loose, since the side in check could not take back
    blows = [captures_on(to_move(position, variation.side), each)[0] for each in prey]
    claims = [variation.claim("attacks", blow.origin, blow.target) for blow in blows]
    return Point(
        "double",
        (*claims, *(variation.claim("loose", each) for each in prey)),
        {"targets": [variation.piece(each) for each in prey]},
        tuple(Arrow(blow.origin, blow.target, "red") for blow in blows),
        weight=0.6 if variation.pays and any(map(variation.takes, prey)) else INSTRUCTIVE,
        topic=("threat", prey[0]),
    )
