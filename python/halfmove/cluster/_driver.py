"""Feeding a job's units to Dask in batches, and recording what comes back.

Dask places the tasks, and runs those of a lost worker again. Only this process writes to the
folder, and it keeps one count for each unit.
"""

import time
import warnings
from collections.abc import Callable
from typing import Any

from distributed import Client, Future, as_completed

from .._native import Job
from ._errors import cluster_error, explained
from ._worker import Counted, count_units

# Long enough for a scheduler to feed thousands of cores, short enough to lose little with a worker.
_BATCH_SECONDS = 5.0
_LARGEST_BATCH = 4096
# Tasks beyond two for each thread. They keep a queue, from which an elastic cluster sees demand.
_SPARE_TASKS = 8
_CENSUS_SECONDS = 1.0
_POLL_SECONDS = 0.01
_FAILED = "the cluster failed; what was recorded is kept"
_NO_WORKERS = "the cluster has no workers: waiting for some"
_ALL_PAUSED = (
    "Dask has paused every worker, as it does near a worker's memory limit: waiting for one. "
    "Give them more memory, or ask for a smaller table"
)


class _Pace:
    """How many tasks to have out, and how many units to put in the next."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._units = 0
        self._seconds = 0.0
        self._threads = 0
        self._hold_up: str | None = None
        self._count_threads()

    def _count_threads(self) -> None:
        with explained(_FAILED):
            # A lambda travels by value, and one look cannot take a lost worker for a paused one.
            self._threads, running = self._client.run_on_scheduler(
                lambda dask_scheduler: (dask_scheduler.total_nthreads, len(dask_scheduler.running))
            )
        self._counted_at = time.monotonic()
        hold_up = _NO_WORKERS if not self._threads else None if running else _ALL_PAUSED
        if hold_up and hold_up != self._hold_up:
            warnings.warn(hold_up, stacklevel=5)
        self._hold_up = hold_up

    def note(self, counted: Counted) -> None:
        self._units += len(counted.counts)
        self._seconds += counted.seconds

    def window(self) -> int:
        if time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._count_threads()
        return 2 * self._threads + _SPARE_TASKS

    def batch_size(self, units_left: int) -> int:
        by_time = int(_BATCH_SECONDS * self._units / max(self._seconds, 1e-9))
        # Batches grow no faster than the evidence, and shrink so that all threads end together.
        fair_share = units_left // (4 * max(self._threads, 1))
        return max(1, min(by_time, self._units, fair_share, _LARGEST_BATCH))


def count_pending(
    client: Client, table: str, job: Job, pending: list[int], report: Callable[[], None]
) -> None:
    pace = _Pace(client)
    running: dict[Future[Counted], list[int]] = {}
    finished = as_completed(loop=client.loop, with_results=True, raise_errors=False)
    sent = 0
    try:
        while sent < len(pending) or running:
            window = pace.window()
            while sent < len(pending) and len(running) < window:
                batch = pending[sent : sent + pace.batch_size(len(pending) - sent)]
                units = job.describe(batch)
                with explained(_FAILED):
                    future = client.submit(count_units, table, units, pure=False)
                running[future] = batch
                finished.add(future)
                sent += len(batch)

            # Polling lets the census go on while nothing finishes, as when every worker is lost.
            if not finished.has_ready():
                time.sleep(_POLL_SECONDS)
                continue

            counts: list[tuple[int, int]] = []
            failures = []
            for future, result in finished.next_batch():
                batch = running.pop(future)
                future.release()
                if isinstance(result, Counted):
                    counts += zip(batch, result.counts, strict=True)
                    pace.note(result)
                else:
                    failures.append(result)
            job.record(counts)
            report()
            if failures:
                raise _exception(failures[0])
    finally:
        finished.clear()
        for future in running:
            future.release()


def _exception(failure: Any) -> Exception:
    """Dask gives a task's failure as `sys.exc_info` does, and a cancellation on its own."""
    cause = failure[1] if isinstance(failure, tuple | list) else failure
    return cause if isinstance(cause, ValueError) else cluster_error(_FAILED, cause)
