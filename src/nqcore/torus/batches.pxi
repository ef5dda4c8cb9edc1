"""Prepare a board that has few free squares for the vector search, and run that search.

The vector search works on nodes, which are boards written as strings of bits (see loops.h). This
module gives each open line and each free square a bit, and lists the squares of each line. The
preparation takes microseconds, and serves the thousands of nodes below the board.
"""

cdef enum:
    # These two limits say how small a board must be for the vector search. Higher limits make every
    # node slower. Lower limits leave so few nodes that batches run half empty.
    MOST_SHORT_SQUARES = 250
    MOST_LONG_BITS = 330
    FEWEST_BATCHES = 4
    MOST_SOLVED = 256

cdef const Loops* LOOPS[MOST_SETS]      # in the order of AVAILABLE
cdef int set_number
for set_number in range(len(AVAILABLE)):
    LOOPS[set_number] = torus_loops(AVAILABLE[set_number].encode())

cdef Node NOTHING


cdef inline void set_bit(Node* node, unsigned int place) noexcept nogil:
    node.words[place // 64] |= bit(place % 64)


cdef inline void clear_bit(Node* node, unsigned int place) noexcept nogil:
    node.words[place // 64] &= ~bit(place % 64)


@cython.final
cdef class Batches:
    """The vector search, with a pool of about `pool` bytes for its nodes.

    Long nodes can obey clashes (see clashes.pxi) and can record their solutions. Short nodes can do
    neither, but only short nodes support cells (see tables.pxi). If a search runs out of memory,
    `count` returns -1, and the caller splits the board further.
    """

    cdef const Loops* loops
    cdef Search* job
    cdef int n
    cdef bint has_cells
    # The lowest bit that each open line or cell has in a node.
    cdef uint16_t bit_of[FAMILIES][MOST_SIDE + 1]
    cdef uint16_t number_of[MOST_SIDE][MOST_SIDE + 1]    # each free square's place in the listing

    def __cinit__(self, Memory memory not None, int n, str isa, size_t pool, bint long_nodes):
        self.loops, self.n = LOOPS[AVAILABLE.index(isa)], n
        self.job = <Search*>memory.take(1, sizeof(Search))
        self.job.words = LONG_WORDS if long_nodes else SHORT_WORDS
        pool = max(pool // BATCH_BYTES, <size_t>FEWEST_BATCHES)
        self.job.batches = min(pool, <size_t>MOST_BATCHES)
        self.job.pool = <char*>memory.take(self.job.batches, BATCH_BYTES)
        self.job.most_solved = MOST_SOLVED
        self.job.solved = <Node*>memory.take(MOST_SOLVED, sizeof(Node))

    cdef bint takes(self, const Board* board, const Listing* free) noexcept nogil:
        """Return whether the board is small enough for the vector search.

        Every open line of the board must have a free square.
        """
        cdef int row, queens = self.n - board.placed, line_bits = (4 + self.has_cells) * queens
        if self.job.words == LONG_WORDS:
            if line_bits + free.count > MOST_LONG_BITS or line_bits > MOST_OPEN_LINES:
                return False
        elif line_bits >= 64 * SHORT_WORDS or free.count > MOST_SHORT_SQUARES:
            return False
        for row in range(self.n):
            if free.sizes[ROW][row] > LONGEST_LINE:
                return False
        return True

    cdef int64_t count(
        self, const Board* board, const Listing* free, const Pair* clashes, size_t clash_count
    ) noexcept nogil:
        """Count the completions of a board that `takes` accepts. Return -1 if memory runs out."""
        if self.job.words == LONG_WORDS:
            self.lay_out(board, free.count)
            self.list_lines(board, free, 0)
            self.write_long_moves(free, clashes, clash_count)
        else:
            self.lay_out(board, 0)
            self.list_lines(board, free, 64 * SHORT_WORDS)
            self.write_short_moves(board, free)
        return self.loops.search(self.job)

    cdef void lay_out(self, const Board* board, int first_bit) noexcept nogil:
        """Give each open line and cell its bits, from `first_bit` up, and make the root node.

        A cell may have several bits, which must lie in one word. So the cells come first.
        """
        cdef int family, line, i, place = first_bit
        for family in reversed(range(CELL + self.has_cells)):
            for line in range(MOST_SIDE if family == CELL else self.n):
                self.bit_of[family][line] = place
                place += board.lacks[family][line]
        invariant(place <= 64 * self.job.words)
        self.job.bits_used = place
        self.job.root = self.job.dead_end = NOTHING
        for i in range(place):
            set_bit(&self.job.root, i)
        # The dead end has one open row and no free square.
        set_bit(&self.job.dead_end, place - 1)

    cdef void list_lines(self, const Board* board, const Listing* free, int plane) noexcept nogil:
        """Number the lines to branch on, longest first, and list the squares of each line.

        Square i has the plane `plane + i`. A line with more than LONGEST_LINE free squares is left
        out. The search never branches on such a line, but still gives it only one queen.
        """
        cdef Search* job = self.job
        cdef size_t size = self.loops.vector_size
        cdef uint8_t following[LONGEST_LINE + 1]
        cdef uint16_t* ends[FAMILIES][MOST_SIDE + 1]
        cdef uint16_t left_out[MOST_SIDE]
        cdef int family, line, length, number = 1, i
        memset(job.lines_of_length, 0, sizeof(job.lines_of_length))
        for family in range(CELL):
            for line in range(self.n):
                if free.sizes[family][line] <= LONGEST_LINE:
                    job.lines_of_length[free.sizes[family][line]] += 1
        for length in range(LONGEST_LINE, 0, -1):
            following[length] = number
            number += job.lines_of_length[length]
        job.line_count = number - 1
        for family in range(CELL):
            for line in range(self.n):
                length, ends[family][line] = free.sizes[family][line], left_out
                if 0 < length <= LONGEST_LINE:
                    number = following[length]
                    following[length] += 1
                    job.open[number] = self.bit_of[family][line] * size
                    ends[family][line] = job.squares[number]
        for i in range(free.count):
            for family in range(CELL):
                line = free.squares[i].of[family]
                ends[family][line][0] = (plane + i) * size
                ends[family][line] += 1

    cdef void write_short_moves(self, const Board* board, const Listing* free) noexcept nogil:
        cdef Node* move = self.job.moves + 64 * SHORT_WORDS
        cdef int i, k, family, line, lowest
        self.job.short_squares = free.count
        for i in range(free.count):
            move[i] = NOTHING
            for k in range(FAMILIES):
                family = k if self.has_cells or k < CELL else ROW
                line = free.squares[i].of[family]
                lowest = self.bit_of[family][line]
                set_bit(move + i, lowest)
                self.job.needs[i][k] = (
                    (lowest + board.lacks[family][line] - 1) * self.loops.vector_size
                )

    cdef void write_long_moves(
        self, const Listing* free, const Pair* clashes, size_t clash_count
    ) noexcept nogil:
        # For each line, a mask of the line's own bit and the bits of its squares.
        cdef Node on_line[CELL][MOST_SIDE]
        cdef Node* moves = self.job.moves
        cdef Lines lines
        cdef int i, family, line, word, first, second
        cdef size_t k
        for family in range(CELL):
            for line in range(self.n):
                on_line[family][line] = NOTHING
                set_bit(&on_line[family][line], self.bit_of[family][line])
        for i in range(free.count):
            lines = free.squares[i]
            self.number_of[lines.of[ROW]][lines.of[COLUMN]] = i
            for family in range(CELL):
                set_bit(&on_line[family][lines.of[family]], i)
        for i in range(free.count):
            lines = free.squares[i]
            for word in range(LONG_WORDS):
                moves[i].words[word] = ~(
                    on_line[0][lines.of[0]].words[word] | on_line[1][lines.of[1]].words[word]
                    | on_line[2][lines.of[2]].words[word] | on_line[3][lines.of[3]].words[word]
                )
            set_bit(moves + i, i)
        for k in range(clash_count):
            first = self.number_of[clashes[k].first.row][clashes[k].first.column]
            second = self.number_of[clashes[k].second.row][clashes[k].second.column]
            clear_bit(moves + first, second)
            clear_bit(moves + second, first)

    cdef void read_solution(self, size_t index, const Listing* free, Square* queens) noexcept nogil:
        """Write the queens that the last count's solution number `index` adds to the board."""
        cdef Node node = self.job.solved[index]
        cdef int word
        for word in range(LONG_WORDS):
            while node.words[word]:
                queens[0] = square_of(free.squares[64 * word + lowest_bit(node.words[word])])
                queens += 1
                node.words[word] &= node.words[word] - 1
