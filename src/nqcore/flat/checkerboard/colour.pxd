cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.kernel cimport Memory, Signal
from nqcore.flat.checkerboard.cover cimport Cover, Prefix
from nqcore.flat.checkerboard.loops cimport LINES, MOST_LANES, Leaf, Lists, Loops
from nqcore.flat.checkerboard.rows cimport RowSets
from nqcore.flat.checkerboard.states cimport MOST_COLUMN_PATTERNS, Box, States
from nqcore.flat.checkerboard.table cimport Table


cdef enum Outcome:
    DONE
    HALTED
    TOO_LARGE     # lists or counts that fewer base words would keep within bounds
    TABLE_FULL


cdef struct Group:
    # Base words, side by side. Lane i has words[i * stride] and the next lengths[i] - 1.
    const uint64_t* words
    size_t stride, lanes
    uint32_t lengths[MOST_LANES]
    int places[MOST_LANES]     # of each lane's columns, among the box's patterns


@cython.final
cdef class Colour:
    cdef Memory memory
    cdef States states
    cdef Table table
    cdef Signal signal
    cdef const Loops* loops
    cdef RowSets rows
    cdef Cover cover
    cdef Lists lists
    cdef Leaf leaf
    cdef uint16_t* lines

    cdef int colour, parity     # the parity is that of the columns that meet the even rows
    cdef uint16_t patterns[MOST_COLUMN_PATTERNS]
    cdef uint64_t squares[LINES][LINES]     # by column, then row

    cdef void begin(self, int colour) noexcept nogil
    cdef Outcome count_group(self, const Group* group) noexcept nogil
    cdef Outcome count_directly(self, const Group* group) noexcept nogil
    cdef Outcome count_words(self, const Group* group, size_t start, size_t stop, int first) noexcept nogil
    cdef Outcome store_base(self, const Group* group, size_t start, size_t stop) noexcept nogil
    cdef Outcome grow_level(self, int level, int column) noexcept nogil
    cdef bint grow_node(self, int node, int column) noexcept nogil
    cdef void prepare_leaf(self, const Prefix* prefix) noexcept nogil
    cdef Outcome fill_slice(self, const Prefix* prefix) noexcept nogil
    cdef Outcome use_slice(self, const Prefix* prefix, const Group* group) noexcept nogil
    cdef bint use_line(self, int lane_place, int place, const uint16_t* entries) noexcept nogil
    cdef void clear(self) noexcept nogil
