"""The sets of even rows that one colour's lists pass through, and how each is made from others.

A target is a set of even rows that the colour's queens must occupy in the end. A node is a subset
of a target that lacks at least two of its rows. Each node has a list, and its level is its size.

A node's sources are the nodes with one row less. So the node {0, 2} has the sources {0} and {2}. If
{0, 2, 4, 8} is a target, then {0, 2} is on the top level, and (4, 8) is one of its pairs of rows.
"""


cdef struct Node:
    uint32_t rows
    uint32_t first_source, first_pair    # each range ends where the next node's begins


@cython.final
cdef class RowSets:
    cdef States states
    cdef int top                      # the level that is two queens short
    cdef int level_start[LINES + 1]   # the first node of each level
    cdef Node* nodes
    cdef Source* sources
    cdef RowPair* pairs
    cdef uint32_t* number             # by row set: its node or its place among the targets, plus 1

    def __cinit__(self, Memory memory not None, States states not None):
        width = states.width[ROWS][EVEN]
        most_pairs = max([comb(width, size) * comb(size, 2) for size in range(width + 1)])
        self.states = states
        self.number = <uint32_t*>memory.take(1 << states.widest, sizeof(uint32_t))
        self.nodes = <Node*>memory.take(1 + (1 << width), sizeof(Node))
        self.sources = <Source*>memory.take(((width << width) >> 1) + width, sizeof(Source))
        self.pairs = <RowPair*>memory.take(most_pairs + PAIRS_AHEAD, sizeof(RowPair))

    cdef void build(self, Patterns targets, int colour) noexcept nogil:
        """Lay out a colour's nodes from black's patterns. It must need two or more even rows."""
        cdef Source* source = self.sources
        cdef RowPair* pair = self.pairs
        cdef Patterns alike
        cdef uint32_t rows
        cdef int i, size, count = 0
        memset(self.number, 0, sizeof(uint32_t) << self.states.widest)
        for i in range(targets.count):
            self.number[self.states.held(colour, ROWS, EVEN, targets.items[i])] = i + 1
        self.top = bit_count(self.states.held(colour, ROWS, EVEN, targets.items[0])) - 2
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
        cdef uint32_t rest = rows
        while rest:
            out[0] = Source(self.number[rows ^ (rest & -rest)] - 1, lowest_bit(rest))
            out += 1
            rest &= rest - 1
        return out

    cdef RowPair* list_pairs(self, uint32_t rows, RowPair* out) noexcept nogil:
        cdef const int* line = self.states.line[ROWS][EVEN]
        cdef uint32_t firsts = rows ^ self.states.all_lines(ROWS, EVEN), seconds, target
        cdef int first, second, gap
        while firsts:
            first = lowest_bit(firsts)
            seconds = firsts = firsts & (firsts - 1)
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                target = self.number[rows | (1u << first) | (1u << second)]
                if target:
                    gap = abs(line[first] - line[second]) // 2
                    out[0] = RowPair(first, second, gap, target - 1)
                    out += 1
        return out
