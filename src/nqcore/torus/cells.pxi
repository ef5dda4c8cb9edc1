"""Count a torus whose side has a small prime factor, one table at a time.

A table says how many queens each cell of the board has (see tables.pxi). The torus's symmetries
sort the tables into classes, and the tables of one class have equally many solutions. So the kernel
searches one table of each class, and multiplies by the size of the class. Once a cell has all its
queens, no other square of the cell is free, which prunes the search a great deal.

The maps that leave the table unchanged save more work. Two squares are in one orbit if such a map
takes one square to the other, and the two then have equally many completions. So on the chosen
line, the search tries only one square of each orbit. Placing a queen leaves only the maps that also
fix the queen's square, and after two or three queens usually only the identity is left.

The kernel never looks at a solution, and every weight is a whole number.
"""


@cython.final
cdef class CellsKernel(TreeKernel):
    """Search one root for each of `tables`, which is a list that `find_tables` returned."""

    cdef LinearMaps linear
    cdef uint8_t* tables
    cdef uint64_t* class_sizes
    cdef Map* maps
    # The first `fixing[k]` entries of `maps` fix both the table and the first k queens.
    cdef int fixing[MOST_BLANK_SIDE + 1]
    cdef uint16_t orbit_of[MOST_BLANK_SIDE][MOST_BLANK_SIDE]

    def __cinit__(self, int n, list tables not None, str isa, size_t memory):
        cdef int area = len(tables[0][0]), side = isqrt(area), root
        self.linear = linear_maps(self.memory, n)
        self.prepare(n, side, Batches(self.memory, n, isa, memory, False))
        self.maps = <Map*>self.memory.take(self.linear.count * n * n, sizeof(Map))
        self.tables = <uint8_t*>self.memory.take(len(tables), area)
        self.class_sizes = <uint64_t*>self.memory.take(len(tables), sizeof(uint64_t))
        # Estimate a table's work by the number of ways to put n numbered queens into its cells.
        weights, factorials = [], [factorial(k) for k in range(n + 1)]
        for root, (table, size) in enumerate(tables):
            memcpy(self.tables + root * area, <const char*>table, area)
            self.class_sizes[root] = size
            weights.append(size * factorials[n] // prod(map(factorials.__getitem__, table)))
        self.set_roots(weights)

    cdef uint64_t open_root(self, int root, Board* board) noexcept nogil:
        cdef int n = self.n, side = self.cell_side, count = 0, i, shift, row, column
        cdef const uint8_t* table = self.tables + root * side * side
        cdef Map by
        self.clear(board)
        memcpy(board.lacks[CELL], table, side * side)
        for row in range(n):
            for column in range(n):
                if not table[self.cell_of[row][column]]:
                    forbid(board, Square(row, column))
        for i in range(self.linear.count * side * side):
            by = self.linear.items[i // (side * side)]
            by.shift = Square(i // side % side, i % side)
            if not self.fixes(by, table):
                continue
            # Adding multiples of `side` to the shift does not change what a map does to the cells.
            for shift in range(n * n // (side * side)):
                self.maps[count] = by
                self.maps[count].shift.row += shift // (n // side) * side
                self.maps[count].shift.column += shift % (n // side) * side
                count += 1
        self.fixing[0] = count
        invariant(count * self.class_sizes[root] == <uint64_t>self.linear.count * n * n)
        return self.class_sizes[root]

    cdef bint fixes(self, Map by, const uint8_t* table) noexcept nogil:
        cdef int side = self.cell_side, cell
        cdef Square moved
        for cell in range(side * side):
            moved = image(by, Square(cell // side, cell % side), side)
            if table[moved.row * side + moved.column] != table[cell]:
                return False
        return True

    cdef bint place(self, Board* board, Square square) noexcept nogil:
        """Place a queen, and move the maps that fix its square to the front of `maps`."""
        cdef int count = 0, i
        cdef Square moved
        for i in range(self.fixing[board.placed]):
            moved = image(self.maps[i], square, self.n)
            if moved.row == square.row and moved.column == square.column:
                self.maps[count], self.maps[i] = self.maps[i], self.maps[count]
                count += 1
        self.fixing[board.placed + 1] = count
        return TreeKernel.place(self, board, square)

    cdef int branch(self, const Board* board, Move* moves) noexcept nogil:
        """Choose a line, and write one move for each orbit that meets the line.

        A square in a large orbit is fixed by few maps, so its child has little symmetry left and
        takes more work. So choose the line whose orbits have the least total size.
        """
        cdef int sizes[FAMILIES][MOST_SIDE + 1]
        cdef int count = 0, best_family = 0, best_line = -1, family, line, i, k
        cdef Square square
        if self.fixing[board.placed] == 1:
            return self.shortest_line(board, moves)
        self.find_orbits(self.fixing[board.placed], sizes)
        for family in range(FAMILIES):
            for line in range(MOST_SIDE):
                if board.lacks[family][line] == 1 and (
                    best_line < 0 or sizes[family][line] < sizes[best_family][best_line]
                ):
                    best_family, best_line = family, line
        for i in range(self.listing.count):
            if self.listing.squares[i].of[best_family] == best_line:
                square, k = square_of(self.listing.squares[i]), 0
                moves[count] = Move(square, 0)
                while self.orbit_at(moves[k].square) != self.orbit_at(square):
                    k += 1
                moves[k].times += 1
                count += k == count
        return count

    cdef inline int orbit_at(self, Square square) noexcept nogil:
        return self.orbit_of[square.row][square.column]

    cdef void find_orbits(self, int map_count, int (*sizes)[MOST_SIDE + 1]) noexcept nogil:
        """Label the listed squares' orbits, and add each orbit's size to the lines it meets."""
        cdef uint64_t met[FAMILIES]
        cdef int i, k, size, family
        cdef Square square, moved
        cdef Lines lines
        memset(self.orbit_of, 0, sizeof(self.orbit_of))
        memset(sizes, 0, FAMILIES * sizeof(sizes[0]))
        for i in range(self.listing.count):
            square, size = square_of(self.listing.squares[i]), 0
            memset(met, 0, sizeof(met))
            for k in range(0 if self.orbit_at(square) else map_count):
                moved = image(self.maps[k], square, self.n)
                if not self.orbit_at(moved):
                    self.orbit_of[moved.row][moved.column], size = i + 1, size + 1
                    lines = self.lines_of(moved)
                    for family in range(FAMILIES):
                        met[family] |= bit(lines.of[family])
            for family in range(FAMILIES):
                while met[family]:
                    sizes[family][lowest_bit(met[family])] += size
                    met[family] &= met[family] - 1
