"""Count the torus by patterns, so that the search meets each class of solutions only a few times.

A pattern is one triple of queens from an orbit (see triples.pxi), perhaps with a fourth queen. The
patterns are put in order. Every solution contains an image of some pattern, and is counted under
the earliest such pattern. So the kernel places each pattern in turn, and finds the completions that
contain no image of an earlier pattern.

If m of the group's maps take the pattern into a completion, the completion weighs (maps in the
group) / m. The weights of one class's completions then add up to the size of the class. The weights
are added as fractions, so the sum is exact.

A subtotal is the sum of the weights times 6 / n^2. To count classes, each weight is also multiplied
by the completion's stabiliser, which is the number of maps that leave the completion unchanged.
"""

cdef enum:
    # Splitting an orbit into patterns of four queens lets its earlier patterns prune its later
    # ones. That pays when n is at least LEAST_SPLIT_SIDE, and only for the first orbits. Splitting
    # stops once the earlier orbits hold SPLIT_ORBITS times as many triples as the largest possible
    # orbit.
    LEAST_SPLIT_SIDE = 23
    SPLIT_ORBITS = 4


cdef class WeighingKernel(TreeKernel):
    """The search and the weighing that both kernels below share.

    `turns` is 0 to count solutions. To count classes, it is 1 or 8, as for `stabiliser`.
    """

    cdef Triples triples
    cdef Scales scales
    cdef Clashes clashes
    cdef int turns, most_images
    # For each m, `kept` tallies the completions of this run's finished units, and `pending` tallies
    # those of the current unit.
    cdef uint64_t* kept
    cdef uint64_t* pending
    cdef int most_pending      # the highest m in `pending`

    def __cinit__(self, Triples triples not None, int turns, str isa, size_t memory, *_):
        self.triples, self.turns, self.scales = triples, turns, Scales(triples)
        self.clashes = Clashes(self.memory, self.scales, memory // 2)
        self.prepare(triples.n, 1, Batches(self.memory, triples.n, isa, memory // 2, True))
        self.most_images = triples.maps.count * triples.n
        self.kept = <uint64_t*>self.memory.take(self.most_images + 1, sizeof(uint64_t))
        self.pending = <uint64_t*>self.memory.take(self.most_images + 1, sizeof(uint64_t))

    def run(self, start, stop, signal):
        cdef int m
        memset(self.kept, 0, (self.most_images + 1) * sizeof(uint64_t))
        end, subtotal = TreeKernel.run(self, start, stop, signal)
        for m in range(1, self.most_images + 1):
            if self.kept[m]:
                subtotal += Fraction(self.kept[m], m) * 6 * self.triples.maps.count
        return end, subtotal

    cdef void close_unit(self, bint finished) noexcept nogil:
        cdef int m
        for m in range(self.most_pending + 1):
            self.kept[m] += self.pending[m] if finished else 0
            self.pending[m] = 0
        self.most_pending = 0

    cdef void write_triple(self, int orbit, Square* seeds) noexcept nogil:
        cdef Pair triple = self.triples.members[self.triples.starts[orbit]]
        seeds[0], seeds[1], seeds[2] = Square(0, 0), triple.first, triple.second

    cdef bint seed(
        self, const Pattern* pattern, const Square* seeds, int count, Board* board
    ) noexcept nogil:
        """Place the seeds on an empty board. Return False if that plainly has no completion."""
        cdef Move moves[MOST_SIDE]
        cdef Board trial
        cdef int i
        # Listing the clashes is costly. So first place the seeds on a trial board without clashes,
        # which shows cheaply which squares can stay free.
        self.clear(&trial)
        self.scales.set_pattern(pattern)
        self.clashes.strike(&trial, seeds, count)
        for i in range(count):
            if not TreeKernel.place(self, &trial, seeds[i]):
                return False
        self.list_squares(trial.free)
        if count < self.n and not self.shortest_line(&trial, moves):
            return False

        self.clear(board)
        board.free = trial.free
        for i in range(count):
            board.free[seeds[i].row] = bit(seeds[i].column)
        self.clashes.write_rules()
        for i in range(count):
            if not self.place(board, seeds[i]):
                return False
        return True

    cdef bint place(self, Board* board, Square square) noexcept nogil:
        if not TreeKernel.place(self, board, square):
            return False
        self.clashes.add_queen(board, self.queens)
        return True

    cdef int64_t finish(self, const Board* board) noexcept nogil:
        """Tally the board's completions in `pending`. Return 0, or -1 if memory runs out."""
        cdef const size_t* ends = self.clashes.ends + board.placed
        cdef int64_t count = 1, i
        cdef int m
        if board.placed < self.n:
            count = self.batches.count(
                board, self.listing, self.clashes.pairs + ends[0], ends[1] - ends[0]
            )
        for i in range(count):
            if board.placed < self.n:
                self.batches.read_solution(i, self.listing, self.queens + board.placed)
            m = self.scales.count_images(self.queens, self.n)
            invariant(m <= self.most_images)
            # A symmetric solution holds at least two images, so m = 1 means a stabiliser of 1.
            if self.turns and m > 1:
                self.pending[m] += stabiliser(self.queens, self.n, self.turns)
            else:
                self.pending[m] += 1
            self.most_pending = max(self.most_pending, m)
        return min(count, 0)


@cython.final
cdef class PatternsKernel(WeighingKernel):
    """Search one root for each pattern. `triples` should have the smallest orbits first."""

    cdef Pattern* patterns

    def __cinit__(self, Triples triples not None, int turns, str isa, size_t memory):
        cdef int orbit, count, i
        # Both are numbers of members (see triples.pxi).
        cdef object largest = 3 * triples.maps.count, earlier
        split_count = sum(
            [triples.starts[i] < SPLIT_ORBITS * largest for i in range(triples.count)]
        )
        self.patterns = <Pattern*>self.memory.take(
            triples.count + split_count * self.n, sizeof(Pattern)
        )
        weights = []
        for orbit in range(triples.count):
            earlier = triples.starts[orbit]
            self.patterns[len(weights)].orbit, count = orbit, 1
            if self.n >= LEAST_SPLIT_SIDE and orbit < split_count:
                count = self.split(orbit, self.patterns + len(weights))
            # These two formulas estimate the work of an orbit, and how its patterns share that
            # work. They were fitted to the times at n = 29 and 31.
            whole = (largest**3 << 60) // (largest + earlier) ** 3
            shares = [(count - i) * (2 * count - i) for i in range(count)]
            weights += [whole * share // sum(shares) for share in shares]
        self.set_roots(weights)

    cdef int split(self, int orbit, Pattern* patterns) noexcept:
        """Write an orbit's patterns of four queens, and return how many there are.

        The fourth queen goes on each square of the shortest line that the triple leaves, except
        where the four queens would form an image of an earlier pattern.
        """
        cdef Move moves[MOST_SIDE]
        cdef Pattern pattern
        cdef Board board
        cdef int count = 0, i
        self.clear(&board)
        self.write_triple(orbit, self.queens)
        for i in range(3):
            TreeKernel.place(self, &board, self.queens[i])
        for i in range(self.branch_for_units(&board, moves)):
            pattern.orbit, pattern.fourth_count = orbit, count + 1
            pattern.fourths[count] = self.queens[3] = moves[i].square
            self.scales.set_pattern(&pattern)
            if self.scales.count_images(self.queens, 4):
                patterns[count] = pattern
                count += 1
        return count

    cdef uint64_t open_root(self, int root, Board* board) noexcept nogil:
        cdef const Pattern* pattern = self.patterns + root
        cdef Square seeds[4]
        self.write_triple(pattern.orbit, seeds)
        seeds[3] = pattern.fourths[max(pattern.fourth_count - 1, 0)]
        return self.seed(pattern, seeds, 3 + (pattern.fourth_count > 0), board)

    cdef int branch_for_units(self, const Board* board, Move* moves) noexcept nogil:
        """Branch on the unattacked squares, so that a change of pruning cannot change the units."""
        cdef uint64_t columns[MOST_BLANK_SIDE]
        cdef int row, column, family
        cdef bint safe
        cdef Lines lines
        for row in range(self.n):
            columns[row] = 0
            for column in range(self.n):
                lines, safe = self.lines_of(Square(row, column)), True
                for family in range(CELL):
                    safe &= board.lacks[family][lines.of[family]]
                columns[row] |= bit(column) * safe
        self.list_squares(columns)
        return self.shortest_line(board, moves)


@cython.final
cdef class OrbitsKernel(WeighingKernel):
    """Search patterns that are triples alone. `triples` should have the largest orbits first.

    Unit `prefix * orbits + orbit` starts from that orbit's triple. The digits of the prefix in base
    n, lowest first, are the columns of the queens in the first `depth` open rows.
    """

    cdef int depth

    def __cinit__(self, Triples triples not None, int turns, str isa, size_t memory, int depth):
        if not 0 <= depth < triples.n - 3:
            raise ValueError("a unit must leave some rows open")
        self.depth = depth

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        cdef uint64_t prefix = unit // self.triples.count
        cdef Square seeds[MOST_BLANK_SIDE]
        cdef int placed, row = 0
        cdef Pattern pattern
        cdef Board board
        pattern.orbit, pattern.fourth_count = unit % self.triples.count, 0
        self.write_triple(pattern.orbit, seeds)
        for placed in range(3, 3 + self.depth):
            row += 1
            while row == seeds[1].row or row == seeds[2].row:
                row += 1
            seeds[placed] = Square(row, prefix % self.n)
            prefix //= self.n
            if not self.is_allowed(pattern.orbit, seeds, placed):
                return 0
        if not self.seed(&pattern, seeds, 3 + self.depth, &board):
            return 0
        return self.search(&board) if self.follow_path(&board) else 0

    cdef bint follow_path(self, Board* board) noexcept nogil:
        """When sampling, go down a random path of the tree. Return False at a dead end."""
        cdef Move moves[MOST_SIDE]
        cdef int count
        self.path_nodes = 1
        while self.path_levels and board.placed < self.n:
            self.list_squares(board.free)
            count = self.branch(board, moves)
            if not count or not self.place(board, moves[self.pick(count)].square):
                return False
        return True

    cdef bint is_allowed(self, int orbit, const Square* seeds, int last) noexcept nogil:
        """Return whether `seeds[last]` forms only triples of this orbit or later orbits.

        Most seeds fail this test.
        """
        cdef int n = self.n, a, b
        cdef const uint16_t* orbits
        for a in range(last):
            orbits = self.triples.orbit_of + step(seeds[last], seeds[a], n) * n * n
            for b in range(a):
                if not orbit <= orbits[step(seeds[last], seeds[b], n)] < self.triples.count:
                    return False
        return True
