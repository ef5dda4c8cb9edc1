"""The sets of even rows that one colour's lists pass through, and how each is made from others.

A target is a set of even rows that the colour's queens must occupy in the end. A node is a subset
of a target that lacks at least two of its rows. Each node has a list, and its level is its size.

A node's sources are the nodes with one row less. So the node {0, 2} has the sources {0} and {2}. If
{0, 2, 4, 8} is a target, then {0, 2} is on the top level, and (4, 8) is one of its pairs of rows.

A folded row is one row of a node or a target. But it is a source twice, and in twice as many pairs:
once for each of its positions.
"""


cdef struct Node:
    uint32_t rows
    uint32_t first_source, first_pair    # each range ends where the next node's begins


@cython.final
cdef class RowSets:
    cdef States states
    cdef Board board
    cdef int top                      # the level that is two queens short
    cdef int level_start[LINES + 1]   # the first node of each level
    cdef uint32_t row_bit[LINES]      # by position: its row's bit in a set of rows
    cdef Node* nodes
    cdef Source* sources
    cdef RowPair* pairs
    cdef uint32_t* number             # by row set: its node or its place among the targets, plus 1

    def __cinit__(self, Memory memory not None, States states not None):
        cdef Board board = states.board
        width = board.width[ROWS][EVEN]
        positions = board.positions[ROWS][EVEN]
        most_pairs = max([comb(positions, size) * comb(size, 2) for size in range(positions + 1)])
        most_sources = (positions << width) >> 1
        self.states = states
        self.board = board
        for position in range(positions):
            self.row_bit[position] = board.line_bit(ROWS, EVEN, position)
        self.number = <uint32_t*>memory.take(1 << board.widest, sizeof(uint32_t))
        self.nodes = <Node*>memory.take(1 + (1 << width), sizeof(Node))
        self.sources = <Source*>memory.take(most_sources + positions, sizeof(Source))
        self.pairs = <RowPair*>memory.take(most_pairs + PAIRS_AHEAD, sizeof(RowPair))

    cdef void build(self, Patterns targets, int colour) noexcept nogil:
        """Lay out a colour's nodes from black's patterns. It must need two or more even rows."""
        cdef Source* source = self.sources
        cdef RowPair* pair = self.pairs
        cdef Patterns alike
        cdef uint32_t rows
        cdef int i, size, count = 0
        memset(self.number, 0, sizeof(uint32_t) << self.board.widest)
        for i in range(targets.count):
            self.number[self.board.held(colour, ROWS, EVEN, targets.items[i])] = i + 1
        self.top = bit_count(self.board.held(colour, ROWS, EVEN, targets.items[0])) - 2
        for size in range(self.top + 2, 0, -1):
            self.mark_subsets(size)

        for size in range(self.top + 1):
            self.level_start[size] = count
            alike = self.states.of_size[size]
            for rows in alike.items[:alike.count]:
                if self.number[rows]:
                    self.nodes[count] = Node(rows, source - self.sources, pair - self.pairs)
                    count += 1
                    self.number[rows] = count
                    source = self.list_sources(rows, source)
                    if size == self.top:
                        pair = self.list_pairs(rows, pair)
        self.level_start[self.top + 1] = count
        self.nodes[count] = Node(0, source - self.sources, pair - self.pairs)

    cdef void mark_subsets(self, int size) noexcept nogil:
        cdef Patterns alike = self.states.of_size[size]
        cdef uint32_t rows, rest
        for rows in alike.items[:alike.count]:
            rest = rows if self.number[rows] else 0
            while rest:
                self.number[rows ^ (rest & -rest)] = 1
                rest &= rest - 1

    cdef Source* list_sources(self, uint32_t rows, Source* out) noexcept nogil:
        cdef uint32_t rest = self.board.all_positions(ROWS, EVEN, rows)
        cdef uint32_t without
        while rest:
            without = rows ^ self.row_bit[lowest_bit(rest)]
            out[0] = Source(self.number[without] - 1, lowest_bit(rest))
            out += 1
            rest &= rest - 1
        return out

    cdef inline uint32_t free_positions(self, uint32_t rows) noexcept nogil:
        """Where the even rows other than these may stand."""
        return self.board.all_positions(ROWS, EVEN, rows ^ self.board.all_lines(ROWS, EVEN))

    cdef RowPair* list_pairs(self, uint32_t rows, RowPair* out) noexcept nogil:
        cdef const int* line = self.board.line[ROWS][EVEN]
        cdef uint32_t firsts = self.free_positions(rows)
        cdef uint32_t seconds, with_first, with_both, target
        cdef int first, second, gap
        while firsts:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            with_first = rows | self.row_bit[first]
            seconds = firsts
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                with_both = with_first | self.row_bit[second]
                target = self.number[with_both]
                if target and with_both != with_first:    # Two positions of one row are no pair.
                    gap = abs(line[first] - line[second]) // 2
                    out[0] = RowPair(first, second, gap, target - 1)
                    out += 1
        return out
