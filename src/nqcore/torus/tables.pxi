"""Find one table from each class of tables under the torus's symmetries.

Let a prime p divide n. A cell is the set of squares that have the same row and the same column
modulo p. A solution's table gives its number of queens in each of the p x p cells. Every row,
column and diagonal of the table adds up to n / p.

Only the first p - 3 rows of a table T need a search, because those rows determine the rest. To see
why, call a table a stripe of slope k if it is constant along each line of slope k. The equal sums
make T a sum of p - 3 stripes, with the slopes 2 to p - 2. The difference T(x + 1, y + k) - T(x, y)
removes the stripe of slope k, so taking all p - 3 differences in turn leaves 0. That equation gives
each row from the p - 3 rows before it. For p = 5:

    T(x + 2, y) = T(x + 1, y + 2) + T(x + 1, y + 3) - T(x, y)

A row is stored as a number in base 256, with column 0 as the highest digit. Each class is
represented by its greatest table in dictionary order.
"""

cdef enum:
    MOST_PRIME = 7
    MOST_CELLS = MOST_PRIME * MOST_PRIME
    MOST_SUM = 5
    MOST_ROWS = 462     # the ways to put 5 queens in 7 cells

# A row whose digits are all from 0 to 7 has no bits outside this mask. A negative digit borrows
# from the next digit, and so sets bits outside the mask.
cdef const int64_t DIGITS = 0x07070707070707


def find_tables(int prime, int line_sum) -> list:
    """Return (greatest table, number of tables) for each class, in rising order."""
    if prime not in (5, 7) or not 0 <= line_sum <= MOST_SUM:
        raise ValueError("tables take a side of 5 or 7, and sums of up to 5")
    cdef Finder finder = Finder(prime)
    rows = sorted([
        bytes([columns.count(y) for y in range(prime)])
        for columns in combinations_with_replacement(range(prime), line_sum)
    ])
    greatest = {row: greatest_image(row) for row in rows}
    terms = {row: terms_of(row) for row in rows}
    # A symmetry can bring any row to the top. So in a class's greatest table, no image of any row
    # is greater than the first row.
    for first in sorted(set(greatest.values())):
        finder.search([row for row in rows if greatest[row] <= first], terms)
        PyErr_CheckSignals()
    return sorted(finder.found)


cdef bytes greatest_image(bytes row):
    cdef int side = len(row)
    return max([
        bytes([row[(scale * y + shift) % side] for y in range(side)])
        for scale in range(1, side) for shift in range(side)
    ])


cdef list terms_of(bytes row):
    """Return the row's term in the equation for the next row, for each of its p - 3 places."""
    cdef int side = len(row)
    slopes = range(2, side - 1)
    turns = [int.from_bytes(row[shift:] + row[:shift]) for shift in range(side)]
    return [
        (1 if (len(slopes) - place) % 2 else -1)
        * sum([turns[sum(chosen) % side] for chosen in combinations(slopes, place)])
        for place in range(len(slopes))
    ]


@cython.final
cdef class Finder:
    cdef Memory memory
    cdef int side, free_rows, row_count, map_count
    cdef int64_t rows[MOST_ROWS]
    cdef int64_t terms[MOST_PRIME][MOST_ROWS]
    cdef int chosen[MOST_PRIME]
    cdef uint8_t* maps     # for each symmetry, where each cell goes
    cdef list found

    def __cinit__(self, int side):
        self.memory, self.side, self.free_rows, self.found = Memory(), side, side - 3, []
        cdef LinearMaps linear = linear_maps(self.memory, side)
        cdef int area = side * side, i, cell
        cdef Square moved
        cdef Map by
        self.map_count = linear.count * area
        self.maps = <uint8_t*>self.memory.take(self.map_count, area)
        for i in range(self.map_count):
            by = linear.items[i // area]
            by.shift = Square(i % area // side, i % side)
            for cell in range(area):
                moved = image(by, Square(cell // side, cell % side), side)
                self.maps[i * area + cell] = moved.row * side + moved.column

    cdef int search(self, list rows, dict terms) except -1:
        """Find the tables that are made of `rows`, which are sorted, and start with `rows[-1]`."""
        cdef int i, place
        self.row_count = len(rows)
        for i in range(self.row_count):
            self.rows[i] = int.from_bytes(rows[i])
            for place in range(self.free_rows):
                self.terms[place][i] = terms[rows[i]][place]
        self.chosen[0] = self.row_count - 1
        with nogil:
            self.choose(1, self.terms[0][self.chosen[0]])
        return 0

    cdef int choose(self, int place, int64_t following) except -1 nogil:
        cdef const int64_t* terms = self.terms[place]
        cdef int i, count = self.row_count
        if place + 1 < self.free_rows:
            for i in range(count):
                self.chosen[place] = i
                self.choose(place + 1, following + terms[i])
            return 0
        for i in range(count):
            if not ((following + terms[i]) & ~DIGITS):
                self.chosen[place] = i
                if self.derive_rows():
                    self.keep_if_greatest()
        return 0

    cdef bint derive_rows(self) noexcept nogil:
        """Work out the table's other rows, and return whether they are all in `self.rows`."""
        cdef int place, k, low, width
        cdef int64_t row
        for place in range(self.free_rows, self.side):
            row, low, width = 0, 0, self.row_count
            for k in range(self.free_rows):
                row += self.terms[k][self.chosen[place - self.free_rows + k]]
            while width > 1 and not (row & ~DIGITS):
                low += width // 2 * (self.rows[low + width // 2] <= row)
                width -= width // 2
            if self.rows[low] != row:
                return False
            self.chosen[place] = low
        return True

    cdef int keep_if_greatest(self) except -1 nogil:
        cdef int side = self.side, area = side * side, fixing = 0, i, cell, digit
        cdef uint8_t table[MOST_CELLS]
        for cell in range(area):
            digit = side - 1 - cell % side
            table[cell] = (self.rows[self.chosen[cell // side]] >> (8 * digit)) & 7
        for i in range(self.map_count):
            cell = 0
            while cell < area and table[self.maps[i * area + cell]] == table[cell]:
                cell += 1
            if cell < area and table[self.maps[i * area + cell]] > table[cell]:
                return 0
            fixing += cell == area
        with gil:
            self.found.append((<bytes>table[:area], self.map_count // fixing))
        return 0
