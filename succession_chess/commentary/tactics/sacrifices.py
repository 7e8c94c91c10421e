"""Material that is offered on purpose, and what it buys."""

from collections.abc import Iterator

from succession_chess.commentary.attacks import (
    balance,
    captures_on,
    exchange,
    gain,
    loose,
    profit,
    royal,
    value,
)
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.ideas import DECISIVE, TACTIC, Idea
from succession_chess.commentary.judgement import BRILLIANT, GOOD, INTERESTING, winner_of
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.effects import decisive
from succession_chess.commentary.tactics.foresight import searched, threat_before
from succession_chess.commentary.tactics.mates import mate_claim
from succession_chess.commentary.tactics.pins import pins
from succession_chess.commentary.tactics.search import best_defence, mates_in_one, settle
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.commentary.tactics.standing import LEVEL, standing, standing_claim
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules import Square

PRAISE = {BRILLIANT: DECISIVE, GOOD: 0.8, INTERESTING: TACTIC}
"""The weight of a sacrifice with each glyph."""
_SOUND = 0.42
"""The least chances that a sound sacrifice keeps."""


def sacrifice(moment: Moment, ahead: Variation, has_point: bool) -> Iterator[Idea]:
    """`has_point` says that a tactic is told, which is what the sacrifice is for."""
    square = _offered(moment)
    if square is None:
        return
    accepted = _accepted(moment, ahead, square)
    if not (accepted.pays or ahead.pays or _is_meant(moment, accepted)):
        return
    weight = PRAISE.get(moment.glyph or 0, 0.75)
    following = moment.node.children
    taken = bool(following and following[0].move and following[0].move.target == square)
    punished = None if taken else decisive(accepted.later(2))
    at_once = punished and punished.variation.win and punished.variation.win.plies <= 3
    if punished and at_once and moment.glyph not in PRAISE and not accepted.mates:
        # The piece was never in danger, so this is no sacrifice.
        yield from punished.ideas("sacrifices.immune", 0.5, "obvious", start=1)
        return
    bought = None if punished or has_point else _bought(accepted)
    if not (punished or has_point or bought or moment.glyph in PRAISE):
        return  # we cannot say what it is for
    key = "offers" if square == moment.move.target else "leaves"
    claims, price = [moment.claim("sacrifice", square)], _price(accepted)
    if key == "offers" and taken and price and not accepted.mates:
        key = "gives_instead" if exchange(moment.before, moment.move.origin) > 1 else "gives"
        claims.append(_price_claim(accepted))
    if moment.glyph == BRILLIANT and key == "offers":
        key = "brilliant"
    values = {"piece": moment.piece(square), "spoils": price}
    arrows = (Arrow(accepted.moves[1].origin, square, "yellow"),)
    marks = (MarkedSquare(square, "yellow"),)
    point = Point(key, tuple(claims), values, arrows, marks, topic=("sacrifice", square))
    offer = point.idea(moment, "sacrifices", weight)
    yield offer
    if punished and (win := punished.variation.win) and win.gain == 1 and win.plies > 3:
        yield _lent(punished.variation, offer)
    elif punished:
        yield from punished.ideas("sacrifices.if_taken", weight * 0.9, "obvious", offer, start=1)
    elif bought:
        yield bought.idea(moment, "sacrifices", weight * 0.95, needs=offer)


def _lent(sequel: Variation, offer: Idea) -> Idea:
    """To take the piece is no error: it is merely won back, in the long run."""
    moment, line = sequel.moment, sequel.line()
    return moment.idea(
        "sacrifices.lent",
        offer.weight * 0.9,
        [sequel.wins_claim()],
        role="obvious",
        line=line,
        needs=offer,
        moves=moment.moves(line, sequel.start),
    )


def forced(moment: Moment) -> Iterator[Idea]:
    """The one legal answer to a sacrifice."""
    offered = any(idea.role == "move" and idea.states("sacrifice") for idea in moment.just_said)
    if offered and len(moment.before.legal_moves()) == 1:
        yield moment.idea("sacrifices.forced", 0.5, [moment.claim("only-move")])


def _offered(moment: Moment) -> Square | None:
    """Where a piece can be taken for less than it is worth."""
    played, after = moment.played, moment.after
    square = moment.move.target
    if len(played.travels) == 1 and not moment.move.promotion and after.board[square] not in "Pp":
        costs = profit(moment.before, moment.move) < 0 and value(after, square) - gain(played) > 1
        if costs and captures_on(after, square):
            return square
    old = threat_before(moment)
    if moment.glyph in PRAISE and not (old and old.forces_mate):
        for each in loose(after, moment.mover):
            if exchange(after, each) - gain(played) > 1 and captures_on(after, each):
                return each
    return None


def _accepted(moment: Moment, ahead: Variation, square: Square) -> Variation:
    """The best play after the offer is taken."""
    if len(ahead.moves) > 2 and ahead.moves[1].target == square:
        return ahead
    takers = captures_on(moment.after, square)
    found = moment.analyst.lines(moment.after, only=takers, deep=True) if moment.analyst else []
    if found and found[0].evaluation:
        return searched(moment, found[0], (moment.move,)).later(-1)
    position = moment.after.after(takers[0])
    rest = mates_in_one(position)[:1] or settle(position).moves
    return Variation(moment, (moment.move, takers[0], *(rest if len(takers) == 1 else ())))


def _is_meant(moment: Moment, accepted: Variation) -> bool:
    """Whether an offer that brings nothing back soon is a choice, and a sound one."""
    opinion, lead = moment.opinion, balance(moment.before, moment.mover)
    if moment.glyph in PRAISE:
        return True
    if opinion and opinion.chances is not None:
        sound = opinion.chances >= _SOUND
    else:
        sound = winner_of(moment.game) == moment.mover
    if not (sound and lead < 3 and _price(accepted)):
        return False
    return best_defence(moment.before).lead >= lead


def _captures_end(accepted: Variation) -> int:
    """How many half-moves the captures last that the offer begins."""
    plies = 2
    while plies < len(accepted.plays) and accepted.plays[plies].capture:
        plies += 1
    return plies


def _price(accepted: Variation) -> Spoils | None:
    """What is given and what is taken, if the mover is still behind once the captures end."""
    plies = _captures_end(accepted)
    base = balance(accepted.moment.before, accepted.side)
    later = [balance(each.after, accepted.side) for each in accepted.plays[plies - 1 : plies + 2]]
    if max(later) >= base or accepted.win:
        return None
    return Spoils.of(accepted.plays[:plies], accepted.plays[1].before.turn)


def _price_claim(accepted: Variation) -> Claim:
    plies = _captures_end(accepted)
    change = balance(accepted.position(plies)) - balance(accepted.moment.before)
    return accepted.claim("gives", plies=plies, gain=change)


def _bought(accepted: Variation) -> Point | None:
    moment, square = accepted.moment, accepted.moves[1].target
    if accepted.forces_mate:
        return Point("for_mate", (mate_claim(accepted),))
    if (win := accepted.win) and win.plies <= 5:
        key = "for_promotion" if win.spoils.promotes else "for_material"
        return Point(key, (accepted.wins_claim(),), {"spoils": win.spoils})
    for pin in pins(accepted.position(2), accepted.side):
        if pin.front == square and accepted.position(2).board[square] not in "Pp":
            claims = (accepted.claim("pin", *pin, plies=2),)
            arrows = (Arrow(pin.attacker, pin.behind, "red"),)
            return Point("for_pin", claims, {"front": accepted.piece(square, 2)}, arrows)
    king = royal(moment.after, moment.after.turn)
    for ply in range(2, min(len(accepted.plays), 5), 2):
        checked = accepted.plays[ply].after.checked_square()
        if king is not None and checked is not None:
            claims = (accepted.claim("check", checked, plies=ply + 1),)
            marks = (MarkedSquare(king, "red"),)
            return Point("for_attack", claims, {"king": moment.piece(king)}, squares=marks)
    stands = standing(accepted.evaluation, moment.mover)
    if stands is not None and stands >= LEVEL and not win:
        return Point("for_play", (standing_claim((moment.move,), moment.mover, stands),))
    return None
