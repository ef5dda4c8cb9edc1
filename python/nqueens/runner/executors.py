"""Run work units on any ``concurrent.futures.Executor``: a process pool, or Dask."""

from __future__ import annotations

import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future
from concurrent.futures import wait as wait_for
from typing import Any, NamedTuple

from nqcore.base.kernel import Signal
from nqueens import machine
from nqueens.runner.scheme import Piece, Scheme
from nqueens.runner.threads import TICK, count_span, run_workers

#: Seconds that a task aims for: long beside a scheduler's cost, short beside a worker's life.
TASK_SECONDS = 1.0
#: A task that runs this long hands back what it has not begun.
LONGEST_SECONDS = 4.0
FEWEST_TASKS, MOST_TASKS = 4, 4096
#: How often the same units may be lost before the count gives up.
MOST_ATTEMPTS = 5
#: After this long with no result, ask whether the executor still takes work. Dask's futures
#: never end once their scheduler has gone.
SILENT_SECONDS = 5.0
#: How long a stopped count waits for its running tasks to hand back their finished units.
GRACE_SECONDS = 3 * TICK

_worker = threading.local()
#: Lets tasks that run in the caller's own process see that their count has ended.
_endings: dict[str, threading.Event] = {}


class Task(NamedTuple):
    spans: list[range]
    attempt: int = 1


class Report(NamedTuple):
    pieces: list[Piece]
    unfinished: list[range]
    seconds: float


def count_task(scheme: Scheme, spans: list[range], memory: int | None, run: str, _: int) -> Report:
    """Count some spans in a worker. The last argument stops Dask from merging equal calls."""
    began = time.monotonic()
    if getattr(_worker, "run", None) != run:
        _worker.run = _worker.kernel = None
        budget = memory or scheme.default_budget(machine.worker_count())
        _worker.kernel = scheme.kernel(scheme.share_memory(1, budget)[1])
        _worker.run = run
    kernel, ended = _worker.kernel, _endings.get(run)
    pieces: list[Piece] = []
    left = deque(spans)

    def work(signal: Signal) -> None:
        while left and not signal.stopped:
            for piece in count_span(kernel, left[0], signal):
                pieces.append(piece)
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

    run_workers(work, 1, tick)
    return Report(pieces, list(left), time.monotonic() - began)


def ping() -> None:
    """A task with no work, which shows only whether the executor still takes tasks."""


class _Backlog:
    """The work not yet handed out, cut into tasks that should take about TASK_SECONDS."""

    def __init__(self, spans: Sequence[range], most_tasks: int) -> None:
        self.spans = deque(spans)
        self.units = sum(map(len, spans))
        self.lost: deque[Task] = deque()
        self.task_units = 1
        self.most_tasks = most_tasks
        #: How many tasks to keep in flight. It follows the size of the cluster.
        self.window = min(FEWEST_TASKS, most_tasks)

    def __bool__(self) -> bool:
        return bool(self.spans or self.lost)

    def take(self) -> Task:
        if self.lost:
            return self.lost.popleft()
        # Tasks shrink towards the end, so that the workers finish together.
        wanted = min(self.task_units, max(self.units // self.window, self.task_units // 32, 1))
        spans = []
        while wanted and self.spans:
            span = self.spans.popleft()
            if len(span) > wanted:
                self.spans.appendleft(span[wanted:])
            spans.append(span[:wanted])
            wanted -= len(spans[-1])
            self.units -= len(spans[-1])
        return Task(spans)

    def learn(self, report: Report, turnaround: float) -> None:
        self.spans.extendleft(reversed(report.unfinished))
        self.units += sum(map(len, report.unfinished))
        units = sum(piece.stop - piece.start for piece in report.pieces)
        fitting = int(units * TASK_SECONDS / max(report.seconds, 1e-6))
        self.task_units = max(1, min(4 * self.task_units, (self.task_units + fitting) // 2))
        # A task that hardly waited shows an idle worker; one that waited long, a full queue.
        waited = turnaround - report.seconds
        if waited < report.seconds / 2:
            self.window = min(self.window + 1, self.most_tasks)
        elif waited > 2 * report.seconds and self.window > FEWEST_TASKS:
            self.window -= 1


def count_on_executor(
    scheme: Scheme,
    spans: Sequence[range],
    executor: Executor,
    most_tasks: int | None,
    memory: int | None,
    record: Callable[[Iterable[Piece]], None],
    tick: Callable[[], None],
) -> None:
    """Count the spans through a bounded window of tasks, resubmitting those that are lost."""
    backlog = _Backlog(spans, most_tasks or MOST_TASKS)
    flying: dict[Future[Report], tuple[Task, float]] = {}
    run, submitted = uuid.uuid4().hex, 0
    _endings[run] = threading.Event()
    heard = time.monotonic()

    def submit(*call: Any) -> Future[Any]:
        try:
            return executor.submit(*call)
        except Exception:
            # An executor that has closed cannot cancel either.
            for future in [future for future in flying if not future.done()]:
                del flying[future]
            raise

    try:
        while backlog or flying:
            while backlog and len(flying) < backlog.window:
                task, submitted = backlog.take(), submitted + 1
                future = submit(count_task, scheme, task.spans, memory, run, submitted)
                flying[future] = task, time.monotonic()
            if wait_for(flying, TICK, FIRST_COMPLETED).done:
                heard = time.monotonic()
            elif time.monotonic() - heard > SILENT_SECONDS:
                heard = time.monotonic()
                submit(ping)
            for future in [future for future in flying if future.done()]:
                task, sent = flying.pop(future)
                try:
                    report = future.result()
                except (Exception, CancelledError) as error:
                    # A worker that has miscounted must not be hidden by a second try.
                    fatal = isinstance(error, BrokenExecutor | ArithmeticError)
                    if fatal or task.attempt == MOST_ATTEMPTS:
                        raise
                    backlog.lost.append(Task(task.spans, task.attempt + 1))
                else:
                    record(report.pieces)
                    backlog.learn(report, time.monotonic() - sent)
            tick()
    finally:
        _endings.pop(run).set()
        begun = [future for future in flying if not future.cancel()]
        for future in wait_for(begun, GRACE_SECONDS).done:
            if not future.exception():
                record(future.result().pieces)
