"""One task's searches, from a new game on."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from succession_chess.engine.analysis.memory import Conversation, Memory
from succession_chess.engine.client import Engine, Limit, Line
from succession_chess.rules import Move, Position


class Consultation:
    """It takes an engine only when a question comes that the memory cannot answer."""

    def __init__(
        self, take_engine: Callable[[], Engine], memory: Memory | None, cancelled: threading.Event
    ) -> None:
        self.engine: Engine | None = None
        self._take_engine, self._memory, self._cancelled = take_engine, memory, cancelled
        self._recalled: Conversation = []
        self._said: Conversation = []
        self._unheard: list[Callable[[Engine], object]] = []
        """What the engine must still be told, to be where it would be had it been asked."""

    def search(
        self,
        start: Position,
        moves: Sequence[Move],
        limit: Limit,
        *,
        multipv: int = 1,
        only: Sequence[Move] = (),
    ) -> list[Line]:
        def ask(engine: Engine) -> list[Line]:
            lines = engine.search(start, moves, limit, multipv=multipv, only=only)
            if self._cancelled.is_set():  # so the search may have been cut short
                raise CancelledError
            if engine._was_stopped:  # another run would find more
                self._memory = None
            return lines

        game = start.variant.name, start.variant.rules, start.chess960, start.fen()
        question = repr((game, " ".join(map(Move.uci, moves)), limit, multipv, list(only)))
        turn = len(self._said)
        if turn == 0:
            self._unheard = [lambda engine: engine.new_game(start)]
            self._recalled = self._memory.recall(question) if self._memory else []
        if turn < len(self._recalled) and self._recalled[turn][0] == question:
            self._unheard.append(ask)
            lines = self._recalled[turn][1]
        else:
            self._recalled = []
            self.engine = self.engine or self._take_engine()
            while self._unheard:
                self._unheard.pop(0)(self.engine)
            lines = ask(self.engine)
        self._said.append((question, lines))
        return list(lines)

    def close(self) -> None:
        if self._memory and self.engine and self._said:
            self._memory.keep(self._said)
