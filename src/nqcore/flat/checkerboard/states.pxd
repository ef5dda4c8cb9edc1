cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from nqcore.base.bits cimport bit
from nqcore.base.kernel cimport Memory
from nqcore.flat.checkerboard.loops cimport LINES

cdef enum:
    EVEN = 0
    ODD = 1

cdef enum:
    BLACK = 0
    WHITE = 1

cdef enum:
    # The bits of a column pattern that vary within a unit. More of them share more work, but need
    # a larger table and make fewer, longer units. Checkpoints depend on it.
    FREE_BITS = 11
    MOST_COLUMN_PATTERNS = 462     # in a unit: 11 choose 5


cdef struct Patterns:
    uint16_t* items    # ascending, and all with the same number of bits
    int count


cdef struct Box:
    # Every state with these odd rows, one of these even rows and one of each of these columns.
    uint32_t odd_rows
    Patterns even_rows
    Patterns columns[2]


cdef struct State:
    uint32_t rows[2]
    uint32_t columns[2]


@cython.final
cdef class States:
    cdef Memory memory
    cdef readonly int n
    cdef readonly uint64_t units
    cdef int width[2]               # how many lines have each parity
    cdef int line[2][LINES]         # the line that each bit of a pattern stands for
    cdef Patterns of_size[LINES + 2]    # all patterns of even lines, by their number of bits
    cdef uint16_t* mirror           # for odd n, the mirror image of each pattern of odd lines
    cdef uint32_t* ranks[2]
    cdef uint32_t* least_rank[2]    # by number of bits and high bits
    cdef uint64_t* first_unit       # by the complement of the odd rows
    cdef Box box

    cdef void number_lines(self) noexcept
    cdef void list_patterns(self) except *
    cdef void rank_patterns(self, int parity) except *
    cdef int queens(self, uint32_t odd_rows, int parity) noexcept nogil
    cdef int high_parts(self, uint32_t odd_rows, int parity, uint32_t* parts) noexcept nogil
    cdef void admit(self, int parity, int high, Patterns* patterns) noexcept nogil
    cdef Box open_unit(self, uint64_t unit) noexcept nogil
    cdef int weight(self, uint32_t odd_rows, uint32_t odd_columns, int ties) noexcept nogil

    cdef inline uint32_t all_lines(self, int parity) noexcept nogil:
        return (1u << self.width[parity]) - 1

    cdef inline uint32_t held_by(self, int colour, int parity, uint32_t black) noexcept nogil:
        """The lines that have a queen of a colour, given those that have a black one."""
        return black if colour == BLACK else black ^ self.all_lines(parity)

    cdef inline bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        """Whether a symmetry could put this pattern in the place of the odd rows."""
        return self.n % 2 == 0 and self.ranks[EVEN][pattern] == odd_rows

    cdef inline uint64_t square(self, int row, int column) noexcept nogil:
        """A square's two diagonals, numbered among those of its colour."""
        return bit((row + column) // 2) | bit(self.n + (row - column + self.n - 1) // 2)
