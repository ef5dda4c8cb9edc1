"""The rule for a blank board of even side that is not folded.

A symmetry only reorders the four patterns, and complements them if it swaps the colours. So a state
is kept only if black has at most as many queens as white, and its odd rows equal the highest rank.
A rank is a pattern's value, or its complement's value if that has as many bits and is less. If m
patterns share the highest rank, the state has the weight 8/m, which is why weights are in thirds.
"""


@cython.final
cdef class EvenRule(Rule):
    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        cdef uint32_t complement = self.board.held(WHITE, axis, parity, pattern)
        cdef int excess = 4 * bit_count(pattern) - self.board.n
        if excess > 0:
            return NEVER_KEPT
        if excess < 0 or pattern < complement:
            return pattern
        return NEVER_KEPT if axis == ROWS and parity == ODD else complement

    cdef int weight(self, uint32_t odd_rows) noexcept nogil:
        return THIRDS * SYMMETRIES

    cdef bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        return pattern == odd_rows or pattern == self.board.held(WHITE, ROWS, ODD, odd_rows)
