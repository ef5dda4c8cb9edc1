"""One colour's entries: given placements on the odd rows, all the ways to fill the even rows.

For each prefix of the columns, lists of words grow one column at a time, for every set of rows at
once, until they are two queens short. Those two are never placed: bit counts give the number of
ways, which is added to the prefix's slice. The slice then goes to the table, line by line.

Every entry is a sum over base words. So when lists outgrow their memory, or a count its digit, the
prefix is dropped and done again for each half of the base words.
"""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from nqcore.base.bits cimport bit_count, highest_bit, lowest_bit
from nqcore.base.debug cimport invariant
from nqcore.base.kernel cimport Memory, Signal
from nqcore.flat.checkerboard.cover cimport Cover, Prefix, column_at
from nqcore.flat.checkerboard.loops cimport (
    BENCH_SLACK,
    BUNDLE,
    LINES,
    MASK_TILE,
    MOST_LANES,
    TILES,
    ColumnPair,
    Source,
)
from nqcore.flat.checkerboard.rows cimport Node, RowSets
from nqcore.flat.checkerboard.states cimport BLACK, EVEN, ODD, Patterns, States
from nqcore.flat.checkerboard.table cimport Table

cdef enum:
    BENCH_SHARE = 8      # the bench has one byte for so many of the arena's
    LONGEST_LIST = 1 << 14


@cython.final
cdef class Colour:
    def __cinit__(self, Table table not None, size_t arena, size_t slice_entries, size_t row_sets):
        cdef size_t lanes = table.loops.lanes, vector_size = 2 * lanes
        cdef size_t longest = min(arena // BENCH_SHARE // 8 // lanes, <size_t>LONGEST_LIST)
        self.memory = Memory()
        self.table, self.states = table, table.states
        self.loops = table.loops
        self.rows = RowSets(self.states)
        self.cover = Cover(self.states)
        # An odd number of cache lines spreads the lanes over the cache.
        self.lists.stride = (longest + 2 * BENCH_SLACK) // 8 * 8 | 8
        self.lists.bench = <uint64_t*>self.memory.take(lanes * self.lists.stride, 8)
        self.lists.capacity = arena // (BUNDLE * vector_size)
        self.lists.arena = <char*>self.memory.take(self.lists.capacity, BUNDLE * vector_size)
        self.lists.bounds = <uint32_t*>self.memory.take(lanes // BUNDLE << self.states.width[EVEN], 8)
        self.leaf.digits = (2 * self.states.n + 15) // 16
        self.leaf.masks = <char*>self.memory.take(TILES * MASK_TILE, vector_size)
        self.leaf.slice = <char*>self.memory.take(slice_entries, vector_size)
        self.lines = <uint16_t*>self.memory.take(row_sets, vector_size)

    cdef void begin(self, int colour) noexcept nogil:
        """Prepare for one colour of the table's box."""
        cdef int parity = EVEN if colour == BLACK else ODD, row, column
        cdef Patterns black = self.table.box.columns[parity]
        cdef uint64_t square
        self.colour, self.parity = colour, parity
        for column in range(black.count):
            self.patterns[column] = self.states.held_by(colour, parity, black.items[column])
        for column in range(self.states.width[parity]):
            for row in range(self.states.width[EVEN]):
                square = self.states.square(self.states.line[EVEN][row], self.states.line[parity][column])
                self.squares[column][row] = square
                self.leaf.diagonals[row][column][0] = lowest_bit(square)
                self.leaf.diagonals[row][column][1] = highest_bit(square)
        if bit_count(self.patterns[0]) >= 2:
            self.rows.build(self.table.box.even_rows, colour)
            self.cover.build(self.patterns, black.count)

    cdef Outcome count_group(self, const Group* group) noexcept nogil:
        """Give the table all that a group of base words adds to its entries."""
        cdef size_t lane, longest = 0
        if bit_count(self.patterns[0]) < 2:
            return self.count_directly(group)
        for lane in range(group.lanes):
            longest = max(longest, group.lengths[lane])
        return self.count_words(group, 0, longest, 0)

    cdef Outcome count_directly(self, const Group* group) noexcept nogil:
        """For one queen in the even rows, or none. A lane then has just one word."""
        cdef Patterns targets = self.table.box.even_rows
        cdef uint32_t rows, columns
        cdef uint64_t square
        cdef size_t lane
        cdef int place, i
        memset(self.lines, 0, self.table.length * sizeof(uint16_t))
        for lane in range(group.lanes):
            invariant(group.lengths[lane] == 1)
            for place in range(self.table.box.columns[self.parity].count):
                columns = self.patterns[place]
                for i in range(targets.count):
                    rows = self.states.held_by(self.colour, EVEN, targets.items[i])
                    square = self.squares[lowest_bit(columns)][lowest_bit(rows)] if rows else 0
                    self.lines[i] = group.words[lane * group.stride] & square == square
                if not self.use_line(group.places[lane], place, self.lines):
                    return TABLE_FULL
        return DONE

    cdef Outcome count_words(self, const Group* group, size_t start, size_t stop, int first) noexcept nogil:
        """Count a range of each lane's words, for the prefixes from `first` on."""
        cdef Outcome outcome = self.store_base(group, start, stop)
        cdef const Prefix* prefix
        cdef int level
        cdef int current = first
        while outcome == DONE and current < self.cover.count:
            prefix = &self.cover.prefixes[current]
            level = 0 if current == first else lowest_bit(prefix.path ^ (prefix - 1).path) // 4
            while outcome == DONE and level + 1 < self.rows.top:
                outcome = self.grow_level(level + 1, column_at(prefix.path, level))
                level += 1
            if outcome == DONE:
                outcome = self.fill_slice(prefix)
            if outcome == DONE:
                outcome = self.use_slice(prefix, group)
            current += outcome == DONE
        if outcome != DONE:
            self.clear()
        if outcome == TOO_LARGE and stop - start > 1:
            outcome = self.count_words(group, start, (start + stop) // 2, current)
            if outcome == DONE:
                outcome = self.count_words(group, (start + stop) // 2, stop, current)
        return outcome

    cdef Outcome store_base(self, const Group* group, size_t start, size_t stop) noexcept nogil:
        """Make a range of each lane's words the lists of level 0, whose one node is no rows."""
        cdef uint32_t* longest = self.lists.longest
        cdef size_t lane, length
        if stop - start + BENCH_SLACK > self.lists.stride:
            return TOO_LARGE
        memset(longest, 0, sizeof(self.lists.longest))
        for lane in range(group.lanes):
            if group.lengths[lane] > start:
                length = min(<size_t>group.lengths[lane], stop) - start
                longest[lane // BUNDLE] = max(longest[lane // BUNDLE], length)
                memcpy(
                    self.lists.bench + lane * self.lists.stride,
                    group.words + lane * group.stride + start,
                    length * sizeof(uint64_t),
                )
        return DONE if self.loops.store(&self.lists, 0) else TOO_LARGE

    cdef Outcome grow_level(self, int level, int column) noexcept nogil:
        """Store every node of a level, from the level below and a queen in one more column."""
        cdef int node
        for node in range(self.rows.level_start[level], self.rows.level_start[level + 1]):
            if self.signal.halted:
                return HALTED
            if not (self.grow_node(node, column) and self.loops.store(&self.lists, node)):
                return TOO_LARGE
        return DONE

    cdef bint grow_node(self, int node, int column) noexcept nogil:
        """Put a node's lists on the bench; return whether they fit."""
        cdef const Node* at = &self.rows.nodes[node]
        cdef Source base = Source(0, 0)
        cdef uint64_t no_square = 0
        if node == 0:
            return self.loops.grow(&self.lists, &base, 1, &no_square)
        return self.loops.grow(
            &self.lists,
            self.rows.sources + at.first_source,
            at[1].first_source - at.first_source,
            self.squares[column],
        )

    cdef void prepare_leaf(self, const Prefix* prefix) noexcept nogil:
        """List the two columns that each member has beyond its prefix."""
        cdef const int* line = self.states.line[self.parity]
        cdef uint16_t vector_size = 2 * self.loops.lanes, never_free = LINES * vector_size
        cdef uint32_t both
        cdef int i, gap, first, second
        self.leaf.columns, self.leaf.pair_count = 0, prefix.count
        for i in range(prefix.count):
            both = self.patterns[self.cover.members[prefix.first + i]] ^ prefix.columns
            first, second = lowest_bit(both), highest_bit(both)
            self.leaf.columns |= both
            for gap in range(1, self.states.width[EVEN]):
                self.leaf.pairs[gap][i] = ColumnPair(first * vector_size, second * vector_size)
            gap = abs(line[first] - line[second]) // 2
            self.leaf.pairs[gap][i] = ColumnPair(never_free, never_free)

    cdef Outcome fill_slice(self, const Prefix* prefix) noexcept nogil:
        """Grow each node of the top level, and count its last two queens at once."""
        cdef int top = self.rows.top, node
        cdef int column = column_at(prefix.path, top - 1) if top else 0
        cdef uint32_t every_row = self.states.all_lines(EVEN), counts
        cdef const Node* at
        self.prepare_leaf(prefix)
        for node in range(self.rows.level_start[top], self.rows.level_start[top + 1]):
            if self.signal.halted:
                return HALTED
            if not self.grow_node(node, column):
                return TOO_LARGE
            at = &self.rows.nodes[node]
            counts = self.loops.count(
                &self.lists,
                &self.leaf,
                at.rows ^ every_row,
                self.rows.pairs + at.first_pair,
                at[1].first_pair - at.first_pair,
            )
            if counts >> self.table.digit_bits:
                return TOO_LARGE
        return DONE

    cdef Outcome use_slice(self, const Prefix* prefix, const Group* group) noexcept nogil:
        cdef size_t vector_size = 2 * self.loops.lanes, length = self.table.length, lane
        cdef int i, place
        for i in range(prefix.count):
            self.loops.take_lines(
                self.leaf.slice + i * vector_size, prefix.count * vector_size, length, self.lines
            )
            place = self.cover.members[prefix.first + i]
            for lane in range(group.lanes):
                if not self.use_line(group.places[lane], place, self.lines + lane * length):
                    return TABLE_FULL
        return DONE

    cdef bint use_line(self, int lane_place, int place, const uint16_t* entries) noexcept nogil:
        if self.colour == BLACK:
            return self.table.add_black(lane_place, place, entries)
        self.table.multiply_white(place, lane_place, entries)
        return True

    cdef void clear(self) noexcept nogil:
        """Clear what work that was dropped has left on the bench and in the slice."""
        cdef size_t lanes = self.loops.lanes
        memset(self.lists.bench, 0, lanes * self.lists.stride * sizeof(uint64_t))
        memset(self.leaf.slice, 0, self.table.length * self.leaf.pair_count * 2 * lanes)
        self.leaf.pair_count = 0
