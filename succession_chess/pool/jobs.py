"""What happens to a job on a worker, wherever that is. Jobs and answers travel as pickles."""

import pickle
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

from succession_chess.errors import SuccessionError
from succession_chess.pool.cores import on_cores


class PoolError(SuccessionError):
    """The workers, rather than a job, failed."""


class WorkerDied(PoolError):
    """The process that had the job ended without answering."""


class Stopped(BaseException):
    """Raised inside a running job, so that it unwinds through its clean-ups."""


class Answer(Future[bytes]):
    share = 0.0
    """How much of the job is done, if it says."""


_LISTENER: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report_progress(done: int, total: int) -> None:
    """For a job to call as it goes. Nobody hears one on a cluster."""
    if listener := _LISTENER.get():
        listener(done / total)


@contextmanager
def listening(listener: Callable[[float], None]) -> Iterator[None]:
    """Hear the share that is done of the job that runs within."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def entered(function: object) -> AbstractContextManager[object]:
    return function if isinstance(function, AbstractContextManager) else nullcontext()


@contextmanager
def answering(pickled_function: bytes) -> Iterator[Callable[[bytes], bytes]]:
    """Yield a function from a job to its answer, the pair (result, error)."""
    try:
        function = pickle.loads(pickled_function)
    except Exception as error:  # a cluster's worker may lack our package, or have another version
        refusal = _failure(PoolError("pool.cannot_load", reason=repr(error)))
        yield lambda job: refusal
        return
    with entered(function):
        yield lambda job: _answer(function, job)


def _answer(function: Callable[[Any], object], job: bytes) -> bytes:
    try:
        with on_cores(1):  # the others have their own workers
            return pickle.dumps((function(pickle.loads(job)), None))
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> bytes:
    if not isinstance(error, SuccessionError):
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        answer = pickle.dumps((None, error))
        pickle.loads(answer)
    except Exception:
        return pickle.dumps((None, PoolError("pool.job_failed", reason=repr(error))))
    return answer
