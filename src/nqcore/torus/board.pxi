# A partly filled torus, and the arithmetic of its squares.
#
# A square lies on one line of each of four families: a row, a column, a sum (row + column) and a
# difference (column - row), all modulo n. The cells that tables.pxi describes are treated as a
# fifth family. A search that uses no table has a single cell, which is the whole board.
#
# A line is open until it has its queen. A square is free if a queen may still go there.


cdef enum:
    MOST_SIDE = 63
    MOST_SQUARES = MOST_SIDE * MOST_SIDE
    FAMILIES = 5
    ROW = 0
    COLUMN = 1
    CELL = 4


cdef struct Square:
    uint8_t row, column


cdef struct Pair:
    Square first, second


cdef struct Board:
    int placed
    uint64_t free[MOST_SIDE]                 # For each row, a mask of the free columns.
    uint8_t lacks[FAMILIES][MOST_SIDE + 1]   # how many more queens each line and cell must have


cdef struct Lines:
    uint8_t of[FAMILIES]    # a square's line in each family


cdef struct Listing:
    # A list of squares, in order of rows. `sizes` says how many of the squares lie on each line.
    int count
    Lines squares[MOST_SQUARES]
    uint8_t sizes[FAMILIES][MOST_SIDE + 1]


cdef inline int wrap(int value, int n) noexcept nogil:
    """Reduce a value from -n to n - 1 modulo n."""
    return value + n if value < 0 else value


cdef inline int step(Square start, Square end, int n) noexcept nogil:
    """Return the shift that takes `start` to `end`, as the index row * n + column."""
    return wrap(end.row - start.row, n) * n + wrap(end.column - start.column, n)


cdef inline Square shifted(Square square, Square by, int n) noexcept nogil:
    return Square(wrap(square.row + by.row - n, n), wrap(square.column + by.column - n, n))


cdef inline Square square_of(Lines lines) noexcept nogil:
    return Square(lines.of[ROW], lines.of[COLUMN])


cdef inline bint is_free(const Board* board, Square square) noexcept nogil:
    return (board.free[square.row] >> square.column) & 1


cdef inline void forbid(Board* board, Square square) noexcept nogil:
    board.free[square.row] &= ~(<uint64_t>1 << square.column)
