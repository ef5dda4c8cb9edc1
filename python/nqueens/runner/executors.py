"""Run work units on any ``concurrent.futures.Executor``: a process pool, Dask or MPI."""

from __future__ import annotations

import logging
import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future
from concurrent.futures import wait as wait_for
from dataclasses import dataclass
from typing import Any

from nqueens.base.threads import TICK
from nqueens.runner import tasks
from nqueens.runner.scheme import Piece, Scheme
from nqueens.runner.tasks import Report

#: Seconds that a task aims for: long beside a scheduler's cost, short beside a worker's life.
TASK_SECONDS = 1.0
#: Seconds of work to keep waiting for each worker. Dask's adaptive clusters grow past five.
QUEUE_SECONDS = 10.0
#: The tasks in flight at first, and at most.
FEWEST_TASKS = 4
MOST_TASKS = 4096
#: How often the same units may fail before the count gives up.
MOST_ATTEMPTS = 5
#: After this long with no result, ask whether a worker is free. Dask's futures may never end, if
#: their scheduler has gone or a result was lost on its way.
SILENT_SECONDS = 5.0
#: After this long, and several times the longest task, say that nothing is happening.
WARNING_SECONDS = 300.0
#: How long a stopped count waits for its running tasks to hand back their finished units.
GRACE_SECONDS = 3 * TICK


@dataclass(eq=False)
class Task:
    spans: list[range]
    failures: int = 0
    #: How often it has been sent, and when last.
    copies: int = 0
    sent: float = 0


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
        waited = turnaround - report.seconds
        queue = max(report.seconds / 2, QUEUE_SECONDS)
        if waited < queue:
            self.window = min(self.window + 1, self.most_tasks)
        elif waited > 2 * queue and self.window > FEWEST_TASKS:
            self.window -= 1


class _Dispatcher:
    """Keeps a window of tasks in flight. Of a task's copies, only the first to end is recorded."""

    def __init__(
        self,
        scheme: Scheme,
        executor: Executor,
        backlog: _Backlog,
        memory: int | None,
        record: Callable[[Iterable[Piece]], None],
    ) -> None:
        self.scheme = scheme
        self.executor = executor
        self.backlog = backlog
        self.memory = memory
        self.record = record
        self.flying: dict[Future[Report], Task] = {}
        self.run = uuid.uuid4().hex
        self.submitted = 0
        self.ping: Future[None] | None = None
        #: When a task last ended, and when that or a ping last happened.
        self.heard = time.monotonic()
        self.asked = self.heard
        #: The seconds of the longest task, and of the silence at the last warning.
        self.longest = 0.0
        self.warned_at = 0.0
        tasks.endings[self.run] = threading.Event()

    def step(self) -> None:
        while self.backlog and len(self.flying) < self.backlog.window:
            self.send(self.backlog.take())
        for future in wait_for(self.flying, TICK, FIRST_COMPLETED).done:
            self.heard = time.monotonic()
            self.asked = self.heard
            self.warned_at = 0
            self.ping = None
            if future in self.flying:
                self.receive(future)
        if self.ping and self.ping.done():
            self.ping = None
            self.use_idle_workers()
        elif time.monotonic() - self.asked > SILENT_SECONDS:
            self.asked = time.monotonic()
            self.ping = self.submit(tasks.ping)
            self.warn_of_silence()

    def close(self) -> None:
        tasks.endings[self.run].set()
        begun = [future for future in self.flying if not future.cancel()]
        ended = wait_for(begun, GRACE_SECONDS).done
        reports: dict[Task, Report] = {}
        for future in ended:
            if not future.cancelled() and not future.exception():
                reports[self.flying[future]] = future.result()
        for report in reports.values():
            self.record(report.pieces)
        del tasks.endings[self.run]
        tasks.kernels.release(self.run)

    def submit(self, *call: Any) -> Future[Any]:
        try:
            return self.executor.submit(*call)
        except Exception:
            # An executor that has closed cannot cancel either.
            self.flying = {future: task for future, task in self.flying.items() if future.done()}
            raise

    def send(self, task: Task) -> None:
        self.submitted += 1
        future = self.submit(
            tasks.count_task, self.scheme, task.spans, self.memory, self.run, self.submitted
        )
        task.copies += 1
        task.sent = time.monotonic()
        self.flying[future] = task

    def receive(self, future: Future[Report]) -> None:
        task = self.flying.pop(future)
        copies: list[Future[Report]] = []
        if task.copies > 1:
            copies = [copy for copy, same in self.flying.items() if same is task]
        try:
            report = future.result()
        except (Exception, CancelledError) as error:
            task.failures += 1
            # A worker that has miscounted must not be hidden by a second try.
            is_final = isinstance(error, BrokenExecutor | ArithmeticError)
            if is_final or task.failures == MOST_ATTEMPTS:
                raise
            if not copies:
                self.backlog.lost.append(task)
            return
        for copy in copies:
            copy.cancel()
            del self.flying[copy]
        self.longest = max(self.longest, report.seconds)
        self.record(report.pieces)
        self.backlog.learn(report, time.monotonic() - task.sent)

    def use_idle_workers(self) -> None:
        """A worker is free, yet nothing ends. Give it new work, or else tasks that may be lost."""
        backlog = self.backlog
        if backlog and backlog.window < backlog.most_tasks:
            backlog.window = min(2 * backlog.window, backlog.most_tasks)
            return
        patience = max(SILENT_SECONDS, self.longest)
        for task in set(self.flying.values()):
            if time.monotonic() - task.sent > patience * 2**task.copies:
                self.send(task)

    def warn_of_silence(self) -> None:
        silence = time.monotonic() - self.heard
        if silence < 4 * self.warned_at:
            return
        if _is_dask_without_workers(self.executor):
            cause = "the cluster has no workers; their jobs may be queued, or past their time limit"
        elif silence > max(WARNING_SECONDS, 3 * self.longest):
            cause = "its workers may have gone"
        else:
            return
        self.warned_at = silence
        logging.getLogger("nqueens").warning(
            "nqueens: no task has ended for %.0f s, and the count is waiting: %s", silence, cause
        )


def _is_dask_without_workers(executor: Executor) -> bool:
    """Dask's executor does not show its client, so that is taken to be the current one."""
    dask: Any = sys.modules.get("distributed")
    if dask is None or not isinstance(executor, dask.cfexecutor.ClientExecutor):
        return False
    try:
        return not dask.Client.current().nthreads()
    except ValueError:  # There is no current client.
        return False


def count_on_executor(
    scheme: Scheme,
    spans: Sequence[range],
    executor: Executor,
    most_tasks: int | None,
    memory: int | None,
    record: Callable[[Iterable[Piece]], None],
    tick: Callable[[], None],
) -> None:
    """Count the spans through a bounded window of tasks, sending again those that are lost."""
    backlog = _Backlog(spans, most_tasks or MOST_TASKS)
    dispatcher = _Dispatcher(scheme, executor, backlog, memory, record)
    try:
        while backlog or dispatcher.flying:
            dispatcher.step()
            tick()
    finally:
        dispatcher.close()
