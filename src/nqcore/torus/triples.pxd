cimport cython
from libc.stdint cimport uint16_t, uint32_t

from nqcore.base.kernel cimport Memory
from nqcore.torus.board cimport Pair
from nqcore.torus.group cimport LinearMaps

cdef enum:
    ATTACKING = 0xffff


@cython.final
cdef class Triples:
    cdef Memory memory
    cdef readonly int n, count
    cdef LinearMaps maps
    cdef uint16_t* orbit_of     # by two squares' indices: the orbit that they make with the origin
    # The two other squares of each triple that holds the origin, by orbit. Each orbit's first
    # member is its least, and `starts` has its place, and then the end.
    cdef Pair* members
    cdef uint32_t* starts

    cdef int mark(self, Pair triple, int label, Pair* members) noexcept nogil
