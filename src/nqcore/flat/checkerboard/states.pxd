cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.bits cimport bit, low_bits
from nqcore.base.kernel cimport Memory
from nqcore.flat.checkerboard.loops cimport LINES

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
    THIRDS = 3
    SYMMETRIES = 8

cdef enum:
    # The bits of the two column patterns that vary within a unit: in all, and the most in either.
    # More of them share more work, but need a larger table and make fewer, longer units.
    # Checkpoints depend on these.
    FREE_BITS = 23
    MOST_FREE_BITS = 14
    MOST_COLUMN_PATTERNS = 3432    # in a unit: 14 choose 7
    MOST_CELLS = 3432 * 126        # pairs of them: times 9 choose 4
    HIGH_PARTS = 1 << (LINES - FREE_BITS + MOST_FREE_BITS)


cdef struct Patterns:
    uint16_t* items    # ascending, and all with the same number of bits
    int count


cdef struct Box:
    # Every state with these odd rows, one of these even rows and one of each of these columns.
    uint32_t odd_rows
    Patterns even_rows
    Patterns columns[2]


cdef struct State:
    uint32_t patterns[2][2]    # by ROWS or COLUMNS, then by parity


@cython.final
cdef class States:
    cdef Memory memory
    cdef readonly int n
    cdef readonly uint64_t units
    cdef bint blank
    cdef uint32_t allowed[2 * LINES]    # by row, the columns that a queen may take
    # These are by axis and parity.
    cdef int width[2][2]                # how many lines are open
    cdef int line[2][2][LINES]          # the line that each bit of a pattern stands for
    cdef uint32_t open_to[2][2][2]      # by colour too: the lines that have such a square
    cdef int free_bits[2][2][LINES + 1]                     # by size too
    cdef uint32_t least_rank[2][2][LINES + 1][HIGH_PARTS]   # by size and high bits too
    cdef int widest
    cdef Patterns of_size[LINES + 1]    # all patterns of that width, by their number of bits
    cdef uint64_t* first_unit           # by the complement of the odd rows
    cdef Box box

    cdef Box checked_unit(self, uint64_t unit) except *
    cdef bint is_settled(self, int row) noexcept
    cdef void number_lines(self) noexcept
    cdef void list_patterns(self) except *
    cdef void share_free_bits(self) noexcept
    cdef void find_least_ranks(self, int axis, int parity) noexcept
    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil
    cdef int queens(self, int odd_queens, int parity) noexcept nogil
    cdef int white_lead(self, int odd_queens) noexcept nogil
    cdef int high_parts(self, uint32_t rows, int axis, int parity, uint32_t* parts) noexcept nogil
    cdef void admit(self, int axis, int parity, uint32_t high, Patterns* patterns) noexcept nogil
    cdef Box open_unit(self, uint64_t unit) noexcept nogil

    cdef inline uint32_t mirror(self, uint32_t pattern) noexcept nogil:
        """Mirror the odd lines of an odd board: swap bits 0 and 1, 2 and 3, and so on."""
        cdef uint32_t paired = pattern & low_bits(self.n // 4 * 2)
        return (paired & 0x5555) << 1 | (paired & 0xaaaa) >> 1 | pattern ^ paired

    cdef inline bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        """Whether a pattern has the same rank as the odd rows, which lowers a state's weight."""
        if self.n % 2 or not self.blank:
            return False
        return pattern == odd_rows or pattern == odd_rows ^ self.all_lines(ROWS, ODD)

    cdef inline int weight(self, uint32_t odd_rows, uint32_t odd_columns, int ties) noexcept nogil:
        """A kept state's weight, in thirds. `ties` of its even patterns tie with its odd rows."""
        if not self.blank:
            return THIRDS
        if self.n % 2 == 0:
            ties += self.ties(odd_rows, odd_columns)
            return THIRDS * SYMMETRIES // (1 + ties) if ties else THIRDS * SYMMETRIES
        return THIRDS * SYMMETRIES >> (
            (odd_rows == self.mirror(odd_rows))
            + (odd_columns == self.mirror(odd_columns))
            + (odd_columns == odd_rows)
        )

    cdef inline uint32_t all_lines(self, int axis, int parity) noexcept nogil:
        return (1u << self.width[axis][parity]) - 1

    cdef inline uint32_t held(
        self, int colour, int axis, int parity, uint32_t black
    ) noexcept nogil:
        """The lines that have a queen of a colour, given those that have a black one."""
        return black if colour == BLACK else black ^ self.all_lines(axis, parity)

    cdef inline int word_bits(self) noexcept nogil:
        """A colour has up to 2n diagonals. The last has only one square, and so needs no bit."""
        return max(2 * self.n - 1, 1)

    cdef inline int diagonal(self, int row, int column) noexcept nogil:
        return (column + row) // 2

    cdef inline int other_diagonal(self, int row, int column) noexcept nogil:
        return self.n + (column - row + self.n - 1) // 2

    cdef inline uint64_t square(self, int row, int column) noexcept nogil:
        """The bits of a square's diagonals, or 0 if it is forbidden."""
        cdef uint64_t bits = bit(self.diagonal(row, column)) | bit(self.other_diagonal(row, column))
        return bits & low_bits(self.word_bits()) if self.allowed[row] >> column & 1 else 0
