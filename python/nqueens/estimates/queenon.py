"""The queenon: the limiting density of queens on a large board, here on a grid of m x m cells.

The diagonal lines through the cells' corners cut the grid into 2m strips. Each row and column of
cells has a factor a[i], and each strip has a factor b[k]. By symmetry, the strips of both
directions share those. A diagonal of cells lies across two strips, so its factor is
B[k] = b[k] + b[k + 1]. The density in cell (i, j) is a[i] a[j] B[i + j] B[m - 1 - i + j] / 4.

The factors are right when each row has the mean 1, and when each strip's mass and the share of its
diagonals that no queen uses add up to 1. That share is b[k] itself. An iteration scales each factor
towards those sums.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal
from nqcore.estimates import LANES, sweep
from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.limits import LEAST_GRID, MOST_GRID
from nqueens.base.threads import map_in_order

Reals = NDArray[np.float64]

UNIT_ROUNDOFF = 2.0**-53
#: Roundings allowed for one term outside the native sums, with those of bounds.py's logarithms.
ROUNDINGS = 32

#: The rows are summed in this many parts, whatever the workers, so that results repeat exactly.
_PARTS = 16
#: Grids smaller than this are solved from a flat start, and on the calling thread.
_SMALL_GRID = 512
#: Once every equation holds so closely, the strips' factors are left as they are.
_SETTLED_ERROR = 1e-9
#: An iteration that takes more rounds than this has failed.
_MOST_ROUNDS = 1000


class Factors(NamedTuple):
    """Factors for the rows and the diagonal strips, and the sums that follow from them."""

    a: Reals
    b: Reals
    #: B, which is b[k] + b[k + 1] for each diagonal of cells.
    diagonal_factors: Reals
    #: The density's mean in each row.
    row_means: Reals
    #: Its mass along each diagonal of cells, divided by that diagonal's ``diagonal_factors``.
    loads: Reals


def queenon(m: int = 256, *, workers: int | None = None) -> Reals:
    """The limiting density of queens, on an m x m grid. Every row and column has mean 1.

    >>> density = queenon(64)
    >>> print(density[0, 0].round(2), density[0, 32].round(2))
    0.47 1.39
    """
    m = integer("m", m, LEAST_GRID, MOST_GRID)
    machine.require_memory(8 * m * m, f"a queenon on {m:,} x {m:,} cells")
    factors = find_factors(m, machine.worker_count(workers))
    density = np.empty((m, m))
    for i in range(m):
        rising = factors.diagonal_factors[i : i + m]
        falling = factors.diagonal_factors[m - 1 - i : 2 * m - 1 - i]
        density[i] = factors.a[i] * factors.a * rising * falling / 4
    return density


def find_factors(m: int, workers: int) -> Factors:
    """Iterate to the fixed point, then balance the rows alone as far as rounding allows."""
    if m < _SMALL_GRID:
        a = np.ones(m)
        b = np.ones(2 * m)
    else:
        coarse = find_factors(m // 2, workers)
        a = _refined(coarse.a, m)
        b = _refined(coarse.b, 2 * m)

    strips_are_settled = False
    for _ in range(_MOST_ROUNDS):
        factors = _with_sums(a, b, workers)
        loads = np.pad(factors.loads, 1)
        # The unused share b, and the mass from the diagonals of cells on either side.
        strip_totals = b * (1 + loads[:-1] + loads[1:])
        row_error = np.abs(factors.row_means - 1).max()
        strip_error = np.abs(strip_totals - 1).max()
        if max(row_error, strip_error) < _SETTLED_ERROR:
            strips_are_settled = True
        if strips_are_settled and row_error < sum_error(m):
            return factors
        a = a / np.sqrt(factors.row_means)
        if not strips_are_settled:
            b = b / np.sqrt(strip_totals)
    raise ArithmeticError("the queenon's equations did not converge")


def sum_error(m: int) -> float:
    """A bound on the relative error of ``row_means`` and ``loads``.

    It is one rounding for each addition in the longest run behind any one sum, and ROUNDINGS more.
    """
    along_a_row = m // LANES + LANES
    in_one_part = min(m, _SMALL_GRID) // 2
    in_many_parts = m // _PARTS + _PARTS
    return (max(along_a_row, in_one_part, in_many_parts) + ROUNDINGS) * UNIT_ROUNDOFF


def _refined(values: Reals, size: int) -> Reals:
    """The same curve, at the middles of so many cells."""
    return np.interp(_middles(size), _middles(len(values)), values)


def _middles(cells: int) -> Reals:
    return (np.arange(cells, dtype=np.float64) + 0.5) / cells


def _with_sums(a: Reals, b: Reals, workers: int) -> Factors:
    # bounds.py relies on exact symmetry. It also lets the top half of the grid stand for the whole.
    a = (a + a[::-1]) / 2
    b = (b + b[::-1]) / 2
    diagonal_factors = b[:-1] + b[1:]
    m = len(a)
    half = (m + 1) // 2
    weights = a[:half].copy()
    weights[m // 2 :] /= 2  # The middle row of an odd grid is in both halves.
    row_sums = np.empty(m)

    def sweep_rows(rows: range, signal: Signal) -> Reals:
        """Fill in these rows' sums, and return what they add to each diagonal."""
        sums = np.zeros(2 * m - 1)
        sweep(
            a, diagonal_factors, weights[rows.start : rows.stop], rows.start, row_sums, sums, signal
        )
        return sums

    if m < _SMALL_GRID:
        diagonal_sums = sweep_rows(range(half), Signal())
    else:
        parts = [range(half * i // _PARTS, half * (i + 1) // _PARTS) for i in range(_PARTS)]
        diagonal_sums = np.sum(map_in_order(sweep_rows, parts, workers), axis=0)
    row_sums[half:] = row_sums[: m // 2][::-1]
    row_means = a * row_sums / (4 * m)
    loads = (diagonal_sums + diagonal_sums[::-1]) / (4 * m)
    return Factors(a, b, diagonal_factors, row_means, loads)
