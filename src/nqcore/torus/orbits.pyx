"""Count the torus by orbits of triples.

Every solution has a first orbit (see triples.pyx) of which it holds a triple, and m such triples.
So for each orbit: place its first triple, complete the board without making a triple of an earlier
orbit, and weigh each completion (size of the orbit) / m. The sum is exact, in fractions; n^2 / 6
times it is the count, as sizes count ordered triples that start at the origin.

The first queens go in the rows with the fewest free squares, and packed.pyx does the rest.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from fractions import Fraction

from nqcore.base.bits cimport bit, bit_count, low_bits, lowest_bit
from nqcore.base.debug cimport invariant
from nqcore.base.kernel cimport Kernel
from nqcore.torus.packed cimport MOST_PACKED, Packing
from nqcore.torus.triples cimport (
    MOST_TORUS_SIDE, Square, Third, Triples, shifted, step, thirds_of, wrap,
)

cdef enum:
    MOST_TRIPLES = MOST_TORUS_SIDE * (MOST_TORUS_SIDE - 1) * (MOST_TORUS_SIDE - 2) // 6


cdef struct Rows:
    uint32_t free[MOST_TORUS_SIDE]    # 0 in a row that has its queen
    uint32_t open


cdef void on_solution(void* kernel) noexcept nogil:
    (<OrbitsKernel>kernel).record()


@cython.final
cdef class OrbitsKernel(Kernel):
    """Unit `prefix * orbits + orbit` starts from that orbit's triple. The prefix's digits in base
    n, least first, are the columns of the first `depth` open rows.

    `turns` is 0 to count solutions. At 1, a solution counts once for each shift that fixes it, and
    at 8, for each shift combined with a rotation or reflection.
    """

    cdef Triples triples
    cdef Packing packing
    cdef Square* queens
    cdef int n, depth, turns, orbit
    cdef uint64_t numerators[MOST_TRIPLES + 1]  # by m, for this run's finished units
    cdef uint64_t pending[MOST_TRIPLES + 1]     # and for the unit in hand
    cdef int most_pending                       # the highest m there

    def __cinit__(self, Triples triples not None, int depth, int turns):
        if not 0 <= depth < triples.n - 3:
            raise ValueError("a unit must leave some rows open")
        self.triples = triples
        self.n = triples.n
        self.depth = depth
        self.turns = turns
        self.packing = Packing(triples)
        self.packing.on_solution = on_solution
        self.packing.context = <void*>self
        self.queens = self.packing.queens

    def run(self, start, stop, signal):
        cdef int m
        memset(self.numerators, 0, sizeof(self.numerators))
        end, subtotal = Kernel.run(self, start, stop, signal)
        for m in range(1, MOST_TRIPLES + 1):
            if self.numerators[m]:
                subtotal += Fraction(self.numerators[m], m)
        return end, subtotal

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef int n = self.n, placed, row = 0
        cdef uint64_t prefix = unit // self.triples.count
        cdef Rows rows
        self.orbit = self.packing.orbit = unit % self.triples.count
        self.queens[0] = Square(0, 0)
        self.queens[1] = self.triples.orbits[self.orbit].second
        self.queens[2] = self.triples.orbits[self.orbit].third
        for placed in range(3, 3 + self.depth):
            row += 1
            while row == self.queens[1].row or row == self.queens[2].row:
                row += 1
            self.queens[placed] = Square(row, prefix % n)
            prefix //= n
            if not self.is_allowed(placed):
                return 0
        rows.open = low_bits(n)
        for row in range(n):
            rows.free[row] = rows.open
        for placed in range(3 + self.depth):
            self.place(&rows, placed)
        self.search(&rows, 3 + self.depth)
        return 0

    cdef void close_unit(self, bint finished) noexcept nogil:
        cdef int m
        for m in range(1, self.most_pending + 1):
            self.numerators[m] += self.pending[m] if finished else 0
            self.pending[m] = 0
        self.most_pending = 0

    cdef bint is_allowed(self, int queen) noexcept nogil:
        """Whether a queen makes only non-attacking triples, of this orbit or later ones."""
        cdef int n = self.n, a, b
        cdef const uint16_t* orbits
        for a in range(queen):
            orbits = self.triples.orbit_of + step(self.queens[queen], self.queens[a], n) * n * n
            for b in range(a):
                if not (
                    self.orbit <= orbits[step(self.queens[queen], self.queens[b], n)]
                    < self.triples.count
                ):
                    return False
        return True

    cdef void place(self, Rows* rows, int queen) noexcept nogil:
        """Remove the squares that a queen attacks, or that would make a forbidden triple."""
        cdef Square at = self.queens[queen], banned
        cdef int n = self.n, row, distance, other
        cdef const Third* third
        rows.open ^= bit(at.row)
        rows.free[at.row] = 0
        for row in range(n):
            distance = wrap(row - at.row, n)
            rows.free[row] &= ~(
                bit(at.column) | bit(wrap(at.column + distance - n, n))
                | bit(wrap(at.column - distance, n))
            )
        for other in range(queen):
            third = thirds_of(self.triples, at, self.queens[other])
            while third.orbit < self.orbit:
                banned = shifted(third.square, at, n)
                rows.free[banned.row] &= ~bit(banned.column)
                third += 1

    cdef void search(self, const Rows* rows, int placed) noexcept nogil:
        cdef int total = 0, fewest = self.n + 1, best = 0, row, count
        cdef uint32_t left = rows.open
        cdef Rows child
        while left:
            row = lowest_bit(left)
            left &= left - 1
            count = bit_count(rows.free[row])
            total += count
            if count < fewest:
                fewest, best = count, row
        if not fewest or total <= MOST_PACKED and self.packing.complete(rows.free, placed):
            return
        left = rows.free[best]
        while left and not self.signal.halted:
            self.queens[placed] = Square(best, lowest_bit(left))
            left &= left - 1
            child = rows[0]
            self.place(&child, placed)
            self.search(&child, placed + 1)

    cdef void record(self) noexcept nogil:
        """Weigh a full board, unless it holds a triple of an earlier orbit."""
        cdef int n = self.n, m = 0, a, b, c, orbit
        cdef int steps[MOST_TORUS_SIDE]
        cdef const uint16_t* orbits
        for a in range(n - 1, 1, -1):
            for b in range(a):
                steps[b] = step(self.queens[a], self.queens[b], n)
                orbits = self.triples.orbit_of + steps[b] * n * n
                for c in range(b):
                    orbit = orbits[steps[c]]
                    if orbit < self.orbit:
                        return
                    m += orbit == self.orbit
        invariant(0 < m <= MOST_TRIPLES)     # the board holds the triple that it started from
        self.most_pending = max(self.most_pending, m)
        self.pending[m] += self.triples.orbits[self.orbit].size * max(self.stabiliser(), 1)

    cdef int stabiliser(self) noexcept nogil:
        """How many of the chosen maps take the board to itself."""
        cdef int n = self.n, fixed = 0, turn, target, i
        cdef uint8_t column_of[MOST_TORUS_SIDE]
        cdef Square image
        for i in range(n):
            column_of[self.queens[i].row] = self.queens[i].column
        for turn in range(self.turns):
            # The first queen is on the origin, so the shift is the queen that she goes to.
            for target in range(n):
                for i in range(1, n):
                    image = self.queens[i]
                    if turn & 1:
                        image.row = wrap(-image.row, n)
                    if turn & 2:
                        image.column = wrap(-image.column, n)
                    if turn & 4:
                        image.row, image.column = image.column, image.row
                    image = shifted(image, self.queens[target], n)
                    if column_of[image.row] != image.column:
                        break
                else:
                    fixed += 1
        return fixed
