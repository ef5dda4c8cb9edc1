"""Count the non-attacking sets of k queens among some squares that have eight symmetries.

The squares come sorted into their orbits. Every set has a first orbit that it touches, in m
squares. By symmetry it is enough to count the sets that hold that orbit's first square, each with
weight (size of the orbit) / m. An orbit holds at most four non-attacking queens, so subtotals are
whole in twelfths.

A set is built in increasing order. Its candidates are a bit set, and the last queen is a count of
bits.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t

from nqcore.base.bits cimport bit, bit_count, lowest_bit
from nqcore.base.kernel cimport Kernel

cdef enum:
    FULL_WEIGHT = 12    # of a set with one queen in its first orbit, in twelfths


@cython.final
cdef class FewerKernel(Kernel):
    """`lines` has each square's four lines, and `starts` each orbit's first square and the end.

    Unit `square * orbits + orbit` counts the sets that begin with the orbit's first square and
    then that square. For one queen, the two are the same square.
    """

    cdef const int32_t[::1] starts
    cdef int queens, words
    cdef uint64_t* later       # for each square, the later ones that it does not attack
    cdef uint64_t* stack

    def __cinit__(self, const int32_t[:, ::1] lines, const int32_t[::1] starts, int queens):
        cdef int squares = len(lines), a, b
        cdef const int32_t* first
        cdef const int32_t* second
        if queens < 1:
            raise ValueError("at least one queen is needed")
        self.starts = starts
        self.queens = queens
        self.words = squares // 64 + 1
        self.later = <uint64_t*>self.memory.take(squares * self.words, sizeof(uint64_t))
        self.stack = <uint64_t*>self.memory.take(queens * self.words, sizeof(uint64_t))
        with nogil:
            for a in range(squares):
                first = &lines[a, 0]
                for b in range(a + 1, squares):
                    second = &lines[b, 0]
                    self.later[a * self.words + b // 64] |= <uint64_t>(
                        (first[0] != second[0]) & (first[1] != second[1])
                        & (first[2] != second[2]) & (first[3] != second[3])
                    ) << b % 64

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef int orbits = self.starts.shape[0] - 1, second = unit // orbits
        cdef int first = self.starts[unit % orbits], end = self.starts[unit % orbits + 1]
        cdef const uint64_t* candidates = self.later + first * self.words
        if self.queens == 1:
            return FULL_WEIGHT * (end - first) if second == first else 0
        if not candidates[second // 64] & bit(second % 64):
            return 0
        self.narrow(candidates, second, self.stack)
        return (end - first) * self.weigh(
            self.stack, second, self.queens - 2, end, 1 + (second < end)
        )

    cdef inline int narrow(self, const uint64_t* old, int square, uint64_t* new) noexcept nogil:
        """The candidates that follow a square, and how many. Earlier words are left stale."""
        cdef const uint64_t* later = self.later + square * self.words
        cdef int word, count = 0
        for word in range(square // 64, self.words):
            new[word] = old[word] & later[word]
            count += bit_count(new[word])
        return count

    cdef uint64_t weigh(
        self, uint64_t* candidates, int last, int wanted, int orbit_end, int in_orbit
    ) noexcept nogil:
        """Sum FULL_WEIGHT / m over the completions, taking the first orbit's squares one by one."""
        cdef uint64_t total = 0
        cdef int square
        if not wanted:
            return FULL_WEIGHT // in_orbit
        for square in range(last + 1, orbit_end):
            if candidates[square // 64] & bit(square % 64):
                candidates[square // 64] ^= bit(square % 64)
                self.narrow(candidates, square, candidates + self.words)
                total += self.weigh(
                    candidates + self.words, square, wanted - 1, orbit_end, in_orbit + 1
                )
        return total + FULL_WEIGHT // in_orbit * self.complete(candidates, last, wanted)

    cdef uint64_t complete(self, uint64_t* candidates, int last, int wanted) noexcept nogil:
        cdef uint64_t* deeper = candidates + self.words
        cdef uint64_t total = 0, left
        cdef int word, square, count
        for word in range(last // 64, self.words):
            left = candidates[word]
            if wanted == 1:
                total += bit_count(left)
                continue
            while left and not self.signal.halted:
                square = 64 * word + lowest_bit(left)
                left &= left - 1
                count = self.narrow(candidates, square, deeper)
                if wanted == 2:
                    total += count
                elif count >= wanted - 1:
                    total += self.complete(deeper, square, wanted - 1)
        return total
