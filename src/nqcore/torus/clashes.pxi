"""Prune the boards that would contain an image of an earlier pattern (see patterns.pxi).

Two free squares clash if queens on both, together with the queens already placed, would form such
an image. A queen on one of the squares then rules out the other, just as an attack does. Each board
on the search's path has a list of its clashes, and the vector search obeys the last list.

The pruning only saves time, because weighing.pxi checks every solution again. So when memory is
short, some clashes can safely be left out.
"""

# A rule is an image of a four-queen pattern, seen from two of its squares. If two queens stand on
# those squares, the image's other two squares clash.
cdef struct Rule:
    Pair others        # the other two squares, as steps from the first queen
    uint32_t next      # the next rule with the same step between the queens, or 0


cdef inline bint are_same(Square one, Square other) noexcept nogil:
    return (one.row == other.row) & (one.column == other.column)


cdef inline Square seen_from(Square origin, Square square, int n) noexcept nogil:
    return Square(wrap(square.row - origin.row, n), wrap(square.column - origin.column, n))


cdef inline bint both_free(const Board* board, Pair pair) noexcept nogil:
    return is_free(board, pair.first) & is_free(board, pair.second)


cdef inline size_t append(Clashes self, size_t end, Pair steps, Square queen) noexcept nogil:
    self.pairs[end].first = shifted(steps.first, queen, self.n)
    self.pairs[end].second = shifted(steps.second, queen, self.n)
    return end + (end < self.most_pairs)


@cython.final
cdef class Clashes:
    """The clashes for the current pattern of `scales`, kept in about `size` bytes."""

    cdef Scales scales
    cdef int n
    cdef Rule* rules
    cdef uint32_t* first_rule     # indexed by the step between two queens
    cdef Pair* pairs
    cdef size_t most_rules, most_pairs
    # The clashes of the board with k queens are `pairs[ends[k] : ends[k + 1]]`.
    cdef size_t ends[MOST_SIDE + 2]

    def __cinit__(self, Memory memory not None, Scales scales not None, size_t size):
        self.scales, self.n = scales, scales.triples.n
        self.most_rules, self.most_pairs = size // 2 // sizeof(Rule), size // 2 // sizeof(Pair)
        self.rules = <Rule*>memory.take(self.most_rules + 1, sizeof(Rule))
        self.pairs = <Pair*>memory.take(self.most_pairs + 1, sizeof(Pair))
        self.first_rule = <uint32_t*>memory.take(self.n * self.n, sizeof(uint32_t))

    cdef void strike(self, Board* board, const Square* seeds, int count) noexcept nogil:
        """Forbid each square that forms a triple of an earlier orbit with two of the seeds."""
        cdef int n = self.n, orbit = self.scales.pattern.orbit, a, b, row, column
        cdef const uint16_t* orbits
        for a in range(count if orbit else 0):
            for b in range(a):
                orbits = self.scales.triples.orbit_of + step(seeds[a], seeds[b], n) * n * n
                for row in range(n):
                    for column in range(n):
                        if orbits[row * n + column] < orbit:
                            forbid(board, shifted(Square(row, column), seeds[a], n))

    cdef void write_rules(self) noexcept nogil:
        """Make the rules for the earlier patterns that share the current pattern's triple.

        Each image of such a pattern gives one rule for each ordered pair of its four squares.
        """
        cdef int n = self.n, fourth, i, a, b, c, index
        cdef size_t count = 0
        cdef Square squares[4]
        memset(self.first_rule, 0, n * n * sizeof(uint32_t))
        squares[0] = Square(0, 0)
        for fourth in range(self.scales.pattern.fourth_count - 1):
            for i in range(self.scales.triples.maps.count):
                squares[1], squares[2] = self.scales.images[i][0], self.scales.images[i][1]
                squares[3] = self.scales.images[i][2 + fourth]
                for a in range(4):
                    for b in range(4):
                        if a == b or count == self.most_rules:
                            continue
                        c = 0 if a and b else 1 if a != 1 and b != 1 else 2
                        count, index = count + 1, step(squares[a], squares[b], n)
                        self.rules[count].others = Pair(
                            seen_from(squares[a], squares[c], n),
                            seen_from(squares[a], squares[6 - a - b - c], n),
                        )
                        self.rules[count].next = self.first_rule[index]
                        self.first_rule[index] = count

    cdef void add_queen(self, Board* board, const Square* queens) noexcept nogil:
        """Make a board's list of clashes from its parent's list, after a queen has been placed."""
        cdef int n = self.n, placed = board.placed, other, row
        cdef Square queen = queens[placed - 1]
        cdef size_t start = self.ends[placed - 1], stop = self.ends[placed], end = stop, i
        cdef const Pair* members = self.scales.triples.members
        cdef uint32_t rule
        cdef uint64_t columns
        cdef Board around     # the free squares, as steps from the new queen
        for i in range(start, stop):
            if are_same(self.pairs[i].first, queen):
                forbid(board, self.pairs[i].second)
            if are_same(self.pairs[i].second, queen):
                forbid(board, self.pairs[i].first)
        for i in range(start, stop):
            self.pairs[end] = self.pairs[i]
            end += both_free(board, self.pairs[i]) & (end < self.most_pairs)
        for row in range(n):
            columns = board.free[wrap(row + queen.row - n, n)]
            around.free[row] = (columns >> queen.column) | (columns << (n - queen.column))
        for i in range(self.scales.triples.starts[self.scales.pattern.orbit]):
            if both_free(&around, members[i]):
                end = append(self, end, members[i], queen)
        for other in range(placed - 1):
            rule = self.first_rule[step(queen, queens[other], n)]
            while rule:
                if both_free(&around, self.rules[rule].others):
                    end = append(self, end, self.rules[rule].others, queen)
                rule = self.rules[rule].next
        self.ends[placed + 1] = end
