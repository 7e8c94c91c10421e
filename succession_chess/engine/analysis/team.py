"""Several copies of one engine, which share the work on a game.

Each task meets an engine that has forgotten all before it. So what it finds does not depend on
which copy it gets, nor on how many there are.
"""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from operator import methodcaller
from typing import Any, TypeVar

from succession_chess.engine.analysis.consultation import Consultation
from succession_chess.engine.analysis.memory import Memory
from succession_chess.engine.client import Engine, EngineError, Limit, Line
from succession_chess.pool import usable_cores
from succession_chess.rules import Move, Position

T = TypeVar("T")

_POLL_SECONDS = 0.05
_LARGEST = 4  # the longest task is over a quarter of the work, so more would only take memory


def team_size(threads: int = 1) -> int:
    """How many engines, of so many threads each, share a game."""
    return max(1, min(usable_cores() // max(1, threads), _LARGEST))


class Team:
    """The given engine is left running. Its copies start when they are first needed."""

    def __init__(self, engine: Engine, limit: Limit) -> None:
        self._first = engine
        self._memory = Memory() if engine._is_as_shipped and not limit.seconds else None
        self._copies: list[Engine] = []
        self._idle: queue.SimpleQueue[Engine] = queue.SimpleQueue()
        self._idle.put(engine)
        self.size = team_size(engine._threads)
        self._threads = ThreadPoolExecutor(self.size, "analysis")
        self._answers: dict[object, list[Line]] = {}
        self._asking: dict[object, threading.Lock] = {}
        self._tasks: list[Future[Any]] = []
        self._failures: list[BaseException] = []
        self._cancelled = threading.Event()

    def submit(self, task: Callable[[Consultation], T]) -> Future[T]:
        """Tasks begin in their order, so one may wait for those before it."""
        future = self._threads.submit(self._run, task)
        self._tasks.append(future)
        return future

    def wait(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """Until every task has ended. Raises what befell the first to fail."""
        is_done = False
        while not is_done:
            is_done = not wait(self._tasks, _POLL_SECONDS).not_done
            if self._failures:
                raise self._failures[0]
            meanwhile()

    def search(
        self,
        start: Position,
        moves: Sequence[Move],
        limit: Limit,
        *,
        multipv: int = 1,
        only: Sequence[Move] = (),
    ) -> list[Line]:
        """A task of one search, on this thread. Whoever asks it again shares the answer."""
        question = (start, *moves, limit, multipv, *only)
        with self._asking.setdefault(question, threading.Lock()):
            if question not in self._answers:
                ask = methodcaller("search", start, moves, limit, multipv=multipv, only=only)
                try:
                    self._answers[question] = self._run(ask)
                except EngineError:
                    # An engine that crashed in another task now says only that it is closed.
                    raise self._failures[0] from None
        return list(self._answers[question])

    def close(self) -> None:
        """End every task, and the copies."""
        self._cancelled.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        is_done = False
        while not is_done:  # a search that was only about to begin does not hear the first time
            is_done = all(task.done() for task in self._tasks)
            self._first.stop()
            for copy in self._copies:
                copy.close()
            wait([task for task in self._tasks if not task.done()], _POLL_SECONDS)

    def _run(self, task: Callable[[Consultation], T]) -> T:
        consultation = Consultation(self._free_engine, self._memory, self._cancelled)
        try:
            with closing(consultation):
                return task(consultation)
        except BaseException as error:
            self._failures.append(error)
            raise
        finally:
            if consultation.engine:
                self._idle.put(consultation.engine)

    def _free_engine(self) -> Engine:
        try:
            return self._idle.get_nowait()
        except queue.Empty:
            copy = self._first._copy()
            self._copies.append(copy)
            return copy
