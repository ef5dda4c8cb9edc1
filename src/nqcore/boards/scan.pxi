"""Scan text for lists of integers, fast enough for boards with millions of queens.

A list ends at any bracket. Outside brackets, a list also ends at the end of a line. Spaces, quotes,
bars, commas and semicolons separate its entries.
"""

cdef enum:
    MOST_DIGITS = 18


cdef struct Scan:
    int64_t* values      # These three arrays are NULL on the first pass, which only counts.
    int64_t* ends
    int64_t* lines
    int64_t value_count, list_count, line, widest, position


cdef inline bint is_digit(char character) noexcept nogil:
    return c'0' <= character <= c'9'


cdef const char* run(
    Scan* scan, const char* text, int64_t size, volatile int* halted
) noexcept nogil:
    """Scan a text that ends with a newline. Return NULL, or what is wrong at `scan.position`."""
    cdef int64_t at = 0, listed = 0, depth = 0, opened_line = 0, opened_at = 0, value, first
    cdef int separators = 0
    cdef char character
    scan.value_count = scan.list_count = scan.widest = 0
    scan.line = 1
    while at < size and not halted[0]:
        scan.position = at
        character = text[at]
        if is_digit(character) or (character == c'-' and is_digit(text[at + 1])):
            first = at = at + (character == c'-')
            value = 0
            while is_digit(text[at]) and at - first < MOST_DIGITS:
                value = 10 * value + text[at] - c'0'
                at += 1
            if is_digit(text[at]):
                return "is too large"
            if text[at] == c'-' or text[at] == c'.':
                return "is not a whole number"
            if separators > 1 and scan.value_count > listed:
                return "follows an empty entry; write -1 for an empty row"
            if scan.values:
                scan.values[scan.value_count] = -value if character == c'-' else value
                if scan.value_count == listed:
                    scan.lines[scan.list_count] = scan.line
            scan.value_count += 1
            scan.widest = max(scan.widest, at - first)
            separators = 0
            continue
        if character in b"[({":
            if not depth:
                opened_line, opened_at = scan.line, at
            depth += 1
        elif character in b"])}":
            depth -= 1
            if depth < 0:
                return "closes a bracket that was never opened"
        elif character in b",;":
            separators += 1
        elif character not in b" \t\n\"'|":
            return "is not a whole number"
        if scan.value_count > listed and (
            character in b"[({])}" or (character == c'\n' and not depth)
        ):
            if scan.values:
                scan.ends[scan.list_count] = scan.value_count
            scan.list_count += 1
            listed = scan.value_count
        scan.line += character == c'\n'
        at += 1
    if depth and not halted[0]:
        scan.line, scan.position = opened_line, opened_at
        return "opens a bracket that is never closed"
    return NULL


def integer_lists(bytes text, Signal signal not None):
    """Return (values, ends, lines, widest) for the lists in a text.

    `values` has the entries of all the lists. List i ends just before `values[ends[i]]`, and starts
    on line `lines[i]` of the text. `widest` is the most digits in any entry.
    """
    cdef Scan scan = Scan(NULL, NULL, NULL, 0, 0, 0, 0, 0)
    cdef const char* characters = text
    cdef const char* fault
    cdef int64_t size = len(text)
    if not text.endswith(b"\n"):
        raise ValueError("the text must end with a line end")
    with nogil:
        fault = run(&scan, characters, size, &signal.halted)
    if signal.halted:
        return None
    if fault:
        word = text[scan.position : scan.position + 24].replace(b",", b" ").split() or [b""]
        raise ValueError(f"line {scan.line}: {word[0].decode(errors='ignore')!r} {fault.decode()}")
    values = np.empty(scan.value_count + 1, np.int64)
    ends, lines = np.empty((2, scan.list_count + 1), np.int64)
    cdef int64_t[::1] value_view = values, end_view = ends, line_view = lines
    scan.values, scan.ends, scan.lines = &value_view[0], &end_view[0], &line_view[0]
    with nogil:
        run(&scan, characters, size, &signal.halted)
    count = scan.list_count
    return values[: scan.value_count], ends[:count], lines[:count], scan.widest
