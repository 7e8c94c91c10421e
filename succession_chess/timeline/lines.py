"""Which side lines belong to each move played, and in what order of importance."""

import copy
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.options import Options
from succession_chess.pgn import Game, Node, parse_line
from succession_chess.rules import WHITE
from succession_chess.timeline.attribution import Attribution
from succession_chess.values import MoveNumber


class Line(NamedTuple):
    """A side line: the moves from the main position to its branch point, then its own."""

    shared: tuple[Node, ...]
    own: tuple[Node, ...]


class Turn(NamedTuple):
    """A half-move of the main line, with the lines that could have been played instead."""

    ply: int
    node: Node
    secondary: Line | None
    tertiary: Line | None
    further: tuple[Line, ...]
    echoes: tuple[Node, ...]
    """The same move, in lines that repeat the game up to here."""
    stranded: int
    """How many lines repeat the game up to here, and end without differing from it."""


def turns(game: Game) -> Iterator[Turn]:
    # An echo is a side line's node that stands on the same position as the main line.
    echoes: list[Node] = []
    for ply, node in enumerate(game.root.line(), 1):
        assert node.parent
        rivals = [child for echo in echoes for child in echo.children] + node.parent.children[1:]
        echoes = [rival for rival in rivals if rival.move == node.move]
        alternatives = [_line((), rival) for rival in rivals if rival.move != node.move]
        lines = [line for first in alternatives for line in _with_branches(first)]
        secondary, tertiary = [*(alternatives if len(alternatives) > 1 else lines), None, None][:2]
        further = tuple(line for line in lines if line is not secondary and line is not tertiary)
        ended = [echo for echo in echoes if not (echo.children and node.children)]
        stranded = sum(not leaf.children for echo in ended for leaf in echo.walk())
        yield Turn(ply, node, secondary, tertiary, further, tuple(echoes), stranded)


def chosen_turns(game: Game, options: Options) -> list[Turn]:
    """Those between `from_` and `to`."""
    chosen = [turn for turn in turns(game) if within(turn.node, options.from_, options.to)]
    if chosen or not (options.from_ or options.to):
        return chosen
    if not (nodes := game.mainline()):
        raise SuccessionError("timeline.no_moves")
    raise SuccessionError(
        "timeline.empty_range", first=nodes[0].spelled(), last=nodes[-1].spelled()
    )


def within(node: Node, first: MoveNumber | None, last: MoveNumber | None) -> bool:
    assert node.parent
    before = node.parent.position
    place = before.fullmove, before.turn != WHITE
    return (not first or place >= (first.number, first.side == "b")) and (
        not last or place <= (last.number, last.side != "w")
    )


def follow(game: Game, moves: str) -> Game:
    """A copy of the game with the branch that begins with these moves as its main line."""
    game = copy.deepcopy(game)
    reached = [game.root]
    for move in parse_line(game.root.position, moves):
        onward = [child for node in reached for child in node.children if child.move == move]
        if not onward:
            known = ", ".join(child.spelled().text() for n in reached for child in n.children)
            wanted = Node(reached[0].position).add(move).spelled()
            kind = "timeline.no_such_branch" if known else "timeline.branch_ends"
            raise SuccessionError(kind, move=wanted, known=known)
        reached = onward
    branch = [*reached[0].path(), *reached[0].line()]
    if branch != game.mainline():
        Attribution(game).settle(branch)
    for node in branch:
        assert node.parent
        if node is not node.parent.children[0]:
            node.parent.children.remove(node)
            node.parent.children.insert(0, node)
            game.tags["Result"] = "*"
    return game


def _line(shared: tuple[Node, ...], first: Node) -> Line:
    return Line(shared, (first, *first.line()))


def _with_branches(line: Line) -> Iterator[Line]:
    """The line and all that branch from it, at any depth, in the order of the text."""
    stack = [line]
    while stack:
        line = stack.pop()
        yield _from_where_it_differs(line)
        branches = [
            _line(line.shared + line.own[: index + 1], child)
            for index, node in enumerate(line.own)
            for child in node.children[1:]
        ]
        stack.extend(reversed(branches))


def _from_where_it_differs(line: Line) -> Line:
    if not line.shared:
        return line
    pairs = zip(line.own[:-1], line.shared[-1].line(), strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0].move == pair[1].move, pairs))
    return Line(line.shared + line.own[:same], line.own[same:])
