"""Run kernels on threads, while the calling thread stays free for Ctrl-C.

There is no lasting pool, so calls are independent of each other and safe after ``fork``.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from nqcore.base import Signal, Stopped

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Seconds between the calling thread's looks at its workers.
TICK = 0.1


def run_workers(
    work: Callable[[Signal], None], workers: int, tick: Callable[[Signal], None] | None = None
) -> None:
    """Call ``work`` on each of some threads, and ``tick`` now and then on this one.

    An exception anywhere stops the workers, and is raised here once all their work has ended.
    """
    signal = Signal()
    endings: SimpleQueue[BaseException | None] = SimpleQueue()
    threads: list[threading.Thread] = []

    def work_and_report() -> None:
        # Ctrl-C can come while a thread starts. So a thread lists itself, and then looks for a
        # stop: either it will be joined, or it does no work.
        threads.append(threading.current_thread())
        try:
            with suppress(Stopped):
                signal.raise_if_stopped()
                work(signal)
            endings.put(None)
        except BaseException as error:
            endings.put(error)

    try:
        for _ in range(workers):
            try:
                threading.Thread(target=work_and_report, name="nqueens", daemon=True).start()
            except RuntimeError as error:
                if isinstance(error.__context__, KeyboardInterrupt):
                    raise error.__context__ from None  # It upset one of Thread.start's locks.
                raise MemoryError(f"cannot start {workers} threads; try fewer workers") from error
        while workers:
            try:
                ending = endings.get(timeout=TICK)
            except Empty:
                if tick:
                    tick(signal)
                continue
            if ending is not None:
                raise ending
            workers -= 1
    finally:
        signal.stop()
        for thread in threads:
            thread.join()


def claim(queue: deque[Item], signal: Signal) -> Iterator[Item]:
    """Take items from a queue that other threads also take from, until it ends or a stop."""
    while not signal.stopped:
        try:
            yield queue.popleft()
        except IndexError:
            return


def map_in_order(
    task: Callable[[Item, Signal], Result],
    items: Sequence[Item],
    workers: int,
    tick: Callable[[Signal], None] | None = None,
) -> list[Result]:
    """The task's result for each item. If ``tick`` signals a stop, those that had ended before."""
    queue = deque(enumerate(items))
    results: dict[int, Result] = {}

    def work(signal: Signal) -> None:
        for index, item in claim(queue, signal):
            result = task(item, signal)
            if not signal.stopped:
                results[index] = result

    run_workers(work, min(workers, len(items)), tick)
    return [results[index] for index in sorted(results)]


def call(task: Callable[[Signal], Result], tick: Callable[[Signal], None] | None = None) -> Result:
    """Run one long task so that Ctrl-C, or an exception from ``tick``, stops it."""
    return map_in_order(lambda _, signal: task(signal), [None], 1, tick)[0]
