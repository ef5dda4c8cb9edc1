"""A plain search of the torus, for audits. It shares no code with the kernels that it checks.

A board is a list of its free squares. Each step counts the free squares on every line, chooses the
shortest line that lacks exactly one queen, and tries each square of that line. The search uses no
bit masks, vectors or symmetries.
"""


@cython.final
cdef class PlainCover:
    """The search for one problem, whose squares are numbered row * n + column.

    `lines` lists the lines of each square, and `lacks` says how many queens each line must get.

    `starts` and `bans` can rule out more squares. Take a new queen q and two earlier queens a and
    b, which may be the same queen. Let key = (a - q) * n^2 + (b - q), where a - q is the step from
    q to a, numbered like a square. Then `bans[starts[key] : starts[key + 1]]` lists the steps from
    q to the squares that the three queens rule out.
    """

    cdef Memory memory
    cdef Signal signal
    cdef int n
    cdef const int32_t[:, ::1] lines
    cdef const int32_t[::1] starts, bans
    cdef int32_t[::1] lacks
    cdef int32_t* sizes
    cdef int32_t* queens
    cdef int32_t* lists
    cdef char* banned
    cdef list found

    def __cinit__(self, int n, lines, lacks, starts=None, bans=None):
        self.memory = Memory()
        self.n, self.lines, self.lacks = n, lines, lacks.copy()
        self.starts, self.bans = starts, bans
        self.sizes = <int32_t*>self.memory.take(len(lacks), sizeof(int32_t))
        self.queens = <int32_t*>self.memory.take(n, sizeof(int32_t))
        self.lists = <int32_t*>self.memory.take((n + 1) * n * n, sizeof(int32_t))
        self.banned = <char*>self.memory.take(n * n, 1)

    def count(self, squares, Signal signal not None, list found=None) -> int:
        """Count the solutions on some squares, and append each to `found` if that is given."""
        cdef int count = len(squares), i
        cdef int64_t total
        self.signal, self.found = signal, found
        for i in range(count):
            self.lists[i] = squares[i]
        with nogil:
            total = self.search(self.lists, count, 0)
        return total

    cdef int64_t search(self, int32_t* free, int count, int placed) except -1 nogil:
        cdef int32_t* rest = free + count
        cdef int kinds = self.lines.shape[1], best = -1, line, kept, i, j, k
        cdef int64_t total = 0
        cdef bint fits
        if placed == self.n:
            if self.found is not None:
                with gil:
                    self.found.append([self.queens[i] for i in range(placed)])
            return 1
        memset(self.sizes, 0, self.lacks.shape[0] * sizeof(int32_t))
        for i in range(count):
            for k in range(kinds):
                self.sizes[self.lines[free[i], k]] += 1
        for line in range(self.lacks.shape[0]):
            if self.lacks[line] == 1 and (best < 0 or self.sizes[line] < self.sizes[best]):
                best = line
        for i in range(count if self.sizes[best] else 0):
            fits = False
            for k in range(kinds):
                fits |= self.lines[free[i], k] == best
            if not fits or self.signal.halted:
                continue
            self.queens[placed], kept = free[i], 0
            self.adjust(free[i], -1)
            self.mark_bans(placed)
            for j in range(count):
                fits = not self.banned[free[j]]
                for k in range(kinds):
                    fits &= self.lacks[self.lines[free[j], k]] > 0
                rest[kept] = free[j]
                kept += fits
            total += self.search(rest, kept, placed + 1)
            self.adjust(free[i], 1)
        return total

    cdef void adjust(self, int square, int change) noexcept nogil:
        cdef int k
        for k in range(self.lines.shape[1]):
            self.lacks[self.lines[square, k]] += change

    cdef void mark_bans(self, int last) noexcept nogil:
        cdef int n = self.n, row = self.queens[last] // n, column = self.queens[last] % n
        cdef int a, b, i, key
        cdef int steps[64]
        if self.bans is None:
            return
        memset(self.banned, 0, n * n)
        for a in range(last):
            steps[a] = (self.queens[a] // n + n - row) % n * n + (self.queens[a] + n - column) % n
            for b in range(a + 1):
                key = steps[a] * n * n + steps[b]
                for i in range(self.starts[key], self.starts[key + 1]):
                    self.banned[(self.bans[i] // n + row) % n * n + (self.bans[i] + column) % n] = 1
