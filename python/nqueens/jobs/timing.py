"""Estimate the time that one scheme's units take, by timing a random sample of them.

The units are cut into *stretches*. A quick guess at the cost of many random stretches makes a
*pool*, and as many of those as time allows are then timed, in proportion to their cost. The
sample's time for each unit of cost is scaled up to the pool, and the pool to the whole.
"""

import math
import random
import time
from collections import deque
from typing import NamedTuple

from nqcore import clock
from nqcore.base import Signal
from nqueens.base.threads import call, claim, run_workers
from nqueens.runner.scheme import Kernel, Scheme

#: Where units are short, a stretch is as many of them as take about this long.
SAMPLE_SECONDS = 0.002
#: An error from fewer samples means little. They are taken even if time has run out, for up to so
#: many seconds more.
FEWEST_SAMPLES = 12
MOST_OVERTIME = 2.0
#: The stretches that are drawn for a pool. Weighing them may take this share of the time.
FEWEST_DRAWN = 2000
MOST_DRAWN = 200_000
POOLING_SHARE = 0.2
#: Those that are not empty. More would add little, and take time from the samples.
FEWEST_POOLED = 100
MOST_POOLED = 10_000
#: The units make at least so many stretches, and so many are timed to choose their length.
_FEWEST_STRETCHES = 64
_TRIED_STRETCHES = 8


class Timing(NamedTuple):
    seconds: float
    variance: float
    #: How many samples of equal weight would be as good as those that were taken.
    samples: float
    sampled_units: int
    #: The seconds of the longest unit that was met.
    longest: float


class _Stretch(NamedTuple):
    """Taking stretches by falling cost / a uniform random number samples them in proportion to
    cost, wherever it stops. That is Duffield, Lund and Thorup's priority sampling."""

    priority: float
    cost: float
    span: range


class _Pool(NamedTuple):
    #: Those that are not empty, by falling priority.
    stretches: list[_Stretch]
    #: How many were drawn, with the empty ones, and how many there are in all.
    drawn: int
    every: int


def time_units(
    scheme: Scheme, memory: int, threads: int, seconds: float, rng: random.Random
) -> Timing:
    """Sample for about so many seconds, with so many bytes for each thread."""
    start = time.monotonic()
    deadline = start + seconds
    seed = rng.getrandbits(64)
    pooled_by = start + POOLING_SHARE * seconds
    pool = call(lambda signal: _draw_pool(scheme, memory, pooled_by, rng, signal))
    waiting = deque(pool.stretches)
    times: dict[_Stretch, float] = {}
    set_up_times: list[float] = []

    def work(signal: Signal) -> None:
        began = clock.now()
        kernel = scheme.kernel(memory)
        set_up_times.append(clock.now() - began)
        slowest = 0.0
        for stretch in claim(waiting, signal):
            # A sample in hand is always finished: dropping slow ones would bias the forecast.
            began = time.monotonic()
            own_rng = random.Random(seed + stretch.span.start)
            times[stretch] = scheme.seconds(kernel, stretch.span, own_rng, signal)
            slowest = max(slowest, time.monotonic() - began)
            overtime = time.monotonic() + slowest - deadline  # If one more were taken.
            taken = len(pool.stretches) - len(waiting)
            if overtime > 0 and taken >= FEWEST_SAMPLES:
                return
            if overtime > MOST_OVERTIME and taken > 1:
                return

    run_workers(work, min(threads, len(pool.stretches)))
    timing = _scale_up(pool, times)
    empty_units = scheme.units * (1 - len(pool.stretches) / max(pool.drawn, 1))
    overhead = scheme.empty_seconds * empty_units + sum(set_up_times)
    return timing._replace(seconds=timing.seconds + overhead)


def _draw_pool(
    scheme: Scheme, memory: int, deadline: float, rng: random.Random, signal: Signal
) -> _Pool:
    kernel = scheme.kernel(memory)
    length = 1 if scheme.single_units else _stretch_length(scheme, kernel, rng, signal)
    starts = range(0, scheme.units, length)
    # Drawing at random would be slow to find the last few, so a short list is shuffled instead.
    shuffled = rng.sample(starts, len(starts)) if len(starts) <= 10 * FEWEST_DRAWN else None
    stretches: list[_Stretch] = []
    drawn: set[int] = set()
    while len(drawn) < min(len(starts), MOST_DRAWN) and not signal.stopped:
        is_enough = len(drawn) >= FEWEST_DRAWN and len(stretches) > FEWEST_POOLED
        if len(stretches) == MOST_POOLED or (is_enough and time.monotonic() > deadline):
            break
        start = shuffled[len(drawn)] if shuffled else rng.choice(starts)
        if start in drawn:
            continue
        drawn.add(start)
        span = range(start, min(start + length, scheme.units))
        cost = scheme.weigh(kernel, span)
        if cost:
            stretches.append(_Stretch(cost / (1 - rng.random()), cost, span))
    stretches.sort(key=lambda stretch: -stretch.priority)
    return _Pool(stretches, len(drawn), len(starts))


def _stretch_length(scheme: Scheme, kernel: Kernel, rng: random.Random, signal: Signal) -> int:
    length = 1
    while _FEWEST_STRETCHES * length < scheme.units and not signal.stopped:
        for _ in range(_TRIED_STRETCHES):
            start = rng.randrange(scheme.units - length)
            if scheme.seconds(kernel, range(start, start + length), rng, signal) > SAMPLE_SECONDS:
                return length
        length *= 2
    return length


def _scale_up(pool: _Pool, times: dict[_Stretch, float]) -> Timing:
    """The time for every stretch, from the times of the first few in the pool."""
    has_every_stretch = pool.drawn == pool.every
    if not pool.stretches:
        return Timing(0, 0, math.inf if has_every_stretch else 0, pool.drawn, 0)

    scale = pool.every / pool.drawn
    is_all_timed = len(times) == len(pool.stretches)
    threshold = 0 if is_all_timed else pool.stretches[len(times)].priority
    stands_for = {stretch: scale * max(1, threshold / stretch.cost) for stretch in times}
    shares = [many * times[stretch] for stretch, many in stands_for.items()]
    sampled_cost = sum(many * stretch.cost for stretch, many in stands_for.items())
    rate = sum(shares) / sampled_cost
    pooled_cost = sum(stretch.cost for stretch in pool.stretches)
    whole_cost = scale * pooled_cost

    # A unit that was timed only in part leaves some doubt, even if it stands for itself alone.
    misses = (many * (times[each] - rate * each.cost) for each, many in stands_for.items())
    sample_variance = (whole_cost / sampled_cost) ** 2 * sum(miss**2 for miss in misses)
    sample_variance *= len(times) / max(len(times) - 1, 1)
    cost_spread = sum(each.cost**2 for each in pool.stretches) - pooled_cost**2 / pool.drawn
    pool_variance = rate**2 * scale * (scale - 1) * max(cost_spread, 0)

    if is_all_timed and has_every_stretch:
        samples = math.inf
    else:
        samples = sum(shares) ** 2 / (sum(share**2 for share in shares) or 1)
    return Timing(
        seconds=rate * whole_cost,
        variance=sample_variance + pool_variance,
        samples=samples,
        sampled_units=sum(len(stretch.span) for stretch in times),
        longest=max(times.get(each, rate * each.cost) / len(each.span) for each in pool.stretches),
    )
