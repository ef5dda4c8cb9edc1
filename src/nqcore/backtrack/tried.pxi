"""Measure the work of textbook backtracking, which the OEIS lists as a sequence."""


def squares_tried(int n, queens: list[int], Signal signal not None) -> tuple[int, bool]:
    """Count the squares, attacked or not, that plain backtracking tries below the first rows'
    queens, until it has a solution. Also say whether it found one."""
    cdef uint64_t tried = 0, columns, left = 0, right = 0, queen
    cdef bint solved
    if not 1 <= n <= 64:
        raise ValueError("n must be from 1 to 64")
    columns = low_bits(n)
    for column in queens:
        queen = 1 << column
        columns, left, right = columns ^ queen, (left | queen) << 1, (right | queen) >> 1
    with nogil:
        solved = not columns or find_first(n, columns, left, right, &tried, signal)
    return tried, solved


cdef bint find_first(
    int n, uint64_t columns, uint64_t left, uint64_t right, uint64_t* tried, Signal signal
) noexcept nogil:
    cdef uint64_t untried = columns & ~(left | right), queen
    while untried and not signal.halted:
        queen = untried & -untried
        untried ^= queen
        if columns == queen or find_first(
            n, columns ^ queen, (left | queen) << 1, (right | queen) >> 1, tried, signal
        ):
            tried[0] += lowest_bit(queen) + 1
            return True
    tried[0] += n
    return False
