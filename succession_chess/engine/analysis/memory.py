"""Our engine's answers in the user's cache, so that a game is analysed only once.

From a new game on, the same searches give the same answers, but each depends on those before it.
So a whole conversation is kept, and it is followed for as long as the questions are the same.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from succession_chess.cache import Cache
from succession_chess.engine.client import Line
from succession_chess.pgn import Evaluation
from succession_chess.rules import Move

FORMAT = 1
LIMIT = 100_000_000  # bytes: a few thousand games

_PACKAGE = Path(__file__).parents[2]

Conversation = list[tuple[str, list[Line]]]
"""Each question, with its answer."""


class Memory:
    def __init__(self) -> None:
        self._files = Cache("analysis", LIMIT)

    def recall(self, opening: str) -> Conversation:
        """The last conversation that began with this question."""
        said = json.loads(self._files.get(_key(opening)) or "[]")
        return [(question, [_line(*line) for line in lines]) for question, lines in said]

    def keep(self, conversation: Conversation) -> None:
        self._files.put(_key(conversation[0][0]), json.dumps(conversation).encode())


def _line(moves: list[Any], evaluation: list[Any] | None, depth: int | None) -> Line:
    score = Evaluation(*evaluation) if evaluation else None
    return Line(tuple(Move(*move) for move in moves), score, depth)


def _key(opening: str) -> str:
    return f"{FORMAT} {_our_engine()} {opening}"


@cache
def _our_engine() -> str:
    """A digest of its code and its weights, so that no other version's answers are recalled."""
    files = [path for part in ("engine", "rules") for path in (_PACKAGE / part).rglob("*.py")]
    files.append(_PACKAGE / "assets" / "weights.toml")
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()
