"""List the prefixes of a board, and count their completions.

A prefix is a way to fill the first rows. If it leaves few rows open, its search tree is too small
to fill the batches of rows.pxi. Such prefixes are therefore searched together. Each node's
path starts with the number of its prefix, so that every solution can be credited to the right
prefix.
"""

cdef enum:
    # With more open rows than this, one prefix fills the batches by itself.
    MOST_SHARED_ROWS = 9


@cython.final
cdef class Prefixes:
    """The ways to fill the first `depth` rows, in dictionary order. For one thread at a time."""

    cdef Tree tree
    cdef int depth, row
    cdef Node nodes[MOST_BACKTRACK_SIDE + 1]
    cdef uint8_t columns[MOST_BACKTRACK_SIDE]

    def __cinit__(self, allowed, bint torus, int depth):
        self.tree = Tree(allowed, torus)
        if not 0 <= depth <= self.tree.n:
            raise ValueError("a prefix cannot be longer than the board")
        self.depth = depth
        self.nodes[0] = self.tree.root()

    def take(self, Py_ssize_t most, Signal signal not None):
        """Return the next `most` prefixes, one per array row, or fewer if no more are left."""
        out = np.empty((most, self.depth), np.uint8)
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
                    node[1] = self.tree.child(node[0], self.row, self.columns[self.row])
                    self.row += 1
                else:
                    self.row -= 1
        return out[:count]


def completions(int n, bint torus, const uint8_t[:, ::1] prefixes, Signal signal not None):
    """The number of solutions that start with each prefix. Every column must be on the board."""
    cdef Tree tree = Tree([(1 << <object>n) - 1] * n, torus)
    cdef int depth = prefixes.shape[1]
    cdef size_t count = prefixes.shape[0], i, first = 0
    cdef bint shared = n - depth <= MOST_SHARED_ROWS
    cdef Node node
    if depth > n:
        raise ValueError("a prefix cannot be longer than the board")
    out = np.zeros(count + 1, np.uint64)
    cdef uint64_t[::1] counts = out
    with nogil:
        for i in range(count):
            if follow(tree, &prefixes[i, 0], depth, &node):
                if depth == n:
                    counts[i] = 1
                else:
                    tree.plant(node, depth, i - first)
            if not shared or i + 1 == first + BATCH or i + 1 == count:
                credit(tree, depth, shared, &counts[first], &signal.halted)
                first = i + 1
            if signal.halted:
                break
    return out[:count]


cdef inline bint follow(Tree tree, const uint8_t* prefix, int depth, Node* node) noexcept nogil:
    """Find the node below a prefix. Returns False if two of its queens attack each other."""
    cdef int row
    node[0] = tree.root()
    for row in range(depth):
        if not ((node.untried >> prefix[row]) & 1):
            return False
        node[0] = tree.child(node[0], row, prefix[row])
    return True


cdef void credit(
    Tree tree, int depth, bint shared, uint64_t* counts, volatile int* halted
) noexcept nogil:
    """Search from the planted nodes, and add each solution to its own prefix's count."""
    cdef int last = tree.n - 1
    cdef size_t found = 1, i, owner
    while found:
        found = tree.harvest(last, shared, halted)
        for i in range(found):
            owner = tree.paths[last][i] >> (COLUMN_BITS * (last - depth)) if shared else 0
            counts[owner] += bit_count(tree.nodes[last][i].untried)
