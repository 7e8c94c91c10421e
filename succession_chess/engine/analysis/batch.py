"""Analysing the games of a file, several at a time."""

import json
import re
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, Self

from succession_chess.commentary.report import Report
from succession_chess.engine.analysis.annotate import analyse
from succession_chess.engine.analysis.explanation import Search, explain
from succession_chess.engine.analysis.records import without_records
from succession_chess.engine.client import EngineError, Limit
from succession_chess.engine.client.restarting import RestartingEngine
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message, Notify, Progress
from succession_chess.pgn import Game, GameText, PgnError, Reading, write_game
from succession_chess.pool import Outcome, PoolError, run_jobs, usable_cores

_ENDS_WITH_RESULT = re.compile(r"(1-0|0-1|1/2-1/2|\*)\s*(\{[^{}]*\})?\Z")


class Analysed(NamedTuple):
    pgn: str
    """The annotated game or, if there is an error, the game as it was."""
    notices: Sequence[Message] = ()
    error: SuccessionError | None = None


@dataclass
class Annotator:
    """Annotates the games that one worker is given, with one engine."""

    seat: RestartingEngine
    reading: Reading
    limit: Limit
    alternatives: str
    progress: Progress | None = None
    explain: bool = False
    lang: str = "en"
    level: str = "club"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.seat.close()

    def settings(self) -> str:
        """All that decides what is made of a game."""
        limit, options = self.limit, sorted(self.seat.options.items())
        effort = limit.depth, limit.nodes, limit.seconds
        notes = (self.lang, self.level) if self.explain else ()
        return repr((self.seat.command, options, *effort, self.alternatives, *notes))

    def __call__(self, text: GameText) -> Analysed:
        notices: list[Message] = []
        game = text.read(self.reading, notices.append)
        if game.error:
            return _untouched(text, game.error, notices)
        remarks: list[Message] = []
        try:
            written = self._written(game, text.number, remarks.append)
        except EngineError as error:
            return _untouched(text, error, notices)
        return Analysed(written, notices + remarks)

    def _written(self, game: Game, number: int, notify: Notify) -> str:
        game = analyse(
            game, **self._search(notify), explain=self.explain, lang=self.lang, level=self.level
        )
        return write_game(game)

    def _search(self, notify: Notify) -> Search:
        return Search(
            engine=self.seat.engine(),
            depth=self.limit.depth,
            nodes=self.limit.nodes,
            seconds=self.limit.seconds,
            alternatives=self.alternatives,
            progress=self.progress,
            notify=notify,
        )


@dataclass
class Reporter(Annotator):
    """Gives each game's commentary in place of its PGN."""

    as_json: bool = False

    def _written(self, game: Game, number: int, notify: Notify) -> str:
        report = Report(*explain(game, **self._search(notify)), self.lang, self.level)
        if self.as_json:
            return json.dumps(report.json(number), ensure_ascii=False) + "\n"
        return report.text(number)


def analyse_all(
    texts: Sequence[GameText],
    annotator: Annotator,
    *,
    workers: int | None,
    scheduler: str | None,
    progress: Callable[[float, float], None],
    notify: Notify,
) -> Generator[tuple[GameText, Analysed], None, None]:
    """What comes of each game, in the order in which they end."""
    if not texts:
        return
    due = {text.number: text for text in texts}
    finished = 0
    with annotator:
        if not scheduler:
            workers = min(workers or usable_cores(), len(texts))
            annotator.seat.engine(notify)  # a wrong engine fails here, and ours compiles, just once
            if workers > 1:
                annotator.seat.close()
            else:
                annotator.progress = lambda done, total: progress(
                    finished + done / max(1, total), len(texts)
                )
        try:
            with closing(run_jobs(annotator, texts, workers=workers, scheduler=scheduler)) as batch:
                for finished, outcome in enumerate(batch, 1):
                    yield due.pop(outcome.job.number), _analysed(outcome)
                    progress(finished, len(texts))
        except PoolError as error:  # a cluster that is lost halfway does not cost what it did
            if not finished:
                raise
            yield from ((text, _untouched(text, error)) for text in due.values())


def _analysed(outcome: Outcome[GameText, Analysed]) -> Analysed:
    if not (error := outcome.error):
        return outcome.unwrap()
    if not isinstance(error, SuccessionError):
        error = SuccessionError("pool.job_failed", reason=repr(error))
    return _untouched(outcome.job, error)


def _untouched(text: GameText, error: SuccessionError, notices: Sequence[Message] = ()) -> Analysed:
    if not isinstance(error, PgnError):  # which names its place itself
        error = SuccessionError("analysis.in_game", name=text.name, number=text.number, why=error)
    pgn = without_records(text.text).strip()
    ending = "\n" if _ENDS_WITH_RESULT.search(pgn) else "\n*\n"  # or the next game might join it
    return Analysed(pgn + ending, notices, error)
