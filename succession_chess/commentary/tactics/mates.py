"""Checkmate, and the start of a forced one."""

from collections.abc import Iterator

from succession_chess.commentary.attacks import attacked, attackers, between, defenders
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.ideas import DECISIVE, INSTRUCTIVE, Idea
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.foresight import searched
from succession_chess.commentary.tactics.motifs import discovery
from succession_chess.commentary.tactics.patterns import pattern
from succession_chess.commentary.tactics.pins import aligned, pins
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules import NULL_MOVE, Position, Square

_SHORT_MATE = 5


def mate(moment: Moment) -> Iterator[Idea]:
    variation, position = Variation(moment, (moment.move,)), moment.after
    told = _described(variation).idea(moment, "mates", DECISIVE)
    yield told
    king = _king(position)
    checker, *others = attackers(position, king, moment.mover)
    if others:
        return  # against a double check no piece could have helped, pinned or not
    for pin in pins(position, moment.mover):
        blocks = () if position.board[pin.front] in "Pp" else between(position, checker, king)
        if pin.behind == king and {checker, *blocks} & set(attacked(position, pin.front)):
            yield aligned(variation, "pinned", pin).idea(moment, "mates", INSTRUCTIVE, needs=told)
            return


def _described(variation: Variation) -> Point:
    position = variation.position()
    king = _king(position)
    checker, *others = checkers = attackers(position, king, variation.side)
    claims = [mate_claim(variation), variation.claim("attacks", checker, king)]
    arrows = [Arrow(each, king, "red") for each in checkers]
    values = {"piece": variation.piece(checker), "king": variation.piece(king)}
    key = "last_monarch" if position.variant.house else "plain"
    if not between(position, checker, king) and checker in attacked(position, king):
        for guard in defenders(position, checker)[:1]:
            if key == "plain":
                key = "guarded"
            values["guard"] = variation.piece(guard)
            arrows.append(Arrow(guard, checker, "green"))
            claims.append(variation.claim("guards", guard, checker))
    if name := pattern(position):
        key = name.replace("-", "_")
    elif uncovered := discovery(variation):
        key = "double_check" if others else "discovered"
        claims += uncovered.claims
    return Point(key, tuple(claims), values, tuple(arrows), (MarkedSquare(king, "red"),))


def mate_claim(variation: Variation) -> Claim:
    """Of a variation that ends in mate."""
    plies = len(variation.plays)
    position = variation.position(plies)
    details = {"pattern": name} if (name := pattern(position)) else {}
    return variation.claim("mate", _king(position), plies=plies, **details)


def _king(position: Position) -> Square:
    square = position.checked_square()
    assert square is not None
    return square


def mate_begins(moment: Moment) -> Iterator[Idea]:
    """The first move of a short forced mate, unless the mistake before it has announced that."""
    opinion = moment.opinion
    known = opinion.line.evaluation if opinion else None
    if not (opinion and known and known.mate and abs(known.mate) <= _SHORT_MATE):
        return
    recent = [moment.earlier.get(node, ()) for node in moment.node.path()[-8:-1]]
    foretold = (
        c for ideas in (*recent, moment.found) for i in ideas for c in i.claims if c.kind == "mate"
    )
    if any(NULL_MOVE not in claim.line for claim in foretold):
        return
    line = searched(moment, opinion.line)
    if line.forces_mate:
        yield moment.idea("tactics.mate_begins", 0.65, [mate_claim(line)])
