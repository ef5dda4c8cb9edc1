"""List solutions in dictionary order.

A prefix is a way to fill the first rows, and prefixes.pxi lists the prefixes in order. `Lister`
completes a run of prefixes with the batched search of rows.pxi. That search finds boards out
of order, but records each board's path in a word: the number of the prefix, followed by five bits
for each later row. Sorting the paths therefore sorts the boards.
"""

#: A path has room for this many rows, under the number of a prefix below MOST_PREFIXES.
TRACED_ROWS = 10
MOST_PREFIXES = 1 << (64 - COLUMN_BITS * TRACED_ROWS)


@cython.final
cdef class Lister:
    """Completes prefixes to solutions. Each thread needs its own lister."""

    cdef Tree tree
    cdef uint64_t* paths
    cdef size_t count, capacity

    def __cinit__(self, allowed, bint torus):
        self.tree = Tree(allowed, torus)

    def __dealloc__(self):
        free(self.paths)

    def complete(self, const uint8_t[:, ::1] prefixes, Signal signal not None):
        """Every solution that starts with one of these prefixes, in order."""
        cdef int n = self.tree.n, depth = prefixes.shape[1], row
        cdef size_t i, count = prefixes.shape[0]
        cdef uint64_t path
        cdef Node node
        if count > MOST_PREFIXES or not 0 < n - depth <= TRACED_ROWS:
            raise ValueError("these prefixes do not fit in a path")
        self.count = 0
        self.tree.clear()
        with nogil:
            for i in range(count):
                node = self.tree.root()
                for row in range(depth):
                    node = self.tree.child(node, row, prefixes[i, row])
                self.tree.plant(node, depth, i)
                if (i + 1) % BATCH == 0 or i + 1 == count:
                    self.gather(&signal.halted)

        boards = np.empty((self.count, n), np.uint8)
        if not self.count:
            return boards
        cdef uint8_t[:, ::1] out = boards
        np.asarray(<uint64_t[:self.count]>self.paths).sort()
        with nogil:
            for i in range(self.count):
                path = self.paths[i]
                for row in range(n - 1, depth - 1, -1):
                    out[i, row] = path & low_bits(COLUMN_BITS)
                    path >>= COLUMN_BITS
                for row in range(depth):
                    out[i, row] = prefixes[path, row]
        return boards

    cdef int gather(self, volatile int* halted) except -1 nogil:
        """Search from the planted nodes, and collect the paths of the solutions.

        Only one column is left for the last row, so each node that gets there is one solution.
        """
        cdef int last = self.tree.n - 1, column
        cdef size_t found = 1, i
        cdef void* grown
        while found:
            found = self.tree.harvest(last, True, halted)
            if self.count + found > self.capacity:
                grown = realloc(self.paths, 2 * (self.count + found) * sizeof(uint64_t))
                if not grown:
                    raise MemoryError("cannot hold a batch of solutions")
                self.paths = <uint64_t*>grown
                self.capacity = 2 * (self.count + found)
            for i in range(found):
                column = lowest_bit(self.tree.nodes[last][i].untried)
                self.paths[self.count + i] = (self.tree.paths[last][i] << COLUMN_BITS) | column
            self.count += found
        return 0
