"""List solutions in dictionary order.

A prefix is a way to fill the first rows, and prefixes.pxi lists the prefixes in order. `Lister`
completes a run of prefixes with the batched search of rows.pxi. That search finds boards out
of order, but records each board's path in a word: the number of the prefix, followed by five bits
for each later row but the last, whose queen takes the column that is left. Sorting the paths
therefore sorts the boards.
"""


@cython.final
cdef class Lister:
    """Completes prefixes to solutions. Each thread needs its own lister."""

    cdef Tree tree
    cdef uint64_t* paths
    cdef size_t count, capacity

    def __cinit__(self, allowed, bint torus, str isa):
        self.tree = Tree(allowed, torus, len(allowed), isa)

    def __dealloc__(self):
        free(self.paths)

    def complete(self, const uint8_t[:, ::1] prefixes, Signal signal not None):
        """Every solution that starts with one of these prefixes, in order."""
        cdef int n = self.tree.board.n, depth = prefixes.shape[1], row, spare
        cdef size_t i, count = prefixes.shape[0]
        cdef uint64_t path
        if depth >= n or int(count) << (COLUMN_BITS * (n - 1 - depth)) > 2**64:
            raise ValueError("these prefixes do not fit in a path")
        self.count = 0
        self.tree.clear()
        with nogil:
            for i in range(count):
                self.tree.plant_prefix(&prefixes[i, 0], depth, i)
                if (i + 1) % BATCH == 0 or i + 1 == count:
                    self.gather(signal)
                if signal.halted:
                    break

        boards = numpy().empty((self.count, n), "uint8")
        if not self.count:
            return boards
        cdef uint8_t[:, ::1] view = boards
        cdef uint8_t* out = &view[0, 0]
        cdef const uint8_t* prefix
        numpy().asarray(<uint64_t[:self.count]>self.paths).sort()
        with nogil:
            for i in range(self.count):
                path, spare = self.paths[i], n * (n - 1) // 2
                for row in range(n - 2, depth - 1, -1):
                    out[row] = path & low_bits(COLUMN_BITS)
                    path, spare = path >> COLUMN_BITS, spare - out[row]
                prefix = &prefixes[path, 0]
                for row in range(depth):
                    out[row] = prefix[row]
                    spare -= out[row]
                out[n - 1] = spare
                out += n
        return boards

    cdef int gather(self, Signal signal) except -1 nogil:
        """Search from the planted nodes, and collect the paths of the solutions.

        Only one column is left for the last row, so each node that gets there is one solution.
        """
        cdef Row* last = self.tree.last
        cdef uint64_t* paths
        cdef size_t found = 1, i
        cdef void* grown
        while found:
            found = self.tree.harvest(TRACED, signal)
            if self.count + found > self.capacity:
                grown = realloc(self.paths, 2 * (self.count + found) * sizeof(uint64_t))
                if not grown:
                    raise MemoryError("cannot hold a batch of solutions")
                self.paths = <uint64_t*>grown
                self.capacity = 2 * (self.count + found)
            paths = self.paths + self.count
            for i in range(found):
                paths[i] = (<uint64_t>last.words[HIGH][i] << 32) | last.words[TAG][i]
            self.count, last.count = self.count + found, 0
        return 0
