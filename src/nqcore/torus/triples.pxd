cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from nqcore.base.kernel cimport Memory

cdef enum:
    MOST_TORUS_SIDE = 31
    ATTACKING = 0xffff


cdef struct Square:
    uint8_t row, column


cdef struct Third:
    # A square that makes a triple of this orbit with the origin and a given square.
    uint16_t orbit
    Square square


cdef struct Orbit:
    Square second, third      # its first triple, whose other square is the origin
    uint32_t size             # how many ordered triples in it start at the origin


@cython.final
cdef class Triples:
    cdef Memory memory
    cdef int n
    cdef readonly int count
    cdef Orbit* orbits
    cdef uint16_t* orbit_of     # by two squares' indices: the orbit they make with the origin
    cdef Third* thirds          # for each square n^2 entries, by orbit, ending in ATTACKING
    cdef uint16_t* filled       # how many entries each square has there

    cdef int mark(self, int second, int third, int label, list maps) except -1


cdef inline int wrap(int value, int n) noexcept nogil:
    """A value from -n to n - 1, modulo n."""
    return value + n if value < 0 else value


cdef inline int step(Square start, Square end, int n) noexcept nogil:
    """The index of the square to which the shift from `start` to the origin takes `end`."""
    return wrap(end.row - start.row, n) * n + wrap(end.column - start.column, n)


cdef inline Square shifted(Square square, Square by, int n) noexcept nogil:
    return Square(wrap(square.row + by.row - n, n), wrap(square.column + by.column - n, n))


cdef inline const Third* thirds_of(Triples triples, Square first, Square second) noexcept nogil:
    """The squares that make a triple with these two, as seen from the first."""
    return triples.thirds + step(first, second, triples.n) * triples.n * triples.n
