"""Feeding jobs to workers, and gathering what comes of them."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Generic, Protocol, TypeVar, cast

from succession_chess.errors import UsageError
from succession_chess.pool.cores import usable_cores
from succession_chess.pool.jobs import Answer, WorkerDied, entered, listening

J = TypeVar("J")
R = TypeVar("R")

TRIES = 2

_WAIT_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome(Generic[J, R]):
    """A job, with what the function returned for it or else what it raised."""

    job: J
    result: R | None = None
    error: Exception | None = None

    def unwrap(self) -> R:
        """Return the result, or raise the error."""
        if self.error:
            raise self.error
        return cast(R, self.result)


class _Interrupted(BaseException):
    """Carries what `progress` raised out of a job, so that it is not taken for the job's error."""


class _Workers(Protocol):
    def capacity(self) -> int: ...
    def submit(self, job: bytes) -> Answer: ...
    def close(self) -> None: ...


def run_jobs(
    function: Callable[[J], R],
    jobs: Iterable[J],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda _shares: None,
) -> Generator[Outcome[J, R], None, None]:
    """Call `function` on each job, and yield the outcomes in the order in which they end.

    Jobs run on `workers` processes (default: the cores; one is this process), or on the Dask
    cluster at the address `scheduler`, `workers` at a time. A job whose worker dies is tried once
    more. Closing the iterator stops the workers: wrap it in `contextlib.closing`.

    The function, the jobs and the results must pickle. A function that is also a context manager
    is entered once by each local worker, so it can keep something costly between jobs.

    While jobs run, `progress` is given the sum of the shares that they have done, as they tell
    `report_progress`. What it raises stops them all, and reaches the caller.
    """
    if workers is not None and workers < 1:
        raise UsageError("pool.too_few_workers", workers=workers)
    pool: _Workers
    if scheduler:
        from succession_chess.pool.cluster import ClusterWorkers

        pool = ClusterWorkers(pickle.dumps(function), scheduler, workers)
    elif (workers := workers or usable_cores()) > 1:
        from succession_chess.pool.local import LocalWorkers

        pool = LocalWorkers(pickle.dumps(function), workers)
    else:
        yield from _run_here(function, jobs, progress)
        return
    with closing(pool):
        yield from _run_on(pool, iter(jobs), progress)


def _run_here(
    function: Callable[[J], R], jobs: Iterable[J], progress: Callable[[float], None]
) -> Iterator[Outcome[J, R]]:
    def listen(share: float) -> None:
        try:
            progress(share)
        except Exception as reason:
            raise _Interrupted(reason) from None

    with entered(function):
        for job in jobs:
            progress(0)
            try:
                with listening(listen):
                    outcome = Outcome(job, function(job))
            except _Interrupted as stop:
                raise stop.args[0] from None
            except Exception as error:
                outcome = Outcome(job, error=error)
            yield outcome


def _run_on(
    pool: _Workers, jobs: Iterator[J], progress: Callable[[float], None]
) -> Iterator[Outcome[J, R]]:
    running: dict[Answer, tuple[J, int]] = {}
    while True:
        while free := list(islice(jobs, max(0, pool.capacity() - len(running)))):
            for job in free:
                try:
                    pickled = pickle.dumps(job)
                except Exception as error:
                    yield Outcome(job, error=error)
                else:
                    running[pool.submit(pickled)] = job, 1
        if not running:
            return
        # With no timeout, Windows would not let Ctrl-C through.
        wait(running, timeout=_WAIT_SECONDS, return_when=FIRST_COMPLETED)
        progress(sum(future.share for future in running))
        for future in [future for future in running if future.done()]:
            job, tries = running.pop(future)
            if isinstance(future.exception(), WorkerDied) and tries < TRIES:
                running[pool.submit(pickle.dumps(job))] = job, tries + 1
            else:
                yield _outcome(job, future)


def _outcome(job: J, future: Future[bytes]) -> Outcome[J, R]:
    try:
        return Outcome(job, *pickle.loads(future.result()))
    except Exception as error:
        return Outcome(job, error=error)
