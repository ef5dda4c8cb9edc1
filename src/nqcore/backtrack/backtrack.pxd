cimport cython
from libc.stdint cimport uint32_t, uint64_t

from nqcore.base.kernel cimport Memory

cdef enum:
    MOST_BACKTRACK_SIDE = 32
    # Nodes expanded in one go: enough to hide mispredicted loop ends, few enough to stay in cache.
    BATCH = 256


cdef struct Node:
    # The columns that are taken, those attacked in this row along each kind of diagonal, and
    # those of this row still to try.
    uint32_t columns, left, right, untried


@cython.final
cdef class Tree:
    cdef Memory memory
    cdef int n
    cdef bint torus
    cdef uint32_t allowed[MOST_BACKTRACK_SIDE + 1]
    cdef Node* nodes[MOST_BACKTRACK_SIDE + 1]
    cdef uint64_t* paths[MOST_BACKTRACK_SIDE + 1]
    cdef size_t waiting[MOST_BACKTRACK_SIDE + 1]

    cdef Node root(self) noexcept nogil
    cdef Node child(self, Node node, int row, int column) noexcept nogil
    cdef void plant(self, Node node, int row, uint64_t path) noexcept nogil
    cdef size_t harvest(self, int last_row, bint traced, volatile int* halted) noexcept nogil
    cdef void clear(self) noexcept nogil
