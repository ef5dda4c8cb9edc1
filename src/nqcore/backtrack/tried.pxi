"""Measure the work of textbook backtracking, which the OEIS lists as a sequence."""


def squares_tried(int n, Signal signal not None) -> int:
    """Count the squares, attacked or not, that plain backtracking tries to find one solution."""
    cdef uint64_t tried = 0
    if not 1 <= n <= 64:
        raise ValueError("n must be from 1 to 64")
    with nogil:
        find_first(n, low_bits(n), 0, 0, &tried, signal)
    return tried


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
