cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.kernel cimport Memory
from nqcore.flat.checkerboard.colour cimport Colour, Group, Outcome
from nqcore.flat.checkerboard.loops cimport LINES
from nqcore.flat.checkerboard.states cimport MOST_COLUMN_PATTERNS, States


cdef enum Mode:
    EVERY_GROUP
    # These two serve forecasts.
    ONE_GROUP
    ONLY_WORDS


cdef struct Base:
    int spread
    uint16_t columns, place


@cython.final
cdef class Lanes:
    cdef Memory memory
    cdef States states
    cdef Colour colour
    cdef Base order[MOST_COLUMN_PATTERNS]
    cdef int count
    cdef Group group
    cdef uint64_t* words        # the group's
    cdef uint64_t* found        # base words that wait for a lane
    cdef size_t found_count, most_found
    cdef uint64_t squares[LINES][LINES]     # by the colour's odd rows in turn, then by column
    cdef int place              # of the columns in hand
    cdef Outcome outcome
    cdef Mode mode
    cdef size_t words_done

    cdef void begin(self, int colour) noexcept nogil
    cdef Outcome run(self, int start, int stop, Mode mode) noexcept nogil
    cdef void place_queens(self, int depth, uint32_t columns, uint64_t word) noexcept nogil
    cdef void deal(self) noexcept nogil
    cdef void count_group(self) noexcept nogil
