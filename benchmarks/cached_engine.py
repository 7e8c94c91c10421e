"""An engine that keeps its answers on disk, so that a measurement is cheap to repeat."""

import pickle
import sqlite3

from succession_chess.engine.client import Engine


class CachedEngine(Engine):
    """Delete its file whenever the engine changes.

    An answer depends a little on the searches before it: start an empty file for a final figure.
    """

    def __init__(self, path, command=None):
        super().__init__(command)
        self.nodes = 0
        self._store = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._store.execute("pragma synchronous = off")
        self._store.execute("create table if not exists answers (question primary key, answer)")

    def search(self, start, moves, limit, *, multipv=1, only=(), **others):
        self.nodes += limit.nodes or 0
        question = repr((self.name, start, tuple(moves), limit, multipv, sorted(only)))
        asked = "select answer from answers where question = ?"
        if row := self._store.execute(asked, [question]).fetchone():
            return pickle.loads(row[0])
        lines = super().search(start, moves, limit, multipv=multipv, only=only, **others)
        self._store.execute("replace into answers values (?, ?)", [question, pickle.dumps(lines)])
        return lines
