"""Keeping a notice that every game of a long file gives from burying the others."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from succession_chess.messages import Message, Notify

_IN_FULL = 3


@contextmanager
def summarised(notify: Notify) -> Iterator[Notify]:
    """A `Notify` that names each way of reading a few times, and counts the rest at the end.

    Warnings and repairs all pass, as each has a place to look at.
    """
    counts = Counter[Message]()

    def sift(notice: Message) -> None:
        what = notice.values.get("what")
        if isinstance(what, Message) and what.kind == "pgn.read_as":
            counts[what] += 1
            if counts[what] > _IN_FULL:
                return
        notify(notice)

    try:
        yield sift
    finally:
        for what, count in counts.items():
            if count > _IN_FULL:
                notify(Message("pgn.read_as_more", count=count - _IN_FULL, what=what))
