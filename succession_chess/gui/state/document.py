"""A game being edited: the move that is shown, and every edit with its undoing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from succession_chess.commentary.evaluation import Line, after_move
from succession_chess.pgn import (
    Arrow,
    Evaluation,
    Game,
    MarkedSquare,
    Node,
    glyphs,
    prose,
    tree_edits,
)
from succession_chess.pgn.game import Ink
from succession_chess.pgn.tree_edits import Change
from succession_chess.rules import Move, Square

_ASSESSMENTS = frozenset(range(10, 22))


@dataclass(eq=False)
class _Step:
    changes: list[Change]
    node_before: Node
    node_after: Node


class Document:
    """An edit replaces attributes of nodes, and is undone by putting the old values back."""

    def __init__(self, game: Game, *, modified: bool = False) -> None:
        self.game = game
        self.node = game.root
        self.revision = 0
        """Grows whenever the game changes; moving about in it changes nothing."""
        self.on_change: Callable[[], None] = lambda: None
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._saved: object = object() if modified else None
        self._typing: _Step | None = None

    @property
    def modified(self) -> bool:
        return self._saved is not self._last_step()

    def mark_saved(self) -> None:
        self._saved, self._typing = self._last_step(), None
        self.on_change()

    # Moving about

    def go(self, node: Node | None) -> None:
        if node and node is not self.node:
            self.node, self._typing = node, None
            self.on_change()

    def back(self) -> None:
        self.go(self.node.parent)

    def forward(self) -> None:
        self.go(next(self.node.line(), None))

    def to_start(self) -> None:
        self.go(self.game.root)

    def to_end(self) -> None:
        self.go(last_of(self.node))

    def sideways(self, step: int) -> None:
        """To the next or the previous of the moves that may be played instead of this one."""
        if parent := self.node.parent:
            rivals = parent.children
            self.go(rivals[(rivals.index(self.node) + step) % len(rivals)])

    def to_main_line(self) -> None:
        """To the move of the game that the present line is an alternative to."""
        if forks := self._forks():
            self.go(_rivals(forks[0])[0])

    @property
    def in_variation(self) -> bool:
        return bool(self._forks())

    # Moves and lines

    def add_line(
        self, moves: Iterable[Move], evaluation: Evaluation | None = None, *, follow: bool = True
    ) -> None:
        """Add what is new of a line from here, as one edit: after another move, as a variation.

        `evaluation` is its first move's.
        """
        node, fork, branch = self.node, self.node, None
        for move in moves:
            if branch:
                node = node.add(move)
            elif known := next((child for child in node.children if child.move == move), None):
                node = known
            else:
                fork = node
                node = branch = Node(node.position.play(move).after, move, node)
        shown = node if follow else self.node
        if branch:
            branch.evaluation = evaluation if fork is self.node else None
            self._edit(fork, shown, children=[*fork.children, branch])
        else:
            self.go(shown)

    def append(self, move: Move, evaluation: Evaluation | None, clock: float | None) -> None:
        """Continue the game itself. Whoever looks at an earlier move is left there."""
        tip = last_of(self.game.root)
        node = Node(tip.position.play(move).after, move, tip, evaluation=evaluation, clock=clock)
        self._edit(tip, node if self.node is tip else self.node, children=[node])

    def add_rivals(self, node: Node, lines: Sequence[Line]) -> None:
        """Give a move of the game these alternatives, unless it has been taken back."""
        if not (lines and node.parent and node in self.game.root.line()):
            return
        fork, firsts = node.parent, []
        for moves, evaluation, _ in lines:
            tip = first = Node(fork.position.after(moves[0]), moves[0], fork)
            first.evaluation = after_move(evaluation, fork.position.turn)
            for move in moves[1:]:
                tip = tip.add(move)
            firsts.append(first)
        self._edit(fork, self.node, children=[*fork.children, *firsts])

    def cut_after(self, node: Node) -> None:
        self._edit(node, node, children=[])

    def promote(self) -> None:
        """One place up: tertiary to secondary, secondary to the game itself."""
        if forks := self._forks():
            self._shift(forks[-1], -1)

    def demote(self) -> None:
        if node := self._demotable():
            self._shift(node, +1)

    @property
    def can_demote(self) -> bool:
        return bool(self._demotable())

    def make_main_line(self) -> None:
        self._rearrange(tree_edits.make_main_line(self.game, self.node), self.node)

    def delete_line(self) -> None:
        if forks := self._forks():
            self._remove(forks[-1], _rivals(forks[-1])[0])

    def delete_from_here(self) -> None:
        if self.node.parent:
            self._remove(self.node, self.node.parent)

    # Annotation

    def write(self, text: str, place: str = "comment") -> None:
        """Set the comment, the preface or the afterword. A run of typing is undone as one."""
        text, step = prose.from_lines(text), self._typing
        if _same(text, getattr(self.node, place)):
            return
        if step and step.changes[0].name == place:
            self._done.pop()
            _apply(step.changes, undo=True)
        if _same(text, getattr(self.node, place)):
            self._changed(self.node)
        else:
            self._edit(self.node, self.node, **{place: text})
            self._typing = self._done[-1]

    def toggle_glyph(self, glyph: int) -> None:
        """A move has one judgement, and a position one assessment."""
        node = self.node
        rivals = next((g for g in (glyphs.JUDGEMENTS, _ASSESSMENTS) if glyph in g), {glyph})
        kept = [other for other in node.glyphs if other not in rivals]
        if glyph not in node.glyphs:
            kept.append(glyph)
        if node.parent:
            self._edit(node, node, glyphs=tuple(sorted(kept)))

    def draw(self, origin: Square, target: Square, ink: Ink) -> None:
        """Add an arrow or mark a square; the same again removes it, another ink recolours it."""
        node = self.node
        if origin == target:
            self._edit(node, node, squares=_toggled(node.squares, MarkedSquare(origin, ink)))
        else:
            self._edit(node, node, arrows=_toggled(node.arrows, Arrow(origin, target, ink)))

    def clear_drawings(self) -> None:
        self._edit(self.node, self.node, arrows=(), squares=())

    def set_tags(self, tags: dict[str, str]) -> None:
        self._edit(self.game, self.node, tags=tags)

    def conclude(self, tags: dict[str, str], words: str) -> None:
        """End the game, with these tags and a last comment."""
        tip = last_of(self.game.root)
        comment = _change(tip, "comment", prose.joined(tip.comment, words))
        self._commit([_change(self.game, "tags", self.game.tags | tags), comment], self.node)

    def replace(self, game: Game) -> None:
        """Take another version of the same game, and stay on the same move."""
        node = game.root
        for old in self.node.path():
            node = next((child for child in node.children if child.move == old.move), node)
        self._edit(self, node, game=game)

    # Undo

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self._done:
            step = self._done.pop()
            self._undone.append(step)
            _apply(step.changes, undo=True)
            self._changed(step.node_before)

    def redo(self) -> None:
        if self._undone:
            step = self._undone.pop()
            self._done.append(step)
            _apply(step.changes)
            self._changed(step.node_after)

    def _edit(self, target: object, shown: Node, **values: object) -> None:
        self._commit([_change(target, name, value) for name, value in values.items()], shown)

    def _commit(self, changes: list[Change], shown: Node) -> None:
        changes = [each for each in changes if not _same(each.before, each.after)]
        if not changes:
            return
        old_end = last_of(self.game.root)
        _apply(changes)
        if changes[0].name == "children":
            changes += self._settle_result(old_end)
        self._done.append(_Step(changes, self.node, shown))
        self._undone.clear()
        self._changed(shown)

    def _settle_result(self, old_end: Node) -> list[Change]:
        """The result follows a mate that comes or goes. One that was typed is left alone."""
        end = last_of(self.game.root)
        if end is old_end:
            return []
        ending = end.position.ending()
        if not (ending or old_end.position.ending()):
            return []
        tags = self.game.tags | {"Result": ending.result if ending else "*"}
        changes = [_change(self.game, "tags", tags)]
        _apply(changes)
        return changes

    def _changed(self, shown: Node) -> None:
        self.node, self._typing = shown, None
        self.revision += 1
        self.on_change()

    def _last_step(self) -> _Step | None:
        return self._done[-1] if self._done else None

    def _forks(self) -> list[Node]:
        """The first moves of the variations that lead here, the outermost first."""
        return [node for node in self.node.path() if node is not _rivals(node)[0]]

    def _demotable(self) -> Node | None:
        """The move itself if it has a rival below it, else the start of its variation."""
        starts = [self.node, *self._forks()[-1:]] if self.node.parent else []
        return next((node for node in starts if node is not _rivals(node)[-1]), None)

    def _shift(self, node: Node, step: int) -> None:
        self._rearrange(tree_edits.shift(self.game, node, step), self.node)

    def _remove(self, node: Node, shown: Node) -> None:
        self._rearrange(tree_edits.remove(self.game, node), shown)

    def _rearrange(self, made: list[Change], shown: Node) -> None:
        """Take changes that are already made as one edit."""
        _apply(made, undo=True)
        self._commit(made, shown)


def last_of(node: Node) -> Node:
    while node.children:
        node = node.children[0]
    return node


def moves_to(node: Node) -> list[Move]:
    return [each.move for each in node.path() if each.move]


def _rivals(node: Node) -> list[Node]:
    assert node.parent
    return node.parent.children


def _same(one: object, other: object) -> bool:
    """Texts are equal wherever their paragraphs break, but moving a break is an edit."""
    if isinstance(one, str) and isinstance(other, str):
        return prose.paragraphs(one) == prose.paragraphs(other)
    return one == other


def _change(target: object, name: str, value: object) -> Change:
    return Change(target, name, getattr(target, name), value)


def _apply(changes: list[Change], *, undo: bool = False) -> None:
    for target, name, before, after in reversed(changes) if undo else changes:
        setattr(target, name, before if undo else after)


def _toggled(marks: tuple[Any, ...], mark: Arrow | MarkedSquare) -> tuple[Any, ...]:
    others = tuple(other for other in marks if other[:-1] != mark[:-1])
    return others if mark in marks else (*others, mark)
