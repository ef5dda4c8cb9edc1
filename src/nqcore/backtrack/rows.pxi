"""Row-by-row backtracking on bit masks, on a flat board or on the torus.

Bit c of a mask is column c. The two diagonal masks move by one column for each row. They shift on a
flat board, and rotate on the torus.

A depth-first loop would mispredict a branch at nearly every node. So each row keeps a stack of
nodes, and one pass without branches gives a whole batch of nodes their next queen. The pass always
writes both the child and the parent, but advances each stack only if that node has a square left to
try. Every node is still visited exactly once, and only the order differs.
"""

cdef enum:
    MOST_BACKTRACK_SIDE = 32
    # The search expands this many nodes in one pass. That is enough to hide the mispredicted end of
    # the loop, and few enough to stay in the cache.
    BATCH = 256
    # A traced node's path gains this many bits with each row: the column of that row's queen.
    COLUMN_BITS = 5


cdef struct Node:
    # A node is a board whose first rows are filled. Its masks describe the next row: the columns
    # that are taken, the columns that each kind of diagonal attacks, and the columns still to try.
    uint32_t columns, left, right, untried


cdef inline Node step(Node node, uint32_t queen, uint32_t allowed, int wrap) noexcept nogil:
    """Return the next row's node, after placing the queen whose bit is `queen`.

    `wrap` is n - 1 on the torus, and 0 on a flat board. Stray bits past column n - 1 do no harm.
    """
    cdef uint32_t columns = node.columns | queen
    cdef uint32_t left = node.left | queen, right = node.right | queen
    if wrap:
        left, right = (left << 1) | ((left >> wrap) & 1), (right >> 1) | ((right & 1) << wrap)
    else:
        left, right = left << 1, right >> 1
    return Node(columns, left, right, allowed & ~(columns | left | right))


cdef inline void expand(Tree tree, int row, int wrap, bint traced) noexcept nogil:
    """Make one child for each node in the top batch of a row's stack."""
    cdef size_t end = tree.waiting[row], kept = end - min(end, <size_t>BATCH), i
    cdef size_t born = tree.waiting[row + 1]
    cdef Node* parents = tree.nodes[row]
    cdef Node* children = tree.nodes[row + 1]
    cdef uint64_t* parent_paths = tree.paths[row]
    cdef uint64_t* child_paths = tree.paths[row + 1]
    cdef uint32_t allowed = tree.allowed[row + 1], rest
    cdef Node node, child
    invariant(born < BATCH)     # so that a whole batch of children fits on their stack
    for i in range(kept, end):
        node = parents[i]
        rest = node.untried & (node.untried - 1)
        child = step(node, node.untried ^ rest, allowed, wrap)
        if traced:
            child_paths[born] = (parent_paths[i] << COLUMN_BITS) | lowest_bit(node.untried)
            parent_paths[kept] = parent_paths[i]
        children[born] = child
        born += child.untried != 0
        parents[kept] = parents[i]
        parents[kept].untried = rest
        kept += rest != 0
    tree.waiting[row] = kept
    tree.waiting[row + 1] = born


@cython.final
cdef class Tree:
    """The search tree of a board whose row r allows the columns in the mask `allowed[r]`."""

    cdef Memory memory
    cdef int n
    cdef bint torus
    cdef uint32_t allowed[MOST_BACKTRACK_SIDE + 1]
    cdef Node* nodes[MOST_BACKTRACK_SIDE + 1]
    cdef uint64_t* paths[MOST_BACKTRACK_SIDE + 1]
    cdef size_t waiting[MOST_BACKTRACK_SIDE + 1]

    def __cinit__(self, allowed, bint torus):
        self.n = len(allowed)
        if not 1 <= self.n <= MOST_BACKTRACK_SIDE:
            raise ValueError(f"backtracking takes n from 1 to {MOST_BACKTRACK_SIDE}")
        self.torus = torus
        self.memory = Memory()
        cdef size_t size = 2 * BATCH + 1
        cdef Node* nodes = <Node*>self.memory.take(self.n * size, sizeof(Node))
        cdef uint64_t* paths = <uint64_t*>self.memory.take(self.n * size, sizeof(uint64_t))
        cdef int row
        for row in range(self.n):
            self.allowed[row] = allowed[row] & low_bits(self.n)
            self.nodes[row] = nodes + row * size
            self.paths[row] = paths + row * size

    cdef Node root(self) noexcept nogil:
        return Node(0, 0, 0, self.allowed[0])

    cdef Node child(self, Node node, int row, int column) noexcept nogil:
        return step(node, bit(column), self.allowed[row + 1], self.n - 1 if self.torus else 0)

    cdef void plant(self, Node node, int row, uint64_t path) noexcept nogil:
        """Add a node to search from. At most BATCH nodes may be added to a row between searches."""
        invariant(self.waiting[row] < BATCH)
        self.nodes[row][self.waiting[row]] = node
        self.paths[row][self.waiting[row]] = path
        self.waiting[row] += node.untried != 0

    cdef size_t harvest(self, int last_row, bint traced, volatile int* halted) noexcept nogil:
        """Search until some nodes reach `last_row`, and return how many did. 0 ends the search.

        The nodes stay in `nodes[last_row]` until the next call. If `traced`, each node's entry in
        `paths` has the columns of the queens that led to it, in five bits each.
        """
        cdef int row
        cdef size_t found
        while self.waiting[last_row] < BATCH and not halted[0]:
            # Expand the deepest row that has a full batch, which keeps the stacks short. If no row
            # has a full batch, expand the shallowest row that has any node, to refill the stacks.
            row = last_row - 1
            while row >= 0 and self.waiting[row] < BATCH:
                row -= 1
            if row < 0:
                row = 0
                while row < last_row and not self.waiting[row]:
                    row += 1
                if row == last_row:
                    break
            # Literal arguments make the compiler write one loop for each case.
            if self.torus:
                expand(self, row, self.n - 1, traced)
            elif traced:
                expand(self, row, 0, True)
            else:
                expand(self, row, 0, False)
        found, self.waiting[last_row] = self.waiting[last_row], 0
        return found

    cdef void clear(self) noexcept nogil:
        memset(self.waiting, 0, sizeof(self.waiting))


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
    cdef bint mirror
    cdef uint32_t choices[MOST_BACKTRACK_SIDE]
    cdef uint64_t place_values[MOST_BACKTRACK_SIDE]

    def __cinit__(self, allowed, bint torus, int rows, choices, bint mirror):
        self.tree = Tree(allowed, torus)
        self.rows, self.depth, self.mirror = rows, len(choices), mirror
        if not 2 * mirror <= self.depth < rows <= self.tree.n or not all(choices):
            raise ValueError("a unit must fix some of the rows, and two of them to be mirrored")
        place_value = 1
        for row in reversed(range(self.depth)):
            self.choices[row], self.place_values[row] = choices[row], place_value
            place_value *= bit_count(self.choices[row])

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef int n = self.tree.n, last = self.rows - 1, row, column
        cdef uint64_t total = 0, place_value
        cdef uint32_t choices
        cdef bint undecided = self.mirror
        cdef Node node = self.tree.root()
        cdef size_t found = 1, i
        for row in range(self.depth):
            choices, place_value = self.choices[row], self.place_values[row]
            column = nth_bit(choices, unit // place_value % bit_count(choices))
            if not ((node.untried >> column) & 1) or (undecided and 2 * column > n - 1):
                self.empty_until = unit - unit % place_value + place_value
                return 0
            undecided = undecided and 2 * column == n - 1
            node = self.tree.child(node, row, column)
        row, self.path_nodes = self.depth, 1
        while self.path_levels and node.untried and row < last:
            column = nth_bit(node.untried, self.pick(bit_count(node.untried)))
            node, row = self.tree.child(node, row, column), row + 1
        self.tree.clear()
        self.tree.plant(node, row, 0)
        while found:
            found = self.tree.harvest(last, False, &self.signal.halted)
            for i in range(found):
                total += bit_count(self.tree.nodes[last][i].untried)
        return total
