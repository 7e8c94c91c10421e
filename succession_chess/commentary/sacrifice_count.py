"""The sacrifices that were made in a game, as opposed to its trades and its oversights."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from succession_chess.commentary.evaluation import score
from succession_chess.commentary.material import LASTING, is_sacrifice, stays_given
from succession_chess.pgn import Game, Node
from succession_chess.rules.dead_endings import lacks_the_men
from succession_chess.rules.pieces import MONARCHS

_DESPAIR, _SURPRISE = -300, 150


class Sacrifice(NamedTuple):
    node: Node
    crowns: bool
    """Whether a monarch was given, and an heir took the throne."""


def sacrifices(game: Game) -> Iterator[Sacrifice]:
    """The moves that offer more than a pawn's worth when they need not, have it taken at once, and
    are still without it three moves later.
    """
    for node in game.root.line():
        played, later = node.played(), list(islice(node.line(), LASTING))
        moves = [each.move for each in later if each.move]
        if not (moves and (reply := later[0].played()).capture and stays_given(played, moves)):
            continue
        if lacks_the_men(later[0].position):
            continue  # it is a draw, with the piece or without
        if _was_meant(node, later[1:2]) and is_sacrifice(played, moves):
            is_monarch = reply.capture.piece.upper() in MONARCHS
            yield Sacrifice(node, is_monarch and bool(reply.crownings) and not reply.is_coronation)


def _was_meant(node: Node, following: list[Node]) -> bool:
    """If the mover noted evaluations: it was not lost, and the capture came as no surprise."""
    mover = node.played().before.turn
    noted = [score(each.evaluation, mover) for each in (node, *following) if each.evaluation]
    return not noted or (noted[0] > _DESPAIR and noted[-1] > noted[0] - _SURPRISE)
