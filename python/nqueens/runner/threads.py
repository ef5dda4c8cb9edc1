"""Run kernels on threads, while the calling thread stays free for Ctrl-C.

There is no lasting pool, so calls are independent of each other and safe after ``fork``.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import TypeVar

from nqcore.base.kernel import Signal
from nqueens.runner.scheme import Kernel, Piece

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Seconds between the calling thread's looks at its workers.
TICK = 0.1


def run_workers(
    work: Callable[[Signal], None], workers: int, tick: Callable[[Signal], None] | None = None
) -> None:
    """Call ``work`` on each of some threads, and ``tick`` now and then on this one.

    An exception anywhere stops the workers, and is raised here once they have all ended.
    """
    signal = Signal()
    endings: SimpleQueue[BaseException | None] = SimpleQueue()
    threads = []

    def work_and_report() -> None:
        try:
            work(signal)
            endings.put(None)
        except BaseException as error:
            endings.put(error)

    try:
        for _ in range(workers):
            thread = threading.Thread(target=work_and_report, name="nqueens", daemon=True)
            try:
                thread.start()
            except RuntimeError as error:
                raise MemoryError(f"cannot start {workers} threads; try fewer workers") from error
            threads.append(thread)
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


def count_span(kernel: Kernel, span: range, signal: Signal) -> Iterator[Piece]:
    """The span's work, as one piece or, when reports are asked for, several."""
    start = span.start
    while start < span.stop and not signal.stopped:
        began = time.thread_time()
        stop, subtotal = kernel.run(start, span.stop, signal)
        if stop > start:
            yield Piece(start, stop, subtotal, time.thread_time() - began)
        start = stop


def count_on_threads(
    make_kernel: Callable[[], Kernel],
    spans: Sequence[range],
    workers: int,
    record: Callable[[Iterable[Piece]], None],
    tick: Callable[[], None],
) -> None:
    """Count the spans. ``record`` gets all finished work on this thread, even after an error."""
    waiting = deque(spans)
    finished: deque[Piece] = deque()

    def work(signal: Signal) -> None:
        kernel = make_kernel()
        for span in claim(waiting, signal):
            finished.extend(count_span(kernel, span, signal))

    def collect() -> None:
        record([finished.popleft() for _ in range(len(finished))])

    def collect_and_tick(signal: Signal) -> None:
        signal.ask_for_reports()
        collect()
        tick()

    try:
        run_workers(work, min(workers, len(spans)), collect_and_tick)
    finally:
        collect()
