"""Count spans of units with a kernel, on this thread or on several."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from nqcore.base import Signal
from nqueens.base.threads import claim, run_workers
from nqueens.runner.scheme import Kernel, Piece, Subtotal


def count_span(kernel: Kernel, span: range, signal: Signal) -> Iterator[Piece]:
    """The span's work, as one piece or, when reports are asked for, several."""
    start = span.start
    while start < span.stop and not signal.stopped:
        began = time.thread_time()
        stop, subtotal = kernel.run(start, span.stop, signal)
        if stop > start:
            yield Piece(start, stop, subtotal, time.thread_time() - began)
        start = stop


def subtotal_of(kernel: Kernel, span: range, signal: Signal) -> Subtotal:
    """The whole span's subtotal, unless the signal has stopped it."""
    return sum(piece.subtotal for piece in count_span(kernel, span, signal))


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
