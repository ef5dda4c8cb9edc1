"""Draw a sampler's weights on threads, and add them up. They are huge, so sums are logarithms."""

from __future__ import annotations

import hashlib
import itertools
import math
import time
from typing import NamedTuple

import numpy as np

from nqcore.base import Signal
from nqueens.base.threads import map_in_order
from nqueens.estimates.queenon import Reals
from nqueens.estimates.samplers import Sampler

#: Each thread is handed so many tasks at once.
_TASKS_IN_ROUND = 64
#: More samples than any time allows.
_ENDLESS = 2**62


class Weights(NamedTuple):
    """How many there are, and the natural logarithms of their sum and of their sum of squares."""

    samples: int = 0
    log_sum: float = -math.inf
    log_squares: float = -math.inf

    @classmethod
    def of(cls, logs: Reals) -> Weights:
        largest = float(logs.max())
        if largest == -math.inf:
            return cls(len(logs))
        scaled = np.exp(logs - largest)
        log_sum = largest + math.log(scaled.sum())
        log_squares = 2 * largest + math.log(scaled @ scaled)
        return cls(len(logs), log_sum, log_squares)

    def plus(self, other: Weights) -> Weights:
        return Weights(
            self.samples + other.samples,
            float(np.logaddexp(self.log_sum, other.log_sum)),
            float(np.logaddexp(self.log_squares, other.log_squares)),
        )

    @property
    def are_all_zero(self) -> bool:
        return self.log_sum == -math.inf

    @property
    def log10_mean(self) -> float:
        return (self.log_sum - math.log(self.samples)) / math.log(10)

    @property
    def effective_samples(self) -> float:
        """How many equal weights they are worth."""
        return min(math.exp(2 * self.log_sum - self.log_squares), self.samples)


def draw_weights(
    sampler: Sampler, key: int, samples: int | None, deadline: float, workers: int
) -> Weights:
    """Draw so many samples, or as many as are finished by the deadline.

    A task's seed and size depend only on the key and the task's number, and tasks are added up in
    order. So the number of workers changes nothing.
    """
    wanted = samples or _ENDLESS

    def stop_if_late(signal: Signal) -> None:
        if time.monotonic() > deadline:
            signal.stop()

    def task(start: int, signal: Signal) -> Weights:
        stop_if_late(signal)
        seed = hashlib.blake2b(f"{key} {start}".encode(), digest_size=8).digest()
        count = min(sampler.task_size, wanted - start)
        return Weights.of(sampler.draw(count, int.from_bytes(seed), signal))

    weights = Weights()
    starts = iter(range(0, wanted, sampler.task_size))
    while time.monotonic() <= deadline:
        this_round = list(itertools.islice(starts, _TASKS_IN_ROUND * workers))
        if not this_round:
            break
        for more in map_in_order(task, this_round, workers, stop_if_late):
            weights = weights.plus(more)
    return weights
