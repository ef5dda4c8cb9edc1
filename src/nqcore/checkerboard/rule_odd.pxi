"""The rule for a blank board of odd side, whose symmetries keep both colours and parities.

A state is kept if its odd rows and its odd columns are each at most their mirror image, and the
columns are at most the rows. Each of those three comparisons that is strict doubles the weight.
"""


@cython.final
cdef class OddRule(Rule):
    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        if parity == EVEN:
            return 0
        return pattern if pattern <= self.board.mirror(pattern) else NEVER_KEPT

    cdef int weight(self, uint32_t odd_rows) noexcept nogil:
        return THIRDS * images(odd_rows, self.board.mirror(odd_rows))

    cdef int factor(self, uint32_t odd_rows, int parity, uint32_t columns) noexcept nogil:
        if parity == EVEN:
            return 1
        return images(columns, self.board.mirror(columns)) * images(columns, odd_rows)
