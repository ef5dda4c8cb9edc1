"""List the prefixes of a board, and count their completions.

A prefix is a way to fill the first rows. If it leaves few rows open, its search tree is too small
to fill the batches of rows.pxi. So prefixes are searched together, and each node is tagged with the
number of its prefix.
"""


@cython.final
cdef class Prefixes:
    """The ways to fill the first `depth` rows, in dictionary order. For one thread at a time."""

    cdef Board board
    cdef int depth, row
    cdef Node nodes[MOST_BACKTRACK_SIDE + 1]
    cdef uint8_t columns[MOST_BACKTRACK_SIDE]

    def __cinit__(self, allowed, bint torus, int depth):
        self.board = board_of(allowed, torus)
        if not 0 <= depth <= self.board.n:
            raise ValueError("a prefix cannot be longer than the board")
        self.depth = depth
        self.nodes[0] = root(&self.board)

    def take(self, Py_ssize_t most, Signal signal not None):
        """Return the next `most` prefixes, one per array row, or fewer if no more are left."""
        out = numpy().empty((most, self.depth), "uint8")
        cdef uint8_t[:, ::1] rows = out
        cdef Py_ssize_t count = 0
        cdef Node* node
        with nogil:
            while count < most and self.row >= 0 and not signal.halted:
                node = &self.nodes[self.row]
                if self.row == self.depth:
                    memcpy(&rows[count, 0], self.columns, self.depth)
                    count += 1
                    self.row -= 1
                elif node.untried:
                    self.columns[self.row] = lowest_bit(node.untried)
                    node.untried &= node.untried - 1
                    node[1] = child(&self.board, node[0], self.row, self.columns[self.row])
                    self.row += 1
                else:
                    self.row -= 1
        return out[:count]


def completions(int n, bint torus, const uint8_t[:, ::1] prefixes, str isa, Signal signal not None):
    """The number of solutions that start with each prefix. Every column must be on the board."""
    cdef Tree tree = Tree([(1 << <object>n) - 1] * n, torus, n, isa)
    cdef int depth = prefixes.shape[1]
    cdef size_t count = prefixes.shape[0], i, node
    if depth > n or count >> 32:
        raise ValueError("these prefixes are too long or too many")
    out = numpy().zeros(count + 1, "uint64")
    cdef uint64_t[::1] counts = out
    with nogil:
        for i in range(count):
            counts[i] = tree.plant_prefix(&prefixes[i, 0], depth, i) and depth == n
            # Only one column is left for the last row, so each node that gets there is a solution.
            while ((i + 1) % BATCH == 0 or i + 1 == count) and tree.harvest(TAGGED, signal):
                for node in range(tree.last.count):
                    counts[tree.last.words[TAG][node]] += 1
                tree.last.count = 0
            if signal.halted:
                break
    return out[:count]
