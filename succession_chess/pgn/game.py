"""A game as a tree of moves, with all that an annotator wrote on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.rules import WHITE, Move, Played, Position, Square, Variant, variant_named
from succession_chess.rules.notation import Spelled

Ink = Literal["green", "red", "yellow", "blue"]


class Arrow(NamedTuple):
    origin: Square
    target: Square
    ink: Ink = "green"


class MarkedSquare(NamedTuple):
    square: Square
    ink: Ink = "green"


class Evaluation(NamedTuple):
    """From White's side: centipawns, or moves to mate (negative when Black mates)."""

    centipawns: int | None = None
    mate: int | None = None
    depth: int | None = None


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A position and the move that led to it. The first child continues the line."""

    position: Position
    move: Move | None = None
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    comment: str = ""
    """The prose after the move; on the root, the game's preface."""
    preface: str = ""
    """On a variation's first move: the prose between the opening bracket and the move."""
    afterword: str = ""
    """On a variation's first move: the prose after the closing bracket."""
    glyphs: tuple[int, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    squares: tuple[MarkedSquare, ...] = ()
    clock: float | None = None
    """Seconds left on the mover's clock."""
    elapsed: float | None = None
    evaluation: Evaluation | None = None
    commands: tuple[str, ...] = ()
    """The ``[%...]`` commands that we do not know, kept to be written back."""
    exact_score: str = ""
    """An ``[%eval]`` finer than a centipawn, written back for as long as `evaluation` agrees."""

    def add(self, move: Move | str) -> "Node":
        """Play a legal move from here, as the last alternative, and return its node."""
        played = self.position.play(move)
        self.children.append(Node(played.after, played.move, self))
        return self.children[-1]

    def line(self) -> Iterator["Node"]:
        """The nodes that continue this one, to the end of its line."""
        node = self
        while node.children:
            node = node.children[0]
            yield node

    def path(self) -> list["Node"]:
        """The nodes from the game's first move to this one."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and everything after it, each node before its children."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def played(self) -> Played:
        assert self.parent and self.move, "the root has no move"
        return self.parent.position.report(self.move)

    def san(self, notation: str = "en") -> str:
        assert self.parent and self.move, "the root has no move"
        return self.parent.position.san(self.move, notation)

    def spelled(self) -> Spelled:
        """The move with its number, as in ``7...O-O-O``."""
        assert self.parent, "the root has no move"
        return Spelled(self.san(), move_number(self.parent.position))

    def __repr__(self) -> str:
        return f"<Node {self.spelled().text() if self.parent else 'start'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Followed link by link, a long game would overflow the stack of pickle and of deepcopy.
        turns, top = [], self
        while top.parent and top in top.parent.children:
            turns.append(top.parent.children.index(top))
            top = top.parent
        if turns:
            return _descend, (top, turns[::-1])
        rows = [(len(n.children), [getattr(n, name) for name in _CONTENT]) for n in self.walk()]
        return _grow, (rows,)


_CONTENT = [each.name for each in fields(Node) if each.name not in ("parent", "children")]


def _descend(node: Node, turns: list[int]) -> Node:
    for turn in turns:
        node = node.children[turn]
    return node


def _grow(rows: list[tuple[int, list[Any]]]) -> Node:
    """The tree whose nodes, in the order of `walk`, have these numbers of children and contents."""
    finished: list[Node] = []
    for count, content in reversed(rows):
        node = Node(**dict(zip(_CONTENT, content, strict=True)))
        node.children = [finished.pop() for _ in range(count)]
        for child in node.children:
            child.parent = node
        finished.append(node)
    return finished.pop()


@dataclass(eq=False, slots=True)
class Game:
    root: Node
    tags: dict[str, str] = field(default_factory=dict)
    notation: str = "en"
    """The language of the piece letters that it was read in."""
    error: SuccessionError | None = None
    """Why reading stopped early, if it did. The tree then holds what was legal."""

    @staticmethod
    def new(
        variant: str | Variant = "succession", fen: str | None = None, *, rules: str | None = None
    ) -> "Game":
        variant = variant_named(variant, rules)
        return Game(Node(Position.from_fen(fen, variant) if fen else Position.start(variant)))

    @property
    def variant(self) -> Variant:
        return self.root.position.variant

    def mainline(self) -> list[Node]:
        return list(self.root.line())


def move_number(position: Position) -> str:
    """What is written before the move played from here: ``7.`` or ``7...``."""
    return f"{position.fullmove}{'.' if position.turn == WHITE else '...'}"
