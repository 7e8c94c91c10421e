"""Keeping an engine from one game to the next."""

from succession_chess.engine.client.command import Command
from succession_chess.engine.client.engine import Engine, Options
from succession_chess.messages import Notify, ignore


class Seat:
    """An engine that is started when first needed, and again after a failure. Empty, it pickles."""

    def __init__(self, command: Command, options: Options | None = None) -> None:
        self._command = command
        self._options = dict(options or {})
        self._engine: Engine | None = None

    def engine(self, notify: Notify = ignore) -> Engine:
        if not self._engine or self._engine.closed:
            self._engine = Engine(self._command, self._options, notify).__enter__()
        return self._engine

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()
