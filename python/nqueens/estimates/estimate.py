"""Estimate a count that is too large to compute."""

import hashlib
import itertools
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex

import numpy as np

from nqcore.base import Signal
from nqcore.estimates import MOST_DESCENT_SIDE, Descent, anneal
from nqueens import asymptotics
from nqueens.asymptotics import Reals
from nqueens.base import machine
from nqueens.base.arguments import clash, flag, integer, real, seed_of
from nqueens.base.limits import MOST_ESTIMATED_SIDE, MOST_SAMPLES
from nqueens.base.theory import fitted_log10, has_torus_solution
from nqueens.base.threads import map_in_order
from nqueens.errors import InputError

DEFAULT_SECONDS = 10.0
#: Flat boards that are too wide for a descent are annealed, up to this side.
MOST_ANNEALED_SIDE = 4000
#: With fewer effective samples than this, the spread of the weights is itself unknown.
FEWEST_EFFECTIVE = 15

_DESCENTS_IN_TASK = 500
_TASKS_IN_ROUND = 64


@dataclass(frozen=True)
class Estimate:
    """A count's base-10 logarithm, and how far to trust it.

    Attributes:
        log10: The estimate; ``-inf`` if there is no solution.
        log10_error: One standard error. It is ``inf`` if the samples' weights collapsed onto too
            few of them, and None for the asymptotic formula, which claims none.
        method: ``"greedy"`` or ``"annealing"``, which sample; ``"asymptotic"``; or ``"exact"``.
        samples: How many samples were finished.
        effective_samples: How many equal weights they are worth.
        note: What else the reader must know, if anything.
    """

    log10: float
    log10_error: float | None
    method: str
    samples: int = 0
    effective_samples: float = 0.0
    note: str = ""

    def __str__(self) -> str:
        if self.method == "exact":
            return f"{round(10**self.log10)} (exact)"
        exponent = math.floor(self.log10)
        if self.log10_error is None:
            if not 1000 <= exponent < 10**15:
                return f"about 10^{self.log10:.5g} ({self.note})"
            digits = round(exponent, 3 - len(str(exponent)))
            return f"about 10^{exponent}, some {digits:,} digits ({self.note})"
        if self.log10_error == math.inf:
            return f"perhaps 10^{self.log10:.1f} ({self.note})"
        mantissa, carry = f"{10 ** (self.log10 - exponent):.4e}".split("e")
        return (
            f"{mantissa}e{exponent + int(carry)} "
            f"+- {100 * math.log(10) * self.log10_error:.2g}% "
            f"(one standard error; {self.method}, {self.samples:,} samples)"
        )


class _Sums(NamedTuple):
    """The count of some weights, and the natural logarithms of their sum and sum of squares."""

    size: int = 0
    first: float = -math.inf
    second: float = -math.inf

    @classmethod
    def of(cls, logs: Reals) -> "_Sums":
        if (top := float(logs.max())) == -math.inf:
            return cls(len(logs))
        weights = np.exp(logs - top)
        return cls(len(logs), top + math.log(weights.sum()), 2 * top + math.log(weights @ weights))

    def plus(self, other: "_Sums") -> "_Sums":
        logs = np.logaddexp(self[1:], other[1:]).tolist()
        return _Sums(self.size + other.size, *logs)


class _Sampler(NamedTuple):
    method: str
    task_size: int
    #: From a count and a seed, the logarithms of so many independent, unbiased samples.
    draw: Callable[[int, int, Signal], Reals]


def estimate(
    n: SupportsIndex,
    *,
    torus: bool = False,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Estimate:
    """Estimate the number of solutions: by sampling or, past its reach, by the asymptotic formula.

    Args:
        n: The side of the board.
        torus: Let the diagonals wrap around.
        seconds: Sample for this long. The default is 10.
        samples: Take this many samples instead. With a seed, the result then repeats exactly,
            with any number of workers.
        seed: For the random numbers.
        workers: How many threads; by default, the CPUs that this process may use.

    >>> round(estimate(27, samples=100_000, seed=1).log10, 1)
    17.4
    >>> estimate(10**6).method
    'asymptotic'
    """
    n, torus, workers = integer("n", n), flag("torus", torus), machine.worker_count(workers)
    if n > MOST_ESTIMATED_SIDE:
        raise InputError("n must be at most 10^300 for an estimate")
    if seconds is not None and samples is not None:
        raise clash("seconds", "samples")
    if samples is None:
        seconds = DEFAULT_SECONDS if seconds is None else real("seconds", seconds, most=1e9)
    else:
        samples = integer("samples", samples, least=1, most=MOST_SAMPLES)
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    key = random.Random(seed_of(seed)).getrandbits(64)

    if n < 4 or (torus and not has_torus_solution(n)):
        return Estimate(0.0 if n < 2 else -math.inf, 0.0, "exact")
    if n > (MOST_DESCENT_SIDE if torus else MOST_ANNEALED_SIDE):
        return _formula(n, torus)
    sampler = _descents(n, torus) if n <= MOST_DESCENT_SIDE else _annealings(n)
    sums = _sample(sampler, key, samples, deadline, workers)
    if sums.first == -math.inf:
        reason = "no sample reached a solution" if sums.size else "no sample finished in time"
        return _formula(n, torus, f"{reason}, so this is the ", sums.size)
    return _summary(sums, sampler.method)


def _formula(n: int, torus: bool, reason: str = "", samples: int = 0) -> Estimate:
    note = (
        f"{reason}asymptotic formula: a fit to the known terms, not a theorem; no error is claimed"
    )
    return Estimate(fitted_log10(n, torus), None, "asymptotic", samples, note=note)


def _descents(n: int, torus: bool) -> _Sampler:
    weights = np.ones((n, n)) if torus else asymptotics.queenon(n)
    # Counting the last rows exactly costs little, and spares most samples a dead end.
    exact_rows = min(2 * n // 3, 12 + n // 5) if torus else min(n // 2, 10)
    tree = Descent(weights, torus, exact_rows)

    def draw(count: int, seed: int, signal: Signal) -> Reals:
        logs = np.zeros(count)
        tree.sample(logs, seed, signal)
        return logs

    return _Sampler("greedy", _DESCENTS_IN_TASK, draw)


def _annealings(n: int) -> _Sampler:
    # About 50 n^2 swaps give log weights a variance near 1, the cheapest for a given error.
    stages, swaps, coldest = 10 * n, 5 * n, math.log(n) + 1
    # Cooling is slow while there are many attacks to remove, and faster once few are left.
    coldness = -6 * np.log(np.linspace(1, math.exp(-coldest / 6), stages + 1)[1:])

    def draw(count: int, seed: int, signal: Signal) -> Reals:
        return np.array([anneal(n, coldness, swaps, stages // 16, seed, signal)])

    return _Sampler("annealing", 1, draw)


def _sample(
    sampler: _Sampler, key: int, samples: int | None, deadline: float, workers: int
) -> _Sums:
    """Each task's seed and size depend on its number alone, and tasks are added up in order."""

    def task(start: int, signal: Signal) -> _Sums:
        stop_if_late(signal)
        seed = hashlib.blake2b(f"{key} {start}".encode(), digest_size=8).digest()
        count = min(sampler.task_size, (samples or math.inf) - start)
        return _Sums.of(sampler.draw(int(count), int.from_bytes(seed), signal))

    def stop_if_late(signal: Signal) -> None:
        if time.monotonic() > deadline:
            signal.stop()

    sums = _Sums()
    starts = iter(range(0, samples or 2**62, sampler.task_size))
    while time.monotonic() <= deadline and (
        some := list(itertools.islice(starts, _TASKS_IN_ROUND * workers))
    ):
        for more in map_in_order(task, some, workers, stop_if_late):
            sums = sums.plus(more)
    return sums


def _summary(sums: _Sums, method: str) -> Estimate:
    log10 = (sums.first - math.log(sums.size)) / math.log(10)
    effective = min(math.exp(2 * sums.first - sums.second), sums.size)
    if effective < FEWEST_EFFECTIVE:
        note = (
            f"the weights collapsed: {sums.size:,} samples are worth only {effective:.1f}, "
            "so the error is unknown; sample for longer"
        )
        return Estimate(log10, math.inf, method, sums.size, effective, note)
    variance = (sums.size / effective - 1) / (sums.size - 1)
    # Few effective samples understate their own spread; this widens it, as Student's t does.
    variance *= effective / (effective - 6)
    return Estimate(
        log10, max(math.sqrt(variance), 1e-7) / math.log(10), method, sums.size, effective
    )
