"""Sort the triples of the torus into orbits. A triple is three squares that share no line.

A triple's orbit is the set of its images under the torus's symmetries. Orbits are numbered by size,
either smallest first or largest first. Ties go to the orbit with the least pair of squares that
forms one of its triples with the origin, where a square's index is row * n + column. Checkpoints
depend on this numbering, so it must never change.
"""

cdef enum:
    ATTACKING = 0xffff
    UNRANKED = 0xfffe


cdef inline bint attacks_origin(int index, int n) noexcept nogil:
    cdef int row = index // n, column = index % n
    return not row or not column or row == column or row + column == n


cdef inline Square square_at(int index, int n) noexcept nogil:
    return Square(index // n, index % n)


@cython.final
cdef class Triples:
    """The orbits for one n coprime to 6. They are read-only, so threads can share them."""

    cdef Memory memory
    cdef readonly int n, count
    cdef LinearMaps maps
    # `orbit_of[a * n^2 + b]` is the orbit of the triple that squares a and b form with the origin.
    # The entry is ATTACKING if the three squares are not a triple.
    cdef uint16_t* orbit_of
    # A member is a triple that contains the origin, stored as its two other squares. The members of
    # orbit i are `members[starts[i] : starts[i + 1]]`, and the first of them is the least.
    cdef Pair* members
    cdef uint32_t* starts

    def __cinit__(self, int n, bint largest_first):
        cdef int area = n * n, second, third, label
        cdef Pair triple
        self.n, self.memory = n, Memory()
        self.maps = linear_maps(self.memory, n)
        self.orbit_of = <uint16_t*>self.memory.take(area * area, sizeof(uint16_t))
        self.members = <Pair*>self.memory.take(area * area // 2, sizeof(Pair))
        memset(self.orbit_of, 0xff, area * area * sizeof(uint16_t))

        found = []
        for second in range(area):
            for third in range(area if attacks_origin(second, n) else second, area):
                if self.orbit_of[second * area + third] == ATTACKING and not (
                    attacks_origin(third, n)
                    or attacks_origin(step(square_at(second, n), square_at(third, n), n), n)
                ):
                    triple = Pair(square_at(second, n), square_at(third, n))
                    size = self.mark(triple, UNRANKED, self.members)
                    found.append((-size if largest_first else size, second, third))

        self.count = len(found)
        self.starts = <uint32_t*>self.memory.take(self.count + 1, sizeof(uint32_t))
        for label, (_, second, third) in enumerate(sorted(found)):
            triple = Pair(square_at(second, n), square_at(third, n))
            size = self.mark(triple, label, self.members + self.starts[label])
            self.starts[label + 1] = self.starts[label] + size

    cdef int mark(self, Pair triple, int label, Pair* members) noexcept nogil:
        """Label the orbit of a triple, write its members, and return how many there are."""
        cdef int n = self.n, area = n * n, size = 0, i, corner, first, second
        cdef Square corners[3]
        corners[0] = Square(0, 0)
        for i in range(self.maps.count):
            corners[1] = image(self.maps.items[i], triple.first, n)
            corners[2] = image(self.maps.items[i], triple.second, n)
            for corner in range(3):
                first = step(corners[corner], corners[(corner + 1) % 3], n)
                second = step(corners[corner], corners[(corner + 2) % 3], n)
                if self.orbit_of[first * area + second] != label:
                    self.orbit_of[first * area + second] = label
                    self.orbit_of[second * area + first] = label
                    members[size] = Pair(square_at(first, n), square_at(second, n))
                    size += 1
        return size
