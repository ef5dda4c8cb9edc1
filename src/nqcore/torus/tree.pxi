"""The top of the torus's search tree, and how the tree is cut into work units.

A solution has exactly one queen on each of the 4n lines. So the search chooses a board's shortest
open line, which is the one with the fewest free squares, and tries a queen on each of those
squares. Once few squares are free, the vector search of batches.pxi finishes the board.

A count starts from a list of boards, called its roots. Each root gets a range of the units, in
proportion to its expected work. A board shares its range evenly among its children, and so on down,
until a range is a single unit. Say that a board has the units 0 to 4. Two children would get 0 to
1, and 2 to 4. Seven children would get 0, 0, 1, 2, 2, 3 and 4. So every solution is in exactly one
unit, and the kernel can find a unit's boards without listing the other units.
"""

cdef enum:
    SHARE_BITS = 24


cdef struct Move:
    Square square
    uint8_t times     # how many of the line's squares this move stands for


cdef inline bint holds(uint64_t first, uint64_t stop, uint64_t unit) noexcept nogil:
    """Return whether `unit` is in a range. An empty range counts as holding the unit `first`."""
    return unit == first or first < unit < stop


cdef class TreeKernel(Kernel):
    """The base class of the torus's kernels.

    A subclass calls `prepare` and `set_roots`, and defines `open_root`. It may also override
    `place`, `branch`, `branch_for_units` and `finish`.

    `units` may be set to any number below 2^40. More units cut the same count more finely.
    """

    cdef int n, cell_side
    cdef uint8_t cell_of[MOST_SIDE][MOST_SIDE + 1]
    # For each column, a mask of the columns that pass through the same cells.
    cdef uint64_t cell_columns[MOST_SIDE]
    cdef Batches batches
    cdef Listing* listing
    cdef Square queens[MOST_SIDE]
    cdef public uint64_t units
    cdef uint64_t* shares
    cdef int root_count

    cdef int prepare(self, int n, int cell_side, Batches batches) except -1:
        """Set up a torus of side n, which has cell_side x cell_side cells."""
        cdef int row, column
        if not 0 < n <= MOST_SIDE:
            raise ValueError(f"the torus's kernels take n from 1 to {MOST_SIDE}")
        self.n, self.cell_side, self.batches, self.units = n, cell_side, batches, 1
        batches.has_cells = cell_side > 1
        for row in range(n):
            for column in range(n):
                self.cell_of[row][column] = row % cell_side * cell_side + column % cell_side
                self.cell_columns[row] |= bit(column) * (row % cell_side == column % cell_side)
        self.listing = <Listing*>self.memory.take(1, sizeof(Listing))
        return 0

    cdef int set_roots(self, list weights) except -1:
        """Share the units among the roots. Each root's weight is its expected work."""
        cdef int root
        self.root_count, whole = len(weights), sum(weights)
        self.shares = <uint64_t*>self.memory.take(self.root_count + 1, sizeof(uint64_t))
        for root, before in enumerate(accumulate(weights, initial=0)):
            self.shares[root] = (before << SHARE_BITS) // whole
        return 0

    cdef void clear(self, Board* board) noexcept nogil:
        cdef int line, family
        memset(board, 0, sizeof(Board))
        board.lacks[CELL][0] = self.n
        for line in range(self.n):
            board.free[line] = low_bits(self.n)
            for family in range(CELL):
                board.lacks[family][line] = 1

    @cython.final
    cdef inline Lines lines_of(self, Square square) noexcept nogil:
        cdef int row = square.row, column = square.column, n = self.n
        cdef Lines lines
        lines.of = [
            row, column, wrap(row + column - n, n), wrap(column - row, n), self.cell_of[row][column]
        ]
        return lines

    cdef void list_squares(self, const uint64_t* columns) noexcept nogil:
        """Fill `self.listing` with the squares in `columns`, which has a mask for each row."""
        cdef Listing* listing = self.listing
        cdef int row, family, count = 0
        cdef uint64_t left
        cdef Lines lines
        memset(listing.sizes, 0, sizeof(listing.sizes))
        for row in range(self.n):
            left = columns[row]
            while left:
                listing.squares[count] = lines = self.lines_of(Square(row, lowest_bit(left)))
                for family in range(CELL + (self.cell_side > 1)):
                    listing.sizes[family][lines.of[family]] += 1
                left, count = left & (left - 1), count + 1
        listing.count = count

    cdef int shortest_line(self, const Board* board, Move* moves) noexcept nogil:
        """Write a move for each listed square of the shortest line, and return how many there are.

        Only the lines and cells that lack exactly one queen compete, and the first wins a tie.
        """
        cdef const Listing* listing = self.listing
        cdef int fewest = MOST_SIDE + 1, count = 0, best_family = 0, best_line = 0, family, line, i
        for family in range(CELL + (self.cell_side > 1)):
            for line in range(self.cell_side * self.cell_side if family == CELL else self.n):
                if board.lacks[family][line] == 1 and listing.sizes[family][line] < fewest:
                    fewest, best_family, best_line = listing.sizes[family][line], family, line
        for i in range(listing.count):
            if listing.squares[i].of[best_family] == best_line:
                moves[count] = Move(square_of(listing.squares[i]), 1)
                count += 1
        return count

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef uint64_t total = 0, first, stop, weight
        cdef Board board
        cdef int root
        for root in range(self.root_count):
            first = (self.shares[root] * self.units) >> SHARE_BITS
            stop = (self.shares[root + 1] * self.units) >> SHARE_BITS
            if holds(first, stop, unit) and not self.signal.halted:
                weight = self.open_root(root, &board)
                total += weight * self.descend(&board, first, stop, unit) if weight else 0
        return total

    cdef uint64_t descend(
        self, const Board* board, uint64_t first, uint64_t stop, uint64_t unit
    ) noexcept nogil:
        """Count the board's completions in `unit`. The board has the units first to stop - 1."""
        if stop <= first + 1 or board.placed == self.n:
            return self.search(board) if unit == first else 0
        cdef Move moves[MOST_SIDE]
        cdef Board child
        cdef uint64_t total = 0, low, high, i, count = self.branch_for_units(board, moves)
        if not count:
            self.empty_until = stop
        for i in range(count):
            low = first + (stop - first) * i // count
            high = first + (stop - first) * (i + 1) // count
            if holds(low, high, unit):
                child = board[0]
                if self.place(&child, moves[i].square):
                    total += moves[i].times * self.descend(&child, low, high, unit)
        return total

    cdef uint64_t search(self, const Board* board) noexcept nogil:
        """Count all the completions of a board."""
        cdef Move moves[MOST_SIDE]
        cdef Board child
        cdef uint64_t total = 0
        cdef int64_t finished
        cdef int count, i
        self.list_squares(board.free)
        count = self.branch(board, moves) if board.placed < self.n else 1
        if count and self.batches.takes(board, self.listing):
            finished = self.finish(board)
            if finished >= 0:
                return finished
        for i in range(count):
            child = board[0]
            if not self.signal.halted and self.place(&child, moves[i].square):
                total += moves[i].times * self.search(&child)
        return total

    cdef uint64_t open_root(self, int root, Board* board) noexcept nogil:
        """Write a root's board, and return how many boards it stands for. 0 skips the root."""
        return 0

    cdef bint place(self, Board* board, Square square) noexcept nogil:
        """Put a queen on a square. Return False if the square is not free."""
        cdef int n = self.n, column = square.column, row, distance, family
        cdef Lines lines = self.lines_of(square)
        cdef int cell = lines.of[CELL]
        if not is_free(board, square):
            return False
        for family in range(FAMILIES):
            board.lacks[family][lines.of[family]] -= 1
        for row in range(n):
            distance = wrap(row - square.row, n)
            board.free[row] &= ~(
                bit(column) | bit(wrap(column + distance - n, n)) | bit(wrap(column - distance, n))
            )
            if not board.lacks[CELL][cell] and self.cell_of[row][column] == cell:
                board.free[row] &= ~self.cell_columns[column]
        board.free[square.row] = 0
        self.queens[board.placed] = square
        board.placed += 1
        return True

    cdef int branch(self, const Board* board, Move* moves) noexcept nogil:
        """Write the board's moves, and return how many there are: 0 if an open line is empty.

        `self.listing` must hold the board's free squares.
        """
        return self.shortest_line(board, moves)

    cdef int branch_for_units(self, const Board* board, Move* moves) noexcept nogil:
        """List the board's squares and branch. This defines the units, so it must never change."""
        self.list_squares(board.free)
        return self.branch(board, moves)

    cdef int64_t finish(self, const Board* board) noexcept nogil:
        """Count a listed board's completions by the vector search. Return -1 if memory runs out."""
        return self.batches.count(board, self.listing, NULL, 0) if board.placed < self.n else 1


@cython.final
cdef class CoverKernel(TreeKernel):
    """Count the completions of a puzzle on the torus.

    `allowed` has a mask of the allowed columns for each row. A row with a placed queen allows only
    that queen's column.
    """

    cdef Board root

    def __cinit__(self, allowed, str isa, size_t memory):
        cdef int n = len(allowed), row
        self.prepare(n, 1, Batches(self.memory, n, isa, memory, False))
        self.set_roots([1])
        self.clear(&self.root)
        for row in range(n):
            self.root.free[row] = allowed[row]
        for row in range(n):
            if allowed[row].bit_count() == 1:
                self.place(&self.root, Square(row, allowed[row].bit_length() - 1))

    cdef uint64_t open_root(self, int root, Board* board) noexcept nogil:
        board[0] = self.root
        return 1
