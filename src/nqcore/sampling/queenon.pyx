"""The O(m^2) part of one round of the queenon's equations, in O(m) memory.

With a factor a for each row and column and B for each diagonal of cells, four times the density is
a[i] a[j] B[i + j] B[m - 1 - i + j]. Every term is positive, so a sum's relative rounding error is
at most its longest chain of operations: m / LANES + LANES + 2 for a row.
"""

from nqcore.base.kernel cimport Signal

cdef enum:
    _LANES = 8      # partial sums in a row, which the compiler keeps in vectors

LANES = _LANES


def sweep(
    const double[::1] a,
    const double[::1] diagonals,
    const double[::1] weights,
    Py_ssize_t first,
    double[::1] row_sums,
    double[::1] diagonal_sums,
    Signal signal not None,
) -> None:
    """Sum the rows from `first`, one for each of `weights`, which stand in for their a[i].

    `row_sums[i]` gets the row's sum without a[i]. `diagonal_sums[i + j]` gains each term without
    B[i + j].
    """
    cdef Py_ssize_t m = len(a), i, j, start, lane
    cdef const double* rising
    cdef const double* falling
    cdef double* sums
    cdef double partial[_LANES]
    cdef double weight, total
    with nogil:
        for i in range(first, first + weights.shape[0]):
            if signal.halted:
                break
            rising, falling, sums = &diagonals[i], &diagonals[m - 1 - i], &diagonal_sums[i]
            weight, total = weights[i - first], 0
            for j in range(m):
                sums[j] += weight * (a[j] * falling[j])
            for lane in range(_LANES):
                partial[lane] = 0
            for start in range(m // _LANES):
                for lane in range(_LANES):
                    j = start * _LANES + lane
                    partial[lane] += a[j] * falling[j] * rising[j]
            for j in range(m - m % _LANES, m):
                partial[j % _LANES] += a[j] * falling[j] * rising[j]
            for lane in range(_LANES):
                total += partial[lane]
            row_sums[i] = total
