"""Who reigns and who inherits, as the game's own rules have it."""

from collections.abc import Sequence

from succession_chess.commentary.claims import Claim
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.positional.structure import placed
from succession_chess.rules import Color, Move, Position, Square
from succession_chess.rules.pieces import HEIRS, MONARCHS

RULE = 0.6
"""The weight of a rule that the viewer needs, in order to follow what happens."""


def monarchs_of(position: Position, color: Color) -> tuple[Square, ...]:
    return placed(position, MONARCHS, color)


def heirs_of(position: Position, color: Color) -> tuple[Square, ...]:
    return placed(position, HEIRS, color)


def successor(position: Position, monarch: Square) -> Square | None:
    """The heir who would be crowned, were this monarch taken."""
    crownings = position.variant.crownings(position.board, position.board[monarch], False)
    return crownings[0].square if crownings else None


def census(moment: Moment, color: Color, line: Sequence[Move] | None = None) -> Claim:
    """The claim that these are all the monarchs and heirs of a side."""
    position = moment.after if line is None else moment.position(line)
    members = monarchs_of(position, color) + heirs_of(position, color)
    pieces = "".join(position.board[each] for each in members)
    return moment.claim("house", *members, line=line, side=color, pieces=pieces)
