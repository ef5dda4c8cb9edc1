"""Loops over whole boards: write one by formula, count attacks, find the least image."""


ctypedef fused Column:
    uint8_t
    int64_t


def progression(int64_t[::1] out, int64_t first, int64_t step, int64_t modulus) -> None:
    """Fill `out` with first, first + step, ... modulo `modulus`, which must exceed both numbers."""
    cdef Py_ssize_t count = len(out), i
    cdef int64_t value, stride = 8 * step % modulus
    with nogil:
        for i in range(min(8, count)):
            out[i] = (first + i * step) % modulus
        # Compute each value from the value eight places back, so that no addition has to wait for
        # the addition just before it.
        for i in range(8, count):
            value = out[i - 8] + stride - modulus
            out[i] = value + (modulus & (value >> 63))


def attacking_pairs(
    const int64_t[:, ::1] boards, int64_t width, bint torus, int64_t[::1] out,
    Signal signal not None
) -> None:
    """Count each board's attacking pairs.

    Columns must be below `width`, which is n on the torus. An empty row is negative.
    """
    cdef int64_t n = boards.shape[1], board, row, column, up, down, pairs
    cdef Memory memory = Memory()
    cdef int64_t ups = width, downs = 2 * width + n, lines = 3 * width + 2 * n
    cdef int32_t* queens_on = <int32_t*>memory.take(lines, sizeof(int32_t))
    with nogil:
        for board in range(boards.shape[0]):
            if board:
                memset(queens_on, 0, lines * sizeof(int32_t))
            pairs = 0
            for row in range(n):
                column = boards[board, row]
                if column < 0:
                    continue
                if signal.halted:
                    break
                up, down = row + column, width - 1 + row - column
                if torus:
                    up, down = up - n * (up >= n), down - n * (down >= n)
                    # On a torus of even side, queens that are n / 2 rows and n / 2 columns apart
                    # share both diagonals. Count such a pair only once.
                    if n % 2 == 0 and 2 * row >= n:
                        pairs -= boards[board, row - n // 2] == (column + n // 2) % n
                pairs += queens_on[column]
                pairs += <int64_t>queens_on[ups + up] + queens_on[downs + down]
                queens_on[column] += 1
                queens_on[ups + up] += 1
                queens_on[downs + down] += 1
            out[board] = pairs


cdef struct Image:
    # An image of a board, computed on demand. The board may be transposed, turned upside down and
    # mirrored. If `shifted`, the result is then shifted to put row `first`'s queen on the origin.
    const int64_t* columns     # the columns of the board, or of its transpose
    int64_t n, first
    bint upside_down, mirrored, shifted


cdef inline int64_t turned(const Image* image, int64_t row) noexcept nogil:
    cdef int64_t column = image.columns[image.n - 1 - row if image.upside_down else row]
    return image.n - 1 - column if image.mirrored else column


cdef inline int64_t column_in(const Image* image, int64_t row) noexcept nogil:
    if not image.shifted:
        return turned(image, row)
    row += image.first
    cdef int64_t column = turned(image, row - image.n * (row >= image.n))
    column -= turned(image, image.first)
    return column + image.n * (column < 0)


cdef int64_t compare(const Image* a, const Image* b) noexcept nogil:
    cdef int64_t row, difference = 0
    for row in range(a.n):
        difference = column_in(a, row) - column_in(b, row)
        if difference:
            break
    return difference


def least_images(Column[:, ::1] boards, int turns, bint torus, Signal signal not None) -> None:
    """Replace each board, which must be a permutation, by its first image in dictionary order.

    If `turns` is 8, the images include the rotations and reflections, and if it is 1 they do not.
    On the torus, the images also include every shift.
    """
    cdef int64_t n = boards.shape[1], board, row, first, order
    cdef Memory memory = Memory()
    cdef int64_t* columns = <int64_t*>memory.take(2 * n, sizeof(int64_t))
    cdef Image best, best_shift, image
    cdef int turn
    with nogil:
        for board in range(boards.shape[0]):
            for row in range(n):
                columns[row] = boards[board, row]
                columns[n + boards[board, row]] = row
            for turn in range(turns):
                best_shift = image = Image(columns + turn // 4 * n, n, 0, turn & 1, turn & 2, torus)
                for first in range(1, n if torus else 0):
                    image.first = first
                    order = compare(&image, &best_shift)
                    if not order or signal.halted:
                        break      # the board repeats, so every later shift has been seen
                    if order < 0:
                        best_shift = image
                if not turn or compare(&best_shift, &best) < 0:
                    best = best_shift
            for row in range(n):
                boards[board, row] = column_in(&best, row)
