"""Weigh a solution: count the images of a pattern that it contains, and measure its symmetry.

An image of a pattern is one queen, with two or three other queens at given steps from it. So for
each step, `count_images` makes a mask of the rows whose queen has another queen at that step. The
AND of two or three such masks then finds every shifted copy of an image at once.
"""

cdef enum:
    MOST_MAPS = 8 * MOST_BLANK_SIDE


cdef struct Pattern:
    int orbit
    # The fourth queens of this orbit's earlier patterns, followed by this pattern's own fourth
    # queen. The count is 0 if the pattern is a triple alone.
    int fourth_count
    Square fourths[MOST_BLANK_SIDE]


cdef inline uint64_t rows_at(Scales self, Square step) noexcept nogil:
    return self.rows_with[step.row][step.column]


@cython.final
cdef class Scales:
    cdef Triples triples
    cdef Pattern pattern
    # For each linear map, the images of the triple's two squares other than the origin, followed by
    # the images of the fourth queens.
    cdef Square images[MOST_MAPS][2 + MOST_BLANK_SIDE]
    # For each step, a mask of the rows whose queen has another queen at that step from it.
    cdef uint64_t rows_with[MOST_BLANK_SIDE][MOST_BLANK_SIDE]

    def __cinit__(self, Triples triples not None):
        self.triples = triples

    cdef void set_pattern(self, const Pattern* pattern) noexcept nogil:
        cdef Pair triple = self.triples.members[self.triples.starts[pattern.orbit]]
        cdef int n = self.triples.n, i, k
        self.pattern = pattern[0]
        for i in range(self.triples.maps.count):
            self.images[i][0] = image(self.triples.maps.items[i], triple.first, n)
            self.images[i][1] = image(self.triples.maps.items[i], triple.second, n)
            for k in range(pattern.fourth_count):
                self.images[i][2 + k] = image(self.triples.maps.items[i], pattern.fourths[k], n)

    cdef int count_images(self, const Square* queens, int count) noexcept nogil:
        """Count the maps that take the pattern into `queens`.

        Return 0 if the queens contain an image of an earlier pattern.
        """
        cdef int n = self.triples.n, fourths = self.pattern.fourth_count, total = 0, a, b, i, k
        cdef const Pair* members = self.triples.members
        cdef uint64_t rows
        cdef uint32_t member
        memset(self.rows_with, 0, n * sizeof(self.rows_with[0]))
        for a in range(count):
            for b in range(count):
                self.rows_with[wrap(queens[b].row - queens[a].row, n)][
                    wrap(queens[b].column - queens[a].column, n)
                ] |= bit(queens[a].row)
        for member in range(self.triples.starts[self.pattern.orbit]):
            if rows_at(self, members[member].first) & rows_at(self, members[member].second):
                return 0
        for i in range(self.triples.maps.count):
            rows = rows_at(self, self.images[i][0]) & rows_at(self, self.images[i][1])
            if rows and fourths:
                for k in range(fourths - 1):
                    if rows & rows_at(self, self.images[i][2 + k]):
                        return 0
                rows &= rows_at(self, self.images[i][1 + fourths])
            total += bit_count(rows) if rows else 0
        return total


cdef int stabiliser(const Square* queens, int n, int turns) noexcept nogil:
    """Count the maps that take a solution to itself. The first queen must be on the origin.

    If `turns` is 1, the maps are the shifts. If `turns` is 8, they are the shifts combined with
    every rotation and reflection.
    """
    cdef int fixed = 0, turn, target, i
    cdef uint8_t column_of[MOST_BLANK_SIDE]
    cdef Square moved
    for i in range(n):
        column_of[queens[i].row] = queens[i].column
    for turn in range(turns):
        for target in range(n):     # the queen that the map takes the first queen to
            for i in range(1, n):
                moved = queens[i]
                if turn & 1:
                    moved.row = wrap(-moved.row, n)
                if turn & 2:
                    moved.column = wrap(-moved.column, n)
                if turn & 4:
                    moved.row, moved.column = moved.column, moved.row
                moved = shifted(moved, queens[target], n)
                if column_of[moved.row] != moved.column:
                    break
            else:
                fixed += 1
    return fixed
