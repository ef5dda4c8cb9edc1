"""List the boards that are symmetric, or that have fewer queens than rows, in dictionary order.

The walk decides the rows from the top down. A row either stays empty, which is written -1, or takes
a queen. On a symmetric board, the queen's images under the turn are placed at the same time, and
the walk later skips the rows that those images fill. All earlier rows are fixed when a row is
decided, so trying each row's choices in order gives the boards in order.
"""

cdef enum:
    MOST_SIDE = 128
    EMPTY = -1


@cython.final
cdef class Walk:
    """Lists the ways to add `wanted` queens to `board`, on the squares in `allowed`.

    `images` is the number of queens that are placed together: 1 for no symmetry, 2 for a half turn,
    or 4 for a quarter turn. With a seed, the order is random, and leaving a row empty is tried
    last. Only one thread may use a walk at a time.
    """

    cdef const uint8_t[:, ::1] allowed
    cdef int n, images, wanted, wrap, depth
    cdef bint shuffled
    cdef uint64_t rng
    cdef int8_t board[MOST_SIDE]
    cdef bint columns[MOST_SIDE]
    cdef bint sums[2 * MOST_SIDE]
    cdef bint gaps[2 * MOST_SIDE]
    # For each row, how many rows from that one onwards have an allowed square.
    cdef int open_from[MOST_SIDE + 1]
    cdef int rows[MOST_SIDE + 1]         # These three arrays are indexed by depth.
    cdef int tried[MOST_SIDE + 1]
    cdef int offset[MOST_SIDE + 1]

    def __cinit__(
        self, board, const uint8_t[:, ::1] allowed, int wanted, bint torus, int images, seed=None
    ):
        cdef int row
        self.n = len(board)
        if not 1 <= self.n <= MOST_SIDE:
            raise ValueError(f"the walk takes n from 1 to {MOST_SIDE}")
        self.allowed, self.wanted, self.images = allowed, wanted, images
        self.wrap = self.n if torus else 2 * MOST_SIDE
        self.shuffled, self.rng = seed is not None, seed or 0
        for row in reversed(range(self.n)):
            self.board[row] = board[row]
            self.open_from[row] = self.open_from[row + 1] + any(allowed[row])
        self.enter(0)

    @property
    def finished(self) -> bool:
        return self.depth < 0

    def take(self, Py_ssize_t most, uint64_t steps, Signal signal not None):
        """Return the next boards. Stop after `most` boards or `steps` steps of the search."""
        out = numpy().empty((most, self.n), "int8")
        cdef int8_t[:, ::1] boards = out
        cdef Py_ssize_t count = 0
        cdef int row
        with nogil:
            while count < most and self.depth >= 0 and steps and not signal.halted:
                steps -= 1
                if not self.wanted:
                    for row in range(self.n):
                        boards[count, row] = self.board[row]
                    count += 1
                    self.retreat()
                elif not self.advance():
                    self.retreat()
        return out[:count]

    cdef void enter(self, int row) noexcept nogil:
        while row < self.n and self.board[row] != EMPTY:
            row += 1
        self.rows[self.depth], self.tried[self.depth] = row, 0
        self.offset[self.depth] = below(&self.rng, self.n) if self.shuffled else 0

    cdef bint advance(self) noexcept nogil:
        """Make the row's next choice and enter the next row. Return False if no choice is left."""
        cdef int row = self.rows[self.depth], choice, column
        if self.open_from[row] < self.wanted:
            return False
        for choice in range(self.tried[self.depth], self.n + 1):
            if choice == (self.n if self.shuffled else 0):
                if self.images > 1:
                    continue
            else:
                column = self.offset[self.depth] + choice - (not self.shuffled)
                if not self.place(row, column - self.n if column >= self.n else column):
                    continue
            self.tried[self.depth] = choice + 1
            self.depth += 1
            self.enter(row + 1)
            return True
        return False

    cdef void retreat(self) noexcept nogil:
        self.depth -= 1
        if self.depth >= 0 and self.board[self.rows[self.depth]] != EMPTY:
            self.lift(self.rows[self.depth], self.board[self.rows[self.depth]], self.images)

    cdef inline int wrapped(self, int line) noexcept nogil:
        return line - self.wrap if line >= self.wrap else line

    cdef inline bint is_free(self, int row, int column) noexcept nogil:
        return self.allowed[row, column] and not (
            self.columns[column]
            | self.sums[self.wrapped(row + column)]
            | self.gaps[self.wrapped(row - column + self.n - 1)]
            | (self.board[row] != EMPTY)
        )

    cdef inline void mark(self, int row, int column, bint taken) noexcept nogil:
        self.board[row] = column if taken else EMPTY
        self.columns[column] = self.sums[self.wrapped(row + column)] = taken
        self.gaps[self.wrapped(row - column + self.n - 1)] = taken
        self.wanted += -1 if taken else 1

    cdef inline (int, int) turn(self, int row, int column) noexcept nogil:
        if self.images == 2:
            return self.n - 1 - row, self.n - 1 - column
        return column, self.n - 1 - row

    cdef inline bint place(self, int row, int column) noexcept nogil:
        """Place a queen and all its images. If any of them does not fit, place none."""
        cdef int first_row = row, first_column = column, placed
        for placed in range(self.images):
            if not self.is_free(row, column):
                self.lift(first_row, first_column, placed)
                return False
            self.mark(row, column, True)
            row, column = self.turn(row, column)
        return True

    cdef inline void lift(self, int row, int column, int count) noexcept nogil:
        cdef int _
        for _ in range(count):
            self.mark(row, column, False)
            row, column = self.turn(row, column)
