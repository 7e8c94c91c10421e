"""Live analysis: an engine that follows the position on the board."""

import threading
from contextlib import closing
from functools import partial
from typing import NamedTuple

from succession_chess.engine import Engine, Limit, Line
from succession_chess.gui.state import engines
from succession_chess.gui.state.document import moves_to
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress, Task
from succession_chess.messages import Message
from succession_chess.pgn import Node


class _Report(NamedTuple):
    node: Node
    lines: list[Line]


class LiveAnalysis:
    def __init__(self, entry: EngineEntry, count: int) -> None:
        self.entry, self.count = entry, count
        self._node: Node | None = None
        self._report: _Report | None = None
        self._searching: tuple[Engine, Node] | None = None
        self._woken = threading.Event()
        self._task = Task(self._serve)

    def follow(self, node: Node | None) -> None:
        """Think about this position, or with None, rest. Call it often: it raises what befell."""
        if node is not self._node:
            self._node = node
            self._woken.set()
        # Said again each time, as a search that was only about to begin does not hear it.
        if (searching := self._searching) and searching[1] is not node:
            searching[0].stop()
        if self._task.wait():
            self._task.result()

    def lines(self, node: Node) -> list[Line]:
        """The best lines so far, and never those of another position."""
        report = self._report
        return report.lines if report and report.node is node else []

    @property
    def remark(self) -> Message | None:
        return self._task.progress.remark

    def close(self, wait: float = 0) -> None:
        self._task.progress.cancel()
        self._task.wait(wait)

    def _serve(self, progress: Progress) -> None:
        progress.on_cancel(self._woken.set)
        with closing(engines.start(self.entry, progress)) as engine:
            while self._woken.wait() and not progress.cancelled:
                self._woken.clear()
                if node := self._node:
                    self._search(engine, node)

    def _search(self, engine: Engine, node: Node) -> None:
        path, moves = node.path(), moves_to(node)
        start = (path[0].parent if path else None) or node
        self._searching, hear = (engine, node), partial(self._hear, node)
        hear(engine.search(start.position, moves, Limit(), multipv=self.count, on_lines=hear))
        self._searching = None

    def _hear(self, node: Node, lines: list[Line]) -> None:
        self._task.progress.say(None)
        self._report = _Report(node, lines)
