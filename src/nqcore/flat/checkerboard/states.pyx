"""The states of a board, those that symmetry leaves, and how units divide them.

Lines count from 0. A square is black if its row and its column have the same parity. A pattern has
one bit for each line of a parity, from the edge inwards, set where the line's queen is black. A
state is the four patterns of the even and odd rows and columns. If k odd rows have a black queen,
so have k odd columns, and k + n % 2 even rows and even columns.

Even n. Even lines are numbered as the mirror images of odd ones, so a symmetry permutes the four
patterns, and complements them if it swaps the colours. Only states with at most as many black
queens as white are kept, and of those only the ones whose odd rows have the highest rank. A rank
is the pattern's value, or its complement's if that has as many bits and is less. A state in which
m patterns share the highest rank weighs 8/m, so subtotals are in thirds.

Odd n. Symmetries keep colours and parities. A state is kept if its odd rows and odd columns are
each no more than their mirror image, and the columns are no more than the rows. Each of those
three that is strictly less doubles the weight.

A unit is the kept states with given odd rows and given high bits of both column patterns. Units go
by falling odd rows, then by the odd columns' high bits, then by the even columns'. Checkpoints
depend on all of this.
"""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.bits cimport bit_count
from nqcore.base.debug cimport invariant
from nqcore.base.kernel cimport Memory
from nqcore.flat.checkerboard.loops cimport LINES

cdef enum:
    NEVER_KEPT = 1 << LINES                 # a rank above that of any odd rows
    HIGH_PARTS = 1 << (LINES - FREE_BITS)
    ALL_SYMMETRIES = 24                     # the weight of 8, in thirds


@cython.final
cdef class States:
    """The states of the board of side n. One object serves one thread."""

    def __cinit__(self, int n):
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t odd_rows, every
        cdef int parity
        if not 0 <= n <= 2 * LINES:
            raise ValueError(f"the checkerboard kernel takes sides from 0 to {2 * LINES}")
        self.memory = Memory()
        self.n = n
        self.number_lines()
        self.list_patterns()
        for parity in range(2):
            self.rank_patterns(parity)
            self.box.columns[parity].items = <uint16_t*>self.memory.take(MOST_COLUMN_PATTERNS, 2)
        self.box.even_rows.items = <uint16_t*>self.memory.take(1 << self.width[EVEN], 2)

        every = self.all_lines(ODD)
        self.first_unit = <uint64_t*>self.memory.take(every + 2, sizeof(uint64_t))
        for odd_rows in reversed(range(every + 1)):
            if self.ranks[ODD][odd_rows] == odd_rows:
                self.units += (
                    self.high_parts(odd_rows, ODD, parts) * self.high_parts(odd_rows, EVEN, parts)
                )
            self.first_unit[(odd_rows ^ every) + 1] = self.units

    cdef void number_lines(self) noexcept:
        cdef int from_edge, line
        for from_edge in range(self.n):
            line = self.n - 1 - from_edge // 2 if from_edge % 2 else from_edge // 2
            self.line[line % 2][self.width[line % 2]] = line
            self.width[line % 2] += 1

    cdef void list_patterns(self) except *:
        cdef uint16_t* items = <uint16_t*>self.memory.take(1 << self.width[EVEN], 2)
        cdef uint32_t pattern
        cdef Patterns* alike
        cdef int size
        for pattern in range(self.all_lines(EVEN) + 1):
            self.of_size[bit_count(pattern)].count += 1
        for size in range(self.width[EVEN] + 1):
            self.of_size[size].items = items
            items += self.of_size[size].count
            self.of_size[size].count = 0
        for pattern in range(self.all_lines(EVEN) + 1):
            alike = &self.of_size[bit_count(pattern)]
            alike.items[alike.count] = pattern
            alike.count += 1

        # For odd n, bits 0 and 1 are mirror images, and so on. A last bit is the middle line.
        self.mirror = <uint16_t*>self.memory.take(1 << self.width[ODD], 2)
        cdef uint32_t paired = (1u << self.width[ODD] // 2 * 2) - 1
        for pattern in range(self.all_lines(ODD) + 1):
            self.mirror[pattern] = (
                (pattern & paired & 0x5555) << 1 | (pattern & paired & 0xaaaa) >> 1 | pattern & ~paired
            )

    cdef void rank_patterns(self, int parity) except *:
        """Rank patterns so that a state is kept if none outranks the value of its odd rows."""
        cdef uint32_t pattern, rank, every = self.all_lines(parity)
        cdef uint32_t* least
        cdef int size, i
        self.ranks[parity] = <uint32_t*>self.memory.take(every + 1, sizeof(uint32_t))
        self.least_rank[parity] = <uint32_t*>self.memory.take((LINES + 1) * HIGH_PARTS, 4)
        for i in range((LINES + 1) * HIGH_PARTS):
            self.least_rank[parity][i] = NEVER_KEPT
        for pattern in range(every + 1):
            size, rank = bit_count(pattern), pattern
            if self.n % 2 == 0:
                if 2 * size == self.width[parity]:
                    rank = min(pattern, pattern ^ every)
                elif 2 * size > self.width[parity]:
                    rank = NEVER_KEPT
            elif parity == EVEN:
                rank = 0
            elif pattern > self.mirror[pattern]:
                rank = NEVER_KEPT
            self.ranks[parity][pattern] = rank
            least = &self.least_rank[parity][size * HIGH_PARTS + (pattern >> FREE_BITS)]
            least[0] = min(least[0], rank)

    cdef int queens(self, uint32_t odd_rows, int parity) noexcept nogil:
        """How many rows, or columns, of a parity have a black queen."""
        return bit_count(odd_rows) + (self.n % 2 if parity == EVEN else 0)

    cdef int high_parts(self, uint32_t odd_rows, int parity, uint32_t* parts) noexcept nogil:
        """List the high bits of the columns that are kept with these rows; return how many."""
        cdef uint32_t* least = self.least_rank[parity] + self.queens(odd_rows, parity) * HIGH_PARTS
        cdef uint32_t high
        cdef int count = 0
        for high in range((self.all_lines(parity) >> FREE_BITS) + 1):
            if least[high] <= odd_rows:
                parts[count] = high
                count += 1
        return count

    cdef void admit(self, int parity, int high, Patterns* patterns) noexcept nogil:
        """List the patterns that are kept in the open unit, with these high bits, or any for -1."""
        cdef Patterns alike = self.of_size[self.queens(self.box.odd_rows, parity)]
        cdef uint32_t pattern
        patterns.count = 0
        for pattern in alike.items[:alike.count]:
            if pattern > self.all_lines(parity) or high >= 0 and <int>pattern >> FREE_BITS != high:
                continue
            if self.ranks[parity][pattern] <= self.box.odd_rows:
                patterns.items[patterns.count] = pattern
                patterns.count += 1

    cdef Box open_unit(self, uint64_t unit) noexcept nogil:
        """A unit's states. The lists last until another unit is opened."""
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t low = 0, high = self.all_lines(ODD) + 1, middle
        cdef int parity, count
        invariant(unit < self.units)
        while high - low > 1:
            middle = (low + high) // 2
            if self.first_unit[middle] <= unit:
                low = middle
            else:
                high = middle
        unit -= self.first_unit[low]
        self.box.odd_rows = low ^ self.all_lines(ODD)
        self.admit(EVEN, -1, &self.box.even_rows)
        for parity in range(2):
            count = self.high_parts(self.box.odd_rows, parity, parts)
            self.admit(parity, parts[unit % count], &self.box.columns[parity])
            unit //= count
        return self.box

    cdef int weight(self, uint32_t odd_rows, uint32_t odd_columns, int ties) noexcept nogil:
        """The weight in thirds of a kept state, of whose two even patterns so many tie."""
        if self.n % 2 == 0:
            return ALL_SYMMETRIES // (1 + self.ties(odd_rows, odd_columns) + ties)
        return ALL_SYMMETRIES >> (
            (odd_rows == self.mirror[odd_rows])
            + (odd_columns == self.mirror[odd_columns])
            + (odd_columns == odd_rows)
        )
