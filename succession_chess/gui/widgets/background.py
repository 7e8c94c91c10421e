"""Work that a widget needs done again whenever a choice changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from succession_chess.gui.state.tasks import Progress, Task
from succession_chess.gui.state.wording import progress_in_words

T = TypeVar("T")

_UNNOTICED_SECONDS = 0.04


class Background(Generic[T]):
    """One task runs at a time, and only the one that was asked for last is delivered."""

    def __init__(
        self, owner: QObject, deliver: Callable[[Task[T]], None], waiting: Callable[[str], None]
    ) -> None:
        """`waiting` is told, again and again, how far slow work has come."""
        self._deliver, self._waiting = deliver, waiting
        self._task: Task[T] | None = None
        self._next: Callable[[Progress], T] | None = None
        self._timer = QTimer(owner, interval=20)
        self._timer.timeout.connect(self._look)
        owner.destroyed.connect(lambda: self._task and self._task.progress.cancel())

    @property
    def busy(self) -> bool:
        return bool(self._task)

    def start(self, work: Callable[[Progress], T]) -> None:
        """Quick work is delivered before this returns, so that nothing flickers."""
        if self._task:
            self._task.progress.cancel()
        self._next = work
        self._timer.start()
        self._look()

    def _look(self) -> None:
        if (work := self._next) and (not self._task or self._task.wait()):
            self._task, self._next = Task(work), None
            self._task.wait(_UNNOTICED_SECONDS)
        if (task := self._task) and not self._next and task.wait():
            self._task = None
            self._timer.stop()
            self._deliver(task)
        elif task:
            self._waiting(progress_in_words(task.progress))
