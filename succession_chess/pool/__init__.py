"""Running many jobs: in this process, on this machine's cores, or on a Dask cluster."""

from succession_chess.pool.batch import Outcome, run_jobs
from succession_chess.pool.cores import on_cores, usable_cores
from succession_chess.pool.jobs import PoolError, WorkerDied, report_progress

__all__ = [
    "Outcome",
    "PoolError",
    "WorkerDied",
    "on_cores",
    "report_progress",
    "run_jobs",
    "usable_cores",
]
