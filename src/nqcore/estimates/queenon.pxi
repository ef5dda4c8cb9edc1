"""The O(m^2) part of one round of the queenon's equations, in O(m) memory.

The queenon is the limiting density of queens on a large board, here on a grid of m x m cells. Each
row and column of cells has a factor a, and each diagonal has a factor B. Four times the density in
cell (i, j) is a[i] a[j] B[i + j] B[m - 1 - i + j].

Every term is positive. So a sum's relative error, in units of one rounding, is at most the length
of its longest chain of operations. For a row, that length is m / LANES + LANES + 2.
"""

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
    """Add up the terms of len(weights) rows, starting at row `first`.

    `diagonals` is B, and `weights` replaces a[i] for those rows. `row_sums[i]` is set to the sum of
    row i's terms, without the factor a[i]. Each term is also added to `diagonal_sums[i + j]`,
    without the factor B[i + j].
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
