"""How many cores the work at hand may keep busy."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ALLOWED: ContextVar[int | None] = ContextVar("cores", default=None)


def usable_cores() -> int:
    if allowed := _ALLOWED.get():
        return allowed
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def on_cores(count: int | None) -> Iterator[None]:
    """Within, on this thread, so many are usable. None is all that the machine gives us."""
    token = _ALLOWED.set(count)
    try:
        yield
    finally:
        _ALLOWED.reset(token)
