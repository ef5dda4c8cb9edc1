"""Estimate a count that is too large to compute."""

import math
import random
import time
from dataclasses import dataclass
from typing import SupportsIndex

from nqueens.base import machine
from nqueens.base.arguments import clash, flag, integer, real, seed_of
from nqueens.base.limits import MOST_ESTIMATED_SIDE, MOST_SAMPLES
from nqueens.base.theory import fitted_log10, has_torus_solution
from nqueens.errors import InputError
from nqueens.estimates.samplers import sampler_for
from nqueens.estimates.weights import Weights, draw_weights

DEFAULT_SECONDS = 10.0
MOST_SECONDS = 1e9
#: With fewer effective samples than this, the spread of the weights is itself unknown.
FEWEST_EFFECTIVE = 15

#: Few effective samples understate their own spread. Taking so many off widens it, as Student's t
#: does.
_LOST_SAMPLES = 6
#: No smaller relative error is claimed, even if all the weights are equal.
_LEAST_ERROR = 1e-7
#: A formula's result is also given as a number of digits, if that is in this range.
_SPELLED_DIGITS = range(1000, 10**15)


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
        if self.log10_error is None:
            return f"about {_rough_size(self.log10)} ({self.note})"
        if self.log10_error == math.inf:
            return f"perhaps 10^{self.log10:.1f} ({self.note})"
        percent = 100 * math.log(10) * self.log10_error
        return (
            f"{_scientific(self.log10)} +- {percent:.2g}% "
            f"(one standard error; {self.method}, {self.samples:,} samples)"
        )


def _rough_size(log10: float) -> str:
    exponent = math.floor(log10)
    if exponent not in _SPELLED_DIGITS:
        return f"10^{log10:.5g}"
    to_three_figures = round(exponent, 3 - len(str(exponent)))
    return f"10^{exponent}, some {to_three_figures:,} digits"


def _scientific(log10: float) -> str:
    """A number that may be too large for a float, as in 2.3491e17."""
    exponent = math.floor(log10)
    # Rounding may carry the mantissa up to 10.
    mantissa, carry = f"{10 ** (log10 - exponent):.4e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"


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
    n = integer("n", n)
    torus = flag("torus", torus)
    workers = machine.worker_count(workers)
    if n > MOST_ESTIMATED_SIDE:
        raise InputError("n must be at most 10^300 for an estimate")
    if seconds is not None and samples is not None:
        raise clash("seconds", "samples")
    if samples is not None:
        samples = integer("samples", samples, least=1, most=MOST_SAMPLES)
        seconds = math.inf
    elif seconds is not None:
        seconds = real("seconds", seconds, most=MOST_SECONDS)
    else:
        seconds = DEFAULT_SECONDS
    deadline = time.monotonic() + seconds
    key = random.Random(seed_of(seed)).getrandbits(64)

    if n in (0, 1):
        return Estimate(0.0, 0.0, "exact")
    if n in (2, 3) or (torus and not has_torus_solution(n)):
        return Estimate(-math.inf, 0.0, "exact")
    sampler = sampler_for(n, torus)
    if sampler is None:
        return _by_formula(n, torus)
    weights = draw_weights(sampler, key, samples, deadline, workers)
    if weights.are_all_zero:
        reason = "no sample reached a solution" if weights.samples else "no sample finished in time"
        return _by_formula(n, torus, reason, weights.samples)
    return _by_weights(weights, sampler.method)


def _by_formula(n: int, torus: bool, reason: str = "", samples: int = 0) -> Estimate:
    """``reason`` says why sampling failed, if it was tried."""
    note = "asymptotic formula: a fit to the known terms, not a theorem; no error is claimed"
    if reason:
        note = f"{reason}, so this is the {note}"
    return Estimate(fitted_log10(n, torus), None, "asymptotic", samples, note=note)


def _by_weights(weights: Weights, method: str) -> Estimate:
    samples = weights.samples
    effective = weights.effective_samples
    if effective < FEWEST_EFFECTIVE:
        note = (
            f"the weights collapsed: {samples:,} samples are worth only {effective:.1f}, "
            "so the error is unknown; sample for longer"
        )
        return Estimate(weights.log10_mean, math.inf, method, samples, effective, note)
    relative_variance = (samples / effective - 1) / (samples - 1)
    relative_variance *= effective / (effective - _LOST_SAMPLES)
    relative_error = max(math.sqrt(relative_variance), _LEAST_ERROR)
    return Estimate(weights.log10_mean, relative_error / math.log(10), method, samples, effective)
