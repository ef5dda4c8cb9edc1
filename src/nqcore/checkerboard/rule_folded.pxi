"""The rule for a folded board, which keeps about one state in 32.

A folded state stands for four plain ones, one for each position of the folded row and column.
Moving a line from one edge to the other turns its pattern as a ring. All four plain states must get
the same weight, so a pattern is judged by its bracelet: the least value of its ring, over all its
turns and reversals. Bracelets are put in order of falling runs, and then of value, and a pattern's
grade is its bracelet's place. If a pattern has half of the lines, it and its complement both take
the earlier of their two places. Any order would be right, but in this one the patterns up to a
grade are alike, and so share stems.

1. As on a plain board, black has at most as many queens as white, and the odd rows have the highest
   grade. If m patterns share it, the weight is divided by m.
2. If the colours have equally many queens, the odd rows' bracelet is at most their complement's.
   Where the two are equal, both colourings are kept, and the weight is halved.
3. The folded board has mirrors of its own, which keep both colours. So the odd rows and the even
   columns are each at most their mirror image.
4. Its reflection in a diagonal exchanges those two patterns. So if they have the same bracelet, the
   columns are at most the rows.

The weight starts at 8/4, since the folded board holds four plain ones. Each comparison of 3 and 4
that is strict doubles it.

Odd rows of a high grade have many more states than those of a low one, so they are cut into more
units. Their fullness is the share of all the patterns of their size that have at most their grade,
in eighths and rounded up.
"""

cdef enum:
    TWELFTHS = 12
    PLAIN_BOARDS = 4         # in a folded one
    MOST_BRACELETS = 1224    # of 15 bits
    FULL = 8                 # the most fullness
    MOST_SPARED = 2          # Each eighth less frees a bit of the even columns, up to this many.


cdef struct Cuts:
    int odd_bits, odd_from    # A unit fixes so many bits of the odd columns, from this fullness on.
    int even_bits             # It fixes so many of the even columns, if the odd rows are full.


# By n. Each is about the least that leaves no unit a larger share of the count's time than the
# largest has without folding. More bits would share less work. Smaller boards have one thread.
# The odd columns may have at most 13 free bits, to leave room for white's second positions.
cdef dict FOLDED_CUTS = {
    14: Cuts(odd_bits=1, odd_from=8, even_bits=0),
    16: Cuts(odd_bits=1, odd_from=8, even_bits=0),
    18: Cuts(odd_bits=1, odd_from=7, even_bits=0),
    20: Cuts(odd_bits=1, odd_from=8, even_bits=0),
    22: Cuts(odd_bits=1, odd_from=1, even_bits=1),
    24: Cuts(odd_bits=1, odd_from=1, even_bits=2),
    26: Cuts(odd_bits=1, odd_from=1, even_bits=5),
    28: Cuts(odd_bits=1, odd_from=1, even_bits=7),
    30: Cuts(odd_bits=3, odd_from=1, even_bits=7),
}


cdef inline uint32_t turn_ring(uint32_t ring, int width) noexcept nogil:
    return (ring >> 1) | ((ring & 1) << (width - 1))


cdef inline uint32_t reverse_ring(uint32_t ring, int width) noexcept nogil:
    cdef uint32_t reverse = 0
    cdef int i
    for i in range(width):
        reverse |= ((ring >> i) & 1) << (width - 1 - i)
    return reverse


cdef inline int count_runs(uint32_t ring, int width) noexcept nogil:
    """How many runs of set bits a ring has, or 0 if all its bits are set."""
    return bit_count(ring & ~turn_ring(ring, width))


@cython.final
cdef class FoldedRule(Rule):
    cdef int width
    cdef Cuts cuts
    cdef uint16_t* bracelet                       # by pattern: the place of its bracelet, from 1
    cdef uint8_t fullness[MOST_BRACELETS + 1]     # by grade

    def __cinit__(self, Board board not None, Memory memory not None):
        self.width = board.n // 2
        self.cuts = FOLDED_CUTS.get(board.n, Cuts(0, 0, 0))
        self.bracelet = <uint16_t*>memory.take(1 << self.width, sizeof(uint16_t))
        self.order_bracelets()
        self.find_fullness()

    cdef void order_bracelets(self) noexcept:
        """In rising order, the first ring to be met of each bracelet is its least."""
        cdef uint32_t ring
        cdef int runs
        cdef int place = 0
        for runs in reversed(range(self.width // 2 + 1)):
            for ring in range(1u << self.width):
                if count_runs(ring, self.width) != runs or self.bracelet[self.pattern_of(ring)]:
                    continue
                place += 1
                invariant(place <= MOST_BRACELETS)
                self.place_turns(ring, place)
                self.place_turns(reverse_ring(ring, self.width), place)

    cdef void find_fullness(self) noexcept:
        cdef int patterns[MOST_BRACELETS + 1]    # by grade: how many have it
        cdef int sizes[MOST_BRACELETS + 1]       # by grade: the bits in each of those
        cdef int total[LINES]                    # by size: how many patterns there are
        cdef int so_far[LINES]                   # by size: how many have had their grade
        cdef uint32_t pattern
        cdef int grade, size
        memset(patterns, 0, sizeof(patterns))
        memset(total, 0, sizeof(total))
        memset(so_far, 0, sizeof(so_far))
        for pattern in range(1u << self.width):
            grade = self.grade(pattern)
            patterns[grade] += 1
            sizes[grade] = bit_count(pattern)
            total[sizes[grade]] += 1
        for grade in range(MOST_BRACELETS + 1):
            if patterns[grade]:
                size = sizes[grade]
                so_far[size] += patterns[grade]
                self.fullness[grade] = (FULL * so_far[size] + total[size] - 1) // total[size]

    cdef void place_turns(self, uint32_t ring, int place) noexcept:
        for _ in range(self.width):
            self.bracelet[self.pattern_of(ring)] = place
            ring = turn_ring(ring, self.width)

    cdef uint32_t pattern_of(self, uint32_t ring) noexcept:
        """Bit j of a ring is line 2j. Odd lines would give the reverse, which is as good."""
        cdef const int* line = self.board.line[COLUMNS][EVEN]
        cdef uint32_t pattern = 0
        cdef int i
        for i in range(self.width):
            pattern |= ((ring >> (line[i] // 2)) & 1) << i
        return pattern

    cdef inline uint32_t complement(self, uint32_t pattern) noexcept nogil:
        return pattern ^ self.board.all_lines(ROWS, ODD)

    cdef inline uint32_t grade(self, uint32_t pattern) noexcept nogil:
        if 2 * bit_count(pattern) == self.width:
            return min(self.bracelet[pattern], self.bracelet[self.complement(pattern)])
        return self.bracelet[pattern]

    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        """The high bits are the grade. The low bits are the pattern, if point 4 compares it."""
        cdef uint32_t grade = self.grade(pattern)
        cdef bint has_folded_line = parity == (EVEN if axis == ROWS else ODD)
        if 2 * bit_count(pattern) > self.width:
            return NEVER_KEPT
        if has_folded_line:
            return grade << LINES
        if pattern > self.board.mirror(pattern):
            return NEVER_KEPT
        if self.bracelet[pattern] == grade:
            return (grade << LINES) | pattern
        return NEVER_KEPT if axis == ROWS else grade << LINES

    cdef int weight(self, uint32_t odd_rows) noexcept nogil:
        cdef int weight = TWELFTHS * SYMMETRIES // PLAIN_BOARDS
        if self.bracelet[odd_rows] == self.bracelet[self.complement(odd_rows)]:
            weight //= 2
        return weight * images(odd_rows, self.board.mirror(odd_rows))

    cdef int factor(self, uint32_t odd_rows, int parity, uint32_t columns) noexcept nogil:
        if parity == ODD:
            return 1
        cdef int factor = images(columns, self.board.mirror(columns))
        if self.bracelet[columns] == self.bracelet[odd_rows]:
            factor *= images(columns, odd_rows)
        return factor

    cdef bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        return self.grade(pattern) == self.grade(odd_rows)

    cdef int fixed_bits(self, uint32_t odd_rows, int parity) noexcept nogil:
        cdef int fullness = self.fullness[self.grade(odd_rows)]
        if parity == EVEN:
            return max(self.cuts.even_bits - min(FULL - fullness, MOST_SPARED), 0)
        return self.cuts.odd_bits if fullness >= self.cuts.odd_from else 0
