"""The checkerboard's second algorithm: visit every one-colour placement, by a plain search.

It works on the board's own rows, columns and diagonals, and uses no lists, vectors or narrow
entries. It finds single entries for spot checks and samples, and whole units for audits.

On a folded board, the folded row is two rows of which one may be taken. The search runs once for
each position of the folded column.
"""


cdef struct Search:
    int count
    int columns[32]           # in the order to fill them
    int folded_column         # its place in that order, or -1 if this colour does not have it
    uint32_t rows[32]         # those that each column's queen may take
    uint64_t takes[32]        # by row: what its queen adds to the rows that are taken
    uint64_t* tallies         # if not NULL: the placements, by their pattern of even rows


cdef enum:
    # The rows that are taken have a bit for each row, and above those their pattern of even rows.
    PATTERN_SHIFT = 32


cdef inline uint64_t place(
    const Search* search, int depth, uint64_t rows, uint64_t sums, uint64_t gaps, Signal signal
) noexcept nogil:
    """A queen has taken bit row + column of `sums`, and bit row - column + 31 of `gaps`."""
    if depth == search.count:
        if search.tallies:
            search.tallies[rows >> PATTERN_SHIFT] += 1
        return 1
    cdef int column = search.columns[depth]
    cdef uint64_t free = search.rows[depth] & ~(rows | (sums >> column) | (gaps >> (31 - column)))
    cdef uint64_t found = 0
    cdef uint64_t row
    if depth == search.count - 1 and not search.tallies:
        return (free != 0) + (free & (free - 1) != 0)    # One row is left, in one or two positions.
    if signal.halted:
        return 0
    while free:
        row = free & -free
        free ^= row
        found += place(
            search,
            depth + 1,
            rows | search.takes[lowest_bit(row)],
            sums | (row << column),
            gaps | (row << (31 - column)),
            signal,
        )
    return found


cdef uint64_t placements(
    Board board, int colour, State state, uint64_t* tallies, Signal signal
) noexcept nogil:
    """Count the placements. With `tallies`, count them for every pattern of even rows."""
    cdef Search search
    prepare(&search, board, colour, state, tallies)
    cdef uint64_t found = place(&search, 0, 0, 0, 0, signal)
    if search.folded_column >= 0:
        search.columns[search.folded_column] = 0
        found += place(&search, 0, 0, 0, 0, signal)
    return found


cdef void prepare(
    Search* search, Board board, int colour, State state, uint64_t* tallies
) noexcept nogil:
    cdef uint32_t rows, columns
    cdef int parity, across, column
    search.count = 0
    search.folded_column = -1
    search.tallies = tallies
    describe_rows(search, board)
    for parity in reversed(range(2)):
        across = parity ^ colour
        rows = board.held(colour, ROWS, parity, state.patterns[ROWS][parity])
        if tallies and parity == EVEN:
            rows = board.all_lines(ROWS, EVEN)
        columns = board.held(colour, COLUMNS, across, state.patterns[COLUMNS][across])
        while columns:    # Central columns go first, since their queens attack the most squares.
            column = board.line[COLUMNS][across][highest_bit(columns)]
            if board.folded and column == board.n - 1:
                search.folded_column = search.count
            # A folded board starts at column -1, so the search numbers its columns from there.
            search.columns[search.count] = column + 1 if board.folded else column
            search.rows[search.count] = open_rows(board, parity, rows, column)
            search.count += 1
            columns ^= bit(highest_bit(columns))


cdef void describe_rows(Search* search, Board board) noexcept nogil:
    cdef int i, row
    for row in range(board.n):
        search.takes[row] = bit(row)
    for i in range(board.width[ROWS][EVEN]):
        search.takes[board.line[ROWS][EVEN][i]] |= bit(PATTERN_SHIFT + i)
    if board.folded:    # A queen in either position of the folded row takes both.
        search.takes[0] |= bit(board.n)
        search.takes[board.n] = search.takes[0]


cdef uint32_t open_rows(Board board, int parity, uint32_t pattern, int column) noexcept nogil:
    """The rows of a pattern that allow a queen in a column, as bits in the board's own order."""
    cdef uint32_t rows = 0
    cdef int i, row
    for i in range(board.width[ROWS][parity]):
        row = board.line[ROWS][parity][i]
        if (pattern >> i) & 1 and board.allows(row, column):
            rows |= 1u << row
    if board.folded and rows & 1:
        rows |= 1u << board.n
    return rows


cdef uint64_t plain_entry(Board board, int colour, State state, Signal signal) noexcept nogil:
    """The ways to place one colour's queens in a state."""
    return placements(board, colour, state, NULL, signal)


@cython.final
cdef class PlainColourKernel(Kernel):
    """Counts the same units for an audit. It would need centuries to overflow 64 bits."""

    cdef States states
    cdef Board board
    cdef uint64_t* tallies[2]

    def __cinit__(self, int n, allowed=None, bint folded=False):
        self.states = States(n, allowed, folded)
        self.board = self.states.board
        for colour in range(2):
            self.tallies[colour] = <uint64_t*>self.memory.take(1 << self.board.widest, 8)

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
        cdef uint32_t black, white
        cdef uint64_t solutions
        cdef uint64_t total = 0
        cdef int colour
        for colour in range(2):
            memset(self.tallies[colour], 0, sizeof(uint64_t) << self.board.widest)
            if not placements(self.board, colour, state, self.tallies[colour], self.signal):
                return 0
        for black in box.even_rows.items[:box.even_rows.count]:
            white = self.board.held(WHITE, ROWS, EVEN, black)
            solutions = self.tallies[BLACK][black] * self.tallies[WHITE][white]
            if solutions:
                state.patterns[ROWS][EVEN] = black
                total += self.states.weight_of(state) * solutions
        return total
