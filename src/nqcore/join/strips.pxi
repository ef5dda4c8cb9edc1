"""The placements of queens within one quadrant, each written as a word of the diagonals it uses.

A strip holds every non-attacking way to fill some columns of a quadrant, with one list of words for
each set of rows. A strip grows one column at a time. For example, the new list for the rows {0, 2}
has two parts: the old list for {0} with a new queen in row 2, and the old list for {2} with a new
queen in row 0. Words that clash with the new queen are dropped.

Bit layout. Let h = n // 2, and say that a diagonal meets the horizontal midline u columns from the
centre. The diagonal has squares in both halves of the board if |u| < h. Each of these 4h - 2
crossing diagonals has a bit, and the most central diagonals have the highest bits. The other
diagonals matter only while a strip grows. They borrow the bits of crossing diagonals that the
quadrant never touches, and the borrowed bits are cleared when the strip is stored.
"""

cdef enum:
    # A quadrant's number is the sum of the flags that apply to it, so the north-west is 0.
    EAST = 1
    SOUTH = 2
    # The cache has this many slots for each quadrant. Up to n = 21, that is enough for all the
    # strips that have the same number of columns.
    SLOTS = 256


cdef struct Strip:
    uint32_t* starts       # where each row set's words start; one more entry gives the end
    char* words
    uint32_t columns
    uint64_t reach         # the OR of all the words


cdef struct Squares:
    # For each quadrant and column, a mask of the rows in which a queen may still stand. The middle
    # column of an odd board counts as the last column of the north-west quadrant.
    uint32_t rows[4][MOST_HALF + 1]


cdef inline Words list_of(Strip strip, size_t place, bint wide) noexcept nogil:
    cdef size_t start = strip.starts[place]
    return Words(strip.words + size_of(start, wide), strip.starts[place + 1] - start)


cdef inline int offset(int n, int line, bint positive) noexcept nogil:
    """Return twice a line's distance from the centre of the board, negated unless `positive`."""
    cdef int distance = 0 if line == n // 2 else 2 * line + 1 + n % 2
    return distance if positive else -distance


cdef uint64_t crossing_bit(int half, int u, int direction) noexcept:
    if abs(u) >= half:
        return 0
    return bit(4 * (half - 1 - abs(u)) + 2 * (u < 0) + direction)


cdef uint64_t borrowed_bit(int half, int u, int direction) noexcept:
    """Return the bit that a diagonal borrows if it does not cross the midline, and otherwise 0.

    The bit belongs to a parallel diagonal on the other side of the centre.
    """
    if abs(u) < half:
        return 0
    return crossing_bit(half, half - u if u > 0 else -half - u, direction)


cdef inline Strip lay_out(char* address, size_t lists) noexcept nogil:
    (<uint32_t*>address)[0] = 0
    return Strip(<uint32_t*>address, address + (lists + 2) // 2 * 8, 0, 0)


@cython.final
cdef class StripCache:
    """Makes strips, and keeps them until `clear`. The owner must set `loops` and `halted`."""

    cdef Memory memory
    cdef ColumnSets lines
    cdef const Loops* loops
    cdef volatile int* halted
    cdef int n
    cdef bint wide
    cdef uint64_t diagonals[4][MOST_HALF + 1][MOST_HALF]
    cdef uint64_t crossing[4]
    cdef Strip stored[4][SLOTS]
    cdef char* start
    cdef char* top
    cdef char* limit

    def __cinit__(self, int n, ColumnSets lines not None, size_t size):
        cdef int half = n // 2, quadrant, column, row, x, y
        cdef uint64_t word
        self.n = n
        self.lines = lines
        self.wide = 4 * half - 2 > 32
        self.memory = Memory()
        self.start = self.top = <char*>self.memory.take(size + SLACK, 1)
        self.limit = self.start + size
        for quadrant in range(4):
            for column in range(half + (n % 2 and not quadrant)):
                for row in range(half):
                    x = offset(n, column, quadrant & EAST)
                    y = offset(n, row, quadrant & SOUTH)
                    word = crossing_bit(half, (x + y) // 2, 0) | crossing_bit(half, (x - y) // 2, 1)
                    self.crossing[quadrant] |= word
                    word |= borrowed_bit(half, (x + y) // 2, 0)
                    word |= borrowed_bit(half, (x - y) // 2, 1)
                    self.diagonals[quadrant][column][row] = word
            if not self.wide:
                self.crossing[quadrant] |= self.crossing[quadrant] << 32

    cdef void clear(self) noexcept nogil:
        if self.top != self.start:
            memset(self.stored, 0, sizeof(self.stored))
            self.top = self.start

    cdef void strike(self, Squares* free, int x, int y) noexcept nogil:
        """Remove the squares on the row and diagonals of a queen at the offsets (x, y)."""
        cdef int half = self.lines.half, quadrant, column, row, across, down
        for quadrant in range(4):
            for column in range(half + 1):
                across = offset(self.n, column, quadrant & EAST) - x
                for row in range(half):
                    down = offset(self.n, row, quadrant & SOUTH) - y
                    if not down or abs(down) == abs(across):
                        free.rows[quadrant][column] &= ~bit(row)

    cdef bint fetch(
        self, const Squares* free, int quadrant, uint32_t columns, Strip* strip,
        char* scratch, char* limit,
    ) noexcept nogil:
        """Find a strip in the cache, or else grow it in the scratch space and store it.

        Return False if either space runs out, or if the count is halted.
        """
        cdef Strip* slot = &self.stored[quadrant][
            self.lines.place[columns & low_bits(self.lines.half)] % SLOTS
        ]
        if slot.words and slot.columns == columns:
            strip[0] = slot[0]
            return True

        # Each new column reads the strip from one half of the scratch space, and writes the longer
        # strip to the other half.
        cdef size_t share = (limit - scratch) // 16 * 8, lists = 1, words = 1, i
        cdef uint32_t left = columns
        cdef int size = 0, column
        cdef char* start
        cdef Strip old, new = lay_out(scratch, lists)
        new.starts[1] = 1
        (<uint64_t*>new.words)[0] = 0
        while left:
            column = highest_bit(left)
            left ^= bit(column)
            size += 1
            lists = self.lines.first[size + 1] - self.lines.first[size]
            if 4 * lists + 16 > share:
                return False
            start = scratch + size % 2 * share
            old, new = new, lay_out(start, lists)
            if not self.extend(
                old, size, self.diagonals[quadrant][column], free.rows[quadrant][column], new,
                start + share - SLACK,
            ):
                return False

        words = (size_of(new.starts[lists], self.wide) + 7) // 8
        if 4 * lists + 16 + 8 * words > <size_t>(self.limit - self.top):
            return False
        cdef Strip kept = lay_out(self.top, lists)
        cdef uint64_t crossing = self.crossing[quadrant], reach = 0
        if not self.wide:
            (<uint32_t*>new.words)[new.starts[lists]] = 0
        memcpy(kept.starts, new.starts, 4 * (lists + 1))
        for i in range(words):
            (<uint64_t*>kept.words)[i] = (<uint64_t*>new.words)[i] & crossing
            reach |= (<uint64_t*>new.words)[i]
        kept.columns = columns
        kept.reach = (reach if self.wide else <uint32_t>(reach | (reach >> 32))) & crossing
        self.top = kept.words + 8 * words
        invariant(self.top <= self.limit)
        slot[0] = strip[0] = kept
        return True

    cdef bint extend(
        self, Strip old, int size, const uint64_t* squares, uint32_t rows, Strip new, char* limit
    ) noexcept nogil:
        """Add one column to the strip `old`, and write the result, of `size` queens, to `new`.

        `squares` has the word of each square in the column, and `rows` says which squares are free.
        """
        cdef size_t first = self.lines.first[size], place, count, most
        cdef Crossing jobs[MOST_HALF]
        cdef uint32_t narrow_squares[MOST_HALF]
        cdef char* queens = <char*>squares if self.wide else <char*>narrow_squares
        cdef uint32_t row_set, left
        cdef char* out = new.words
        cdef int row
        for row in range(MOST_HALF):
            narrow_squares[row] = squares[row]
        for place in range(self.lines.first[size + 1] - first):
            row_set = self.lines.sets[first + place]
            left = row_set & rows
            count = most = 0
            while left:
                row = lowest_bit(left)
                left &= left - 1
                jobs[count].few = Words(queens + size_of(row, self.wide), 1)
                jobs[count].many = list_of(old, self.lines.place[row_set ^ bit(row)], self.wide)
                most += jobs[count].many.count
                count += 1
            if out + 8 * most > limit or self.halted[0]:
                return False
            out = self.loops.cross(jobs, count, self.wide, out)
            invariant(out <= limit)
            new.starts[place + 1] = words_in(out - new.words, self.wide)
        return True
