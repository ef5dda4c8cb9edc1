"""The work units of the join. Checkpoints depend on this numbering, so it must never change.

A unit says which columns have their queen in the top half of the board. Each side's columns are
numbered from the centre outwards, so bit 0 of a set is the column next to the middle. Units are
ordered by `middle`, then by the size of `west`, then by `west`, and then by `east`.
docs/work-units.md defines their subtotals.
"""

cdef enum:
    MOST_HALF = 16     # half the side of the largest board
    FULL_WEIGHT = 24   # the weight, in thirds, of a board that stands for all eight of its images


cdef struct Unit:
    # The west column that has the middle row's queen. It is 0 if that queen is on the centre, or if
    # the board has no middle row.
    int middle
    uint32_t west      # the west columns whose queens are in the top half
    uint32_t east      # the east columns whose queens are in the top half


cdef inline uint32_t arm_rank(uint32_t pattern, uint32_t full) noexcept nogil:
    return min(pattern, pattern ^ full)


def unit_count(n: int) -> int:
    """How many units a board of side n >= 2 has."""
    half = n // 2
    return comb(2 * half - 1, half) * (half if n % 2 else 1)


@cython.final
cdef class ColumnSets:
    """All subsets of n // 2 lines, and the units made from them. Read-only once built."""

    cdef Memory memory
    cdef int half
    cdef readonly uint64_t units
    cdef uint64_t per_middle
    cdef uint16_t* sets                # all subsets of `half` lines, by size and then by value
    cdef uint16_t* place               # a subset's place among those of its size
    cdef size_t first[MOST_HALF + 2]   # where each size starts in `sets`

    def __cinit__(self, int n):
        if not 2 <= n <= 2 * MOST_HALF:
            raise ValueError(f"the join takes n from 2 to {2 * MOST_HALF}")
        cdef size_t seen[MOST_HALF + 1]
        cdef uint32_t subset
        cdef int size
        self.half = n // 2
        self.units = unit_count(n)
        self.per_middle = unit_count(n - n % 2)
        self.memory = Memory()
        self.sets = <uint16_t*>self.memory.take(1 << self.half, sizeof(uint16_t))
        self.place = <uint16_t*>self.memory.take(1 << self.half, sizeof(uint16_t))
        for size in range(self.half + 1):
            self.first[size + 1] = self.first[size] + comb(self.half, size)
            seen[size] = 0
        for subset in range(1u << self.half):
            size = bit_count(subset)
            self.place[subset] = seen[size]
            self.sets[self.first[size] + seen[size]] = subset
            seen[size] += 1

    cdef Unit decode(self, uint64_t number) noexcept nogil:
        invariant(number < self.units)
        cdef int middle = number // self.per_middle, size = 0
        # Unless the centre has a queen, an odd board's middle column supplies one top queen.
        cdef int queens = self.half - (middle > 0)
        cdef uint64_t easts, wests = 1
        number %= self.per_middle
        while True:
            easts = self.first[queens - size + 1] - self.first[queens - size]
            if number < wests * easts:
                break
            number -= wests * easts
            size += 1
            wests = wests * (self.half - size) // size
        # One west column is never in `west`. If `middle` is 0, that is the outermost column.
        # Otherwise it is column `middle`, so insert a clear bit there.
        cdef uint32_t west = self.sets[self.first[size] + number // easts]
        if middle:
            west += (west >> middle) << middle
        return Unit(middle, west, self.sets[self.first[queens - size] + number % easts])
