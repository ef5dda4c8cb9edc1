"""The random greedy process: put queens on random free squares until no square is free.

Each draw picks a random open row and a random open column. The square is rejected if a queen
attacks it, and is otherwise accepted with a probability equal to its weight. This is the same as
drawing among the free squares in proportion to their weights.
"""


cdef struct Board:
    int n
    bint torus
    char* sums
    char* differences


cdef inline int wrapped(const Board* board, int line) noexcept nogil:
    return line - board.n * (board.torus and line >= board.n)


cdef inline bint is_free(const Board* board, int row, int column) noexcept nogil:
    return not (
        board.sums[wrapped(board, row + column)]
        | board.differences[wrapped(board, board.n - 1 + row - column)]
    )


cdef bint any_free(
    const Board* board, const int32_t* rows, const int32_t* columns, int count, volatile int* halted
) noexcept nogil:
    cdef int i, j
    for i in range(count):
        for j in range(0 if halted[0] else count):
            if is_free(board, rows[i], columns[j]):
                return True
    return False


def place_greedily(
    int64_t[:, ::1] queens, bint torus, const double[:, ::1] weights, uint64_t seed,
    Signal signal not None,
) -> int:
    """Write the queens' squares to `queens` in the order placed, and return how many there are.

    `queens` must have n rows. `weights` is a square grid that is stretched over the board, and its
    values must be above 0 and at most 1.
    """
    cdef int n = len(queens), count = n, i, j
    cdef int64_t cells = len(weights), misses = 0
    cdef Memory memory = Memory()
    cdef Board board = Board(n, torus, <char*>memory.take(2 * n, 1), <char*>memory.take(2 * n, 1))
    cdef int32_t* rows = <int32_t*>memory.take(n, sizeof(int32_t))
    cdef int32_t* columns = <int32_t*>memory.take(n, sizeof(int32_t))
    with nogil:
        for i in range(n):
            rows[i] = columns[i] = i
        while count and not signal.halted:
            i = below(&seed, count)
            j = below(&seed, count)
            if is_free(&board, rows[i], columns[j]) and uniform(&seed) < weights[
                (2 * rows[i] + 1) * cells // (2 * n), (2 * columns[j] + 1) * cells // (2 * n)
            ]:
                queens[n - count, 0], queens[n - count, 1] = rows[i], columns[j]
                board.sums[wrapped(&board, rows[i] + columns[j])] = True
                board.differences[wrapped(&board, n - 1 + rows[i] - columns[j])] = True
                count -= 1
                rows[i], columns[j], misses = rows[count], columns[count], 0
            elif misses < <int64_t>count * count // 4:
                misses += 1
            elif any_free(&board, rows, columns, count, &signal.halted):
                misses = 0
            else:
                break
    return n - count
