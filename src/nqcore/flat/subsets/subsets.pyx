"""Count the placements of every number of queens at once, by colour.

Queens of different colours clash only in a row or a column. Let B(R, C) count black's placements
on exactly the rows R that avoid the columns C, and W(C, R) white's on exactly the columns C that
avoid the rows R. Every placement has one R and one C, so those of k queens number

    the sum of B(R, C) * W(C, R), over all R and C with |R| + |C| = k

White is treated as black is, on the transposed board. So this speaks of a colour's own lines, which
are black's rows or white's columns, and of the lines across them.

A placement is a word, with a bit set for each line across, and each diagonal, that it leaves free.
The lines across have the lowest bits. The words for a set of own lines are counted by those bits,
and a sum over supersets turns "leaves exactly C free" into "avoids C".

One call counts a box: the R and C that have given high bits. A tile holds one colour's entries for
16 sets of its own lines, side by side in lanes, so that its sums are vector additions. White's
tiles are stored, and black's are multiplied into them as they come.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from nqcore.base.bits cimport bit, bit_count, highest_bit, low_bits
from nqcore.base.debug cimport invariant
from nqcore.base.kernel cimport Memory, Signal
from nqcore.simd.isa cimport MOST_SETS

from nqcore.simd.isa import AVAILABLE


cdef extern from "flat/subsets/loops.h" nogil:
    enum:
        LANE_BITS "NQ_LANE_BITS"
        LANES "NQ_LANES"
        SUMS "NQ_SUMS"
        SLACK "NQ_SLACK"

    ctypedef struct Loops "nq_subsets_loops":
        size_t (*place)(const uint64_t*, size_t, uint64_t, uint64_t*) noexcept nogil
        void (*sum_supersets)(uint32_t*, int) noexcept nogil
        void (*multiply)(const uint32_t*, const uint32_t*, uint64_t*) noexcept nogil

    const Loops* subsets_loops "nq_subsets"(const char* name)

cdef enum:
    BLACK = 0
    WHITE = 1
    MOST_LINES = 22
    # A list is passed on once it has this many words. Longer ones would leave the first cache.
    CHUNK = 512
    LIST_WORDS = 4 * CHUNK + 2 * SLACK
    # At most 70 products of a block have the same number of queens, so their sum fits in 64 bits.
    # The largest entries that we have seen at n = 22 are about 10^7.
    LARGEST_ENTRY = 500_000_000

cdef const Loops* LOOPS[MOST_SETS]      # in the order of AVAILABLE
cdef int set_number
for set_number in range(len(AVAILABLE)):
    LOOPS[set_number] = subsets_loops(AVAILABLE[set_number].encode())


def bytes_for(low_rows: int, low_columns: int) -> int:
    """The memory for boxes in which so many rows and columns are not fixed."""
    return (4 << low_rows + low_columns) + (4 * LANES << low_columns) + 8 * LIST_WORDS * MOST_LINES


@cython.final
cdef class Boxes:
    """`squares` has the lines of each square as a word, by colour, own line and line across, or 0
    where that colour may have no queen. Only counts of `least` to `most` queens are wanted."""

    cdef const uint64_t[:, :, ::1] squares
    cdef const Loops* loops
    cdef Memory memory
    cdef Signal signal
    cdef int least, most
    cdef int low[2]                 # by colour, how many of its own lines a box does not fix
    cdef uint32_t* white_tiles
    cdef uint32_t* black_tile
    cdef uint64_t* lists            # one for each number of queens placed
    cdef uint64_t counts[2 * MOST_LINES + 1]
    cdef bint overflowed
    # The tile that is being filled, and how many words each of its lanes has had.
    cdef int colour
    cdef uint64_t across
    cdef uint32_t* tile
    cdef uint64_t lane_totals[LANES]

    def __cinit__(self, const uint64_t[:, :, ::1] squares, tuple low, int least, int most, str isa):
        if not LANE_BITS <= min(low) <= max(low) <= squares.shape[1] <= MOST_LINES:
            raise ValueError(f"a box must leave from {LANE_BITS} to {MOST_LINES} lines open")
        self.squares, self.low, self.least, self.most = squares, low, least, most
        self.loops, self.memory = LOOPS[AVAILABLE.index(isa)], Memory()
        self.white_tiles = <uint32_t*>self.memory.take(1 << sum(low), sizeof(uint32_t))
        self.black_tile = <uint32_t*>self.memory.take(LANES << low[WHITE], sizeof(uint32_t))
        self.lists = <uint64_t*>self.memory.take(MOST_LINES * LIST_WORDS, sizeof(uint64_t))

    def count(self, uint64_t rows, uint64_t columns, Signal signal not None) -> list:
        """The wanted counts of the box that has these high bits of R and of C."""
        cdef size_t tile_size = LANES << self.low[BLACK], low
        self.signal, self.overflowed = signal, False
        memset(self.counts, 0, sizeof(self.counts))
        with nogil:
            for low in range(bit(self.low[WHITE]) // LANES):
                self.fill(WHITE, columns | low * LANES, rows, self.white_tiles + low * tile_size)
            for low in range(bit(self.low[BLACK]) // LANES):
                if self.fill(BLACK, rows | low * LANES, columns, self.black_tile):
                    self.multiply(low, bit_count(rows) + bit_count(columns) + bit_count(low))
        if self.overflowed:
            raise ArithmeticError("a count of placements is too large for the kernel's words")
        return [self.counts[queens] for queens in range(self.least, self.most + 1)]

    cdef bint fill(self, int colour, uint64_t own, uint64_t avoided, uint32_t* tile) noexcept nogil:
        """Make the tile for the own lines `own | lane`. Returns whether it has any placement."""
        cdef uint64_t start[1 + SLACK]
        cdef uint64_t largest = 0
        cdef int lane
        if self.signal.halted:
            return False
        self.colour, self.tile, self.across = colour, tile, ~avoided
        memset(tile, 0, (sizeof(uint32_t) * LANES) << self.low[1 - colour])
        memset(self.lane_totals, 0, sizeof(self.lane_totals))
        memset(start, 0, sizeof(start))
        start[0] = ~avoided
        if bit_count(own) + bit_count(avoided) <= self.most:
            self.extend(start, 1, own, 0, self.most - bit_count(avoided), self.lists)
        for lane in range(LANES):
            largest = max(largest, self.lane_totals[lane])
        self.overflowed |= largest > LARGEST_ENTRY
        if largest:
            self.loops.sum_supersets(tile, self.low[1 - colour])
        return largest > 0

    cdef void extend(
        self, const uint64_t* words, size_t count, uint64_t own, int lane, int room, uint64_t* out
    ) noexcept nogil:
        """Give some words a queen on each own line that is left. Then count them in their lane, and
        go on to each lane that has one lower line more. They have room for so many more queens."""
        cdef uint64_t index_bits = low_bits(self.low[1 - self.colour])
        cdef uint32_t* entries = self.tile + lane
        cdef size_t i
        cdef int line
        if own:
            line = highest_bit(own)
            self.add_queen(words, count, line, own ^ bit(line), 0, room - 1, out)
            return
        for i in range(count):
            entries[(words[i] & index_bits) * LANES] += 1
        self.lane_totals[lane] += count
        for line in range(LANE_BITS if room else 0):
            if lane >> line & 1:
                break
            self.add_queen(words, count, line, 0, lane | 1 << line, room - 1, out)

    cdef void add_queen(
        self, const uint64_t* words, size_t count, int line, uint64_t own, int lane, int room,
        uint64_t* out
    ) noexcept nogil:
        """Put her on each square of a line, and extend the new words."""
        cdef const uint64_t* squares = &self.squares[self.colour, line, 0]
        cdef size_t made = 0, chunk = CHUNK, start, number
        cdef int last = self.squares.shape[2] - 1, i
        for number in range((count + chunk - 1) // chunk):
            start = number * chunk
            for i in range(last + 1):
                if squares[i] and self.across >> i & 1:
                    invariant(made + CHUNK + SLACK <= LIST_WORDS)
                    made += self.loops.place(
                        words + start, min(count - start, chunk), squares[i], out + made
                    )
                if made >= 2 * CHUNK or made and i == last and start + CHUNK >= count:
                    if self.signal.halted:
                        return
                    memset(out + made, 0, SLACK * sizeof(uint64_t))
                    self.extend(out, made, own, lane, room, out + LIST_WORDS)
                    made = 0

    cdef void multiply(self, size_t tile_number, int queens) noexcept nogil:
        """Multiply black's tile into the same rows of each of white's, a block of 16 x 16 at once.
        Its own lines, and the high columns, have so many queens."""
        cdef const uint32_t* black
        cdef const uint32_t* white
        cdef uint64_t sums[SUMS]
        cdef uint32_t any_black
        cdef size_t number
        cdef int first, i
        for number in range(bit(self.low[WHITE]) // LANES):
            first = queens + bit_count(number)
            black = self.black_tile + number * LANES * LANES
            white = self.white_tiles + ((number << self.low[BLACK]) + tile_number * LANES) * LANES
            any_black = 0
            for i in range(LANES):      # These avoid the fewest lines, and so are the largest.
                any_black |= black[i]
            if not any_black or not self.least - SUMS < first <= self.most:
                continue
            self.loops.multiply(black, white, sums)
            for i in range(SUMS):
                self.counts[first + i] += sums[i]
                self.overflowed |= self.counts[first + i] < sums[i]
