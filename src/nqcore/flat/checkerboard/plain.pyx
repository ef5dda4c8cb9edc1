"""The checkerboard's second algorithm: visit every one-colour placement, by a plain search.

It works on the board's own rows, columns and diagonals, and uses no lists, vectors or narrow
entries. It recomputes single entries for the spot checks, and whole units for audits.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from nqcore.base.bits cimport lowest_bit
from nqcore.base.kernel cimport Kernel, Signal
from nqcore.flat.checkerboard.states cimport (
    BLACK,
    COLUMNS,
    EVEN,
    ODD,
    ROWS,
    WHITE,
    Box,
    State,
    States,
)


cdef struct Search:
    int count
    int columns[32]       # in the order to fill them
    uint32_t rows[32]     # those that each column's queen may take
    uint64_t* tallies     # if not NULL: by the even rows left over, as `even_bits` packs them


cdef uint32_t lines_of(States states, int parity, uint32_t pattern) noexcept nogil:
    cdef uint32_t lines = 0
    cdef int i
    for i in range(states.width[parity]):
        lines |= (pattern >> i & 1) << states.line[parity][i]
    return lines


cdef inline uint32_t even_bits(uint32_t rows) noexcept nogil:
    """Close up the bits of a set of even rows."""
    rows = (rows | rows >> 1) & 0x33333333
    rows = (rows | rows >> 2) & 0x0f0f0f0f
    rows = (rows | rows >> 4) & 0x00ff00ff
    return (rows | rows >> 8) & 0xffff


cdef uint64_t place(
    const Search* search, int depth, uint32_t rows, uint64_t sums, uint64_t gaps, Signal signal
) noexcept nogil:
    """Fill the rest. Bit row + column of `sums` is taken, and row - column + 31 of `gaps`."""
    if depth == search.count:
        if search.tallies:
            search.tallies[even_bits(rows)] += 1
        return 1
    cdef int column = search.columns[depth]
    cdef uint64_t free = rows & search.rows[depth] & ~(sums >> column | gaps >> (31 - column))
    cdef uint64_t row, found = 0
    while free and not signal.halted:
        row = free & -free
        free ^= row
        found += place(
            search, depth + 1, rows ^ row, sums | row << column, gaps | row << (31 - column), signal
        )
    return found


cdef uint64_t placements(
    States states, int colour, State state, uint64_t* tallies, Signal signal
) noexcept nogil:
    """With tallies, the even rows are any, and not the state's."""
    cdef Search search
    cdef uint32_t rows = 0, columns, pattern
    cdef int parity, column, row
    search.count, search.tallies = 0, tallies
    for parity in reversed(range(2)):
        pattern = states.held_by(colour, parity, state.patterns[ROWS][parity])
        rows |= lines_of(states, parity, 0xffff if tallies and parity == EVEN else pattern)
        pattern = states.held_by(colour, parity ^ colour, state.patterns[COLUMNS][parity ^ colour])
        columns = lines_of(states, parity ^ colour, pattern)
        while columns:
            column = lowest_bit(columns)
            columns &= columns - 1
            search.columns[search.count], search.rows[search.count] = column, 0
            for row in range(parity, states.n, 2):
                search.rows[search.count] |= (states.allowed[row] >> column & 1) << row
            search.count += 1
    return place(&search, 0, rows, 0, 0, signal)


cdef uint64_t plain_entry(States states, int colour, State state, Signal signal) noexcept nogil:
    """The ways to place one colour's queens in a state."""
    return placements(states, colour, state, NULL, signal)


@cython.final
cdef class PlainColourKernel(Kernel):
    """The units of the checkerboard kernel. A subtotal of 2^64 would take it centuries."""

    cdef States states
    cdef uint64_t* tallies[2]

    def __cinit__(self, int n, allowed=None):
        self.states = States(n, allowed)
        for colour in range(2):
            self.tallies[colour] = <uint64_t*>self.memory.take(1 << self.states.width[EVEN], 8)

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
        cdef uint32_t black, white, pattern, odd_columns = state.patterns[COLUMNS][ODD]
        cdef int colour, weight
        cdef int ties = self.states.ties(box.odd_rows, state.patterns[COLUMNS][EVEN])
        cdef uint64_t total = 0
        for colour in range(2):
            memset(self.tallies[colour], 0, sizeof(uint64_t) << self.states.width[EVEN])
            if not placements(self.states, colour, state, self.tallies[colour], self.signal):
                return 0
        for pattern in box.even_rows.items[:box.even_rows.count]:
            black = even_bits(lines_of(self.states, EVEN, pattern))
            white = black ^ self.states.all_lines(EVEN)
            weight = self.states.weight(
                box.odd_rows, odd_columns, ties + self.states.ties(box.odd_rows, pattern)
            )
            total += weight * self.tallies[BLACK][white] * self.tallies[WHITE][black]
        return total
