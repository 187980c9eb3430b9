"""What runs on the workers: a table that outlives tasks, and the task that counts with it."""

import hashlib
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from distributed import Client, Reschedule, Status, Worker, WorkerPlugin, get_worker

from .._native import UnitCounter
from ._errors import explained

_DEFAULT_HASH_MB = 1024
# Dask spills at this share of a worker's memory limit, and soon after pauses it for good.
_LARGEST_SHARE = 0.6
# The share that is kept clear below the one at which Dask pauses a worker.
_MARGIN = 0.1
_GROWTH_MB = 8


@dataclass(frozen=True)
class Counted:
    counts: list[int]
    seconds: float


class TablePlugin(WorkerPlugin):
    """Dask gives a copy to each worker, also to those that join later."""

    def __init__(self, hash_mb: int | None) -> None:
        self.hash_mb = hash_mb

    def setup(self, worker: Worker) -> None:
        self.lock = threading.Lock()
        self.limit_mb = (worker.memory_manager.memory_limit or 0) >> 20
        self.pause_share = worker.memory_manager.memory_pause_fraction or 0.8
        self.used_bytes = worker.monitor.get_process_memory
        self.is_torn_down = False
        self._counter: UnitCounter | None = None

    def teardown(self, worker: Worker) -> None:
        with self.lock:
            self.is_torn_down = True
            if self._counter is not None:
                self._counter.stop()
                self._counter = None

    def counter(self) -> UnitCounter:
        """Made by the first task, so that a failure reaches the driver and spares the worker."""
        with self.lock:
            if self.is_torn_down:
                raise ValueError("the count was stopped")
            if self._counter is None:
                self._counter = UnitCounter(self._fitting_hash_mb())
            return self._counter

    def _fitting_hash_mb(self) -> int | None:
        if not self.limit_mb:
            return self.hash_mb
        # On a small worker, Python and Dask themselves take much of the limit.
        used_mb = self.used_bytes() >> 20
        room = self.limit_mb * (self.pause_share - _MARGIN) - used_mb
        largest = max(0, int(min(room, self.limit_mb * _LARGEST_SHARE)))
        if self.hash_mb is None:
            fitting = min(self.limit_mb // 2, largest)
            return fitting if fitting < _DEFAULT_HASH_MB else None
        if self.hash_mb > largest:
            # The advice must still hold when the worker has grown a little.
            raise ValueError(
                f"a table of {self.hash_mb} MB is too large for a worker with a memory limit of "
                f"{self.limit_mb} MB, of which {used_mb} are in use: ask for at most "
                f"{max(0, min(largest, int(room) - _GROWTH_MB))}"
            )
        return self.hash_mb


@contextmanager
def table_on_workers(
    client: Client, folder: str | os.PathLike[str], hash_mb: int | None
) -> Iterator[str]:
    """Gives the table's name. Leaving frees it, and ends the tasks that still use it."""
    # A folder has one driver at a time, so this replaces only what a killed driver left behind.
    place = os.fsencode(f"{socket.gethostname()}:{os.path.realpath(folder)}")
    name = f"halfmove-{hashlib.sha256(place).hexdigest()[:16]}"
    try:
        with explained("not every worker could load halfmove"):
            client.register_plugin(TablePlugin(hash_mb), name=name)
        yield name
    finally:
        # A lost scheduler must hide neither the total nor the first error.
        with suppress(Exception):
            if client.status == "running":
                client.unregister_worker_plugin(name)


def count_units(table_name: str, units: str) -> Counted:
    worker = get_worker()
    started = time.perf_counter()
    try:
        table = worker.plugins.get(table_name)
        if not isinstance(table, TablePlugin):
            raise ValueError("the count was stopped")  # noqa: TRY004
        return Counted(table.counter().count(units), time.perf_counter() - started)
    except ValueError:
        # A worker that is told to close stops its counts, which another must then make.
        if worker.status in (Status.closing, Status.closed):
            raise Reschedule from None
        raise
