"""What a rule of symmetry says: which states are kept, and how much each counts for.

States that are images of one another have equally many solutions. A rule keeps few of them, and
gives those weights that make up for the rest. Each kind of board has its rule in a file of its own.

A rule judges each pattern against the odd rows alone. So the kept states with the same odd rows are
every combination of three lists of patterns, which is what lets them share their work.

    A state is kept      if its odd rows have a rank, and none of its patterns has a higher one.
    Its weight is        weight × the factors of its two patterns of columns / (1 + ties),

where `ties` of its other three patterns tie with its odd rows. A weight is a whole number, because
it is given in thirds, or on a folded board in twelfths. Checkpoints depend on every rule, and
docs/work-units.md specifies them.
"""

cdef enum:
    NEVER_KEPT = 1 << 30    # the rank of a pattern that no kept state has
    THIRDS = 3
    SYMMETRIES = 8
    MOST_TIES = 3

cdef enum:
    # The bits of the two column patterns that vary within a unit: in all, and the most in either.
    # More of them share more work, but need a larger table and make fewer, longer units.
    FREE_BITS = 23
    MOST_FREE_BITS = 14
    MOST_FIXED_BITS = LINES - FREE_BITS + MOST_FREE_BITS    # in either


cdef inline int images(uint32_t pattern, uint32_t image) noexcept nogil:
    """How many patterns one stands for, if its image is not kept as well."""
    return 1 if pattern == image else 2


cdef class Rule:
    """As it stands here, a rule keeps every state and counts it once."""

    cdef Board board

    def __cinit__(self, Board board not None, Memory memory not None):
        self.board = board

    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        return 0

    cdef int weight(self, uint32_t odd_rows) noexcept nogil:
        return THIRDS

    cdef int factor(self, uint32_t odd_rows, int parity, uint32_t columns) noexcept nogil:
        return 1

    cdef bint ties(self, uint32_t odd_rows, uint32_t pattern) noexcept nogil:
        return False

    cdef int fixed_bits(self, uint32_t odd_rows, int parity) noexcept nogil:
        """How many high bits of a pattern of columns a unit fixes.

        White shares work among its odd columns, and black among its even ones. The colour with more
        queens has far more work, so its pattern takes free bits first.
        """
        cdef int first = ODD if self.board.white_lead(bit_count(odd_rows)) >= 0 else EVEN
        cdef int free = min(self.board.width[COLUMNS][first], MOST_FREE_BITS)
        if parity != first:
            free = min(FREE_BITS - free, MOST_FREE_BITS)
        return max(self.board.width[COLUMNS][parity] - free, 0)
