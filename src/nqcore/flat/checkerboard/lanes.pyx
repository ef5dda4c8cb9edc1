"""Base words, which are one colour's placements on the odd rows, and how they share out the lanes.

Each column pattern has a list of base words. A short list takes one lane. A long one is dealt out
over several, like cards, so that they are alike. When every lane is taken, the group is counted.
Lanes move in step, so patterns are taken in an order that puts like lists side by side.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport qsort

from nqcore.base.bits cimport low_bits, lowest_bit
from nqcore.base.kernel cimport Memory
from nqcore.flat.checkerboard.colour cimport DONE, HALTED, Colour, Outcome
from nqcore.flat.checkerboard.states cimport BLACK, EVEN, ODD, Box, States


cdef int by_spread(const void* one, const void* other) noexcept nogil:
    return (<Base*>one).spread - (<Base*>other).spread or (<Base*>one).place - (<Base*>other).place


cdef int spread(States states, int parity, uint32_t columns) noexcept nogil:
    """How far columns lie from the middle. The further, the more diagonals their queens leave."""
    cdef int total = 0, distance
    while columns:
        distance = 2 * states.line[parity][lowest_bit(columns)] - (states.n - 1)
        total += distance * distance
        columns &= columns - 1
    return total


@cython.final
cdef class Lanes:
    def __cinit__(self, Colour colour not None, size_t lane_words):
        self.memory = Memory()
        self.colour, self.states = colour, colour.states
        self.most_found = colour.loops.lanes * lane_words
        self.found = <uint64_t*>self.memory.take(self.most_found, sizeof(uint64_t))
        self.words = <uint64_t*>self.memory.take(self.most_found, sizeof(uint64_t))
        self.group.words, self.group.stride = self.words, lane_words

    cdef void begin(self, int colour) noexcept nogil:
        """Prepare for one colour of the table's box."""
        cdef int parity = ODD if colour == BLACK else EVEN, depth = 0, row, column, place
        cdef Box box = self.colour.table.box
        cdef uint32_t columns, rows = self.states.held_by(colour, ODD, box.odd_rows)
        for row in reversed(range(self.states.width[ODD])):
            if rows >> row & 1:
                for column in range(self.states.width[parity]):
                    self.squares[depth][column] = self.states.square(
                        self.states.line[ODD][row], self.states.line[parity][column]
                    )
                depth += 1
        self.count = box.columns[parity].count
        for place in range(self.count):
            columns = self.states.held_by(colour, parity, box.columns[parity].items[place])
            self.order[place] = Base(spread(self.states, parity, columns), columns, place)
        qsort(self.order, self.count, sizeof(Base), by_spread)
        self.colour.begin(colour)

    cdef Outcome run(self, int start, int stop, Mode mode) noexcept nogil:
        """Go through the base words of a range of the patterns, in order."""
        cdef int i
        self.mode, self.outcome, self.group.lanes, self.words_done = mode, DONE, 0, 0
        for i in range(start, stop):
            self.place, self.found_count = self.order[i].place, 0
            self.place_queens(0, self.order[i].columns, low_bits(2 * self.states.n))
            self.deal()
        self.count_group()
        return self.outcome

    cdef void place_queens(self, int depth, uint32_t columns, uint64_t word) noexcept nogil:
        cdef const uint64_t* squares = self.squares[depth]
        cdef uint32_t rest = columns, free = 0
        cdef int column
        if self.colour.signal.halted:
            self.outcome = HALTED
        if self.outcome != DONE:
            return
        if self.found_count + 2 > self.most_found:
            self.deal()
        if not columns:
            self.found[self.found_count] = word
            self.found_count += 1
        while rest:
            column = lowest_bit(rest)
            free |= <uint32_t>(word & squares[column] == squares[column]) << column
            rest &= rest - 1
        while free:
            column = lowest_bit(free)
            self.place_queens(depth + 1, columns ^ 1u << column, word ^ squares[column])
            free &= free - 1

    cdef void deal(self) noexcept nogil:
        """Move the words that were found to as few lanes as will hold them."""
        cdef size_t hands = (self.found_count + self.group.stride - 1) // self.group.stride
        cdef size_t hand, lane, i, length
        for hand in range(hands):
            lane, length = self.group.lanes, (self.found_count - hand + hands - 1) // hands
            for i in range(length):
                self.words[lane * self.group.stride + i] = self.found[hand + i * hands]
            self.group.lengths[lane], self.group.places[lane] = length, self.place
            self.group.lanes += 1
            if self.group.lanes == self.colour.loops.lanes:
                self.count_group()
        self.found_count = 0

    cdef void count_group(self) noexcept nogil:
        cdef size_t lane
        if self.group.lanes and self.outcome == DONE:
            for lane in range(self.group.lanes):
                self.words_done += self.group.lengths[lane]
            if self.mode != ONLY_WORDS:
                self.outcome = self.colour.count_group(&self.group)
            if self.mode == ONE_GROUP:
                self.outcome = HALTED
        self.group.lanes = 0
