"""Which side lines belong to each move played, and in what order of importance."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from succession_chess.pgn import Game, Node


class SideLine(NamedTuple):
    own: tuple[Node, ...]
    """Its moves from where it branches."""
    depth: int = 0
    """The half-moves from the main position to there."""

    def shared(self) -> tuple[Node, ...]:
        """The moves from the main position to where it branches."""
        nodes = [self.own[0]]
        while len(nodes) <= self.depth and (parent := nodes[-1].parent):
            nodes.append(parent)
        return tuple(nodes[:0:-1])


class Turn(NamedTuple):
    """A half-move that was played, with the lines that could have been played instead."""

    node: Node
    rivals: tuple[Node, ...] = ()
    """The other moves that the annotator gives here."""
    secondary: SideLine | None = None
    tertiary: SideLine | None = None
    further: tuple[SideLine, ...] = ()
    echoes: tuple[Node, ...] = ()
    """The same move, in lines that repeat the game up to here."""
    stranded: int = 0
    """How many lines repeat the game up to here, and end without differing from it."""


def turns(game: Game) -> Iterator[Turn]:
    """One for each half-move of the main line."""
    # An echo is a side line's node that stands on the same position as the main line.
    echoes: list[Node] = []
    for node in game.root.line():
        assert node.parent
        others = [child for echo in echoes for child in echo.children] + node.parent.children[1:]
        echoes = [other for other in others if other.move == node.move]
        rivals = tuple(other for other in others if other.move != node.move)
        alternatives = [_line(rival, 0) for rival in rivals]
        lines = [line for first in alternatives for line in _with_branches(first)]
        # With only one alternative, the first line that branches from it is the tertiary.
        ranking = iter(alternatives if len(alternatives) > 1 else lines)
        secondary, tertiary = next(ranking, None), next(ranking, None)
        further = tuple(line for line in lines if line is not secondary and line is not tertiary)
        ended = [echo for echo in echoes if not (echo.children and node.children)]
        stranded = sum(not leaf.children for echo in ended for leaf in echo.walk())
        yield Turn(node, rivals, secondary, tertiary, further, tuple(echoes), stranded)


def _line(first: Node, depth: int) -> SideLine:
    return SideLine((first, *first.line()), depth)


def _with_branches(line: SideLine) -> Iterator[SideLine]:
    """The line and all that branch from it, at any depth, in the order of the text."""
    stack = [line]
    while stack:
        line = stack.pop()
        yield _from_where_it_differs(line)
        branches = [
            _line(child, depth)
            for depth, node in enumerate(line.own, line.depth + 1)
            for child in node.children[1:]
        ]
        stack.extend(reversed(branches))


def _from_where_it_differs(line: SideLine) -> SideLine:
    if not (line.depth and (fork := line.own[0].parent)):
        return line
    pairs = zip(line.own[:-1], fork.line(), strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0].move == pair[1].move, pairs))
    return SideLine(line.own[same:], line.depth + same)
