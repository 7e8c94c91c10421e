"""Pins and skewers: two enemies on one line, and the uses that a move makes of that."""

from collections.abc import Iterator
from typing import NamedTuple

from succession_chess.commentary.attacks import (
    ROYAL,
    attacked,
    attackers,
    between,
    defenders,
    exchange,
    men,
    rays,
    targets,
    value,
)
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules import Color, Position, Square
from succession_chess.rules.pieces import EMPTY, color_of


class Alignment(NamedTuple):
    """A piece, and the first two enemies along one of its lines."""

    attacker: Square
    front: Square
    behind: Square


def alignments(position: Position, color: Color) -> Iterator[Alignment]:
    board = position.board
    for square in men(position, color):
        for ray in rays(position, square):
            met = [each for each in ray if board[each] != EMPTY][:2]
            if len(met) == 2 and all(color_of(board[each]) != color for each in met):
                yield Alignment(square, *met)


def pins(position: Position, color: Color) -> list[Alignment]:
    """The pins that a side holds: the piece behind would be lost with profit."""
    return [
        line
        for line in alignments(position, color)
        if value(position, line.behind) > value(position, line.front)
        and (
            value(position, line.behind) > value(position, line.attacker)
            or not defenders(position, line.behind)
        )
    ]


def skewer(variation: Variation) -> Point | None:
    position = variation.position()
    for line in _new(variation, list(alignments(position, variation.side))):
        if (
            value(position, line.front) > value(position, line.behind)
            and variation.takes(line.behind, by=line.attacker, within=3)
            and variation.plays[1].move.origin == line.front
            and variation.pays
        ):
            return aligned(variation, "skewer", line)
    return None


def new_pin(variation: Variation) -> Point | None:
    position, win = variation.position(), variation.win
    for line in _new(variation, pins(position, variation.side)):
        if position.board[line.front] in "Pp":
            continue
        safe = not exchange(position, line.attacker)
        absolute = value(position, line.behind) == ROYAL
        falls = any(map(variation.takes, line[1:]))
        if win and variation.pays and falls and win.gain > 1 and safe and not variation.takes_back:
            return aligned(variation, "winning_pin", line)
        if (
            variation.pays
            and absolute
            and (falls or value(position, line.front) > value(position, line.attacker))
        ):
            return aligned(variation, "pin", line)
        trades = line.attacker in attacked(position, line.front) or variation.takes_back
        if safe and not trades and value(position, line.behind) >= 9:
            return aligned(variation, "pin", line, INSTRUCTIVE)
    return None


def self_pin(variation: Variation) -> Point | None:
    """A piece steps into a pin: its side's second, or one that will cost it."""
    position, square = variation.position(), variation.first.move.target
    held = [
        line
        for line in pins(position, position.turn)
        if position.board[line.front] not in "Pp" and value(position, line.behind) >= 9
    ]
    own = [line for line in held if line.front == square]
    if not own or (variation.first.capture and len(held) == 1):
        return None
    if len({line.front for line in held}) == len(held) == 2:
        return Point(
            "both_pinned",
            tuple(variation.claim("pin", *line) for line in held),
            {"targets": [variation.piece(line.front) for line in held]},
            tuple(Arrow(line.attacker, line.behind, "red") for line in held),
            tuple(MarkedSquare(line.front, "yellow") for line in held),
            0.6,
            "two pins",
        )
    blocks = variation.position(0).checked_square() == own[0].behind
    reply = variation.later(1)
    if blocks and reply.win and variation.plays[1].move.origin != own[0].attacker:
        doomed = variation.takes_back or reply.takes(square)
        return aligned(variation, "blocks_into_pin", own[0], 0.5) if doomed else None
    return None


def pinned_guard(variation: Variation) -> Point | None:
    """The piece that should capture one of ours, above all the one that has moved, is pinned."""
    position, moved = variation.position(), variation.first.move.target
    for line in pins(position, variation.side):
        absolute = value(position, line.behind) == ROYAL
        wins = variation.pays and absolute
        for square in targets(position, line.front):
            concerned = square == moved or (absolute and _new(variation, [line]))
            if not (concerned and _holds(position, line, square)):
                continue
            worth = value(position, line.front)
            others = set(attackers(position, square, position.turn)) - {line.front}
            if any(value(position, each) <= worth for each in others):
                continue
            matters = worth < value(position, square) or not defenders(position, square)
            taken = variation.takes_back if square == moved else exchange(position, square)
            # An offer that only a greater piece can take owes as much to the pin.
            if (matters or variation.mates) and (not taken or (wins and square == moved)):
                weight = TACTIC if variation.pays else INSTRUCTIVE
                return aligned(variation, "pinned_guard", line, weight, square)
    return None


def pinned_target(variation: Variation) -> Point | None:
    """The move brings one more piece against a pinned one."""
    before, position = variation.position(0), variation.position()
    travel = variation.first.travels[-1]
    for line in pins(position, variation.side):
        newly = line.front in attacked(position, travel.target) and (
            line.front not in attacked(before, travel.origin)
        )
        if not newly or line.attacker == travel.target or variation.takes_back:
            continue
        if variation.pays and variation.takes(line.front):
            return aligned(variation, "pinned_target", line, TACTIC, travel.target)
        if position.board[line.front] not in "Pp" and value(position, line.behind) >= 9:
            return aligned(variation, "pinned_target", line, INSTRUCTIVE, travel.target)
    return None


def pinned_defender(variation: Variation) -> Point | None:
    """The next blow lands on a square that only a pinned piece guards."""
    if len(variation.plays) < 3 or not variation.pays:
        return None
    position, blow = variation.position(), variation.plays[2]
    for line in pins(position, variation.side):
        stays = line in pins(blow.after, variation.side)
        if stays and line in _new(variation, [line]) and _holds(blow.after, line, blow.move.target):
            return aligned(variation, "pin", line)
    return None


def aligned(
    variation: Variation,
    key: str,
    line: Alignment,
    weight: float = TACTIC,
    piece: Square | None = None,
) -> Point:
    """A pin or a skewer. `piece` is one that makes use of the pin."""
    claims = [variation.claim("skewer" if key == "skewer" else "pin", *line)]
    values = {name: variation.piece(square) for name, square in line._asdict().items()}
    arrows = [Arrow(line.attacker, line.behind, "red")]
    if piece is not None:
        values["piece"] = variation.piece(piece)
        ends = (piece, line.front) if key == "pinned_target" else (line.front, piece)
        claims.append(variation.claim("attacks", *ends))
        arrows.append(Arrow(*ends, "red" if key == "pinned_target" else "yellow"))
    marks = (MarkedSquare(line.front, "yellow"),)
    topic = (key, line.front, variation.position().board[line.front])
    return Point(key, tuple(claims), values, tuple(arrows), marks, weight, topic)


def _new(variation: Variation, lines: list[Alignment]) -> list[Alignment]:
    """Those that the first move has brought about."""
    origin, target, _ = variation.first.move
    old = {
        line._replace(attacker=target) if line.attacker == origin else line
        for line in alignments(variation.position(0), variation.side)
    }
    return [line for line in lines if line not in old]


def _holds(position: Position, pin: Alignment, square: Square) -> bool:
    """Whether a pin keeps its piece from a square that it attacks."""
    along = (pin.attacker, *between(position, pin.attacker, pin.behind))
    return square in attacked(position, pin.front) and square not in along
