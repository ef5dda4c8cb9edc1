from libc.stdint cimport uint64_t

from nqcore.base.kernel cimport Signal
from nqcore.flat.checkerboard.states cimport State, States


cdef uint64_t plain_entry(States states, int colour, State state, Signal signal) noexcept nogil
