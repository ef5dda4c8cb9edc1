cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from nqcore.torus.triples cimport MOST_TORUS_SIDE, Square, Triples

cdef enum:
    VIEWS = 4
    # More words in a view pack earlier, and so less often, but slow every node.
    VIEW_WORDS = 3
    WORDS = VIEWS * VIEW_WORDS
    # Fewer than a view's bits, because a field never straddles two words.
    MOST_PACKED = 180


cdef struct Views:
    uint64_t words[WORDS]


ctypedef void (*OnSolution)(void* context) noexcept nogil


@cython.final
cdef class Packing:
    cdef Triples triples
    cdef int n
    cdef int orbit                      # triples of earlier orbits are forbidden
    cdef Square queens[MOST_TORUS_SIDE]
    cdef OnSolution on_solution
    cdef void* context

    cdef int first_queens               # how many stood before the squares were packed
    cdef Square squares[MOST_PACKED]
    cdef uint8_t lines[MOST_PACKED][VIEWS]
    cdef uint8_t number_of[32][32]      # by row and column; MOST_PACKED if the square is not free
    cdef uint8_t number_at[WORDS][64]
    cdef Views lows, highs              # each field's lowest and highest bit
    cdef Views alone[MOST_PACKED + 1]   # a square's own four bits
    cdef Views on_line[VIEWS][32]       # the bits of all the squares on a line
    cdef Views survivors[MOST_PACKED]   # what a queen on a square leaves, once `known`
    cdef char known[MOST_PACKED]

    cdef bint complete(self, const uint32_t* free, int placed) noexcept nogil
