"""Forecast a count's time and memory from a random sample of its work units."""

import math
import random
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from nqcore import clock
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.threads import call, claim, run_workers
from nqueens.base.words import duration, plural
from nqueens.errors import InputError
from nqueens.runner.run import Options, share_budget
from nqueens.runner.scheme import Kernel, Scheme

#: Where units are short, a sample is a run of them that takes about this long.
SAMPLE_SECONDS = 0.002
#: An error from fewer samples means little. They are taken even if time has run out, for up to so
#: many seconds more.
FEWEST_SAMPLES, MOST_OVERTIME = 12, 2.0
#: Samples are drawn from a pool of up to this many, which may take this share of the time to weigh.
MOST_POOLED, FEWEST_POOLED, POOLING_SHARE = 200_000, 2000, 0.2
#: More tiles than this that are not empty would add little, and take time from the samples.
MOST_TILES = 10_000
#: Even the same work takes longer or shorter by about this share, from one moment to the next.
TIMING_ERROR = 0.1
#: A forecast is thin if its error is a larger share of it than this, or if the time in it comes
#: from fewer samples than this.
THIN_ERROR, THIN_SAMPLES = 0.3, 10


class Forecast(NamedTuple):
    """What a job should take."""

    problem: dict[str, Any]
    core_seconds: float
    #: One standard error of ``core_seconds``.
    error: float
    workers: int
    #: The most bytes that all those workers take for tables and lists.
    memory: int
    units: int
    sampled_units: int
    #: Whether the sample was too small to trust, so that the error itself may be far too low.
    thin: bool

    @property
    def seconds(self) -> float:
        """On its workers."""
        return self.core_seconds / self.workers

    def __str__(self) -> str:
        name = self.problem.get("sequence") or f"n = {self.problem['n']}"
        how = self.problem.get("job") or self.problem["method"]
        return (
            f"forecast for {name}, by {how}, "
            f"from {self.sampled_units:,} of {plural(self.units, 'unit')}\n"
            f"core-hours: {self.core_seconds / 3600:.3g} +- {self.error / 3600:.2g} "
            f"({'from too thin a sample to trust' if self.thin else 'one standard error'})\n"
            f"time: {duration(self.seconds)} on {plural(self.workers, 'worker')} like these\n"
            f"memory: at most {self.memory / 1e6:,.0f} MB for their tables and lists"
        )

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        hours = {"core_hours": self.core_seconds / 3600, "core_hours_error": self.error / 3600}
        keys = "seconds", "workers", "memory", "units", "sampled_units", "thin"
        return self.problem | hours | {key: getattr(self, key) for key in keys}


class _Tile(NamedTuple):
    """A run of units. Taking tiles by falling cost / a uniform random number samples them in
    proportion to cost, wherever it stops: Duffield, Lund and Thorup's priority sampling."""

    priority: float
    cost: float
    span: range


class _Estimate(NamedTuple):
    seconds: float
    variance: float
    #: How many samples of equal weight would be as good as those that were taken.
    samples: float
    sampled_units: int


def forecast(schemes: Sequence[Scheme], options: Options, seconds: float, seed: int) -> Forecast:
    """For some counts in turn. Samples for about so many seconds, on as many threads as they."""
    if any(scheme.sequential for scheme in schemes):
        raise InputError("this search ends at its first solution, so its time cannot be forecast")
    threads = machine.worker_count(options.workers)
    # The forecast may be for more workers than this machine would start.
    budgets = [share_budget(s, options, min(options.workers or threads, 2**32)) for s in schemes]
    workers = min((workers for workers, _ in budgets), default=threads)
    deadline, rng = time.monotonic() + seconds, random.Random(seed)
    terms = [
        (term, min(memory - scheme.least_memory + term.least_memory, term.most_memory))
        for scheme, (_, memory) in zip(schemes, budgets, strict=True)
        for term in scheme.terms()
    ]

    def estimate(term: tuple[Scheme, int], seconds: float) -> _Estimate:
        return _estimate(*term, min(workers, threads), seconds, rng)

    # A first look at the terms of a sum shows which of them deserve the time.
    parts = [estimate(term, seconds if len(terms) == 1 else 0) for term in terms]
    left, whole = deadline - time.monotonic(), sum(part.seconds for part in parts)
    for i, term in enumerate(terms if len(terms) > 1 and left > 0 else ()):
        if parts[i].seconds > whole / 100:
            parts[i] = estimate(term, left * parts[i].seconds / whole)
    total, variance = sum(part.seconds for part in parts), sum(part.variance for part in parts)
    variance += (TIMING_ERROR * total) ** 2
    thin = math.sqrt(variance) > THIN_ERROR * total or any(
        part.samples < THIN_SAMPLES and part.seconds >= THIN_ERROR * total for part in parts
    )
    units, sampled = sum(s.units for s in schemes), sum(part.sampled_units for part in parts)
    if sampled > units:  # A unit may be a bundle of a term's units.
        sampled = -(-sampled * units // sum(term.units for term, _ in terms))
    memory = max((workers * memory for workers, memory in budgets), default=0)
    return Forecast({}, total, variance**0.5, workers, memory, units, sampled, thin)


def _estimate(
    scheme: Scheme, memory: int, threads: int, seconds: float, rng: random.Random
) -> _Estimate:
    began = time.monotonic()
    deadline, seed = began + seconds, rng.getrandbits(64)
    pooled_by = began + POOLING_SHARE * seconds
    tiles, drawn, every = call(lambda signal: _pool(scheme, memory, pooled_by, rng, signal))
    waiting, times, set_ups = deque(tiles), dict[_Tile, float](), list[float]()

    def work(signal: Signal) -> None:
        began = clock.now()
        kernel, longest = scheme.kernel(memory), 0.0
        set_ups.append(clock.now() - began)
        for tile in claim(waiting, signal):
            # A sample in hand is always finished: dropping slow ones would bias the forecast.
            began, sample_rng = time.monotonic(), random.Random(seed + tile.span.start)
            times[tile] = scheme.seconds(kernel, tile.span, sample_rng, signal)
            longest = max(longest, time.monotonic() - began)
            late, taken = time.monotonic() + longest - deadline, len(tiles) - len(waiting)
            if (late > 0 and taken >= FEWEST_SAMPLES) or (late > MOST_OVERTIME and taken > 1):
                return

    run_workers(work, min(threads, len(tiles)))
    found = _total_time(tiles, times, drawn, every)
    empty_units = scheme.units * (1 - len(tiles) / max(drawn, 1))
    return found._replace(seconds=found.seconds + scheme.empty_seconds * empty_units + sum(set_ups))


def _pool(
    scheme: Scheme, memory: int, deadline: float, rng: random.Random, signal: Signal
) -> tuple[list[_Tile], int, int]:
    """Random tiles that are not empty, by priority; how many were drawn; and how many there are."""
    kernel = scheme.kernel(memory)
    length = 1 if scheme.single_units else _sample_length(scheme, kernel, rng, signal)
    starts, tiles, drawn = range(0, scheme.units, length), list[_Tile](), set[int]()
    order = rng.sample(starts, len(starts)) if len(starts) <= 10 * FEWEST_POOLED else None
    while len(drawn) < min(len(starts), MOST_POOLED) and not signal.stopped:
        is_enough = len(drawn) >= FEWEST_POOLED and len(tiles) > 100
        if len(tiles) == MOST_TILES or (is_enough and time.monotonic() > deadline):
            break
        if (start := order[len(drawn)] if order else rng.choice(starts)) not in drawn:
            drawn.add(start)
            span = range(start, min(start + length, scheme.units))
            if cost := scheme.weigh(kernel, span):
                tiles.append(_Tile(cost / (1 - rng.random()), cost, span))
    return sorted(tiles, key=lambda tile: -tile.priority), len(drawn), len(starts)


def _total_time(tiles: list[_Tile], times: dict[_Tile, float], drawn: int, every: int) -> _Estimate:
    """The time for every tile, from the first few of those that were drawn."""
    if not tiles:
        return _Estimate(0, 0, math.inf if drawn == every else 0, drawn)
    scale = every / drawn
    threshold = tiles[len(times)].priority if len(times) < len(tiles) else 0
    stands_for = {tile: scale * max(1, threshold / tile.cost) for tile in times}
    shares = [many * times[tile] for tile, many in stands_for.items()]
    sampled_cost = sum(many * tile.cost for tile, many in stands_for.items())
    rate, cost = sum(shares) / sampled_cost, scale * sum(tile.cost for tile in tiles)
    # A unit that was timed only in part leaves some doubt, even if it stands for itself alone.
    within_pool = (cost / sampled_cost) ** 2 * sum(
        (many * (times[tile] - rate * tile.cost)) ** 2 for tile, many in stands_for.items()
    )
    cost_spread = sum(tile.cost**2 for tile in tiles) - (cost / scale) ** 2 / drawn
    of_pool = rate**2 * scale * (scale - 1) * max(cost_spread, 0)
    is_whole = len(times) == len(tiles) and drawn == every
    samples = math.inf if is_whole else sum(shares) ** 2 / (sum(s * s for s in shares) or 1)
    variance = within_pool * len(times) / max(len(times) - 1, 1) + of_pool
    return _Estimate(rate * cost, variance, samples, sum(len(tile.span) for tile in times))


def _sample_length(scheme: Scheme, kernel: Kernel, rng: random.Random, signal: Signal) -> int:
    length = 1
    while 64 * length < scheme.units and not signal.stopped:
        starts = (rng.randrange(scheme.units - length) for _ in range(8))
        spans = (range(start, start + length) for start in starts)
        if any(scheme.seconds(kernel, span, rng, signal) > SAMPLE_SECONDS for span in spans):
            break
        length *= 2
    return length
