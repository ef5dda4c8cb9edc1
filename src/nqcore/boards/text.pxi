"""Write boards as text."""


def as_text(
    const int64_t[::1] columns, int64_t row, int64_t n, int base, bytes opening, char gap,
    bytes closing
) -> bytes:
    """Format the columns of consecutive boards of n rows. The first column is that of `row`.

    An empty row is -1 in either base.
    """
    cdef const char* before = opening
    cdef const char* after = closing
    cdef size_t before_size = len(opening), after_size = len(closing)
    cdef int64_t i, column, widest = 0
    for i in range(columns.shape[0]):
        widest |= columns[i] + 1
    cdef Memory memory = Memory()
    cdef size_t room = len(str(widest)) + 2 + before_size + after_size
    cdef char* start = <char*>memory.take(columns.shape[0], room)
    cdef char* end = start
    with nogil:
        for i in range(columns.shape[0]):
            if not row:
                memcpy(end, before, before_size)
                end += before_size
            column, row = columns[i], row + 1
            if column < 0:
                end[0], end[1], end = c"-", c"1", end + 2
            else:
                end = write_number(end, column + base)
            if row < n:
                end[0], end = gap, end + 1
            else:
                memcpy(end, after, after_size)
                end, row = end + after_size, 0
    return start[:end - start]


cdef inline char* write_number(char* out, uint64_t number) noexcept nogil:
    if number >= 100:
        out = write_number(out, number // 10)
    else:
        # One digit or two is a coin toss, so always write the first, and keep it unless it is 0.
        out[0] = c"0" + number // 10
        out += number >= 10
    out[0] = c"0" + number % 10
    return out + 1
