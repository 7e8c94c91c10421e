"""Work on another thread. The window looks in on it; it never calls the window."""

import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar, cast

from succession_chess.messages import Message

T = TypeVar("T")


class Cancelled(Exception):
    """The user changed their mind. It ends the command in hand, and nothing is shown."""


class Progress:
    """What a task and the window say to each other."""

    def __init__(self) -> None:
        self.done = self.total = 0
        self.remark: Message | None = None
        self.cancelled = False
        self._on_cancel: list[Callable[[], None]] = []

    def __call__(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if self.cancelled:
            raise Cancelled

    def say(self, remark: Message | None) -> None:
        self.remark = remark

    def on_cancel(self, interrupt: Callable[[], None]) -> None:
        """For work that waits on something, and so would not notice."""
        self._on_cancel.append(interrupt)
        if self.cancelled:
            interrupt()

    def cancel(self) -> None:
        self.cancelled = True
        for interrupt in self._on_cancel:
            in_background(interrupt)


class Task(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.progress = Progress()
        self._result: T | None = None
        self._error: Exception | None = None
        self._thread = in_background(lambda: self._run(work))

    def wait(self, seconds: float | None = 0) -> bool:
        """Whether it has ended by then."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> T:
        """Once it has ended: what it returned, or else what it raised."""
        if self._error:
            raise Cancelled if self.progress.cancelled else self._error
        return cast(T, self._result)

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._result = work(self.progress)
        except Exception as error:
            self._error = error


class Chore(NamedTuple):
    """A task that goes on while the window is used."""

    title: str
    task: Task[Any]
    report: Callable[[], None]
    """For the window to call once it has ended."""


def in_background(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="window", daemon=True)
    thread.start()
    return thread
