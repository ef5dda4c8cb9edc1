cimport cython
from libc.stdint cimport uint32_t, uint64_t

include "base/bits.pxi"
include "base/rng.pxi"

cdef extern from "base/debug.h" nogil:
    # Only a debug build checks an invariant. But Cython may evaluate part of the condition before
    # it reaches the macro, in any build. So call only inline functions in the condition, which the
    # C compiler can then drop from a release build.
    void invariant "NQ_ASSERT"(bint condition)

cdef extern from "simd/isa.h":
    enum:
        MOST_SETS "NQ_MOST_SETS"


@cython.final
cdef class Signal:
    cdef volatile int halted
    cdef volatile unsigned int asked


@cython.final
cdef class Memory:
    cdef list blocks
    cdef size_t taken    # in bytes

    cdef void* take(self, size_t count, size_t size) except NULL


@cython.final
cdef class Total:
    cdef uint64_t low, high

    cpdef void add(self, uint64_t amount) noexcept nogil
    cdef void add_shifted(self, uint64_t amount, int shift) noexcept nogil


cdef class Kernel:
    cdef Memory memory
    cdef Signal signal
    cdef readonly Total total     # the sum over all the units that this kernel has finished
    cdef uint64_t empty_until, stop
    cdef object fault
    cdef int path_levels          # how many more levels `sample` goes down by one random child
    cdef double path_weight, path_nodes
    cdef uint64_t path_state

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil
    cdef void close_unit(self, bint finished) noexcept nogil
    cdef int pick(self, int children) noexcept nogil
    cdef void fail(self, error) noexcept
