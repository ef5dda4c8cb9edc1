cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from math import comb

from nqcore.base.bits cimport highest_bit
from nqcore.base.kernel cimport Kernel, Signal
from nqcore.flat.checkerboard.colour cimport DONE, TABLE_FULL, Colour, Outcome
from nqcore.flat.checkerboard.lanes cimport EVERY_GROUP, ONE_GROUP, ONLY_WORDS, Lanes
from time import thread_time
from nqcore.base.bits cimport bit_count
from nqcore.flat.checkerboard.loops cimport Loops, checkerboard_loops
from nqcore.flat.checkerboard.states cimport BLACK, EVEN, ODD, WHITE, Box, Patterns, States
from nqcore.flat.checkerboard.table cimport Table

@cython.final
cdef class CheckerboardKernel(Kernel):
    cdef readonly States states
    cdef Table table
    cdef Colour colour
    cdef Lanes lanes

    def __cinit__(self, int n, str isa, size_t table, size_t arena, size_t lane_words, int digit_bits=15):
        self.states = States(n)
        h = (n + 1) // 2
        self.table = Table(self.states, table, 462 * 462, digit_bits)
        self.table.loops = checkerboard_loops(isa.encode())
        self.colour = Colour(self.table, arena, 55 * (comb(h, h // 2) + 32), comb(h, h // 2) + 32)
        self.lanes = Lanes(self.colour, lane_words)

    def run(self, start, stop, Signal signal):
        self.colour.signal = signal
        return Kernel.run(self, start, stop, signal)

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        self.table.total.low = 0
        self.count_box(self.states.open_unit(unit))
        return self.table.total.low

    cdef Outcome count_box(self, Box box) noexcept nogil:
        cdef Outcome outcome = self.count_colour(BLACK) if self.table.begin(box) else TABLE_FULL
        cdef Box halves[2]
        if outcome == DONE:
            return self.count_colour(WHITE)
        if outcome == TABLE_FULL and split(box, halves):
            outcome = self.count_box(halves[0])
            if outcome == DONE:
                outcome = self.count_box(halves[1])
        return outcome

    cdef Outcome count_colour(self, int colour) noexcept nogil:
        self.lanes.begin(colour)
        return self.lanes.run(0, self.lanes.count, EVERY_GROUP)

    def shape(self, unit):
        cdef Box box = self.states.open_unit(unit)
        return bit_count(box.odd_rows), box.even_rows.count, box.columns[0].count, box.columns[1].count

    def sample(self, unit, rng, Signal signal):
        self.colour.signal = signal
        cdef Box box = self.states.open_unit(unit)
        assert self.table.begin(box)
        out = []
        for colour in range(2):
            t = thread_time()
            self.lanes.begin(colour)
            fixed = thread_time() - t
            i = int(rng.random() * self.lanes.count)
            self.lanes.run(i, i + 1, ONLY_WORDS)
            words = self.lanes.words_done
            if not words:
                out.append(fixed); continue
            window = max(1, self.colour.loops.lanes // ((words - 1) // self.lanes.group.stride + 1))
            t = thread_time()
            self.lanes.run(i - i % window, self.lanes.count, ONE_GROUP)
            out.append(fixed + (thread_time() - t) * self.lanes.count * words / self.lanes.words_done)
        return out

cdef bint split(Box box, Box* halves) noexcept nogil:
    cdef int parity = ODD if box.columns[ODD].count > box.columns[EVEN].count else EVEN, low = 0
    cdef Patterns whole = box.columns[parity]
    if whole.count == 1:
        return False
    cdef int column = highest_bit(whole.items[0] ^ whole.items[whole.count - 1])
    while not whole.items[low] >> column & 1:
        low += 1
    halves[0] = halves[1] = box
    halves[0].columns[parity] = Patterns(whole.items, low)
    halves[1].columns[parity] = Patterns(whole.items + low, whole.count - low)
    return True
