"""Bounds on the n-queens constant alpha, from the queenon's factors.

Alpha is the least value of a convex objective, over all densities of queens. So any feasible
density gives an upper bound, and the dual function at any factors gives a lower one.
docs/estimating.md has the objective, and says what the bounds do and do not prove.
"""

import math
from typing import NamedTuple

import numpy as np

from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.limits import LEAST_GRID, MOST_GRID
from nqueens.estimates.queenon import (
    ROUNDINGS,
    UNIT_ROUNDOFF,
    Factors,
    Reals,
    find_factors,
    sum_error,
)

#: The terms of the series for the mean of x log x. The rest is bounded, and not dropped.
_SERIES_TERMS = 24


class _Total(NamedTuple):
    #: The sum of some numbers, correctly rounded.
    value: float
    #: The sum of their absolute values, by which a relative error in each is multiplied.
    size: float


def constant_bounds(m: int = 2048, *, workers: int | None = None) -> tuple[float, float]:
    """A lower and an upper bound on the n-queens constant alpha, from an m x m grid.

    Both are rounded outwards, past a bound on their rounding error. The gap is about 1.25 / m^2.
    Time grows as m^2, and memory as m.

    >>> lower, upper = constant_bounds(256)
    >>> print(f"{lower:.7f} {upper:.7f}")
    1.9439837 1.9440027
    """
    m = integer("m", m, LEAST_GRID, MOST_GRID)
    factors = find_factors(m, machine.worker_count(workers))
    return _lower_bound(factors), _upper_bound(factors)


def _lower_bound(factors: Factors) -> float:
    """The dual function, which is below alpha for any positive a and b."""
    m = len(factors.a)
    dual = _total(
        np.array([6.0]),
        2 * np.log(factors.a) / m,
        2 * np.log(factors.b) / m,
        -factors.row_means / m,
        -2 * factors.b / m,
    )
    error = sum_error(m) * factors.row_means.max() + ROUNDINGS * UNIT_ROUNDOFF * dual.size
    return math.nextafter(dual.value - error, -math.inf)


def _upper_bound(factors: Factors) -> float:
    """The objective at the cell-wise constant density, made exactly feasible."""
    m = len(factors.a)
    rounding = sum_error(m)
    masses = factors.diagonal_factors * factors.loads
    unused = 1 - np.pad(masses, 1)
    objective = _total(
        np.array([3.0]),
        2 * factors.row_means * np.log(factors.a) / m,
        2 * masses * np.log(factors.diagonal_factors / 2) / m,
        2 * _mean_x_log_x(unused[:-1], unused[1:]) / m,
    )

    # Adding e[i] + e[j] - mean(e), where e is 1 less the true row means, makes rows and columns
    # exact. That moves the density, and each diagonal's unused share, by at most `moved`.
    moved = 3 * (np.abs(factors.row_means - 1).max() + 2 * rounding) + rounding
    least_density = (factors.a.min() * factors.diagonal_factors.min() / 2) ** 2
    most_density = (factors.a.max() * factors.diagonal_factors.max() / 2) ** 2
    if min(unused.min(), least_density) < 2 * moved:
        raise ArithmeticError("a diagonal is overfull, so this grid gives no upper bound")

    # The slope of x log x is at most 1 + |log x|, and 1 more covers the move itself.
    density_slope = 2 + np.abs(np.log([least_density, most_density])).max()
    unused_slope = 2 - math.log(unused.min())
    slope = density_slope + 4 * unused_slope
    bound = objective.value + rounding * (objective.size + 8) + moved * slope
    return math.nextafter(bound, math.inf)


def _total(*terms: Reals) -> _Total:
    entries = np.concatenate(terms)
    return _Total(math.fsum(entries), math.fsum(np.abs(entries)))


def _mean_x_log_x(start: Reals, end: Reals) -> Reals:
    """The mean of x log x between two values, from above, by a series that does not cancel."""
    middle = (start + end) / 2
    ratio = ((end - start) / (end + start)) ** 2
    series = ratio ** (_SERIES_TERMS + 1)  # This exceeds the rest of the series.
    for k in range(_SERIES_TERMS, 0, -1):
        series += ratio**k / ((2 * k - 1) * 2 * k * (2 * k + 1))
    return np.asarray(middle * (np.log(middle) + series))
