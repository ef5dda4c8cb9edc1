"""The checkerboard's second algorithm: visit every one-colour placement, by a plain search.

It works on the board's own rows, columns and diagonals, and uses no lists, vectors or narrow
entries. It recomputes single entries for the spot checks, and whole units for audits.
"""


cdef struct Search:
    int count
    int columns[32]           # in the order to fill them
    uint32_t rows[32]         # those that each column's queen may take
    uint32_t even_bit[32]     # by row: its bit in the pattern of even rows, or 0
    uint64_t* tallies         # if not NULL: the placements, by that pattern


cdef struct Taken:
    uint32_t rows, pattern
    uint64_t sums, gaps       # bits row + column, and row - column + 31


cdef uint64_t place(const Search* search, int depth, Taken taken, Signal signal) noexcept nogil:
    if depth == search.count:
        if search.tallies:
            search.tallies[taken.pattern] += 1
        return 1
    cdef int column = search.columns[depth]
    cdef uint64_t attacked = taken.rows | (taken.sums >> column) | (taken.gaps >> (31 - column))
    cdef uint64_t free = search.rows[depth] & ~attacked, row, found = 0
    cdef Taken more
    while free and not signal.halted:
        row = free & -free
        free ^= row
        more.rows, more.pattern = taken.rows | row, taken.pattern | search.even_bit[lowest_bit(row)]
        more.sums, more.gaps = taken.sums | (row << column), taken.gaps | (row << (31 - column))
        found += place(search, depth + 1, more, signal)
    return found


cdef uint64_t placements(
    States states, int colour, State state, uint64_t* tallies, Signal signal
) noexcept nogil:
    """Count the placements. With `tallies`, count them for every pattern of even rows."""
    cdef Search search
    cdef uint32_t rows, columns, free
    cdef int parity, across, column, row, i
    search.count, search.tallies = 0, tallies
    for parity in reversed(range(2)):
        across = parity ^ colour
        rows = states.held(colour, ROWS, parity, state.patterns[ROWS][parity])
        if tallies and parity == EVEN:
            rows = states.all_lines(ROWS, EVEN)
        columns = states.held(colour, COLUMNS, across, state.patterns[COLUMNS][across])
        while columns:
            column, free = states.line[COLUMNS][across][lowest_bit(columns)], 0
            for i in range(states.width[ROWS][parity]):
                row = states.line[ROWS][parity][i]
                free |= ((rows >> i) & (states.allowed[row] >> column) & 1) << row
                search.even_bit[row] = (parity == EVEN) << i
            search.columns[search.count], search.rows[search.count] = column, free
            search.count += 1
            columns &= columns - 1
    return place(&search, 0, Taken(0, 0, 0, 0), signal)


cdef uint64_t plain_entry(States states, int colour, State state, Signal signal) noexcept nogil:
    """The ways to place one colour's queens in a state."""
    return placements(states, colour, state, NULL, signal)


@cython.final
cdef class PlainColourKernel(Kernel):
    """Counts the same units for an audit. It would need centuries to overflow 64 bits."""

    cdef States states
    cdef uint64_t* tallies[2]

    def __cinit__(self, int n, allowed=None):
        self.states = States(n, allowed)
        for colour in range(2):
            self.tallies[colour] = <uint64_t*>self.memory.take(1 << self.states.widest, 8)

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef Box box = self.states.open_unit(unit)
        cdef State state
        cdef uint64_t total = 0
        cdef int odd, even
        state.patterns[ROWS][ODD], state.patterns[ROWS][EVEN] = box.odd_rows, 0
        for odd in range(box.columns[ODD].count):
            for even in range(box.columns[EVEN].count):
                if self.signal.halted:
                    return 0
                state.patterns[COLUMNS][ODD] = box.columns[ODD].items[odd]
                state.patterns[COLUMNS][EVEN] = box.columns[EVEN].items[even]
                total += self.count_cell(box, state)
        return total

    cdef uint64_t count_cell(self, Box box, State state) noexcept nogil:
        cdef uint32_t black, white, odd_columns = state.patterns[COLUMNS][ODD]
        cdef int colour, weight
        cdef int ties = self.states.ties(box.odd_rows, state.patterns[COLUMNS][EVEN])
        cdef uint64_t total = 0
        for colour in range(2):
            memset(self.tallies[colour], 0, sizeof(uint64_t) << self.states.widest)
            if not placements(self.states, colour, state, self.tallies[colour], self.signal):
                return 0
        for black in box.even_rows.items[:box.even_rows.count]:
            white = self.states.held(WHITE, ROWS, EVEN, black)
            weight = self.states.weight(
                box.odd_rows, odd_columns, ties + self.states.ties(box.odd_rows, black)
            )
            total += weight * self.tallies[BLACK][black] * self.tallies[WHITE][white]
        return total
