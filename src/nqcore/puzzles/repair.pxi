"""Local search for a flat board, after Sosic and Gu: place greedily, then repair by swaps.

Each open row is assigned a different open column, so only diagonals can clash. A queen is put down
only on a safe square. A row whose assigned column is not safe has no queen yet, and is called a
hole. A repair tries to swap a hole's column with the column of another row. The swap may close the
hole, or move the hole to the other row. If the search fails, the puzzle may still have a solution.
"""

cdef enum:
    # A row is offered this many random columns before it is left as a hole. For comparison,
    # repairing a hole costs a few dozen offers.
    OFFERS = 48


cdef struct Board:
    int64_t n
    # A queen sets two bits here: bit row + column, and bit 3n - 1 + row - column.
    uint8_t* taken
    const int64_t* blocked     # the forbidden squares, as row * n + column, in rising order
    Py_ssize_t blocked_count


cdef inline bint is_blocked(const Board* board, int64_t key) noexcept nogil:
    cdef Py_ssize_t low = 0, high = board.blocked_count, middle
    while low < high:
        middle = (low + high) // 2
        if board.blocked[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low < board.blocked_count and board.blocked[low] == key


cdef inline bint is_safe(const Board* board, int64_t row, int64_t column) noexcept nogil:
    cdef int64_t up = row + column, down = 3 * board.n - 1 + row - column
    if ((board.taken[up >> 3] >> (up & 7)) | (board.taken[down >> 3] >> (down & 7))) & 1:
        return False
    return not is_blocked(board, row * board.n + column)


cdef inline void toggle(Board* board, int64_t row, int64_t column) noexcept nogil:
    cdef int64_t up = row + column, down = 3 * board.n - 1 + row - column
    board.taken[up >> 3] ^= 1 << (up & 7)
    board.taken[down >> 3] ^= 1 << (down & 7)


def fill_by_repairs(
    int64_t n,
    const int32_t[::1] rows,
    int32_t[::1] columns,
    const uint8_t[::1] taken,
    const int64_t[::1] blocked,
    uint64_t repairs,
    uint64_t seed,
    Signal signal not None,
) -> bool:
    """Permute `columns` until each is safe in its row. Return False if `repairs` tries run out."""
    cdef Memory memory = Memory()
    cdef Board board = Board(n, <uint8_t*>memory.take(len(taken), 1), &blocked[0], len(blocked))
    cdef int32_t count = len(rows), hole_count = 0, i, j, pick, _
    cdef int32_t* holes = <int32_t*>memory.take(count, sizeof(int32_t))
    cdef char* is_hole = <char*>memory.take(count, 1)
    memcpy(board.taken, &taken[0], len(taken))
    with nogil:
        for i in range(count):
            if signal.halted:
                break
            for _ in range(OFFERS):
                j = i + below(&seed, count - i)
                if is_safe(&board, rows[i], columns[j]):
                    columns[i], columns[j] = columns[j], columns[i]
                    toggle(&board, rows[i], columns[i])
                    break
            else:
                holes[hole_count], is_hole[i] = i, True
                hole_count += 1

        while hole_count and repairs and not signal.halted:
            repairs -= 1
            pick = below(&seed, hole_count)
            holes[pick], holes[hole_count - 1] = holes[hole_count - 1], holes[pick]
            i, j = holes[hole_count - 1], below(&seed, count)
            if is_hole[j]:
                columns[i], columns[j] = columns[j], columns[i]
            else:
                toggle(&board, rows[j], columns[j])
                if is_safe(&board, rows[i], columns[j]):
                    columns[i], columns[j] = columns[j], columns[i]
                    is_hole[i], is_hole[j], holes[hole_count - 1] = False, True, j
                    i, j = j, i
                elif is_safe(&board, rows[j], columns[i]):
                    columns[i], columns[j] = columns[j], columns[i]
                toggle(&board, rows[j], columns[j])
            if is_safe(&board, rows[i], columns[i]):
                toggle(&board, rows[i], columns[i])
                is_hole[i] = False
                hole_count -= 1
    return not hole_count and not signal.halted
