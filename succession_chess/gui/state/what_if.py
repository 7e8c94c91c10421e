"""A what-if that is made by playing it."""

from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.notation import spell_line
from succession_chess.pgn import Node
from succession_chess.rules import Move
from succession_chess.scene import Board
from succession_chess.story.moves import notations
from succession_chess.timeline.steps import Step, WhatIf


class Trial:
    """The first move adds a step after the one in hand, unless that is a what-if already."""

    def __init__(self, draft: Draft, step: Step) -> None:
        self._draft, self._view = draft, step.view
        self._start = step.at if isinstance(step, WhatIf) else step.end
        self.node = step.moves[-1] if isinstance(step, WhatIf) else step.end
        self._stands_for = self._place()

    @property
    def is_current(self) -> bool:
        """Whether nothing else has changed the step, or chosen another."""
        return self._stands_for == self._place()

    def board(self) -> Board:
        position, move = self.node.position, self.node.move
        return Board(
            position.variant.size,
            position.board,
            self._view.flipped,
            "move" if self.node is self._start else "secondary",
            last_move=move[:2] if move and not move.is_null else (),
            check=position.checked_square(),
        )

    def play(self, move: Move) -> None:
        self.node = Node(self.node.position.after(move), move, self.node)
        self._write()

    def back(self) -> None:
        """Take a move back; with none played, begin a half-move earlier."""
        if not (parent := self.node.parent):
            return
        if self.node is self._start:
            self.node = self._start = parent
        else:
            self.node = parent
            self._write()

    def _write(self) -> None:
        draft, path = self._draft, self.node.path()[len(self._start.path()) :]
        letters = notations(self._view.game, draft.script.options)[0]
        line = spell_line(self._start.position, (n.move for n in path if n.move), letters)
        on_change, draft.on_change = draft.on_change, lambda: None  # until we know the new place
        if "what_if" not in draft.keys:
            draft.add({"what_if": line})
        elif line:
            draft.change({"what_if": line, "then": None})
        else:
            place = draft.selected
            draft.delete()
            draft.select(place - 1)
        self._stands_for, draft.on_change = self._place(), on_change
        on_change()

    def _place(self) -> object:
        return self._draft.selected, len(self._draft.script.steps), self._draft.keys.get("what_if")
