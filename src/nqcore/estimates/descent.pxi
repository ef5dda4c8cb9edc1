"""An unbiased sample of the count, from one random descent of the search tree.

Each step takes the row with the fewest free squares, and draws one of those squares with a
probability in proportion to its weight. The last few rows are counted exactly. The sample is that
exact count, divided by the probability of all the draws, or 0 at a dead end. The mean of the
samples is the number of solutions.
"""

cdef enum:
    _MOST_DESCENT_SIDE = 64

MOST_DESCENT_SIDE = _MOST_DESCENT_SIDE


cdef struct Lines:
    # The lines that are still free. Each family of diagonals is a 128-bit mask, with the low word
    # first, and shifting the mask lines it up with a row's columns. On the torus, each diagonal has
    # two bits, n apart.
    uint64_t rows, columns
    uint64_t sums[2]
    uint64_t differences[2]


cdef inline uint64_t shifted(const uint64_t* mask, int by) noexcept nogil:
    return (mask[0] >> by) | ((mask[1] << 1) << (63 - by))


@cython.final
cdef class Descent:
    """Draws samples for a board whose squares have these weights. Threads can share one object."""

    cdef const double[:, ::1] weights
    cdef int n, exact_rows
    cdef bint torus

    def __cinit__(self, const double[:, ::1] weights, bint torus, int exact_rows):
        self.n = len(weights)
        if not 0 < exact_rows <= self.n <= _MOST_DESCENT_SIDE:
            raise ValueError("no such descent")
        self.weights = weights
        self.torus = torus
        self.exact_rows = exact_rows

    def sample(self, double[::1] out, uint64_t seed, Signal signal not None) -> None:
        """Fill `out` with the natural logarithms of independent samples."""
        cdef Py_ssize_t i
        with nogil:
            for i in range(out.shape[0]):
                if not signal.halted:
                    out[i] = log(self.descend(&seed))

    cdef double descend(self, uint64_t* state) noexcept nogil:
        cdef uint64_t full = low_bits(64), free, left
        cdef Lines lines = Lines(low_bits(self.n), low_bits(self.n), [full, full], [full, full])
        cdef double score = 1, total, target
        cdef int row = 0, column = 0, _
        for _ in range(self.n - self.exact_rows):
            free = left = self.tightest_row(&lines, &row)
            total = 0
            while left:
                total += self.weights[row, lowest_bit(left)]
                left &= left - 1
            if not free:
                return 0
            target = total * uniform(state)
            while free and target >= 0:
                column = lowest_bit(free)
                free &= free - 1
                target -= self.weights[row, column]
            score *= total / self.weights[row, column]
            self.take(&lines, row, column)
        return score * self.completions(&lines)

    cdef uint64_t completions(self, const Lines* lines) noexcept nogil:
        cdef int row = 0
        cdef uint64_t free = self.tightest_row(lines, &row), total = 0
        cdef Lines child
        if lines.rows == bit(row):
            return free != 0
        while free:
            child = lines[0]
            self.take(&child, row, lowest_bit(free))
            free &= free - 1
            total += self.completions(&child)
        return total

    cdef inline uint64_t tightest_row(self, const Lines* lines, int* row) noexcept nogil:
        """Set `row` to the row with the fewest free squares, and return a mask of those squares.

        Return 0 if some line that needs a queen has no free square left.
        """
        cdef int n = self.n, least = 65 * 64, candidate
        cdef uint64_t left = lines.rows, columns = 0, sums = 0, differences = 0, free
        while left:
            candidate = lowest_bit(left)
            left &= left - 1
            free = self.free_in(lines, candidate)
            least = min(least, bit_count(free) * 64 + candidate)
            columns |= free
            if self.torus:
                sums |= (free << candidate) | ((free >> 1) >> (n - 1 - candidate))
                differences |= (free << (n - 1 - candidate)) | ((free >> 1) >> candidate)
        row[0] = least % 64
        cdef uint64_t missed = (lines.sums[0] ^ sums) | (lines.differences[0] ^ differences)
        if columns != lines.columns or (self.torus and missed & low_bits(n)):
            return 0
        return self.free_in(lines, row[0])

    cdef inline uint64_t free_in(self, const Lines* lines, int row) noexcept nogil:
        return (
            lines.columns & shifted(lines.sums, row) & shifted(lines.differences, self.n - 1 - row)
        )

    cdef inline void take(self, Lines* lines, int row, int column) noexcept nogil:
        lines.rows ^= bit(row)
        lines.columns ^= bit(column)
        self.take_diagonal(lines.sums, row + column)
        self.take_diagonal(lines.differences, self.n - 1 - row + column)

    cdef inline void take_diagonal(self, uint64_t* mask, int line) noexcept nogil:
        mask[line >> 6] &= ~bit(line & 63)
        if self.torus:
            line += self.n if line < self.n else -self.n
            mask[line >> 6] &= ~bit(line & 63)
