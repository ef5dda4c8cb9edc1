"""Draw random solutions of a blank board, without counting them.

Draw a state uniformly, and keep it with probability B * W / bound, where B and W are its entries.
Then draw one of black's B placements, and one of white's W. Each of the state's solutions thus has
the chance 1 / bound, whatever the state is, and every solution is in one state.

That needs a bound which no product passes. If one does, its state gives B * W / bound boards,
rounded up or down at random, so that each solution is still expected equally often.
"""


@cython.final
cdef class StateSampler:
    """For the blank board of side n, which must have a solution. Threads may share a sampler."""

    cdef Board board
    cdef uint64_t bound

    def __cinit__(self, int n, uint64_t bound):
        if not bound:
            raise ValueError("the bound must be at least 1")
        self.board = Board(n)
        self.bound = bound

    def draw(self, uint64_t seed, Signal signal not None) -> list:
        """Try states until one is kept. Return its boards, each with a byte for a row's column."""
        cdef State state
        cdef uint64_t entries[2]
        cdef uint8_t columns[2 * LINES]
        cdef uint64_t rng = seed
        cdef uint64_t kept = 0
        cdef uint64_t product, number
        cdef int colour
        with nogil:
            while not kept and not signal.halted:
                state = self.random_state(&rng)
                product = self.product_of(state, entries, signal)
                kept = (product + exactly_below(&rng, self.bound)) // self.bound

        memset(columns, 0, sizeof(columns))
        boards = []
        for _ in range(kept):
            with nogil:
                for colour in range(2):
                    number = exactly_below(&rng, entries[colour])
                    self.write_placement(colour, state, number, columns, signal)
            boards.append(columns[:self.board.n])
        signal.raise_if_stopped()
        return boards

    def product(
        self, uint32_t odd_rows, uint32_t even_rows, uint32_t odd_columns, uint32_t even_columns
    ) -> int:
        """B * W for four patterns, or 0 if they are no state."""
        cdef uint64_t entries[2]
        cdef State state = checked_state(self.board, odd_rows, even_rows, odd_columns, even_columns)
        return self.product_of(state, entries, Signal()) if self.is_state(state) else 0

    cdef State random_state(self, uint64_t* rng) noexcept nogil:
        """Cut random words into four patterns, until their numbers of bits fit together."""
        cdef State state
        cdef uint64_t word
        cdef int axis, parity
        while True:
            word = next_random(rng)
            for axis in range(2):
                for parity in range(2):
                    state.patterns[axis][parity] = word & self.board.all_lines(axis, parity)
                    word >>= LINES
            if self.is_state(state):
                return state

    cdef inline bint is_state(self, State state) noexcept nogil:
        cdef int odd = bit_count(state.patterns[ROWS][ODD])
        cdef int even = self.board.queens(odd, EVEN)
        # One test of all three is quicker than three, whose outcomes the CPU could not predict.
        return not (
            (bit_count(state.patterns[COLUMNS][ODD]) ^ odd)
            | (bit_count(state.patterns[ROWS][EVEN]) ^ even)
            | (bit_count(state.patterns[COLUMNS][EVEN]) ^ even)
        )

    cdef uint64_t product_of(self, State state, uint64_t* entries, Signal signal) noexcept nogil:
        """Also gives both entries, unless the product is 0. The quicker colour goes first."""
        cdef int lead = self.board.white_lead(bit_count(state.patterns[ROWS][ODD]))
        cdef int fewer = BLACK if lead > 0 else WHITE
        cdef int more = WHITE if lead > 0 else BLACK
        entries[fewer] = plain_entry(self.board, fewer, state, signal)
        if not entries[fewer]:
            return 0
        entries[more] = plain_entry(self.board, more, state, signal)
        return entries[fewer] * entries[more]

    cdef void write_placement(
        self, int colour, State state, uint64_t number, uint8_t* columns, Signal signal
    ) noexcept nogil:
        """Write a colour's placement of that number, in the order of the plain search.

        Each column's queen is held to one row after another, until the placements that are passed
        over would include the one that is wanted.
        """
        cdef Search search
        cdef uint64_t found
        cdef uint32_t rows
        cdef int depth
        prepare(&search, self.board, colour, state, NULL)
        for depth in range(search.count):
            rows = search.rows[depth]
            while rows:
                search.rows[depth] = rows & -rows
                found = place(&search, 0, 0, 0, 0, signal)
                if number < found:
                    columns[lowest_bit(rows)] = search.columns[depth]
                    break
                number -= found
                rows &= rows - 1
