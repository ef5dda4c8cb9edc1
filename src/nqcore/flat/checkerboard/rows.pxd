cimport cython
from libc.stdint cimport uint16_t, uint32_t

from nqcore.flat.checkerboard.loops cimport LINES, RowPair, Source
from nqcore.flat.checkerboard.states cimport Patterns, States


cdef struct Node:
    uint32_t rows
    uint32_t first_source, first_pair    # each range ends where the next node's begins


@cython.final
cdef class RowSets:
    cdef States states
    cdef int top                      # the level that is two queens short
    cdef int level_start[LINES + 1]   # the first node of each level
    cdef Node* nodes
    cdef Source* sources
    cdef RowPair* pairs
    cdef uint32_t* number             # by row set: its node or its place among the targets, plus 1

    cdef void build(self, Patterns targets, int colour) noexcept nogil
    cdef void mark_subsets(self, int size) noexcept nogil
    cdef Source* list_sources(self, uint32_t rows, Source* out) noexcept nogil
    cdef RowPair* list_pairs(self, uint32_t rows, RowPair* out) noexcept nogil
