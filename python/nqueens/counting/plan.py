"""Forecast a count's time and memory from a random sample of its work units."""

import math
import random
import statistics
import time
from collections import deque
from typing import NamedTuple

from nqcore.base.kernel import Signal
from nqueens.runner.run import Options, local_workers
from nqueens.runner.scheme import Kernel, Scheme
from nqueens.runner.threads import call, claim, run_workers

#: A sample is a run of units that takes about this long, so that the clock's cost is small.
SAMPLE_SECONDS = 0.002
#: An error from fewer samples means little. They are taken even if time has run out.
FEWEST_SAMPLES = 12
MOST_SAMPLES = 20000


class Forecast(NamedTuple):
    core_seconds: float
    #: One standard error of ``core_seconds``.
    error: float
    workers: int
    #: The most bytes that all those workers take for tables and lists.
    memory: int
    units: int
    sampled_units: int


def plan(scheme: Scheme, options: Options, seconds: float, seed: int) -> Forecast:
    """Sample for about so many seconds, on as many threads as the count would use."""
    workers, memory = local_workers(scheme, options)
    deadline = time.monotonic() + seconds
    rng = random.Random(seed)
    length = call(lambda signal: _sample_length(scheme, scheme.kernel(memory), rng, signal))
    tiles = range(0, scheme.units, length)
    starts = deque(rng.sample(tiles, min(len(tiles), MOST_SAMPLES)))
    wanted, times = len(starts), list[float]()

    def work(signal: Signal) -> None:
        kernel = scheme.kernel(memory)
        for start in claim(starts, signal):
            # A sample in hand is always finished: dropping slow ones would bias the forecast.
            span = range(start, min(start + length, scheme.units))
            times.append(scheme.seconds(kernel, span, random.Random(seed + start), signal))
            if time.monotonic() > deadline and wanted - len(starts) >= FEWEST_SAMPLES:
                return

    run_workers(work, min(workers, wanted))
    unsampled = 1 - len(times) / len(tiles)
    spread = statistics.stdev(times) * math.sqrt(unsampled / len(times)) if unsampled else 0
    return Forecast(
        core_seconds=len(tiles) * statistics.fmean(times),
        error=len(tiles) * spread,
        workers=workers,
        memory=workers * memory,
        units=scheme.units,
        sampled_units=min(len(times) * length, scheme.units),
    )


def _sample_length(scheme: Scheme, kernel: Kernel, rng: random.Random, signal: Signal) -> int:
    length = 1
    while 64 * length < scheme.units and not signal.stopped:
        starts = (rng.randrange(scheme.units - length) for _ in range(8))
        spans = (range(start, start + length) for start in starts)
        if any(scheme.seconds(kernel, span, rng, signal) > SAMPLE_SECONDS for span in spans):
            break
        length *= 2
    return length
