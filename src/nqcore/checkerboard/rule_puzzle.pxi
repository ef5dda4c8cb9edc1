"""The rule for a puzzle, which has no symmetry.

A state is kept, and counts once, if each line has an allowed square of the colour that the state
gives it. Any other state has no solutions.
"""


@cython.final
cdef class PuzzleRule(Rule):
    cdef uint32_t open_to[2][2][2]    # by axis, parity and colour: the lines with such a square

    def __cinit__(self, Board board not None, Memory memory not None):
        cdef int row_parity, column_parity
        for row_parity in range(2):
            for column_parity in range(2):
                self.find_open_lines(row_parity, column_parity)

    cdef void find_open_lines(self, int row_parity, int column_parity) noexcept:
        cdef const int* rows = self.board.line[ROWS][row_parity]
        cdef const int* columns = self.board.line[COLUMNS][column_parity]
        cdef int colour = row_parity ^ column_parity
        cdef int i, j
        for i in range(self.board.width[ROWS][row_parity]):
            for j in range(self.board.width[COLUMNS][column_parity]):
                if self.board.allows(rows[i], columns[j]):
                    self.open_to[ROWS][row_parity][colour] |= 1u << i
                    self.open_to[COLUMNS][column_parity][colour] |= 1u << j

    cdef uint32_t rank(self, int axis, int parity, uint32_t pattern) noexcept nogil:
        cdef const uint32_t* open_to = self.open_to[axis][parity]
        cdef uint32_t white = self.board.held(WHITE, axis, parity, pattern)
        if pattern & ~open_to[BLACK] or white & ~open_to[WHITE]:
            return NEVER_KEPT
        return 0
