"""What a mistake changed, or failed to change, to make its refutation possible."""

from succession_chess.commentary.attacks import (
    attacked,
    between,
    defenders,
    exchange,
    gain,
    profit,
)
from succession_chess.commentary.ideas import SquareAt
from succession_chess.commentary.positional.structure import steps_to_promote
from succession_chess.commentary.tactics.foresight import threat_before
from succession_chess.commentary.tactics.pins import aligned, pins
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules.pieces import EMPTY

SELF_EVIDENT = ("hangs", "left_hanging", "unsound", "ignores_threat")
"""The causes after which a simple capture, or the move that comes next, need not be spelled out."""


def cause(reply: Variation) -> Point | None:
    """`reply` is the refutation, whose first move is the opponent's."""
    played = reply.moment.played
    taken = played.capture
    if taken and taken.piece in "Pp" and steps_to_promote(played.before, taken.square) == 1:
        return None  # a piece that stops a pawn at the door is given, not dropped
    if len(played.travels) != 1:
        return hanging(reply)
    finders = _unsound, hanging, _poisoned, ignored, _pinned, _abandoned, _opened, _exposed
    return next((point for finder in finders if (point := finder(reply))), None)


def hanging(reply: Variation) -> Point | None:
    """The reply takes a piece that nothing defends, and that was not simply traded."""
    taken = reply.first.capture if reply.plays else None
    if not taken or taken.piece in "Pp":
        return None
    position, moment, square = reply.first.before, reply.moment, taken.square
    moved = square == moment.move.target
    traded = gain(moment.played) > 1 if moved else gain(moment.played) >= gain(reply.first)
    if moved and gain(moment.played) >= gain(reply.first):
        return None
    # A crowning may give a piece the defender that it lacked.
    guarded = defenders(position, square) or exchange(reply.position(), square)
    if guarded or (traded and not reply.pays):
        return None
    if not reply.pays and len(reply.plays) > 1 and gain(reply.plays[1]) >= gain(reply.first):
        return None
    return Point(
        "hangs" if moved else "left_hanging",
        (reply.claim("hanging", square, plies=0),),
        {"target": reply.piece(square, 0)},
        _blow(reply),
        (MarkedSquare(square, "red"),),
    )


def _unsound(reply: Variation) -> Point | None:
    """A piece took a pawn in plain sight of the king or a pawn: a sacrifice, and not a slip."""
    moment, win = reply.moment, reply.win
    taken = moment.played.capture
    if not (taken and taken.piece in "Pp" and win and win.plies <= 3 and reply.recaptures):
        return None
    plain = "Pp" if moment.before.variant.house else "PpKk"
    if reply.first.travels[0].piece not in plain or profit(moment.before, moment.move) >= 0:
        return None
    claims = [reply.wins_claim()]
    if point := hanging(reply):
        claims += point.claims
    return Point("unsound", tuple(claims), {"spoils": win.spoils}, _blow(reply))


def _poisoned(reply: Variation) -> Point | None:
    moment = reply.moment
    taken = moment.played.capture
    if not (taken and reply.win) or reply.later(-1).recaptures:
        return None
    if profit(moment.before, moment.move) < gain(moment.played):
        return None
    best = moment.opinion.others[:1] if moment.opinion else []
    if any(moment.move in line.moves[:5] for line in best):
        return None  # the capture is sound, and only its timing is wrong
    return Point("poisoned", (reply.wins_claim(),), {"target": moment.piece(taken.square, ())})


def ignored(reply: Variation) -> Point | None:
    moment, blow = reply.moment, reply.first.move
    warned = moment.warning and not moment.warning.basic
    if not (warned and (old := threat_before(moment)) and old.first.move == blow):
        return None
    claims = (moment.claim("threat-stands", move=blow.uci()),)
    values = {"blow": moment.moves(reply.line(), 1)}
    return Point("ignores_threat", claims, values, _blow(reply), answers=moment.warning)


def _abandoned(reply: Variation) -> Point | None:
    """The refutation lands on a square that the piece guarded until it moved."""
    moment, square = reply.moment, reply.first.move.target
    before, after, move = moment.before, moment.after, moment.move
    if square not in attacked(before, move.origin) or square in attacked(after, move.target):
        return None
    if square == move.target or reply.takes_back or exchange(reply.position(), square):
        return None
    values: dict[str, object] = {"piece": moment.piece(move.target), "square": SquareAt(square)}
    if after.board[square] != EMPTY:
        values["target"] = moment.piece(square)
    return Point(
        "abandons_piece" if "target" in values else "abandons",
        (moment.claim("abandons", move.target, square),),
        values,
        _blow(reply),
        (MarkedSquare(square, "red"),),
    )


def _pinned(reply: Variation) -> Point | None:
    """The move puts a piece in a pin, and the refutation wins it."""
    played = reply.later(-1)
    for line in pins(played.position(), reply.side):
        is_new = line not in pins(played.position(0), reply.side)
        if is_new and reply.win and played.takes(line.front, within=6):
            return aligned(played, "into_pin", line)
    return None


def _opened(reply: Variation) -> Point | None:
    moment, (origin, target, _) = reply.moment, reply.first.move
    vacated = moment.move.origin
    if vacated not in between(moment.after, origin, target) or moment.after.board[origin] in "Pp":
        return None
    claims = (reply.claim("opens", vacated, target),)
    return Point("opens_line", claims, {"attacker": moment.piece(origin)}, _blow(reply))


def _exposed(reply: Variation) -> Point | None:
    """A defended piece is left where a lesser one takes it."""
    moment, (origin, square, _) = reply.moment, reply.first.move
    after = moment.after
    if (
        after.board[square] in (EMPTY, "P", "p")
        or exchange(after, square) < gain(moment.played) + 2
    ):
        return None
    claims = (moment.claim("loose", square), moment.claim("attacks", origin, square))
    values = {"target": moment.piece(square), "attacker": moment.piece(origin)}
    return Point("exposed", claims, values, _blow(reply))


def _blow(reply: Variation) -> tuple[Arrow]:
    return (Arrow(reply.first.move.origin, reply.first.move.target, "red"),)
