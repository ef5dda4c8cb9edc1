"""A clock for the samples of a forecast, which last only milliseconds."""

import time
from collections.abc import Callable
from functools import cache

#: A clock that stands still for this many seconds of work is too coarse.
_LONGEST_TICK = 1e-4


def now() -> float:
    """This thread's processor time, or the time that passes, where the first is too coarse.

    Windows counts a thread's time in sixty-fourths of a second.
    """
    return _finest(time.thread_time)()


@cache
def _finest(thread_time: Callable[[], float]) -> Callable[[], float]:
    readings: set[float] = set()
    deadline = time.perf_counter() + 4 * _LONGEST_TICK
    while len(readings) < 4 and (time.perf_counter() < deadline or not readings):
        readings.add(thread_time())
    return thread_time if len(readings) == 4 else time.perf_counter
