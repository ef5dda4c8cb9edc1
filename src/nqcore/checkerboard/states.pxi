"""Number the states of a board, skip those that symmetry makes needless, and cut them into units.

A square is black if its row and its column have the same parity. A state says which rows and
columns have a black queen. It is written as four patterns, for the odd rows, the even rows, the odd
columns and the even columns. A pattern has a bit for each of its lines, from the edge inwards. If k
odd rows have a black queen, then so have k odd columns, and k + n % 2 even rows and even columns.

On an even board, the even lines are numbered as the mirror images of the odd ones. A symmetry then
only reorders the four patterns, and complements them if it swaps the colours. So a state is kept
only if black has at most as many queens as white, and its odd rows equal the highest rank. A rank
is a pattern's value, or its complement's value if that has as many bits and is less. If m patterns
share the highest rank, the state has the weight 8/m, which is why subtotals are in thirds.

On an odd board, symmetries keep both colours and parities. A state is kept if its odd rows and its
odd columns are each at most their mirror image, and the columns are at most the rows. Each of those
three comparisons that is strict doubles the weight.

A puzzle has no symmetry, so every weight is 1. A square is settled if it is the only one allowed on
all its four lines. Its row and its column have no bit in any pattern. A state is kept only if each
line has an allowed square of the colour that the state gives it.

A unit fixes the odd rows, and all but 23 low bits of the two column patterns together. Those are
its free bits. Checkpoints depend on all these rules, and docs/work-units.md specifies them.
"""

cdef enum:
    EVEN = 0
    ODD = 1

cdef enum:
    ROWS = 0
    COLUMNS = 1

cdef enum:
    BLACK = 0
    WHITE = 1

cdef enum:
    THIRDS = 3
    SYMMETRIES = 8

cdef enum:
    # The bits of the two column patterns that vary within a unit: in all, and the most in either.
    # More of them share more work, but need a larger table and make fewer, longer units.
    # Checkpoints depend on these.
    FREE_BITS = 23
    MOST_FREE_BITS = 14
    MOST_COLUMN_PATTERNS = 3432    # in a unit: 14 choose 7
    MOST_CELLS = 3432 * 126        # pairs of them: times 9 choose 4
    HIGH_PARTS = 1 << (LINES - FREE_BITS + MOST_FREE_BITS)


cdef struct Patterns:
    uint16_t* items    # ascending, and all with the same number of bits
    int count


cdef struct Box:
    # Every state with these odd rows, one of these even rows and one of each of these columns.
    uint32_t odd_rows
    Patterns even_rows
    Patterns columns[2]


cdef struct State:
    uint32_t patterns[2][2]    # by ROWS or COLUMNS, then by parity


cdef enum:
    NEVER_KEPT = 1 << LINES    # a rank above any odd rows


@cython.final
cdef class States:
    """The states of the board of side n. ``allowed`` has each row's columns, for a puzzle.

    One object serves one thread.
    """

    cdef Memory memory
    cdef readonly int n
    cdef readonly uint64_t units
    cdef bint blank
    cdef uint32_t allowed[2 * LINES]    # by row, the columns that a queen may take
    # These are by axis and parity.
    cdef int width[2][2]                # how many lines are open
    cdef int line[2][2][LINES]          # the line that each bit of a pattern stands for
    cdef uint32_t open_to[2][2][2]      # by colour too: the lines that have such a square
    cdef int free_bits[2][2][LINES + 1]                     # by size too
    cdef uint32_t least_rank[2][2][LINES + 1][HIGH_PARTS]   # by size and high bits too
    cdef int widest
    cdef Patterns of_size[LINES + 1]    # all patterns of that width, by their number of bits
    cdef uint64_t* first_unit           # by the complement of the odd rows
    cdef Box box

    def __cinit__(self, int n, allowed=None):
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t rows, every
        cdef int row, axis, parity, evens
        if not 0 <= n <= 2 * LINES:
            raise ValueError(f"the checkerboard kernel takes sides from 0 to {2 * LINES}")
        self.memory = Memory()
        self.n, self.blank = n, allowed is None and n > 0    # The empty board is its only image.
        for row in range(n):
            self.allowed[row] = low_bits(n) if allowed is None else allowed[row]
        self.number_lines()
        self.list_patterns()
        self.share_free_bits()
        for parity in range(2):
            self.box.columns[parity].items = <uint16_t*>self.memory.take(MOST_COLUMN_PATTERNS, 2)
            for axis in range(2):
                self.find_least_ranks(axis, parity)
        self.box.even_rows.items = <uint16_t*>self.memory.take(1 << self.widest, 2)

        every = self.all_lines(ROWS, ODD)
        self.first_unit = <uint64_t*>self.memory.take(every + 2, sizeof(uint64_t))
        for rows in reversed(range(every + 1)):
            evens = self.queens(bit_count(rows), EVEN)
            if self.rank(ROWS, ODD, rows) == (rows if self.blank else 0) and 0 <= evens <= LINES:
                self.units += (
                    self.high_parts(rows, ROWS, EVEN, parts)
                    * self.high_parts(rows, COLUMNS, ODD, parts)
                    * self.high_parts(rows, COLUMNS, EVEN, parts)
                )
            self.first_unit[(rows ^ every) + 1] = self.units

    def shape(self, uint64_t unit) -> tuple:
        """A unit's white queens less its black ones, and how many patterns it has of even rows,
        even columns and odd columns."""
        if unit >= self.units:
            raise IndexError(f"there is no unit {unit}")
        cdef Box box = self.open_unit(unit)
        lead = self.white_lead(bit_count(box.odd_rows))
        return lead, box.even_rows.count, box.columns[EVEN].count, box.columns[ODD].count

    cdef inline uint32_t mirror(self, uint32_t pattern) noexcept nogil:
        """Mirror the odd lines of an odd board: swap bits 0 and 1, 2 and 3, and so on."""
        cdef uint32_t paired = pattern & low_bits(self.n // 4 * 2)
        return ((paired & 0x5555) << 1) | ((paired & 0xaaaa) >> 1) | (pattern ^ paired)

    cdef inline bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        """Whether a pattern has the same rank as the odd rows, which lowers a state's weight."""
        if self.n % 2 or not self.blank:
            return False
        return pattern == odd_rows or pattern == (odd_rows ^ self.all_lines(ROWS, ODD))

    cdef inline int weight(self, uint32_t odd_rows, uint32_t odd_columns, int ties) noexcept nogil:
        """A kept state's weight, in thirds. `ties` of its even patterns tie with its odd rows."""
        if not self.blank:
            return THIRDS
        if self.n % 2 == 0:
            ties += self.ties(odd_rows, odd_columns)
            return THIRDS * SYMMETRIES // (1 + ties) if ties else THIRDS * SYMMETRIES
        return (THIRDS * SYMMETRIES) >> (
            (odd_rows == self.mirror(odd_rows))
            + (odd_columns == self.mirror(odd_columns))
            + (odd_columns == odd_rows)
        )

    cdef inline uint32_t all_lines(self, int axis, int parity) noexcept nogil:
        return (1u << self.width[axis][parity]) - 1

    cdef inline uint32_t held(
        self, int colour, int axis, int parity, uint32_t black
    ) noexcept nogil:
        """The lines that have a queen of a colour, given those that have a black one."""
        return black if colour == BLACK else black ^ self.all_lines(axis, parity)

    cdef inline int word_bits(self) noexcept nogil:
        """A colour has up to 2n diagonals. The last has only one square, and so needs no bit."""
        return max(2 * self.n - 1, 1)

    cdef inline int diagonal(self, int row, int column) noexcept nogil:
        return (column + row) // 2

    cdef inline int other_diagonal(self, int row, int column) noexcept nogil:
        return self.n + (column - row + self.n - 1) // 2

    cdef inline uint64_t square(self, int row, int column) noexcept nogil:
        """The bits of a square's diagonals, or 0 if it is forbidden."""
        cdef uint64_t bits = bit(self.diagonal(row, column)) | bit(self.other_diagonal(row, column))
        return bits & low_bits(self.word_bits()) if (self.allowed[row] >> column) & 1 else 0

    cdef bint is_settled(self, int row) noexcept:
        cdef uint64_t square = self.allowed[row], attacked = 0
        cdef int other, gap
        for other in range(self.n):
            gap = abs(other - row)
            if gap:
                attacked |= self.allowed[other] & (square | (square << gap) | (square >> gap))
        return bit_count(square) == 1 and not attacked and not self.blank

    cdef void number_lines(self) noexcept:
        cdef uint32_t settled[2]
        cdef uint32_t bits[2][2 * LINES]
        cdef int axis, from_edge, line, row, column
        settled[ROWS] = settled[COLUMNS] = 0
        for row in range(self.n):
            if self.is_settled(row):
                settled[ROWS] |= 1u << row
                settled[COLUMNS] |= self.allowed[row]
        for axis in range(2):
            for from_edge in range(self.n):
                line = self.n - 1 - from_edge // 2 if from_edge % 2 else from_edge // 2
                bits[axis][line] = 0
                if not ((settled[axis] >> line) & 1):
                    self.line[axis][line % 2][self.width[axis][line % 2]] = line
                    bits[axis][line] = 1u << self.width[axis][line % 2]
                    self.width[axis][line % 2] += 1
                    self.widest = max(self.widest, self.width[axis][line % 2])
        for row in range(self.n):
            for column in range(self.n):
                if (self.allowed[row] >> column) & 1:
                    self.open_to[ROWS][row % 2][(row + column) % 2] |= bits[ROWS][row]
                    self.open_to[COLUMNS][column % 2][(row + column) % 2] |= bits[COLUMNS][column]

    cdef void list_patterns(self) except *:
        cdef uint16_t* items = <uint16_t*>self.memory.take(1 << self.widest, 2)
        cdef Patterns* alike
        cdef int pattern, size
        for pattern in range(1 << self.widest):
            self.of_size[bit_count(pattern)].count += 1
        for size in range(self.widest + 1):
            self.of_size[size].items = items
            items += self.of_size[size].count
            self.of_size[size].count = 0
        for pattern in range(1 << self.widest):
            alike = &self.of_size[bit_count(pattern)]
            alike.items[alike.count] = pattern
            alike.count += 1

    cdef void share_free_bits(self) noexcept:
        """Divide the free bits between the two patterns of columns.

        White shares work among its odd columns, and black among its even ones. The colour with more
        queens has far more work, so its pattern takes free bits first. The even rows are all free.
        """
        cdef int size, parity, first, bits
        for size in range(LINES + 1):
            for parity in range(2):
                first = ODD if self.white_lead(size - self.queens(0, parity)) >= 0 else EVEN
                bits = min(self.width[COLUMNS][first], MOST_FREE_BITS)
                if parity != first:
                    bits = min(FREE_BITS - bits, MOST_FREE_BITS)
                self.free_bits[COLUMNS][parity][size] = bits
                self.free_bits[ROWS][parity][size] = LINES

    cdef void find_least_ranks(self, int axis, int parity) noexcept:
        cdef uint32_t pattern
        cdef uint32_t* least
        cdef int size, free, high
        for size in range(LINES + 1):
            least, free = self.least_rank[axis][parity][size], self.free_bits[axis][parity][size]
            for high in range(HIGH_PARTS):
                least[high] = NEVER_KEPT
            for pattern in self.of_size[size].items[:self.of_size[size].count]:
                if pattern <= self.all_lines(axis, parity):
                    least[pattern >> free] = min(
                        least[pattern >> free], self.rank(axis, parity, pattern)
                    )

    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        """A state is kept if none of its other patterns outranks the value of its odd rows."""
        cdef uint32_t white = pattern ^ self.all_lines(axis, parity)
        if not self.blank:
            pattern &= ~self.open_to[axis][parity][BLACK]
            white &= ~self.open_to[axis][parity][WHITE]
            return NEVER_KEPT if pattern or white else 0
        if self.n % 2:
            if parity == EVEN:
                return 0
            return pattern if pattern <= self.mirror(pattern) else NEVER_KEPT
        cdef int excess = 4 * bit_count(pattern) - self.n
        if excess == 0:
            return min(pattern, white)
        return pattern if excess < 0 else NEVER_KEPT

    cdef int queens(self, int odd_queens, int parity) noexcept nogil:
        """How many lines of a parity have a black queen, given how many odd lines do.

        White's queens in odd rows stand in even columns, so those two numbers must be equal.
        """
        if parity == ODD:
            return odd_queens
        return odd_queens + self.width[COLUMNS][EVEN] - self.width[ROWS][ODD]

    cdef int white_lead(self, int odd_queens) noexcept nogil:
        """How many more queens white has than black."""
        cdef int black = odd_queens + self.queens(odd_queens, EVEN)
        return self.width[ROWS][EVEN] + self.width[ROWS][ODD] - 2 * black

    cdef int high_parts(self, uint32_t rows, int axis, int parity, uint32_t* parts) noexcept nogil:
        """List the high bits of the patterns that these odd rows allow, and return how many."""
        cdef int size = self.queens(bit_count(rows), parity), count = 0
        cdef uint32_t high
        for high in range((self.all_lines(axis, parity) >> self.free_bits[axis][parity][size]) + 1):
            if self.least_rank[axis][parity][size][high] <= rows:
                parts[count] = high
                count += 1
        return count

    cdef void admit(self, int axis, int parity, uint32_t high, Patterns* patterns) noexcept nogil:
        """List the patterns with these high bits that the open unit keeps."""
        cdef int size = self.queens(bit_count(self.box.odd_rows), parity)
        cdef int free = self.free_bits[axis][parity][size]
        cdef uint32_t pattern
        patterns.count = 0
        for pattern in self.of_size[size].items[:self.of_size[size].count]:
            if (pattern >> free) == high and pattern <= self.all_lines(axis, parity):
                patterns.items[patterns.count] = pattern
                patterns.count += self.rank(axis, parity, pattern) <= self.box.odd_rows

    cdef Box open_unit(self, uint64_t unit) noexcept nogil:
        """A unit's states. The lists last until another unit is opened."""
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t low = 0, high = self.all_lines(ROWS, ODD) + 1, middle
        cdef int parity, count
        invariant(unit < self.units)
        while high - low > 1:
            middle = (low + high) // 2
            if self.first_unit[middle] <= unit:
                low = middle
            else:
                high = middle
        unit -= self.first_unit[low]
        self.box.odd_rows = low ^ self.all_lines(ROWS, ODD)
        self.admit(ROWS, EVEN, 0, &self.box.even_rows)
        for parity in range(2):
            count = self.high_parts(self.box.odd_rows, COLUMNS, parity, parts)
            self.admit(COLUMNS, parity, parts[unit % count], &self.box.columns[parity])
            unit //= count
        return self.box
