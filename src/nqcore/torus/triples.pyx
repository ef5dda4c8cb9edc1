"""The orbits of non-attacking triples of squares on the torus.

The group is made of the shifts and the linear maps that keep the four directions: scalings by a
unit, rotations, reflections and (x, y) -> (x + y, x - y). A square's index is row * n + column.
Orbits are numbered by falling size, then by their least pair of indices. Checkpoints depend on
this numbering: it must never change.
"""

cimport cython
from libc.string cimport memset

from math import gcd

cdef enum:
    UNRANKED = 0xfffe


cdef inline bint attacks_origin(int index, int n) noexcept nogil:
    cdef int row = index // n, column = index % n
    return not row or not column or row == column or row + column == n


cdef inline Square square_at(int index, int n) noexcept nogil:
    return Square(index // n, index % n)


cdef list linear_maps(int n):
    """Matrices (a, b, c, d), for (x, y) -> (ax + by, cx + dy)."""
    shapes = [
        (1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, 1, -1, 0),
        (1, 1, 1, -1), (1, 1, -1, 1), (1, -1, 1, 1), (-1, 1, 1, 1),
    ]
    return [
        tuple([(n + entry) * unit % n for entry in shape])
        for unit in range(1, n) if gcd(unit, n) == 1 for shape in shapes
    ]


@cython.final
cdef class Triples:
    """The orbits for one n coprime to 6. Read-only once built, so threads can share it."""

    def __cinit__(self, int n):
        if not 5 <= n <= MOST_TORUS_SIDE or gcd(n, 6) > 1:
            raise ValueError(f"orbits take n from 5 to {MOST_TORUS_SIDE}, coprime to 6")
        cdef int area = n * n, second, third, label
        self.n = n
        self.memory = Memory()
        self.orbit_of = <uint16_t*>self.memory.take(area * area, sizeof(uint16_t))
        self.thirds = <Third*>self.memory.take(area * area, sizeof(Third))
        memset(self.orbit_of, 0xff, area * area * sizeof(uint16_t))
        memset(self.thirds, 0xff, area * area * sizeof(Third))
        maps = linear_maps(n)

        found = []
        for second in range(area):
            if attacks_origin(second, n):
                continue
            for third in range(area):
                if self.orbit_of[second * area + third] == ATTACKING and not (
                    attacks_origin(third, n)
                    or attacks_origin(step(square_at(second, n), square_at(third, n), n), n)
                ):
                    found.append((-self.mark(second, third, UNRANKED, maps), second, third))

        self.count = len(found)
        self.orbits = <Orbit*>self.memory.take(self.count, sizeof(Orbit))
        self.filled = <uint16_t*>self.memory.take(area, sizeof(uint16_t))
        for label, (size, second, third) in enumerate(sorted(found)):
            self.orbits[label] = Orbit(square_at(second, n), square_at(third, n), -size)
            self.mark(second, third, label, maps)

    cdef int mark(self, int second, int third, int label, list maps) except -1:
        """Label the orbit of a triple, and return its size."""
        cdef int n = self.n, area = n * n, size = 0, a, b, c, d, i, order, index
        cdef Square corners[3]
        cdef Square point
        corners[0] = Square(0, 0)
        for a, b, c, d in maps:
            for i in range(1, 3):
                point = square_at(second if i == 1 else third, n)
                corners[i] = Square(
                    (a * point.row + b * point.column) % n, (c * point.row + d * point.column) % n
                )
            for order in range(6):
                point = corners[order // 2]
                i = step(point, corners[(order // 2 + 1 + order % 2) % 3], n)
                index = step(point, corners[(order // 2 + 2 - order % 2) % 3], n)
                if self.orbit_of[i * area + index] == label:
                    continue
                self.orbit_of[i * area + index] = label
                size += 1
                if label != UNRANKED:
                    self.thirds[i * area + self.filled[i]] = Third(label, square_at(index, n))
                    self.filled[i] += 1
        return size
