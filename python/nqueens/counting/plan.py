"""Forecast a count's time and memory from a random sample of its work units."""

import math
import random
import time
from collections import deque
from typing import NamedTuple

from nqcore.base.kernel import Signal
from nqueens.base import machine
from nqueens.base.threads import call, claim, run_workers
from nqueens.runner.run import Options, share_budget
from nqueens.runner.scheme import Kernel, Scheme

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


class _Tile(NamedTuple):
    """A run of units. Taking tiles by falling cost / a uniform random number samples them in
    proportion to cost, wherever it stops: Duffield, Lund and Thorup's priority sampling."""

    priority: float
    cost: float
    span: range


def plan(scheme: Scheme, options: Options, seconds: float, seed: int) -> Forecast:
    """Sample for about so many seconds, on as many threads as the count would use."""
    threads = machine.worker_count(options.workers)
    # The forecast may be for more workers than this machine would start.
    workers, memory = share_budget(scheme, options, min(options.workers or threads, 2**32))
    deadline = time.monotonic() + seconds
    rng = random.Random(seed)
    length = call(lambda signal: _sample_length(scheme, scheme.kernel(memory), rng, signal))
    starts = range(0, scheme.units, length)
    tiles = []
    for start in rng.sample(starts, min(len(starts), MOST_SAMPLES)):
        span = range(start, min(start + length, scheme.units))
        cost = scheme.cost(span)
        tiles.append(_Tile(cost / (1 - rng.random()), cost, span))
    tiles.sort(key=lambda tile: -tile.priority)
    waiting, times = deque(tiles), dict[_Tile, float]()

    def work(signal: Signal) -> None:
        kernel, longest = scheme.kernel(memory), 0.0
        for tile in claim(waiting, signal):
            # A sample in hand is always finished: dropping slow ones would bias the forecast.
            began, sample_rng = time.monotonic(), random.Random(seed + tile.span.start)
            times[tile] = scheme.seconds(kernel, tile.span, sample_rng, signal)
            longest = max(longest, time.monotonic() - began)
            if (
                time.monotonic() + longest > deadline
                and len(tiles) - len(waiting) >= FEWEST_SAMPLES
            ):
                return

    run_workers(work, min(workers, threads, len(tiles)))
    core_seconds, error = _total_time(tiles, times, len(starts) / len(tiles))
    sampled_units = sum(len(tile.span) for tile in times)
    return Forecast(core_seconds, error, workers, workers * memory, scheme.units, sampled_units)


def _total_time(tiles: list[_Tile], times: dict[_Tile, float], scale: float) -> tuple[float, float]:
    """The time for ``scale`` times these tiles, from the first few, and its standard error."""
    threshold = tiles[len(times)].priority if len(times) < len(tiles) else 0
    stands_for = {tile: scale * max(1, threshold / tile.cost) for tile in times}
    sampled_cost = sum(many * tile.cost for tile, many in stands_for.items())
    rate = sum(many * times[tile] for tile, many in stands_for.items()) / sampled_cost
    variance = sum(
        many * (many - 1) * (times[tile] - rate * tile.cost) ** 2
        for tile, many in stands_for.items()
    )
    cost = scale * sum(tile.cost for tile in tiles)
    return rate * cost, math.sqrt(variance) * cost / sampled_cost


def _sample_length(scheme: Scheme, kernel: Kernel, rng: random.Random, signal: Signal) -> int:
    length = 1
    while 64 * length < scheme.units and not signal.stopped:
        starts = (rng.randrange(scheme.units - length) for _ in range(8))
        spans = (range(start, start + length) for start in starts)
        if any(scheme.seconds(kernel, span, rng, signal) > SAMPLE_SECONDS for span in spans):
            break
        length *= 2
    return length
