from libc.stdint cimport uint64_t

from nqcore.isa cimport Loops, Words

cdef enum:
    # The room that splitting two lists all the way down takes, as a multiple of their size.
    ROOM_FACTOR = 3


cdef struct Matcher:
    const Loops* loops
    char* limit                # the end of the room for split lists
    volatile int* halted


cdef uint64_t count_disjoint(
    const Matcher* matcher, Words a, Words b, int bits, char* room
) noexcept nogil
