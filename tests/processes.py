"""Watching other processes from a test."""

import time
from contextlib import contextmanager

import psutil


def eventually(condition, seconds=30):
    """Wait for `condition()` to be true, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def no_process_left():
    """Every child that is started inside the block must have ended with it."""
    before = set(psutil.Process().children(recursive=True))
    yield
    left = set(psutil.Process().children(recursive=True)) - before
    # Multiprocessing keeps one tracker for as long as we live.
    assert not [child for child in left if "resource_tracker" not in str(child.cmdline())]
