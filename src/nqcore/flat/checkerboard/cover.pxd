cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.flat.checkerboard.loops cimport LINES
from nqcore.flat.checkerboard.states cimport MOST_COLUMN_PATTERNS, Patterns, States


cdef struct Prefix:
    uint64_t path       # its columns in the order to fill them, four bits each, the first lowest
    uint32_t columns
    int first, count    # its range of the members


cdef struct Candidate:
    uint32_t columns
    float shrink


@cython.final
cdef class Cover:
    cdef States states
    cdef int most_columns    # that a prefix's members may have among them, besides its own
    cdef int count
    cdef Prefix prefixes[MOST_COLUMN_PATTERNS]
    cdef uint16_t members[MOST_COLUMN_PATTERNS]    # places in the list of patterns
    cdef uint16_t turns[MOST_COLUMN_PATTERNS]      # by place: which choice gave it its subset
    cdef uint16_t* gain           # by set of columns: how many uncovered sets contain it
    cdef Candidate* candidates    # the sets that have had a gain
    cdef float shrink[LINES]      # by column: how much shorter its queen leaves a list
    cdef int candidate_count

    cdef void build(self, int parity, const uint16_t* patterns, int count) noexcept nogil
    cdef void choose(self, uint16_t* sets, int count, int short_by) noexcept nogil
    cdef uint32_t reach(
        self, uint32_t prefix, const uint16_t* sets, const uint16_t* places, int count
    ) noexcept nogil
    cdef void tally(self, uint32_t columns, int short_by, int change) noexcept nogil
    cdef void add_candidate(self, uint32_t columns) noexcept nogil
    cdef uint32_t best_candidate(self) noexcept nogil


cdef inline int column_at(uint64_t path, int level) noexcept nogil:
    """The column that takes a path from this level to the next."""
    return path >> 4 * level & 15
