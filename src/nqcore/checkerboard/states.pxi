"""List the states that a board's rule of symmetry keeps, and cut them into units.

A state says which rows and columns have a black queen. It is written as four patterns, for the odd
rows, the even rows, the odd columns and the even columns (see board.pxi). If k odd rows have a
black queen, then so have k odd columns, and k + n % 2 even rows and even columns.

A unit fixes the odd rows, and the high bits of the two column patterns. The low bits are its free
bits. Checkpoints depend on the numbering of units, and docs/work-units.md specifies it.
"""

cdef enum:
    MOST_COLUMN_PATTERNS = 3432    # in a unit: 14 choose 7
    MOST_CELLS = 3432 * 126        # pairs of them: times 9 choose 4
    HIGH_PARTS = 1 << MOST_FIXED_BITS


cdef struct Patterns:
    uint16_t* items    # all with the same number of bits
    int count


cdef struct Box:
    # Every state with these odd rows, one of these even rows and one of each of these columns.
    uint32_t odd_rows
    Patterns even_rows     # those that tie with the odd rows come first
    int tied_rows          # how many do
    Patterns columns[2]    # by parity, each in rising order


cdef struct State:
    uint32_t patterns[2][2]    # by ROWS or COLUMNS, then by parity


cdef State checked_state(
    Board board, uint32_t odd_rows, uint32_t even_rows, uint32_t odd_columns, uint32_t even_columns
) except *:
    cdef State state
    state.patterns[ROWS][ODD] = odd_rows
    state.patterns[ROWS][EVEN] = even_rows
    state.patterns[COLUMNS][ODD] = odd_columns
    state.patterns[COLUMNS][EVEN] = even_columns
    for axis in range(2):
        for parity in range(2):
            if state.patterns[axis][parity] > board.all_lines(axis, parity):
                raise ValueError("a pattern has more bits than the board has lines")
    return state


cdef Rule rule_for(Board board, Memory memory):
    if not board.blank:
        return PuzzleRule(board, memory)
    if board.n % 2:
        return OddRule(board, memory)
    return FoldedRule(board, memory) if board.folded else EvenRule(board, memory)


cdef list as_list(Patterns patterns):
    return [patterns.items[i] for i in range(patterns.count)]


@cython.final
cdef class States:
    """The states of a `Board`, which has the same arguments. One object serves one thread."""

    cdef Memory memory
    cdef Board board
    cdef Rule rule
    cdef readonly int n
    cdef readonly uint64_t units
    # By axis, parity, number of bits and high part: the least rank of any such pattern.
    cdef uint32_t least_rank[2][2][LINES + 1][2 * HIGH_PARTS]
    cdef Patterns of_size[LINES + 1]    # all the widest patterns, by their number of bits
    cdef uint64_t* first_unit           # by the complement of the odd rows
    cdef Box box

    def __cinit__(self, int n, allowed=None, bint folded=False):
        cdef int parity
        self.memory = Memory()
        self.n = n
        self.board = Board(n, allowed, folded)
        self.rule = rule_for(self.board, self.memory)
        self.list_patterns()
        self.box.even_rows.items = <uint16_t*>self.memory.take(1 << self.board.widest, 2)
        self.find_least_ranks(ROWS, EVEN)
        for parity in range(2):
            self.box.columns[parity].items = <uint16_t*>self.memory.take(MOST_COLUMN_PATTERNS, 2)
            self.find_least_ranks(COLUMNS, parity)
        self.number_units()

    def shape(self, uint64_t unit) -> tuple:
        """A unit's white queens less its black ones, and how many patterns it has of even rows,
        even columns and odd columns."""
        cdef Box box = self.checked_unit(unit)
        lead = self.board.white_lead(bit_count(box.odd_rows))
        return lead, box.even_rows.count, box.columns[EVEN].count, box.columns[ODD].count

    def patterns(self, uint64_t unit) -> tuple:
        """A unit's odd rows, and its lists of even rows, odd columns and even columns."""
        cdef Box box = self.checked_unit(unit)
        even_rows = sorted(as_list(box.even_rows))
        return box.odd_rows, even_rows, as_list(box.columns[ODD]), as_list(box.columns[EVEN])

    def weight(
        self, uint32_t odd_rows, uint32_t even_rows, uint32_t odd_columns, uint32_t even_columns
    ) -> int:
        """What a state's solutions are multiplied by in a subtotal, or 0 if it is not kept."""
        cdef State state = checked_state(self.board, odd_rows, even_rows, odd_columns, even_columns)
        return self.weight_of(state) if self.keeps(state) else 0

    cdef Box checked_unit(self, uint64_t unit) except *:
        if unit >= self.units:
            raise IndexError(f"there is no unit {unit}")
        return self.open_unit(unit)

    cdef bint keeps(self, State state) noexcept nogil:
        cdef uint32_t highest = self.rule.rank(ROWS, ODD, state.patterns[ROWS][ODD])
        cdef int axis, parity
        for axis in range(2):
            for parity in range(2):
                if self.rule.rank(axis, parity, state.patterns[axis][parity]) > highest:
                    return False
        return highest != NEVER_KEPT

    cdef int weight_of(self, State state) noexcept nogil:
        """The weight of a state that is kept."""
        cdef uint32_t odd_rows = state.patterns[ROWS][ODD]
        cdef int weight = self.rule.weight(odd_rows)
        cdef int ties = self.rule.ties(odd_rows, state.patterns[ROWS][EVEN])
        cdef int parity
        for parity in range(2):
            weight *= self.rule.factor(odd_rows, parity, state.patterns[COLUMNS][parity])
            ties += self.rule.ties(odd_rows, state.patterns[COLUMNS][parity])
        return weight // (1 + ties)

    cdef void list_patterns(self) except *:
        cdef int widest = self.board.widest
        cdef uint16_t* items = <uint16_t*>self.memory.take(1 << widest, 2)
        cdef Patterns* alike
        cdef int pattern, size
        for pattern in range(1 << widest):
            self.of_size[bit_count(pattern)].count += 1
        for size in range(widest + 1):
            self.of_size[size].items = items
            items += self.of_size[size].count
            self.of_size[size].count = 0
        for pattern in range(1 << widest):
            alike = &self.of_size[bit_count(pattern)]
            alike.items[alike.count] = pattern
            alike.count += 1

    cdef void find_least_ranks(self, int axis, int parity) noexcept:
        """Fill a binary tree for each size. With f fixed bits, a high part h is at 2^f + h."""
        cdef int width = self.board.width[axis][parity]
        cdef int fixed = min(width, MOST_FIXED_BITS) if axis == COLUMNS else 0
        cdef uint32_t* least
        cdef uint32_t pattern
        cdef int size, node
        for size in range(LINES + 1):
            least = self.least_rank[axis][parity][size]
            for node in range(1 << fixed, 2 << fixed):
                least[node] = NEVER_KEPT
            for pattern in self.of_size[size].items[:self.of_size[size].count]:
                if pattern <= self.board.all_lines(axis, parity):
                    node = (1 << fixed) + (pattern >> (width - fixed))
                    least[node] = min(least[node], self.rule.rank(axis, parity, pattern))
            for node in reversed(range(1, 1 << fixed)):
                least[node] = min(least[2 * node], least[2 * node + 1])

    cdef inline int fixed_bits(self, uint32_t odd_rows, int axis, int parity) noexcept nogil:
        return self.rule.fixed_bits(odd_rows, parity) if axis == COLUMNS else 0

    cdef void number_units(self) except *:
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t every = self.board.all_lines(ROWS, ODD)
        cdef uint32_t rows
        cdef int evens
        self.first_unit = <uint64_t*>self.memory.take(every + 2, sizeof(uint64_t))
        for rows in reversed(range(every + 1)):
            evens = self.board.queens(bit_count(rows), EVEN)
            if self.rule.rank(ROWS, ODD, rows) != NEVER_KEPT and 0 <= evens <= LINES:
                self.units += (
                    self.high_parts(rows, ROWS, EVEN, parts)
                    * self.high_parts(rows, COLUMNS, ODD, parts)
                    * self.high_parts(rows, COLUMNS, EVEN, parts)
                )
            self.first_unit[(rows ^ every) + 1] = self.units

    cdef int high_parts(self, uint32_t rows, int axis, int parity, uint32_t* parts) noexcept nogil:
        """List the high bits of the patterns that these odd rows allow, and return how many."""
        cdef int size = self.board.queens(bit_count(rows), parity)
        cdef int fixed = self.fixed_bits(rows, axis, parity)
        cdef const uint32_t* least = &self.least_rank[axis][parity][size][1 << fixed]
        cdef uint32_t highest = self.rule.rank(ROWS, ODD, rows)
        cdef uint32_t high
        cdef int count = 0
        invariant(fixed <= min(self.board.width[axis][parity], MOST_FIXED_BITS))
        for high in range(1u << fixed):
            if least[high] <= highest:
                parts[count] = high
                count += 1
        return count

    cdef void admit(self, int axis, int parity, uint32_t high, Patterns* patterns) noexcept nogil:
        """List the patterns with these high bits that the open unit keeps."""
        cdef int size = self.board.queens(bit_count(self.box.odd_rows), parity)
        cdef int fixed = self.fixed_bits(self.box.odd_rows, axis, parity)
        cdef int free = self.board.width[axis][parity] - fixed
        cdef uint32_t highest = self.rule.rank(ROWS, ODD, self.box.odd_rows)
        cdef uint32_t pattern
        patterns.count = 0
        for pattern in self.of_size[size].items[:self.of_size[size].count]:
            if (pattern >> free) == high:
                patterns.items[patterns.count] = pattern
                patterns.count += self.rule.rank(axis, parity, pattern) <= highest

    cdef void put_tied_rows_first(self) noexcept nogil:
        """The other even rows stay in their order."""
        cdef uint16_t* items = self.box.even_rows.items
        cdef uint16_t rows
        cdef int place
        self.box.tied_rows = 0
        for place in range(self.box.even_rows.count):
            rows = items[place]
            if self.rule.ties(self.box.odd_rows, rows):
                memmove(items + 1, items, place * sizeof(uint16_t))
                items[0] = rows
                self.box.tied_rows += 1

    cdef Box open_unit(self, uint64_t unit) noexcept nogil:
        """A unit's states. The lists last until another unit is opened."""
        cdef uint32_t parts[HIGH_PARTS]
        cdef uint32_t every = self.board.all_lines(ROWS, ODD)
        cdef uint32_t low = 0
        cdef uint32_t high = every + 1
        cdef uint32_t middle
        cdef int parity, count
        invariant(unit < self.units)
        while high - low > 1:
            middle = (low + high) // 2
            if self.first_unit[middle] <= unit:
                low = middle
            else:
                high = middle
        unit -= self.first_unit[low]
        self.box.odd_rows = low ^ every
        self.admit(ROWS, EVEN, 0, &self.box.even_rows)
        self.put_tied_rows_first()
        for parity in range(2):
            count = self.high_parts(self.box.odd_rows, COLUMNS, parity, parts)
            self.admit(COLUMNS, parity, parts[unit % count], &self.box.columns[parity])
            unit //= count
        return self.box
