"""Row-by-row backtracking on bit masks, on a flat board or on the torus.

Bit c of a mask is column c. The two diagonal masks move by one column for each row. They shift on a
flat board, and rotate on the torus.

A node is a board whose first rows are filled. Its masks describe the next row: the columns that are
open, those that each kind of diagonal attacks, and those still to try.

A depth-first loop would mispredict a branch at nearly every node. So each row keeps a stack of
nodes, and one pass of vector instructions gives a whole batch of them their next queen. Solutions
therefore turn up out of order, and a node may carry a tag or a path that says where it came from.
"""

cdef extern from "backtrack/loops.h" nogil:
    enum:
        BATCH "NQ_BATCH"
        ROOM "NQ_ROOM"
        COLUMN_BITS "NQ_COLUMN_BITS"
        OPEN "NQ_OPEN"
        LEFT "NQ_LEFT"
        RIGHT "NQ_RIGHT"
        UNTRIED "NQ_UNTRIED"
        TAG "NQ_TAG"
        HIGH "NQ_HIGH"
        BARE "NQ_BARE"
        TAGGED "NQ_TAGGED"
        TRACED "NQ_TRACED"

    ctypedef struct Row "nq_row":
        uint32_t words[TRACED][ROOM]
        size_t count
        uint32_t allowed, overdue

    ctypedef struct Loops "nq_backtrack_loops":
        uint32_t (*expand)(Row*, int, int, int) noexcept nogil

    const Loops* backtrack_loops "nq_backtrack"(const char* name)

cdef enum:
    MOST_BACKTRACK_SIDE = 32
    # Units are searched together until that takes so many passes, which is about a millisecond.
    LONG_SEARCH = 4096
    SHORT_SIDE = 11     # No search of such a board is long.

cdef const Loops* LOOPS[MOST_SETS]      # in the order of AVAILABLE
cdef int set_number
for set_number in range(len(AVAILABLE)):
    LOOPS[set_number] = backtrack_loops(AVAILABLE[set_number].encode())


cdef struct Node:
    uint32_t open, left, right, untried


cdef struct Board:
    int n, wrap     # `wrap` is n - 1 on the torus, and 0 on a flat board.
    uint32_t allowed[MOST_BACKTRACK_SIDE + 1]


cdef Board board_of(allowed, bint torus) except *:
    """The board whose row r allows the columns in the mask `allowed[r]`."""
    cdef Board board
    board.n = len(allowed)
    if not 1 <= board.n <= MOST_BACKTRACK_SIDE:
        raise ValueError(f"backtracking takes n from 1 to {MOST_BACKTRACK_SIDE}")
    board.wrap = board.n - 1 if torus else 0
    for row in range(board.n):
        board.allowed[row] = allowed[row] & low_bits(board.n)
    board.allowed[board.n] = 0
    return board


cdef inline Node root(const Board* board) noexcept nogil:
    return Node(low_bits(board.n), 0, 0, board.allowed[0])


cdef inline Node child(const Board* board, Node node, int row, int column) noexcept nogil:
    """Return the next row's node, after placing a queen."""
    cdef uint32_t queen = bit(column), unused = node.open & ~queen, wraps = board.wrap != 0
    cdef uint32_t left = node.left | queen, right = node.right | queen
    left = (left << 1) | ((left >> board.wrap) & wraps)
    right = (right >> 1) | ((right & wraps) << board.wrap)
    return Node(unused, left, right, unused & board.allowed[row + 1] & ~(left | right))


@cython.final
cdef class Tree:
    """The search of a board's first `rows` rows. `isa` names an instruction set."""

    cdef Memory memory
    cdef const Loops* loops
    cdef Board board
    cdef Row* rows
    cdef Row* last
    cdef uint64_t passes, counted

    def __cinit__(self, allowed, bint torus, int rows, str isa):
        self.board, self.loops = board_of(allowed, torus), LOOPS[<int>AVAILABLE.index(isa)]
        if not 0 < rows <= self.board.n:
            raise ValueError("a search cannot have more rows than its board")
        self.memory = Memory()
        self.rows = <Row*>self.memory.take(rows, sizeof(Row))
        self.last = self.rows + rows - 1
        # Only a full board needs every column.
        cdef uint32_t overdue = low_bits(rows) if rows == self.board.n else 0
        cdef int row
        for row in reversed(range(rows)):
            overdue &= ~self.board.allowed[row]
            self.rows[row].allowed, self.rows[row].overdue = self.board.allowed[row], overdue

    cdef void plant(self, Node node, int depth, uint32_t tag) noexcept nogil:
        """Add a node to search from. At most BATCH nodes may be added to a row between searches."""
        cdef Row* row = self.rows + depth
        cdef size_t top = row.count
        invariant(top < BATCH)
        row.words[OPEN][top], row.words[UNTRIED][top] = node.open, node.untried
        row.words[LEFT][top], row.words[RIGHT][top] = node.left, node.right
        row.words[TAG][top], row.words[HIGH][top] = tag, 0
        row.count += node.untried != 0

    cdef bint plant_prefix(self, const uint8_t* prefix, int depth, uint32_t tag) noexcept nogil:
        """Plant the node below a prefix, if there is a row left. Returns whether it is legal."""
        cdef Node node = root(&self.board)
        cdef int row
        for row in range(depth):
            if not ((node.untried >> prefix[row]) & 1):
                return False
            node = child(&self.board, node, row, prefix[row])
        if depth < self.board.n:
            self.plant(node, depth, tag)
        return True

    cdef size_t harvest(self, int words, Signal signal) noexcept nogil:
        """Search until some nodes reach the last row, and return how many did. 0 ends the search.

        The caller must take those nodes, and then set the last row's count to 0. Bare nodes
        never get there: their free squares in the last row are added to `counted`.
        """
        cdef Row* row = self.last
        while self.last.count < BATCH and not signal.halted:
            # Expand the deepest row that has a full batch, which keeps the stacks short. If no row
            # has a full batch, expand the shallowest row that has any node, to refill the stacks.
            while row > self.rows and row.count < BATCH:
                row -= 1
            if row.count < BATCH:
                while row < self.last and not row.count:
                    row += 1
                if row == self.last:
                    break
            self.counted += self.loops.expand(row, self.board.wrap, words, row + 1 == self.last)
            self.passes += 1
            row += 1
        return 0 if signal.halted else self.last.count

    cdef void clear(self) noexcept nogil:
        cdef int row
        for row in range(self.last - self.rows + 1):
            self.rows[row].count = 0
        self.passes = self.counted = 0


@cython.final
cdef class BacktrackKernel(Kernel):
    """Counts the ways to fill the first `rows` rows.

    A unit fixes the queens of the first len(choices) rows, and must leave at least one row open.
    The unit's number has a digit for each fixed row, with row 0 highest. In row r, the digit d
    stands for the d-th set bit of the mask `choices[r]`.

    If `mirror` is set, only the boards that come before their mirror image are counted.
    """

    cdef Tree tree
    cdef int rows, depth
    cdef size_t group   # how many units to search together, since a small one cannot fill a batch
    cdef bint mirror
    cdef uint32_t choices[MOST_BACKTRACK_SIDE]
    cdef uint64_t place_values[MOST_BACKTRACK_SIDE]

    def __cinit__(self, allowed, bint torus, int rows, choices, bint mirror, str isa):
        self.tree = Tree(allowed, torus, rows, isa)
        self.rows, self.depth, self.mirror = rows, len(choices), mirror
        self.group = BATCH if self.tree.board.n <= SHORT_SIDE else 1
        if not 2 * mirror <= self.depth < rows or not all(choices):
            raise ValueError("a unit must fix some of the rows, and two of them to be mirrored")
        place_value = 1
        for row in reversed(range(self.depth)):
            self.choices[row], self.place_values[row] = choices[row], place_value
            place_value *= bit_count(self.choices[row])

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        self.tree.clear()
        while unit < self.stop and self.tree.rows[self.depth].count < self.group:
            unit = self.plant_unit(unit)
            if self.signal.halted:
                return 0
        self.empty_until = unit
        self.tree.harvest(BARE, self.signal)
        if self.tree.passes < LONG_SEARCH:
            self.group = min(2 * self.group, <size_t>BATCH)
        else:
            self.group = (self.group + 1) // 2
        return self.tree.counted

    cdef uint64_t plant_unit(self, uint64_t unit) noexcept nogil:
        """Return the next unit that may have a node."""
        cdef const Board* board = &self.tree.board
        cdef uint64_t place_value
        cdef uint32_t choices
        cdef bint undecided = self.mirror
        cdef Node node = root(board)
        cdef int row, column
        for row in range(self.depth):
            choices, place_value = self.choices[row], self.place_values[row]
            column = nth_bit(choices, unit // place_value % bit_count(choices))
            if not ((node.untried >> column) & 1) or (undecided and 2 * column > board.n - 1):
                return unit - unit % place_value + place_value
            undecided = undecided and 2 * column == board.n - 1
            node = child(board, node, row, column)
        row, self.path_nodes = self.depth, 1
        while self.path_levels and node.untried and row < self.rows - 1:
            column = nth_bit(node.untried, self.pick(bit_count(node.untried)))
            node, row = child(board, node, row, column), row + 1
        if row < self.rows - 1:
            self.tree.plant(node, row, 0)
        else:
            self.tree.counted += bit_count(node.untried)
        return unit + 1
