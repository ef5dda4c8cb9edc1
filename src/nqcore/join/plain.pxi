"""A second way to count the join's units, for audits. It shares only the numbering of the units.

This kernel uses none of the join's quadrants, strips, vectors or word layout. It makes halves by
plain row-by-row backtracking, and reads each board's weight from where the queens stand. To find
the pairs of halves that share no diagonal, it partitions both lists on each bit in turn, from the
highest bit down, and skips the pairs that both have the bit.
"""

cdef enum:
    TOP = 0
    BOTTOM = 1
    FEW_PLAIN_PAIRS = 400    # Up to this many, trying every pair is faster than partitioning.


cdef struct Half:
    # A half under construction, filled from the midline outwards.
    uint32_t columns     # the columns that still need a queen
    uint64_t sums        # bit row + column, for each queen
    uint64_t differences   # bit n - 1 - row + column, for each queen
    uint32_t west_rows   # the pattern of this half's arm
    # The used diagonals that cross the midline, with longer ones in higher bits.
    uint64_t word


cdef size_t sort_on(uint64_t* words, size_t count, uint64_t chosen) noexcept nogil:
    """Move the words that lack the `chosen` bit to the front, and return how many there are."""
    cdef size_t front = 0, i
    cdef uint64_t word
    for i in range(count):
        word = words[i]
        words[i] = words[front]
        words[front] = word
        front += not (word & chosen)
    return front


@cython.final
cdef class PlainJoinKernel(Kernel):
    """Count the join's units by the plain algorithm, with up to `capacity` halves in each list."""

    cdef ColumnSets lines
    cdef int n, half, middle, other_ties
    cdef uint32_t west_rank
    cdef Half empty[2]
    # The lists are indexed by side, and then by whether the half's arm ties with the west arm.
    cdef uint64_t* halves[2][2]
    cdef size_t held[2][2]
    cdef size_t capacity
    cdef uint64_t subtotal

    def __cinit__(self, int n, size_t capacity):
        self.lines = ColumnSets(n)
        self.n = n
        self.half = n // 2
        self.capacity = capacity
        for side in range(2):
            for tied in range(2):
                self.halves[side][tied] = <uint64_t*>self.memory.take(capacity, sizeof(uint64_t))

    cdef uint64_t count_unit(self, uint64_t number) noexcept nogil:
        cdef Unit unit = self.lines.decode(number)
        cdef int n = self.n, half = self.half, line, side, column
        cdef uint32_t top = 0, east_rank = arm_rank(unit.east, low_bits(half))
        if not unit.middle and east_rank > unit.west:
            return 0
        self.middle = unit.middle
        self.west_rank = unit.west
        self.other_ties = not unit.middle and east_rank == unit.west
        for line in range(half):
            top |= ((unit.west >> line) & 1) << (half - 1 - line)
            top |= ((unit.east >> line) & 1) << (n - half + line)
        if unit.middle:
            top |= bit(half)
        self.empty[TOP] = Half(top, 0, 0, 0, 0)
        self.empty[BOTTOM] = Half(low_bits(n) ^ top, 0, 0, 0, 0)
        if n % 2:
            column = half - 1 - unit.middle if unit.middle else half
            for side in range(2):
                self.empty[side].columns &= ~bit(column)
                self.empty[side].sums = bit(half + column)
                self.empty[side].differences = bit(half + column)
        self.subtotal = 0
        self.list_side(TOP)
        return self.subtotal

    cdef void list_side(self, int side) noexcept nogil:
        self.held[side][0] = self.held[side][1] = 0
        self.extend(side, 0, self.empty[side])
        self.use_halves(side)

    cdef void use_halves(self, int side) noexcept nogil:
        """Match and then empty one side's lists.

        Held top halves are matched with every bottom half, which means listing the bottom halves
        afresh. Held bottom halves are matched with the held top halves.
        """
        cdef int top, bottom, weight
        if side == TOP:
            self.list_side(BOTTOM)
        else:
            for top in range(2):
                for bottom in range(2):
                    weight = FULL_WEIGHT // (1 + self.other_ties + top + bottom)
                    self.subtotal += weight * self.pairs(
                        self.halves[TOP][top], self.held[TOP][top],
                        self.halves[BOTTOM][bottom], self.held[BOTTOM][bottom], bit(63),
                    )
        self.held[side][0] = self.held[side][1] = 0

    cdef void extend(self, int side, int line, Half state) noexcept nogil:
        if line == self.half:
            self.keep(side, state)
            return
        if self.signal.halted:
            return
        cdef int n = self.n, column
        cdef int row = n - self.half + line if side == BOTTOM else self.half - 1 - line
        cdef uint64_t attacked = (state.sums >> row) | (state.differences >> (n - 1 - row))
        cdef uint32_t free = state.columns & ~attacked
        if self.middle and line >= self.middle and (state.columns >> self.half) & 1:
            return      # the middle column's queen must be nearer the centre than the middle row's
        while free:
            column = lowest_bit(free)
            free &= free - 1
            self.extend(side, line + 1, Half(
                state.columns ^ bit(column),
                state.sums | bit(row + column),
                state.differences | bit(n - 1 - row + column),
                state.west_rows | ((column < self.half) << line),
                state.word | self.diagonal(row + column - n + 1, 0)
                | self.diagonal(column - row, 1),
            ))

    cdef inline uint64_t diagonal(self, int distance, int family) noexcept nogil:
        if abs(distance) >= self.half:
            return 0
        return bit(63 - 4 * abs(distance) - 2 * (distance < 0) - family)

    cdef void keep(self, int side, Half state) noexcept nogil:
        cdef uint32_t rank = arm_rank(state.west_rows, low_bits(self.half))
        cdef int tied = not self.middle and rank == self.west_rank
        if self.middle or rank <= self.west_rank:
            self.halves[side][tied][self.held[side][tied]] = state.word
            self.held[side][tied] += 1
            if self.held[side][tied] == self.capacity:
                self.use_halves(side)

    cdef uint64_t pairs(
        self, uint64_t* a, size_t a_count, uint64_t* b, size_t b_count, uint64_t chosen
    ) noexcept nogil:
        """Count the pairs that share no bit, and reorder both lists on the way.

        The caller guarantees that no pair shares a bit above the `chosen` bit.
        """
        cdef uint64_t total = 0
        cdef size_t i, j
        if a_count > b_count:
            a, a_count, b, b_count = b, b_count, a, a_count
        if not chosen or self.signal.halted:
            return a_count * b_count
        if a_count < 4 or a_count * b_count <= FEW_PLAIN_PAIRS:
            for i in range(a_count):
                for j in range(b_count):
                    total += not (a[i] & b[j])
            return total
        i = sort_on(a, a_count, chosen)
        j = sort_on(b, b_count, chosen)
        total = self.pairs(a, i, b + j, b_count - j, chosen >> 1)
        return total + self.pairs(a, a_count, b, j, chosen >> 1)
