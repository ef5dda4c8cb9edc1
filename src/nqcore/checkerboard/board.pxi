"""The board's geometry: which lines the bits of a pattern stand for, and a square's bits in a word.

A square is black if its row and its column have the same parity. A pattern says which lines of one
axis and one parity have a black queen. It has a bit for each of them, from the edge inwards. On an
even board, the even lines are thus numbered as the mirror images of the odd ones.

In a puzzle, a square is settled if it is the only one allowed on all its four lines. Its row and
its column have no bit in any pattern.

On a folded board, row 0 may also stand past the other edge, as row n, and column n - 1 may also
stand as column -1. We call those a folded line's two positions. A folded line is bit 0 of its
pattern, and its second position is numbered after all the lines of its parity. So for n = 6:

    number          0   1   2   3
    even rows       0   4   2   6
    odd columns     5   1   3  -1
"""

cdef enum:
    EVEN = 0
    ODD = 1

cdef enum:
    ROWS = 0
    COLUMNS = 1

cdef enum:
    BLACK = 0
    WHITE = 1

cdef enum:
    FOLDED_LINE = 0    # its bit in a pattern
    MOST_FOLDED_SIDE = 2 * (LINES - 1)


@cython.final
cdef class Board:
    """The board of side n. ``allowed`` has each row's columns, for a puzzle."""

    cdef int n
    cdef bint blank, folded
    cdef uint32_t allowed[2 * LINES]    # by row, the columns that a puzzle's queen may take
    cdef int widest                     # the most bits in any pattern
    # These are by axis and parity.
    cdef int width[2][2]                # how many lines are open
    cdef int positions[2][2]            # one more than that, if a line is folded
    cdef int line[2][2][LINES]          # the row or column of each position

    def __cinit__(self, int n, allowed=None, bint folded=False):
        if not 0 <= n <= 2 * LINES:
            raise ValueError(f"the checkerboard kernel takes sides from 0 to {2 * LINES}")
        self.n = n
        self.blank = allowed is None and n > 0    # The empty board is its only image.
        if allowed is not None:
            for row in range(n):
                self.allowed[row] = allowed[row]
        self.number_lines()
        if folded:
            self.fold()

    cdef void number_lines(self) noexcept:
        cdef uint32_t settled[2]
        cdef int axis, from_edge, line, row
        settled[ROWS] = settled[COLUMNS] = 0
        for row in range(self.n):
            if self.is_settled(row):
                settled[ROWS] |= 1u << row
                settled[COLUMNS] |= self.allowed[row]
        for axis in range(2):
            for from_edge in range(self.n):
                line = self.n - 1 - from_edge // 2 if from_edge % 2 else from_edge // 2
                if not ((settled[axis] >> line) & 1):
                    self.add_position(axis, line)
                    self.width[axis][line % 2] += 1
                    self.widest = max(self.widest, self.width[axis][line % 2])

    cdef bint is_settled(self, int row) noexcept:
        cdef uint64_t square = self.allowed[row]
        cdef int other, gap
        if self.blank or bit_count(square) != 1:
            return False
        for other in range(self.n):
            gap = abs(other - row)
            if gap and self.allowed[other] & (square | (square << gap) | (square >> gap)):
                return False
        return True

    cdef void fold(self) except *:
        if not self.blank or self.n % 2 or self.n > MOST_FOLDED_SIDE:
            raise ValueError(f"only blank even boards from 2 to {MOST_FOLDED_SIDE} can be folded")
        self.folded = True
        self.add_position(ROWS, self.n)
        self.add_position(COLUMNS, -1)

    cdef void add_position(self, int axis, int line) noexcept:
        cdef int parity = line & 1
        self.line[axis][parity][self.positions[axis][parity]] = line
        self.positions[axis][parity] += 1

    cdef inline uint32_t all_lines(self, int axis, int parity) noexcept nogil:
        return (1u << self.width[axis][parity]) - 1

    cdef inline uint32_t held(
        self, int colour, int axis, int parity, uint32_t black
    ) noexcept nogil:
        """The lines that have a queen of a colour, given those that have a black one."""
        return black if colour == BLACK else black ^ self.all_lines(axis, parity)

    cdef inline uint32_t second_position(self, int axis, int parity, uint32_t lines) noexcept nogil:
        """The bit of the folded line's second position, if that line is among these, or else 0."""
        if self.positions[axis][parity] == self.width[axis][parity]:
            return 0
        return ((lines >> FOLDED_LINE) & 1) << self.width[axis][parity]

    cdef inline uint32_t all_positions(self, int axis, int parity, uint32_t lines) noexcept nogil:
        """A bit for each position where any of these lines may stand."""
        return lines | self.second_position(axis, parity, lines)

    cdef inline uint32_t line_bit(self, int axis, int parity, int position) noexcept nogil:
        """The bit, in a pattern, of the line that may stand in a position."""
        return 1u << (position if position < self.width[axis][parity] else FOLDED_LINE)

    cdef inline uint32_t mirror(self, uint32_t pattern) noexcept nogil:
        """Mirror the odd lines of an odd board, or the odd rows or even columns of a folded one.

        That swaps bits 0 and 1, 2 and 3, and so on. A line in the middle is its own image.
        """
        cdef uint32_t paired = pattern & low_bits(self.n // 4 * 2)
        return ((paired & 0x5555) << 1) | ((paired & 0xaaaa) >> 1) | (pattern ^ paired)

    cdef inline int first_column(self, int parity) noexcept nogil:
        return -1 if self.folded and parity == ODD else parity

    cdef inline int side(self) noexcept nogil:
        """How many positions there are for rows, or for columns."""
        return self.n + 1 if self.folded else self.n

    cdef inline int off_centre(self, int column) noexcept nogil:
        """Twice a column's distance from the middle, which is negative on the left."""
        cdef int last = self.n - 1
        return 2 * (column - last) + self.side() - 1

    cdef inline bint allows(self, int row, int column) noexcept nogil:
        return self.blank or (self.allowed[row] >> column) & 1

    cdef int queens(self, int odd_queens, int parity) noexcept nogil:
        """How many lines of a parity have a black queen, given how many odd lines do.

        White's queens in odd rows stand in even columns, so those two numbers must be equal.
        """
        if parity == ODD:
            return odd_queens
        return odd_queens + self.width[COLUMNS][EVEN] - self.width[ROWS][ODD]

    cdef int white_lead(self, int odd_queens) noexcept nogil:
        """How many more queens white has than black."""
        cdef int black = odd_queens + self.queens(odd_queens, EVEN)
        return self.width[ROWS][EVEN] + self.width[ROWS][ODD] - 2 * black

    cdef inline int word_bits(self) noexcept nogil:
        """A colour has up to 2n diagonals. Unless the board is folded, the last has one square."""
        return 2 * self.n if self.folded else max(2 * self.n - 1, 1)

    cdef inline int diagonal(self, int row, int column) noexcept nogil:
        return (column + row) // 2

    cdef inline int other_diagonal(self, int row, int column) noexcept nogil:
        return self.n + (column - row + self.side() - 1) // 2

    cdef inline uint64_t square(self, int row, int column) noexcept nogil:
        """The bits of a square's diagonals, or 0 if it is forbidden.

        A corner is alone on one of its diagonals, which therefore needs no bit.
        """
        if not self.allows(row, column):
            return 0
        if column == -1 and row == 0:
            return bit(self.other_diagonal(row, column))
        if column == -1 and row == self.n:
            return bit(self.diagonal(row, column))
        cdef uint64_t bits = bit(self.diagonal(row, column)) | bit(self.other_diagonal(row, column))
        return bits & low_bits(self.word_bits())
