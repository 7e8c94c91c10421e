"""Choosing half-moves by their numbers."""

from succession_chess.errors import SuccessionError
from succession_chess.pgn import Game, Node
from succession_chess.rules import WHITE
from succession_chess.values import MoveNumber


def number_of(node: Node) -> MoveNumber:
    assert node.parent
    before = node.parent.position
    return MoveNumber(before.fullmove, "w" if before.turn == WHITE else "b")


def within(node: Node, first: MoveNumber | None, last: MoveNumber | None) -> bool:
    number, side = number_of(node)
    place = number, side == "b"
    return (not first or place >= (first.number, first.side == "b")) and (
        not last or place <= (last.number, last.side != "w")
    )


def chosen_moves(game: Game, first: MoveNumber | None, last: MoveNumber | None) -> list[Node]:
    """The main line from `first` to `last`."""
    nodes = game.mainline()
    chosen = [node for node in nodes if within(node, first, last)]
    if chosen or not (first or last):
        return chosen
    if not nodes:
        raise SuccessionError("timeline.no_moves")
    raise SuccessionError(
        "timeline.empty_range", first=nodes[0].spelled(), last=nodes[-1].spelled()
    )
