cimport cython
from libc.stdint cimport uint32_t

from nqcore.torus.board cimport MOST_SIDE, Board, Pair, Square
from nqcore.torus.weighing cimport Scales


cdef struct Rule:
    Pair others        # an image's two other squares, as steps from the first of two queens
    uint32_t next      # the next rule for the same step between those, or 0


@cython.final
cdef class Clashes:
    cdef Scales scales
    cdef int n
    cdef Rule* rules
    cdef uint32_t* first_rule     # by the step between two queens
    cdef Pair* pairs
    cdef size_t most_rules, most_pairs
    cdef size_t ends[MOST_SIDE + 2]    # the board with k queens has the pairs from ends[k] on

    cdef void strike(self, Board* board, const Square* seeds, int count) noexcept nogil
    cdef void write_rules(self) noexcept nogil
    cdef void add_queen(self, Board* board, const Square* queens) noexcept nogil
