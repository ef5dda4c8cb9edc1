from libc.stdint cimport uint64_t

from nqcore.flat.join.loops cimport Loops, Words

cdef enum:
    # Splitting two lists all the way down takes this multiple of their size in scratch space.
    SCRATCH_FACTOR = 3


cdef struct Matcher:
    const Loops* loops
    char* limit                # where the scratch space ends
    volatile int* halted


cdef uint64_t count_disjoint(
    const Matcher* matcher, Words a, Words b, int bits, char* scratch
) noexcept nogil
