"""Count the placements of every number of queens at once, by splitting the board by colour.

Queens on squares of different colours can clash only in a row or a column. Take a set of rows R and
a set of columns C. Let B(R, C) count black's placements that use exactly the rows R and avoid the
columns C. Let W(C, R) count white's placements that use exactly the columns C and avoid the rows R.
Every placement has one R and one C, so the number of placements of k queens is

    the sum of B(R, C) * W(C, R), over all R and C with |R| + |C| = k

White is handled just like black, but on the transposed board. So a colour's "own lines" are the
rows for black and the columns for white, and its "lines across" are the other kind.

A placement is stored as a word, with a bit set for each line across and each diagonal that the
placement leaves free. The lines across have the lowest bits. For each set of own lines, the kernel
tallies the words by those low bits. Adding up the tallies of all the supersets of C then turns
"leaves exactly C free" into "avoids C".

One call counts a box, which is all the pairs (R, C) that have given high bits. A tile holds one
colour's entries for 16 sets of own lines. The 16 sets lie side by side, in lanes, so that the sums
over supersets are vector additions. White's tiles are stored, and each black tile is multiplied
into them as soon as it is made.
"""


cdef extern from "subsets/loops.h" nogil:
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
    # Words are filtered this many at a time, and a new list is passed on once it has twice as many.
    # Longer lists would not stay in the first-level cache.
    CHUNK = 512
    LIST_WORDS = 4 * CHUNK + 2 * SLACK
    # At most 70 products in a block have the same number of queens. With entries up to this limit,
    # the sum of those products fits in 64 bits. The largest entries seen at n = 22 are about 10^7.
    LARGEST_ENTRY = 500_000_000

cdef const Loops* LOOPS[MOST_SETS]      # in the order of AVAILABLE
cdef int set_number
for set_number in range(len(AVAILABLE)):
    LOOPS[set_number] = subsets_loops(AVAILABLE[set_number].encode())


def bytes_for(low_rows: int, low_columns: int) -> int:
    """Return the bytes needed for boxes that leave this many rows and columns unfixed."""
    tiles = (4 << (low_rows + low_columns)) + ((4 * LANES) << low_columns)
    return tiles + 8 * LIST_WORDS * MOST_LINES


@cython.final
cdef class Boxes:
    """Counts the placements of `least` to `most` queens, one box at a time.

    `squares[colour, own line, line across]` is a word with the bits of that square's lines. The
    word is 0 if the colour may have no queen there.
    """

    cdef const uint64_t[:, :, ::1] squares
    cdef const Loops* loops
    cdef Memory memory
    cdef Signal signal
    cdef int least, most
    # For each colour, how many of its own lines a box leaves unfixed.
    cdef int low[2]
    cdef uint32_t* white_tiles
    cdef uint32_t* black_tile
    cdef uint64_t* lists            # one list of words for each number of queens placed
    cdef uint64_t counts[2 * MOST_LINES + 1]
    cdef bint overflowed
    # These describe the tile that is being filled. `lane_totals` counts the words of each lane.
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
        """Count the box with these high bits of R and C, for each of `least` to `most` queens."""
        cdef size_t tile_size = LANES << self.low[BLACK], low
        self.signal, self.overflowed = signal, False
        memset(self.counts, 0, sizeof(self.counts))
        with nogil:
            for low in range(bit(self.low[WHITE]) // LANES):
                self.fill(WHITE, columns | (low * LANES), rows, self.white_tiles + low * tile_size)
            for low in range(bit(self.low[BLACK]) // LANES):
                if self.fill(BLACK, rows | (low * LANES), columns, self.black_tile):
                    self.multiply(low, bit_count(rows) + bit_count(columns) + bit_count(low))
        if self.overflowed:
            raise ArithmeticError("a count of placements is too large for the kernel's words")
        return [self.counts[queens] for queens in range(self.least, self.most + 1)]

    cdef bint fill(self, int colour, uint64_t own, uint64_t avoided, uint32_t* tile) noexcept nogil:
        """Make the tile for the own lines `own | lane`. Return False if the tile is empty."""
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
        """Add a queen on each line of `own` to the words, and then tally the words in `lane`.

        A lane's number is a set of the lowest four own lines. The search goes on to each lane that
        adds one line below the lowest line of `lane`, so that every lane is reached exactly once.
        At most `room` more queens may be added.
        """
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
            if (lane >> line) & 1:
                break
            self.add_queen(words, count, line, 0, lane | (1 << line), room - 1, out)

    cdef void add_queen(
        self, const uint64_t* words, size_t count, int line, uint64_t own, int lane, int room,
        uint64_t* out
    ) noexcept nogil:
        """Put a queen on each square of an own line in turn, and extend the resulting words."""
        cdef const uint64_t* squares = &self.squares[self.colour, line, 0]
        cdef size_t made = 0, chunk = CHUNK, start, number
        cdef int last = self.squares.shape[2] - 1, i
        for number in range((count + chunk - 1) // chunk):
            start = number * chunk
            for i in range(last + 1):
                if squares[i] and (self.across >> i) & 1:
                    invariant(made + CHUNK + SLACK <= LIST_WORDS)
                    made += self.loops.place(
                        words + start, min(count - start, chunk), squares[i], out + made
                    )
                if made >= 2 * CHUNK or (made and i == last and start + CHUNK >= count):
                    if self.signal.halted:
                        return
                    memset(out + made, 0, SLACK * sizeof(uint64_t))
                    self.extend(out, made, own, lane, room, out + LIST_WORDS)
                    made = 0

    cdef void multiply(self, size_t tile_number, int queens) noexcept nogil:
        """Multiply black's tile by the same rows of each white tile, in blocks of 16 x 16.

        `queens` counts the lines that are in R or C throughout the black tile.
        """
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
            # The first 16 entries avoid the fewest lines. If they are all 0, so is the block.
            for i in range(LANES):
                any_black |= black[i]
            if not any_black or not self.least - SUMS < first <= self.most:
                continue
            self.loops.multiply(black, white, sums)
            for i in range(SUMS):
                self.counts[first + i] += sums[i]
                self.overflowed |= self.counts[first + i] < sums[i]
