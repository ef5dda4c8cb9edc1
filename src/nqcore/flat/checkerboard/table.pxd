cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.kernel cimport Total
from nqcore.flat.checkerboard.loops cimport Loops
from nqcore.flat.checkerboard.states cimport Box, States

cdef enum:
    ENTRY_BITS = 15
    CHECKS = 2    # the states of a box whose two entries are recomputed


cdef struct Check:
    int cell, place    # the state's column patterns, and the place of its even rows
    uint64_t white     # its white entry, as added up so far


@cython.final
cdef class Table:
    cdef States states
    cdef const Loops* loops
    cdef int digit_bits
    cdef uint16_t* pool
    cdef size_t pool_size, most_arrays
    cdef uint32_t* first_array     # by cell: the array of its lowest digits, or 0 for none
    cdef uint32_t* next_array      # by array: the array of the next digits, or 0 for none

    cdef Box box
    cdef size_t length            # of an array: the even row patterns, rounded up to whole vectors
    cdef size_t arrays_used, capacity, widenings
    cdef int tied[2]              # the places of the even rows that tie with the odd rows
    cdef int tie_count
    cdef Check checks[CHECKS]
    cdef const uint16_t* expected     # an array that will soon be multiplied
    cdef Total total     # the kernel's

    cdef bint begin(self, Box box) noexcept nogil
    cdef uint16_t* digits_at(self, uint32_t* link) noexcept nogil
    cdef bint add_black(self, int odd, int even, const uint16_t* entries) noexcept nogil
    cdef void expect_white(self, int odd, int even) noexcept nogil
    cdef void multiply_white(self, int odd, int even, const uint16_t* entries) noexcept nogil
    cdef uint64_t black_entry(self, Check check) noexcept nogil
