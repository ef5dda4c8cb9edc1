"""How the count grows: the n-queens constant, the queenon, and the random greedy process.

Simkin proved that Q(n) = ((1 ± o(1)) n e^-alpha)^n. docs/estimating.md gives the equations that
are solved here, and says what the bounds do and do not prove.
"""

import math
import random
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal
from nqcore.estimates import LANES, place_greedily, sweep
from nqueens.base import machine
from nqueens.base.arguments import clash, flag, integer, seed_of
from nqueens.base.limits import LEAST_GRID, MOST_GREEDY_SIDE, MOST_GRID
from nqueens.base.threads import call, map_in_order
from nqueens.boards.squares import Integers

__all__ = ["constant_bounds", "queenon", "random_greedy"]

Reals = NDArray[np.float64]


_UNIT_ROUNDOFF = 2.0**-53
#: Roundings allowed for one term outside the native sums, its logarithm's few ulps included.
_ROUNDINGS = 32
#: The rows are summed in this many parts, whatever the workers, so that results repeat exactly.
_PARTS = 16
#: Grids smaller than this are solved from a flat start, and on the calling thread.
_SMALL_GRID = 512
_GREEDY_GRID = 256


class _State(NamedTuple):
    """Factors for the rows and the diagonal strips, and the sums that follow from them."""

    a: Reals
    b: Reals
    #: b[k] + b[k + 1], for each diagonal of cells.
    pairs: Reals
    #: The density's mean in each row.
    row_means: Reals
    #: Its mass along each diagonal of cells, divided by that diagonal's ``pairs``.
    loads: Reals


def constant_bounds(m: int = 2048, *, workers: int | None = None) -> tuple[float, float]:
    """A lower and an upper bound on the n-queens constant alpha, from an m x m grid.

    Both are rounded outwards, past a bound on their rounding error. The gap is about 1.25 / m^2.
    Time grows as m^2, and memory as m.

    >>> lower, upper = constant_bounds(256)
    >>> print(f"{lower:.7f} {upper:.7f}")
    1.9439837 1.9440027
    """
    m, workers = integer("m", m, LEAST_GRID, MOST_GRID), machine.worker_count(workers)
    state = _solve(m, workers)
    return _lower_bound(state), _upper_bound(state)


def queenon(m: int = 256, *, workers: int | None = None) -> Reals:
    """The limiting density of queens, on an m x m grid. Every row and column has mean 1.

    >>> density = queenon(64)
    >>> print(density[0, 0].round(2), density[0, 32].round(2))
    0.47 1.39
    """
    m = integer("m", m, LEAST_GRID, MOST_GRID)
    machine.require_memory(8 * m * m, f"a queenon on {m:,} x {m:,} cells")
    state = _solve(m, machine.worker_count(workers))
    density = np.empty((m, m))
    for i in range(m):
        density[i] = (
            state.a[i] * state.a * state.pairs[i : i + m] * state.pairs[m - 1 - i :][:m] / 4
        )
    return density


def random_greedy(
    n: int, *, torus: bool = False, weighted: bool = False, seed: int | None = None
) -> Integers:
    """Put queens on random free squares until none is left; return the squares, in that order.

    The result has a ``(row, column)`` row for each queen, and usually fewer than n. Squares are
    equally likely or, if ``weighted``, as likely as the queenon is dense there.

    >>> random_greedy(1000, torus=True, seed=1).shape
    (934, 2)
    """
    n, seed = integer("n", n, most=MOST_GREEDY_SIDE), seed_of(seed)
    torus, weights = flag("torus", torus), np.ones((1, 1))
    if flag("weighted", weighted):
        if torus:
            raise clash("weighted", "torus", "the torus's queenon is uniform")
        weights = _greedy_weights()
    queens = np.empty((n, 2), np.int64)
    state = random.Random(seed).getrandbits(64)
    return queens[: call(partial(place_greedily, queens, torus, weights, state))]


@lru_cache(1)
def _greedy_weights() -> Reals:
    density = queenon(_GREEDY_GRID)
    return np.asarray(density / density.max())


def _solve(m: int, workers: int) -> _State:
    """Iterate to the fixed point, then balance the rows alone as far as rounding allows."""
    if m < _SMALL_GRID:
        a, b = np.ones(m), np.ones(2 * m)
    else:
        coarse = _solve(m // 2, workers)
        a, b = _refined(coarse.a, m), _refined(coarse.b, 2 * m)
    settled = False
    for _ in range(1000):
        state = _evaluate(a, b, workers)
        row_error = np.abs(state.row_means - 1).max()
        loads = np.pad(state.loads, 1)
        strip_totals = b * (1 + loads[:-1] + loads[1:])
        settled = settled or max(row_error, np.abs(strip_totals - 1).max()) < 1e-9
        if settled and row_error < _sum_error(m):
            return state
        a, b = a / np.sqrt(state.row_means), b if settled else b / np.sqrt(strip_totals)
    raise ArithmeticError("the queenon's equations did not converge")


def _refined(values: Reals, size: int) -> Reals:
    old, new = ((np.arange(count) + 0.5) / count for count in (len(values), size))
    return np.interp(new, old, values)


def _evaluate(a: Reals, b: Reals, workers: int) -> _State:
    # The bounds rest on exact symmetry. It also lets the top half of the grid stand for the whole.
    a, b, m = (a + a[::-1]) / 2, (b + b[::-1]) / 2, len(a)
    pairs, half = b[:-1] + b[1:], (m + 1) // 2
    weights, row_sums = a[:half].copy(), np.empty(m)
    weights[m // 2 :] /= 2

    def sweep_rows(rows: range, signal: Signal) -> Reals:
        sums = np.zeros(2 * m - 1)
        sweep(a, pairs, weights[rows.start : rows.stop], rows.start, row_sums, sums, signal)
        return sums

    if m < _SMALL_GRID:
        sums = sweep_rows(range(half), Signal())
    else:
        parts = [range(half * i // _PARTS, half * (i + 1) // _PARTS) for i in range(_PARTS)]
        sums = np.sum(map_in_order(sweep_rows, parts, workers), axis=0)
    row_sums[half:] = row_sums[: m // 2][::-1]
    return _State(a, b, pairs, a * row_sums / (4 * m), (sums + sums[::-1]) / (4 * m))


def _sum_error(m: int) -> float:
    """A bound on the relative error of ``row_means`` and ``loads``: their longest chain."""
    chain = max(m // LANES + LANES, min(m, _SMALL_GRID) // 2, m // _PARTS + _PARTS)
    return (chain + _ROUNDINGS) * _UNIT_ROUNDOFF


def _total(*terms: Reals) -> tuple[float, float]:
    """The sum of every entry, correctly rounded, and the sum of their sizes."""
    entries = np.concatenate(terms)
    return math.fsum(entries), math.fsum(np.abs(entries))


def _lower_bound(state: _State) -> float:
    """The dual function, which is below alpha for any positive a and b."""
    a, b, m = state.a, state.b, len(state.a)
    value, size = _total(
        np.array([6.0]), 2 * np.log(a) / m, 2 * np.log(b) / m, -state.row_means / m, -2 * b / m
    )
    error = _sum_error(m) * state.row_means.max() + _ROUNDINGS * _UNIT_ROUNDOFF * size
    return math.nextafter(value - error, -math.inf)


def _upper_bound(state: _State) -> float:
    """The objective at the cell-wise constant density, made exactly feasible."""
    a, pairs, m, rounding = state.a, state.pairs, len(state.a), _sum_error(len(state.a))
    masses = pairs * state.loads
    unused = 1 - np.pad(masses, 1)
    value, size = _total(
        np.array([3.0]),
        2 * state.row_means * np.log(a) / m,
        2 * masses * np.log(pairs / 2) / m,
        2 * _mean_x_log_x(unused[:-1], unused[1:]) / m,
    )
    # Adding e[i] + e[j] - mean(e), where e is 1 less the true row means, makes rows and columns
    # exact. That moves the density, and each diagonal's unused share, by at most `moved`.
    moved = 3 * (np.abs(state.row_means - 1).max() + 2 * rounding) + rounding
    densities = [(pick(a) * pick(pairs) / 2) ** 2 for pick in (np.min, np.max)]
    if min(unused.min(), densities[0]) < 2 * moved:
        raise ArithmeticError("a diagonal is overfull, so this grid gives no upper bound")
    # The slope of x log x is at most 1 + |log x|, and 1 more covers the move itself.
    slope = 2 + np.abs(np.log(densities)).max() + 4 * (2 - math.log(unused.min()))
    return math.nextafter(value + rounding * (size + 8) + moved * slope, math.inf)


def _mean_x_log_x(start: Reals, end: Reals) -> Reals:
    """The mean of x log x between two values, from above, by a series that does not cancel."""
    middle, terms = (start + end) / 2, 24
    ratio = ((end - start) / (end + start)) ** 2
    series = ratio ** (terms + 1)  # exceeds the rest of the series
    for k in range(terms, 0, -1):
        series += ratio**k / ((2 * k - 1) * 2 * k * (2 * k + 1))
    return np.asarray(middle * (np.log(middle) + series))
