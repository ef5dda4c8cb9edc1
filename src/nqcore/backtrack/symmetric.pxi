"""Count the flat boards that a half turn or a quarter turn leaves unchanged.

Under a half turn, queens come in opposite pairs, and so do rows, columns and diagonals. So number
the lines from the centre outwards, and give opposite lines the same number. A pair of queens at (x,
y) then takes column x, row y, and one diagonal of each family. One diagonal is at distance x +
y + 1 from the centre, or x + y + 2 on an odd board. The other is at distance |x - y|. The pair's
side, east or west, decides which family has which distance.

An odd board also has a queen on the centre, which takes the two diagonals at distance 0. No pair
could use those diagonals anyway, because its two queens would attack each other.

Under a quarter turn, queens come in fours. Rows and columns then form a single family, and so do
all the diagonals. A four takes the same lines on either side, so only one side is searched.
"""

cdef enum:
    MOST_HALF = 32


cdef struct Family:
    uint64_t taken      # Bit d is set if the diagonal at distance d is taken.
    # The same diagonal sets bits 31 - d and 31 + d here. A shift down by 31 - y then gives the
    # columns x for which |x - y| = d.
    uint64_t mirrored


cdef struct State:
    uint64_t rows, columns      # still free
    Family diagonals[2]


cdef inline void take(Family* family, int distance) noexcept nogil:
    family.taken |= bit(distance)
    if distance < MOST_HALF:
        family.mirrored |= bit(31 - distance) | bit(31 + distance)


@cython.final
cdef class SymmetricKernel(Kernel):
    """Counts the symmetric boards whose first pair is in the east, or whose fours all are.

    A unit places the first `depth` pairs or fours, with one digit of its number for each, lowest
    digit first. Let h = n // 2. The digits are in base 2h for pairs and in base h for fours, except
    that the first digit is always in base h. Each pair or four goes in the innermost free row, at
    column `digit % h` on side `digit // h`.
    """

    cdef int half, odd, depth, sides
    cdef bint quarter

    def __cinit__(self, int n, bint quarter, int depth):
        if not 2 <= n <= 2 * MOST_HALF or not 0 < depth <= n // (4 if quarter else 2):
            raise ValueError("no such symmetric search")
        self.half = n // 2
        self.odd = n % 2
        self.quarter = quarter
        self.sides = 1 if quarter else 2
        self.depth = depth

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef State state
        cdef int base = self.half, side, x, _
        state.rows = state.columns = low_bits(self.half)
        state.diagonals[0] = state.diagonals[1] = Family(1, bit(31))
        for _ in range(self.depth):
            side, x = unit % base // self.half, unit % self.half
            if not ((self.free(&state, side) >> x) & 1):
                return 0
            state = self.place(state, side, x)
            unit //= base
            base = self.sides * self.half
        self.path_nodes = 1
        while self.path_levels and bit_count(state.rows) > 2 and self.choices(&state):
            x = nth_bit(self.choices(&state), self.pick(bit_count(self.choices(&state))))
            state = self.place(state, x // MOST_HALF, x % MOST_HALF)
        return self.search(&state) if state.rows else 1

    cdef inline uint64_t choices(self, const State* state) noexcept nogil:
        """Return the next row's free columns: side 0 in the low 32 bits, and side 1 above them."""
        return self.free(state, 0) | (0 if self.quarter else self.free(state, 1) << MOST_HALF)

    cdef inline uint64_t free(self, const State* state, int side) noexcept nogil:
        cdef int y = lowest_bit(state.rows)
        return state.columns & ~(
            (state.diagonals[side].taken >> (y + 1 + self.odd))
            | (state.diagonals[1 - side].mirrored >> (31 - y))
        )

    cdef inline State place(self, State state, int side, int x) noexcept nogil:
        cdef int y = lowest_bit(state.rows)
        state.rows ^= bit(y)
        state.columns ^= bit(x)
        take(&state.diagonals[side], x + y + 1 + self.odd)
        take(&state.diagonals[0 if self.quarter else 1 - side], x - y if x > y else y - x)
        if self.quarter:
            state.rows = state.columns = state.rows & state.columns
            state.diagonals[1] = state.diagonals[0]
        return state

    cdef uint64_t search(self, const State* state) noexcept nogil:
        cdef uint64_t free = self.choices(state), total = 0
        cdef State child
        cdef int choice
        if bit_count(state.rows) == 1 + self.quarter:
            return bit_count(free)
        while free and not self.signal.halted:
            choice = lowest_bit(free)
            free &= free - 1
            child = self.place(state[0], choice // MOST_HALF, choice % MOST_HALF)
            total += self.search(&child)
        return total
