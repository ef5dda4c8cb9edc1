"""Exact search for puzzles of any size, on a flat board or on the torus.

The input lists the free squares, each as the numbers of its four lines. The first `required` lines
must each get a queen. They are the open rows and columns, and on the torus also the diagonals.

The search branches on the required line with the least (free squares - 1) / weight. A line's weight
grows each time the line is found empty, so that troublesome lines are chosen sooner. Once a square
has been tried, the search strikes it out and chooses a line afresh.

After many dead ends, the search checks whether the open rows and columns can still be matched to
distinct free lines of each other family (see matching.pxi), and backs up if they cannot. Nothing
else is skipped, so a search that ends without a solution proves that there is none.
"""

cdef enum:
    MOST_LINES = 1 << 15     # the most required lines
    # A matching is tried after this many dead ends for each open row. By then, the dead ends have
    # cost more than the matching will.
    DEAD_ENDS_PER_MATCHING = 32

# A new level of the search begins whenever a queen has more than one square to choose from.
cdef struct Level:
    int mark             # how many squares had been struck out when the level began
    uint64_t patience    # the patience left when the level began, or at its last matching
    # The square of the queen that begins the next level, and the number of queens before it.
    int square, placed


@cython.final
cdef class ExactKernel(Kernel):
    """Searches `squares`, in a puzzle that has `rows` open rows and `lines` lines in all.

    The lines are numbered with the rows first, then the columns, and then the diagonals. A unit's
    digits in base `rows`, lowest first, give the columns of the first `depth` rows.
    """

    cdef object owner              # keeps `squares` alive
    cdef const Square* squares
    cdef int rows, required, depth
    cdef int families              # how many of a square's lines are required ones
    cdef int32_t* starts           # where each line's squares start in `members`
    cdef int32_t* members
    cdef char* free
    cdef int32_t* struck           # the squares struck out, in order, so that they can be restored
    cdef int struck_count
    cdef int32_t* left             # how many free squares each required line has
    cdef int64_t* weights
    cdef int64_t* lightness        # a multiple of MOST_LINES, in proportion to 1 / weight
    cdef int32_t* open             # the required lines, with the unfilled lines first
    cdef int32_t* place            # each required line's place in `open`
    cdef int32_t* chosen
    cdef Level* path
    # The lines that have dropped to one free square or none since the search last backed up.
    cdef int32_t* urgent
    cdef int urgent_count
    cdef Graph graph
    # `matched` says that the matching has been tried on the whole puzzle, and `hopeless` that the
    # matching failed.
    cdef bint matched, hopeless
    cdef list found
    cdef uint64_t wanted, patience, state

    def __cinit__(
        self, const int32_t[:, ::1] squares, int rows, int lines, bint torus, int depth=0
    ):
        cdef int count = len(squares), square, line, k
        self.owner = squares
        self.squares = <const Square*>&squares[0, 0]
        self.rows = rows
        self.depth = depth
        self.families = 4 if torus else 2
        self.required = self.families * rows
        if self.required > MOST_LINES:
            raise ValueError("too many open rows for the exact search")
        self.starts = <int32_t*>self.memory.take(lines + 2, sizeof(int32_t))
        self.members = <int32_t*>self.memory.take(4 * <size_t>count, sizeof(int32_t))
        self.free = <char*>self.memory.take(count, 1)
        self.struck = <int32_t*>self.memory.take(count + 1, sizeof(int32_t))
        self.left = <int32_t*>self.memory.take(self.required, sizeof(int32_t))
        self.weights = <int64_t*>self.memory.take(self.required, sizeof(int64_t))
        self.lightness = <int64_t*>self.memory.take(self.required, sizeof(int64_t))
        self.open = <int32_t*>self.memory.take(self.required, sizeof(int32_t))
        self.place = <int32_t*>self.memory.take(self.required, sizeof(int32_t))
        self.urgent = <int32_t*>self.memory.take(2 * self.required + 1, sizeof(int32_t))
        self.chosen = <int32_t*>self.memory.take(rows, sizeof(int32_t))
        self.path = <Level*>self.memory.take(rows + 1, sizeof(Level))
        cdef int32_t* space = <int32_t*>self.memory.take(4 * lines, sizeof(int32_t))
        self.graph = Graph(
            self.squares, self.free, self.starts, self.members, lines,
            space, space + lines, space + 2 * lines, space + 3 * lines,
        )
        with nogil:
            for square in range(count):
                self.free[square] = True
                for k in range(4):
                    self.starts[squares[square, k] + 2] += 1
            for line in range(self.required):
                self.left[line] = self.starts[line + 2]
                self.add_weight(line)
                self.open[line] = self.place[line] = line
            for line in range(lines):
                self.starts[line + 2] += self.starts[line + 1]
            for square in range(count):
                for k in range(4):
                    self.members[self.starts[squares[square, k] + 1]] = square
                    self.starts[squares[square, k] + 1] += 1

    def find(self, uint64_t most, uint64_t patience, uint64_t seed, Signal signal not None):
        """Look for up to `most` solutions, and give up after `patience` dead ends.

        Return the solutions, as lists of squares, and whether the search ran to its end. The lines'
        weights carry over to the next call.
        """
        self.signal = signal
        self.found, self.wanted, self.patience, self.state = [], most, patience, seed
        try:
            with nogil:
                if not self.is_hopeless():
                    self.search(0)
            return self.found, not self.gave_up()
        finally:
            self.found = None

    def estimate(
        self, unit, uint64_t patience, rng, Signal signal not None, double enough=INFINITY
    ) -> tuple:
        """Estimate the (seconds, leaves, solutions) of a unit, or of all units if `unit` is None.

        A leaf is a dead end or a solution. Whenever a search has too many leaves for `patience`,
        one random branch stands for all its siblings, as in Knuth's estimate of a search tree.
        Once a branch stands for `enough` others, it goes no deeper, so the estimate is too low.
        """
        cdef int placed = 0 if unit is None else self.depth, line, i, square
        cdef int64_t found = 0
        self.signal, weight, seconds = signal, float(unit is None or self.open_unit(unit)), 0.0
        while weight and not signal.halted:
            self.wanted = self.patience = patience
            began = now()
            with nogil:
                found = self.search(placed)
            seconds = now() - began
            if not self.gave_up() or weight >= enough:
                break
            line = self.next_line(placed)
            members = [self.members[i] for i in range(self.starts[line], self.starts[line + 1])]
            squares = [square for square in members if self.free[square]]
            weight *= len(squares)
            if squares:
                self.put(rng.choice(squares), placed)
                placed += 1
        self.restore(0)
        return weight * seconds, weight * (patience - self.patience + found), weight * found

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        self.wanted = self.patience = <uint64_t>-1
        cdef uint64_t total = self.search(self.depth) if self.open_unit(unit) else 0
        self.restore(0)
        return total

    cdef bint open_unit(self, uint64_t unit) noexcept nogil:
        """Place a unit's queens; return whether they can all stand."""
        cdef int row, i, square
        if self.is_hopeless():
            return False
        for row in range(self.depth):
            square = -1
            for i in range(self.starts[row], self.starts[row + 1]):
                if self.squares[self.members[i]].lines[1] == self.rows + <int>(unit % self.rows):
                    square = self.members[i]
            if square < 0 or not self.free[square]:
                return False
            self.put(square, row)
            unit //= self.rows
        return True

    cdef bint is_hopeless(self) noexcept nogil:
        if not self.matched:
            self.hopeless, self.matched = not self.matches(0), not self.signal.halted
        return self.hopeless

    cdef bint matches(self, int placed) noexcept nogil:
        cdef int count = self.required - self.families * placed
        return can_match(&self.graph, self.open, count, self.rows, &self.signal.halted)

    cdef inline void add_weight(self, int line) noexcept nogil:
        self.weights[line] += 1
        self.lightness[line] = (1 + (1LL << 30) // self.weights[line]) * MOST_LINES

    cdef inline bint gave_up(self) noexcept nogil:
        return self.signal.halted or not self.wanted or not self.patience

    cdef int64_t search(self, int placed) except -1 nogil:
        """Count the completions of the current board, which has `placed` queens.

        A thread's stack may be only 128 KiB, so this loop keeps its path on the heap and does not
        recurse.
        """
        cdef Level* level = self.path
        cdef int line, square
        cdef int64_t total = 0
        level.mark, level.patience = self.struck_count, self.patience
        while True:
            while not self.gave_up():
                if placed == self.rows:
                    self.keep_solution()
                    total += 1
                    break
                line = self.next_line(placed)
                if not self.left[line]:
                    self.add_weight(line)
                    self.patience -= 1
                    break
                square = self.best_square(line)
                if self.left[line] > 1:
                    level.square, level.placed = square, placed
                    level += 1
                    level.mark, level.patience = self.struck_count, self.patience
                self.put(square, placed)
                placed += 1
            while True:
                self.restore(level.mark)
                if level == self.path:
                    return total
                level -= 1
                self.strike(level.square)
                if self.may_go_on(level):
                    break
            placed = level.placed

    cdef inline bint may_go_on(self, Level* level) noexcept nogil:
        """Return False if a matching shows that the level has no more solutions.

        The matching is tried only after many dead ends.
        """
        cdef uint64_t open_rows = self.rows - level.placed
        if level.patience - self.patience <= DEAD_ENDS_PER_MATCHING * open_rows:
            return True
        level.patience = self.patience
        return self.gave_up() or self.matches(level.placed)

    cdef inline int keep_solution(self) except -1 nogil:
        self.wanted -= 1
        if self.found is not None:
            with gil:
                self.found.append([self.chosen[i] for i in range(self.rows)])
        return 0

    cdef inline int next_line(self, int placed) noexcept nogil:
        """Return the open line with the least score. Usually that is one of the urgent lines."""
        cdef int open_count = self.required - self.families * placed, kept = 0, i, line
        cdef int32_t* urgent = self.urgent
        for i in range(self.urgent_count):
            urgent[kept] = line = urgent[i]
            kept += self.place[line] < open_count
        self.urgent_count = kept
        return self.best_of(urgent, kept) if kept else self.best_of(self.open, open_count)

    cdef inline int best_of(self, const int32_t* lines, int count) noexcept nogil:
        # The low bits of a score hold the line's number, so that the loop needs no branch.
        cdef int64_t least = 1LL << 62
        cdef int i
        for i in range(count):
            least = min(least, (self.left[lines[i]] - 1) * self.lightness[lines[i]] + lines[i])
        return least & (MOST_LINES - 1)

    cdef inline int best_square(self, int line) noexcept nogil:
        """Choose the line's free square whose row and column have the fewest free squares.

        Ties are broken at random.
        """
        cdef int best = 0, i, square
        cdef uint64_t least = <uint64_t>-1, score
        if self.left[line] == 1:
            for i in range(self.starts[line], self.starts[line + 1]):
                best += self.members[i] * self.free[self.members[i]]
            return best
        for i in range(self.starts[line], self.starts[line + 1]):
            square = self.members[i]
            if self.free[square]:
                score = self.left[self.squares[square].lines[0]]
                score += self.left[self.squares[square].lines[1]]
                score = (score << 32) | (next_random(&self.state) >> 32)
                if score < least:
                    least, best = score, square
        return best

    cdef inline void put(self, int square, int placed) noexcept nogil:
        """Place a queen, strike out the squares on its lines, and close its required lines."""
        cdef int32_t* struck = self.struck
        cdef const int32_t* members = self.members
        cdef char* free = self.free
        cdef int first = self.struck_count, end = first, k, i, line, other, last
        invariant(free[square] and placed < self.rows)
        self.chosen[placed] = square
        for k in range(4):
            line = self.squares[square].lines[k]
            for i in range(self.starts[line], self.starts[line + 1]):
                struck[end] = other = members[i]
                end += free[other]
                free[other] = False
        for k in range(self.families):
            line = self.squares[square].lines[k]
            last = self.required - self.families * placed - 1 - k
            other = self.open[last]
            self.open[self.place[line]], self.open[last] = other, line
            self.place[other], self.place[line] = self.place[line], last
        self.struck_count = end
        self.adjust_lines(first, -1)

    cdef inline void strike(self, int square) noexcept nogil:
        self.free[square] = False
        self.struck[self.struck_count] = square
        self.struck_count += 1
        self.adjust_lines(self.struck_count - 1, -1)

    cdef inline void restore(self, int mark) noexcept nogil:
        """Bring back the squares that were struck out since `mark`.

        `open` needs no repair, because the number of queens placed says how many lines are open.
        """
        self.adjust_lines(mark, 1)
        self.struck_count = mark
        self.urgent_count = 0

    cdef inline void adjust_lines(self, int first, int change) noexcept nogil:
        # Passing the number of families as a literal lets the compiler unroll the loop.
        if self.families == 2:
            self.adjust_families(first, change, 2)
        else:
            self.adjust_families(first, change, 4)

    cdef inline void adjust_families(self, int first, int change, int families) noexcept nogil:
        """Take the squares struck since `first` off their lines, or put them back."""
        cdef const Square* squares = self.squares
        cdef const int32_t* struck = self.struck
        cdef int32_t* left = self.left
        cdef int32_t* urgent = self.urgent
        cdef char* free = self.free
        cdef int count = self.urgent_count, i, k, line, squares_left
        for i in range(first, self.struck_count):
            if change > 0:
                free[struck[i]] = True
            for k in range(families):
                line = squares[struck[i]].lines[k]
                left[line] = squares_left = left[line] + change
                if change < 0:
                    invariant(squares_left >= 0 and count <= 2 * self.required)
                    urgent[count] = line
                    count += squares_left <= 1
        self.urgent_count = count
