"""A second engine beside a person's game: a hint, a remark on each move, and what he passed over.

It has a thread of its own, so no clock waits for it.
"""

import queue
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.judgement import Opinion
from succession_chess.commentary.report import remark
from succession_chess.commentary.understanding import Follower
from succession_chess.engine import Engine, Limit, Line
from succession_chess.engine.analysis.analyst import EngineAnalyst
from succession_chess.engine.analysis.annotate import analysing
from succession_chess.engine.analysis.searches import whole_lines
from succession_chess.gui.state import engines, notation
from succession_chess.gui.state.document import moves_to
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress, Task
from succession_chess.pgn import Game, Node
from succession_chess.rules import Move, Position

PASSED_OVER = 2
_HINT, _REMARK = Limit(seconds=0.7), Limit(seconds=0.1)


class Advice(NamedTuple):
    """About one node of the game. It has only what was asked for."""

    node: Node
    hint: Sequence[Line] = ()
    rivals: Sequence[Line] = ()
    """To the node's own move."""
    remark: str | None = None
    """Empty, if there is nothing to say."""


class Coach:
    def __init__(self, entry: EngineEntry, start: Position, lang: str) -> None:
        self.waiting = 0
        """How many questions have no answer yet."""
        self._entry, self._start, self._lang = entry, start, lang
        self._questions: queue.SimpleQueue[Callable[[Engine], Advice] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Advice] = queue.SimpleQueue()
        self._begin_again()
        self._task = Task(self._serve)

    def ask_for_a_hint(self, node: Node) -> None:
        self._ask(partial(self._hint, node, moves_to(node)))

    def ask_for_rivals(self, node: Node, seen: Sequence[Line]) -> None:
        """`seen` are the suggestions that he had before him. They come first."""
        self._ask(partial(self._rivals, node, moves_to(node), seen))

    def ask_for_a_remark(self, node: Node) -> None:
        self._ask(partial(self._remark, node, moves_to(node)))

    def answers(self) -> Iterator[Advice]:
        """Those that are new. It raises what befell the engine."""
        while not self._answers.empty():
            self.waiting -= 1
            yield self._answers.get()
        if self._task.wait():
            self._task.result()

    def close(self, wait: float = 0) -> None:
        self._task.progress.cancel()
        self._task.wait(wait)

    def _ask(self, question: Callable[[Engine], Advice]) -> None:
        self.waiting += 1
        self._questions.put(question)

    def _serve(self, progress: Progress) -> None:
        progress.on_cancel(lambda: self._questions.put(None))
        with closing(engines.start(self._entry, progress)) as engine, engine.impartial():
            while question := self._questions.get():
                self._answers.put(question(engine))

    def _hint(self, node: Node, moves: list[Move], engine: Engine) -> Advice:
        return Advice(node, hint=whole_lines(engine, self._start, moves, _HINT, PASSED_OVER + 1))

    def _rivals(
        self, node: Node, moves: list[Move], seen: Sequence[Line], engine: Engine
    ) -> Advice:
        lines = {line.moves[0]: line for line in seen if line.moves[0] != node.move}
        if len(lines) < PASSED_OVER:
            for line in self._hint(node, moves[:-1], engine).hint:
                lines.setdefault(line.moves[0], line)
        others = [line for move, line in lines.items() if move != node.move]
        return Advice(node, rivals=others[:PASSED_OVER])

    def _remark(self, node: Node, moves: list[Move], engine: Engine) -> Advice:
        own = self._follow(moves)
        assert own.parent
        alone = Game(Node(own.parent.position))
        alone.root.add(moves[-1])
        judging = analysing(alone, engine=engine, seconds=_REMARK.seconds, alternatives="none")
        with judging as (judged, analyst):
            (last,) = judged.root.children
            own.evaluation, own.glyphs = last.evaluation, last.glyphs
            if opinion := analyst.opinion(last):
                self._opinions[own] = opinion
        ideas = self._follower.ideas_of(own, EngineAnalyst(engine, _REMARK, self._opinions, {}))
        words = remark(ideas, self._commentator, "beginner").text
        return Advice(node, remark=words and f"{notation.spell(own, self._lang)}  {words}")

    def _follow(self, moves: list[Move]) -> Node:
        """Play the moves in our own copy of the game, and return the last."""
        known = self._game.mainline()
        if [node.move for node in known] != moves[:-1][: len(known)]:  # some were taken back
            self._begin_again()
            known = []
        tip = known[-1] if known else self._game.root
        for move in moves[len(known) : -1]:
            tip = tip.add(move)
            self._follower.ideas_of(tip, None)
        return tip.add(moves[-1])

    def _begin_again(self) -> None:
        self._game = Game(Node(self._start))
        self._follower = Follower(self._game)
        self._commentator = Commentator(self._game, self._lang)
        self._opinions: dict[Node, Opinion] = {}
