"""What an executor's workers run."""

from __future__ import annotations

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.threads import run_workers
from nqueens.runner.scheme import Kernel, Piece, Scheme
from nqueens.runner.spans import count_span

#: A task that runs this long hands back what it has not begun.
LONGEST_SECONDS = 4.0
#: A worker frees a count's kernels when it has had no task for so long.
IDLE_SECONDS = 2.0
#: Past this share of its limit, a Dask worker starts to spill, and past that one it pauses.
DASK_SPILL_SHARE = 0.6
DASK_PAUSE_SHARE = 0.8

#: Lets tasks that run in the caller's own process see that their count has ended.
endings: dict[str, threading.Event] = {}


class Report(NamedTuple):
    pieces: list[Piece]
    unfinished: list[range]
    seconds: float


class _Idle(NamedTuple):
    run: str
    kernel: Kernel
    #: Frees the kernel, unless it is cancelled first.
    timer: threading.Timer


class _Kernels:
    """This process's kernels that wait for another task, which saves making their tables again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Idle] = []
        self._busy = 0
        self._dask_budget: int | None = None

    @contextmanager
    def lend(self, scheme: Scheme, memory: int | None, run: str) -> Iterator[Kernel]:
        with self._lock:
            kernel = self._take(run)
            if kernel is None and not self._busy:
                self._dask_budget = _dask_budget()
            self._busy += 1
        try:
            kernel = kernel or scheme.kernel(self._memory(scheme, memory))
            yield kernel
            if run not in endings or not endings[run].is_set():
                self._keep(run, kernel)
        finally:
            with self._lock:
                self._busy -= 1

    def release(self, run: str) -> None:
        with self._lock:
            for idle in self._idle:
                if idle.run == run:
                    idle.timer.cancel()
            self._idle = [idle for idle in self._idle if idle.run != run]

    def _take(self, run: str) -> Kernel | None:
        """One of this count's. If there is none, another count's make room for a new one."""
        self._idle.sort(key=lambda idle: idle.run == run)
        while self._idle:
            idle = self._idle.pop()
            idle.timer.cancel()
            if idle.run == run:
                return idle.kernel
        return None

    def _keep(self, run: str, kernel: Kernel) -> None:
        timer = threading.Timer(IDLE_SECONDS, self.release, [run])
        timer.daemon = True
        with self._lock:
            self._idle.append(_Idle(run, kernel, timer))
        timer.start()

    def _memory(self, scheme: Scheme, memory: int | None) -> int:
        budget = memory or scheme.default_budget(machine.worker_count())
        if self._dask_budget is not None:
            if self._dask_budget < scheme.least_memory:
                raise MemoryError(
                    f"a Dask worker's memory_limit leaves {max(self._dask_budget, 0):,} bytes for "
                    f"each thread, but this count needs {scheme.least_memory:,}"
                )
            budget = min(budget, self._dask_budget)
        return scheme.share_memory(1, budget)[1]


kernels = _Kernels()


def _dask_budget() -> int | None:
    """In a Dask worker that has a limit and no kernels, the bytes that each thread may add."""
    dask: Any = sys.modules.get("distributed")
    if dask is None:
        return None
    try:
        worker = dask.get_worker()
    except ValueError:  # This is no worker.
        return None
    limit = worker.memory_manager.memory_limit
    if not limit:
        return None
    used = worker.monitor.get_process_memory()
    # One that is about to spill may still use half of the way to its pause.
    spare = max(DASK_SPILL_SHARE * limit - used, (DASK_PAUSE_SHARE * limit - used) / 2)
    return int(spare / worker.state.nthreads)


def count_task(scheme: Scheme, spans: list[range], memory: int | None, run: str, _: int) -> Report:
    """Count some spans. The last argument stops Dask from merging equal calls."""
    began = time.monotonic()
    maker = scheme.maker()
    ended = endings.get(run)
    pieces: list[Piece] = []
    left = deque(spans)

    def work(signal: Signal) -> None:
        while left and not signal.stopped:
            for piece in count_span(kernel, left[0], signal):
                pieces.append(piece._replace(maker=maker))
                left[0] = range(piece.stop, left[0].stop)
                if not left[0]:
                    left.popleft()
                if time.monotonic() - began > LONGEST_SECONDS:
                    return

    def tick(signal: Signal) -> None:
        if ended and ended.is_set():
            signal.stop()
        elif time.monotonic() - began > LONGEST_SECONDS:
            signal.ask_for_reports()

    with kernels.lend(scheme, memory, run) as kernel:
        run_workers(work, 1, tick)
    return Report(pieces, list(left), time.monotonic() - began)


def ping() -> None:
    """A task with no work, which shows whether the executor has a worker free."""
