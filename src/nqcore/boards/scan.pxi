"""Take the numbers out of a text, fast enough for millions of queens or of lines.

What is left of a line is its layout. "Board 12: 1, -1 in 0.5 s" has the numbers 12, 1 and -1, and
the layout "Board 0: 0, 0 in \\1 s". Programs print few layouts, and Python looks only at those.

    0       stands for a whole number, which may be written as 3.0 or 3e+00.
    0999    stands for one of four digits or more. With a leading 0, each digit has a sign.
            Once a line is plainly a list of columns, a long number is a plain 0 too, or else
            every large board would have a layout of its own.
    \\1      stands for a fraction, and \\2 for a date or a time of day. Neither is taken out.
    \\3      stands for each 0 of a number that is too large to take out.
    \\v      stands for a line end in a list in brackets, which does not end the layout.

Up to three spaces become one, more become two, and those that start a line are dropped.
"""

cdef enum:
    MOST_DIGITS = 18
    LABEL_NUMBERS = 3    # A short number after so many others shows a list of columns.


cdef struct Scan:
    const char* text     # It ends with a newline, so a look ahead stops there.
    char* layouts
    int64_t* values
    int64_t at, written, value_count, line_start    # The last is the line's first value.
    bint in_list


cdef inline bint is_digit(char character) noexcept nogil:
    return c'0' <= character <= c'9'


cdef inline bint is_letter(char character) noexcept nogil:
    return c'a' <= character | 32 <= c'z'


cdef inline void put(Scan* scan, char character) noexcept nogil:
    scan.layouts[scan.written] = character
    scan.written += 1


cdef int64_t moment_length(const char* text) noexcept nogil:
    """The length of the date or the time that starts a text, or 0."""
    cdef const char* form = (
        b"dddd-dd-dd|dddd/dd/dd|dd/dd/dddd|d/dd/dddd|dd/d/dddd|d/d/dddd|"
        b"dd:dd:dd,ddd |dd:dd:dd|d:dd:dd|"
    )
    cdef int64_t i
    while form[0]:
        i = 0
        while form[i] != c'|' and (is_digit(text[i]) if form[i] == c'd' else text[i] == form[i]):
            i += 1
        if form[i] == c'|':
            return i
        while form[i] != c'|':
            i += 1
        form += i + 1
    return 0


cdef int64_t decimal(Scan* scan, int64_t first) noexcept nogil:
    """Pass a number that has a point or an exponent. Return it, or -1 unless it is whole."""
    cdef const char* text = scan.text
    cdef int64_t point = scan.at, end = scan.at, places = scan.at - first, power = 0, value = 0
    cdef int points = 0
    while is_digit(text[end]) or (text[end] == c'.' and is_digit(text[end + 1])):
        points += text[end] == c'.'
        end += 1
    scan.at = end
    if text[end] in b"eE" and text[end + 1] in b"+-" and is_digit(text[end + 2]):
        scan.at += 2
        while is_digit(text[scan.at]):
            power = min(10 * power + text[scan.at] - c'0', 999)
            scan.at += 1
        places += power if text[end + 1] == c'+' else -power
    if points > 1 or places > MOST_DIGITS:
        return -1
    while first < end or places > 0:
        if first != point or first >= end:
            if places > 0:
                value = 10 * value + (text[first] - c'0' if first < end else 0)
            elif text[first] != c'0':
                return -1
            places -= 1
        first += 1
    return value


cdef inline void take_number(Scan* scan, bint negative) noexcept nogil:
    cdef const char* text = scan.text
    cdef int64_t first = scan.at, at = scan.at, value = 0, width, i
    while is_digit(text[at]):
        if at - first < MOST_DIGITS:
            value = 10 * value + text[at] - c'0'
        at += 1
    scan.at, width = at, at - first
    if width > MOST_DIGITS:
        for i in range(first, at):
            put(scan, 3 if text[i] == c'0' else text[i])
        return
    if text[at] in b"-/:" and is_digit(text[at + 1]) and moment_length(text + first):
        scan.at = first + moment_length(text + first)
        put(scan, 2)
        return
    if (text[at] == c'.' and is_digit(text[at + 1])) or text[at] in b"eE":
        value = decimal(scan, first)
        if value < 0:
            put(scan, 1)
            return
    scan.values[scan.value_count] = -value if negative else value
    scan.value_count += 1
    put(scan, c'0')
    if width < 4:
        scan.in_list |= scan.value_count - scan.line_start > LABEL_NUMBERS
        return
    for i in range(1, width if text[first] == c'0' else 0 if scan.in_list else 4):
        put(scan, c'9')


cdef int64_t list_end(const char* text, int64_t at, int64_t size) noexcept nogil:
    """Where the bracket at `at` closes, if it holds nothing but numbers or squares; or else 0."""
    at += 1
    while at < size and (is_digit(text[at]) or text[at] in b" \t\n,.+-\"'_eEQqXxOo"):
        at += 1
    if at + 5 < size and not memcmp(text + at, b"; int(", 6):  # Essence then gives the indices.
        return at
    return at if at < size and text[at] in b"])}" else 0


cdef int64_t take_line(Scan* scan, int64_t size) noexcept nogil:
    """Write the next layout, and return how many lines of the text it covers."""
    cdef const char* text = scan.text
    cdef int64_t start = scan.at, joined_until = 0, lines = 1, first
    cdef char character, before
    scan.line_start, scan.in_list = scan.value_count, False
    while text[scan.at] != c'\n' or scan.at < joined_until:
        first, character = scan.at, text[scan.at]
        if is_digit(character):
            take_number(scan, False)
            continue
        scan.at += 1
        if character == c' ':
            while text[scan.at] == c' ':
                scan.at += 1
            if first > start:
                put(scan, c' ')
                if scan.at - first > 3:
                    put(scan, c' ')
            continue
        if character == c'-' and is_digit(text[scan.at]):
            before = text[first - 1] if first else c' '
            if not (is_digit(before) or is_letter(before) or before == c'-'):
                take_number(scan, True)
                continue
        if character in b"[({":
            joined_until = list_end(text, first, size)
        lines += character == c'\n'
        put(scan, c'\v' if character == c'\n' else character)
    scan.at += 1
    put(scan, c'\n')
    return lines


def numbers_and_layouts(bytes text, Signal signal not None):
    """Return (values, layouts, runs) for a text that ends with a newline.

    A run is some lines in a row that share a layout. `layouts` has a line for each run. `runs` has
    a row for each: its first line, from 0; its length; its first value; and its place in the text.
    """
    if not text.endswith(b"\n"):
        raise ValueError("the text must end with a line end")
    cdef Scan scan = Scan(text, NULL, NULL, 0, 0, 0, 0, False)
    cdef int64_t size = len(text), room = 1, count = 0, line = 0, last = 0, i, start, at, first
    with nogil:
        for i in range(1, size):
            room += is_digit(scan.text[i - 1]) & (not is_digit(scan.text[i]))
    values, runs = np.empty(room, np.int64), np.empty((text.count(b"\n"), 4), np.int64)
    cdef int64_t[::1] value_view = values
    cdef int64_t[:, ::1] run = runs
    cdef Memory memory = Memory()
    scan.layouts, scan.values = <char*>memory.take(size, 1), &value_view[0]
    with nogil:
        while scan.at < size and not signal.halted:
            start, at, first = scan.written, scan.at, scan.value_count
            i = take_line(&scan, size)
            if scan.written - start == start - last and not memcmp(
                scan.layouts + last, scan.layouts + start, start - last
            ):
                run[count - 1, 1] += 1
                scan.written = start
            else:
                run[count, 0], run[count, 1], run[count, 2], run[count, 3] = line, 1, first, at
                last, count = start, count + 1
            line += i
    return values[: scan.value_count], scan.layouts[: scan.written], runs[:count]
