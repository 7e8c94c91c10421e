"""What a line is good for, where it wins nothing: the positional facts that it brings about.

The line is played out beside the game, and the finders of quiet play are asked about it.
"""

from collections.abc import Iterator
from dataclasses import replace

from succession_chess.commentary.attacks import balance, exchange, royal
from succession_chess.commentary.ideas import INSTRUCTIVE, Idea, Player
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.outlook import Outlook
from succession_chess.commentary.positional import IN_A_FIGHT
from succession_chess.commentary.positional.kings import aims
from succession_chess.commentary.positional.structure import has_queen, height
from succession_chess.commentary.tactics.effects import Effect, forcing
from succession_chess.commentary.tactics.standing import is_ahead
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.pgn import Arrow, MarkedSquare, Node
from succession_chess.rules.pieces import opponent

_PLIES = 3
"""What comes later in a line is seldom the point of its first move."""
_ASSETS = {
    "passer": "passer",
    "protected_passer": "passer",
    "connected_passers": "connected_passers",
    "running": "runner",
    "last_step": "runner",
    "seventh": "seventh",
    "seventh_confines": "seventh",
    "two_on_seventh": "seventh",
    "outpost": "outpost",
    "gathers": "gathers",
    "storm": "storm",
    "ram": "storm",
    "king_invades": "king_invades",
    "opposition": "opposition",
    "bishop_pair": "bishop_pair",
    "ahead": "ahead",
}
_LIABILITIES = {
    "broken_shelter": "broken_shelter",
    "wrecked_shelter": "broken_shelter",
    "king_in_centre": "king_in_centre",
    "rights_lost": "rights_lost",
    "doubled_isolated": "doubled",
    "isolated": "isolated",
}
_PURPOSES = {
    "central_break": "central_break",
    "wing_break": "wing_break",
    "presses": "presses",
    "open_file": "file",
    "half_open_file": "file",
    "contests_file": "contests_file",
    "doubled_rooks": "doubled_rooks",
    "blockade": "blockade",
    "rook_pushes": "rook_behind",
    "rook_restrains": "rook_behind",
    "active_king": "active_king",
    "centralises": "centralises",
    "activates": "activates",
    "frees": "activates",
    "reroutes": "reroutes",
    "develops": "develops",
    "space": "space",
}
"""Each names the clause for a kind of idea. These last are told of a line's first move only."""


def point_of(variation: Variation, otherwise: Variation | None = None) -> Effect | None:
    """The most telling thing that a line does, short of winning.

    `otherwise` is the same side's play in the line with which this one is compared. What happens
    there too is no reason.
    """
    blow = forcing(variation)
    if blow and blow.point.key != "attacks":
        return blow
    blow = None if blow and variation.recaptures else blow
    anyway = {each.point.topic for each in _prospects(otherwise)} if otherwise else set()
    found = (each for each in _prospects(variation) if each.point.topic not in anyway)
    best = max(found, key=lambda each: each.point.weight - each.plies / 50, default=None)
    return best if best and (not blow or best.point.weight > INSTRUCTIVE) else blow


def _prospects(variation: Variation) -> Iterator[Effect]:
    if not variation.plays:
        return
    for plies, node in enumerate(_beside_the_game(variation)[:_PLIES], 1):
        look = Outlook(Moment(variation.moment.game, node))
        ideas = (idea for finder in IN_A_FIGHT for idea in finder(look)) if look.settled else ()
        for idea in ideas:
            if point := _as_a_clause(idea, variation, plies):
                yield Effect(variation, plies, point)
    for finder in _takes_a_pawn, _closes_in, _invades:
        if point := finder(variation):
            yield Effect(variation, 1, point)


def _beside_the_game(variation: Variation) -> list[Node]:
    """The line's nodes. They know the game's, which do not know them."""
    tip, nodes = variation.moment.node.parent, list[Node]()
    assert tip
    for move in variation.moves:
        tip = tip.add(move) if nodes else Node(tip.position.after(move), move, tip)
        nodes.append(tip)
    return nodes[variation.start :]


def _as_a_clause(idea: Idea, variation: Variation, plies: int) -> Point | None:
    if "ending" in idea.values:
        clauses = {idea.key.removeprefix("position."): "ending"} if is_ahead(variation) else {}
    elif idea.values["side"] != Player(variation.side):
        clauses = _LIABILITIES
    else:
        clauses = _ASSETS | _PURPOSES if plies == 1 else _ASSETS
    if not (key := clauses.get(idea.key.removeprefix("position."))):
        return None
    before = variation.line(plies - 1)
    claims = tuple(replace(claim, line=(*before, *claim.line)) for claim in idea.claims)
    return Point(key, claims, idea.values, idea.arrows, idea.squares, idea.weight, idea.topic)


def _takes_a_pawn(variation: Variation) -> Point | None:
    """One that stays taken for a while, though the evaluation may not show it."""
    taken, side = variation.first.capture, variation.side
    later = [balance(played.after, side) for played in variation.plays[1:6:2]]
    if not (taken and taken.piece in "Pp" and len(later) == 3) or variation.recaptures:
        return None
    if min(later) <= balance(variation.position(0), side):
        return None
    claims = (variation.claim("captures", taken.square),)
    values = {"target": variation.piece(taken.square, 0)}
    return Point("takes_pawn", claims, values, weight=0.5, topic=("takes", taken.square))


def _closes_in(variation: Variation) -> Point | None:
    """A piece joins another in bearing on the squares round the enemy king."""
    before, position, side = variation.position(0), variation.position(), variation.side
    square, king = variation.first.move.target, royal(position, opponent(side))
    armed = has_queen(position, side) and is_ahead(variation)
    if king is None or position.variant.house or not armed:
        return None
    force, were = aims(position, king, side), aims(before, king, side)
    if square not in force or len(force) <= max(1, len(were)) or exchange(position, square):
        return None
    return Point(
        "gathers",
        tuple(variation.claim("bears-on", *aim) for aim in force.items()),
        {"piece": variation.piece(square)},
        tuple(Arrow(*aim, "red") for aim in force.items()),
        weight=0.45,
        topic=("position.gathers", side),
    )


def _invades(variation: Variation) -> Point | None:
    """An officer enters the enemy's last three ranks, and is safe there."""
    position, side, (origin, square, _) = variation.position(), variation.side, variation.first.move
    camp = position.variant.size - 3
    enters = height(position, origin, side) < camp <= height(position, square, side)
    if not enters or position.board[square] in "Pp" or variation.first.capture:
        return None
    if exchange(position, square) or variation.takes_back:
        return None
    claims = (variation.claim("stands", square, pieces=position.board[square]),)
    values, marks = {"piece": variation.piece(square)}, (MarkedSquare(square, "yellow"),)
    return Point("invades", claims, values, (), marks, 0.35, ("invades", square))
