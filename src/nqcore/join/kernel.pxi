"""Count flat boards by joining top halves with bottom halves.

A unit fixes which columns have their queen in the top half. A top half and a bottom half can then
clash only on the diagonals that cross the midline. So each half is written as a word, with a bit
for each such diagonal that it uses (see strips.pxi). The unit's boards are the pairs of a top word
and a bottom word that share no bit (see pairs.pxi). A half is itself made of two quadrants: its
word is the OR of a west word and an east word that share no bit and no row.

Symmetry. A board has four arms: its west columns, east columns, top rows and bottom rows. An arm's
pattern has a bit for each line, set if the line's queen is in the north (for a column) or in the
west (for a row). The arm's rank is the lesser of the pattern and its complement.

If n is even or the centre has a queen, a board is counted only if its west pattern equals the
highest rank. The board weighs 8/m, where m arms have that rank. Any other odd board is counted only
if the middle row's queen is in the west, and the middle column's queen is in the north and nearer
the centre. Such a board weighs 8. Subtotals are in thirds, so that they are whole numbers.

Memory. When a unit's lists do not fit, the kernel places a queen on each square of one column in
turn. Every board has exactly one queen in that column, so the smaller problems add up to the unit.
"""

cdef enum:
    MOST_JOBS = 128
    # No real arm has either of these ranks. Giving the west arm UNLIMITED_RANK turns the symmetry
    # rule off, because every other arm then ranks lower. DROPPED_RANK is higher still, so a set of
    # rows with that rank is always dropped.
    UNLIMITED_RANK = 1 << MOST_HALF
    DROPPED_RANK = UNLIMITED_RANK + 1

cdef const Loops* LOOPS[MOST_SETS]      # in the order of AVAILABLE
cdef int set_number
for set_number in range(len(AVAILABLE)):
    LOOPS[set_number] = join_loops(AVAILABLE[set_number].encode())


cdef struct Position:
    # A unit, with some queens perhaps placed already.
    Squares free
    uint32_t columns[4]        # each quadrant's columns that still need a queen
    uint32_t placed_rows[4]    # the rows of each quadrant's placed queens


@cython.final
cdef class JoinKernel(Kernel):
    """The join for a board of side n, with `cache` bytes for strips and `scratch` for halves."""

    cdef ColumnSets lines
    cdef StripCache cache
    cdef Matcher matcher
    cdef int n, half
    cdef char* scratch
    cdef uint32_t* row_sets
    cdef Squares free              # the squares that the middle queens leave
    cdef int middle, west_size     # the kind of unit that `free` and the cache were made for
    cdef uint32_t west_rank        # UNLIMITED_RANK if the unit does not rank its arms
    cdef uint64_t arms_tied

    def __cinit__(self, int n, str isa, size_t cache, size_t scratch):
        if scratch < 4 * SLACK or cache < SLACK:
            raise ValueError("too little memory for the join")
        self.n = n
        self.half = n // 2
        self.middle = -1
        self.lines = ColumnSets(n)
        self.cache = StripCache(n, self.lines, cache)
        self.scratch = <char*>self.memory.take(scratch + 2 * SLACK, 1)
        self.row_sets = <uint32_t*>self.memory.take(1 << self.half, sizeof(uint32_t))
        self.matcher.loops = self.cache.loops = LOOPS[<int>AVAILABLE.index(isa)]
        self.matcher.limit = self.scratch + scratch

    def sample_unit(self, uint64_t number, rng, Signal signal not None) -> tuple:
        """Estimate a unit's (seconds, subtotal) without bias.

        Whenever the unit must be split to fit in memory, only one random part is counted. That part
        stands for all the parts, as in Knuth's estimate of a search tree.
        """
        cdef Position position
        cdef Position parts[MOST_HALF]
        cdef uint64_t total = 0
        cdef bint fitted, divided = False
        self.signal = signal
        seconds, weight = 0.0, int(self.open_unit(number, &position))
        while weight and not signal.halted:
            began = now()
            with nogil:
                fitted = self.count_if_it_fits(&position, &total)
            seconds += weight * (now() - began)
            if fitted:
                break
            count = self.place_a_queen(&position, parts)
            weight, divided = weight * count, True
            if count:
                position = parts[rng.randrange(count)]
            self.cache.clear()
        if divided:
            self.cache.clear()
        return seconds, weight * total

    cdef uint64_t count_unit(self, uint64_t number) noexcept nogil:
        cdef Position position
        return self.count_position(&position) if self.open_unit(number, &position) else 0

    cdef bint open_unit(self, uint64_t number, Position* position) noexcept nogil:
        """Set up a unit's position. Return False if the symmetry rule leaves the unit empty."""
        cdef Unit unit = self.lines.decode(number)
        cdef uint32_t full = low_bits(self.half)
        if not unit.middle and arm_rank(unit.east, full) > unit.west:
            return False
        self.west_rank = UNLIMITED_RANK if unit.middle else unit.west
        self.arms_tied = 1 + (arm_rank(unit.east, full) == self.west_rank)
        self.matcher.halted = self.cache.halted = &self.signal.halted
        self.prepare(unit)
        position.free = self.free
        position.columns = [unit.west, unit.east, unit.west ^ full, unit.east ^ full]
        position.placed_rows = [0, 0, 0, 0]
        if unit.middle:
            position.columns[0] |= bit(self.half)
            position.columns[SOUTH] ^= bit(unit.middle)
        return True

    cdef void prepare(self, Unit unit) noexcept nogil:
        """Drop the strips that this unit cannot use, and place the middle row's queen."""
        cdef int quadrant, column
        if unit.middle != self.middle or bit_count(unit.west) != self.west_size:
            self.cache.clear()
            self.west_size = bit_count(unit.west)
        if unit.middle == self.middle:
            return
        self.middle = unit.middle
        for quadrant in range(4):
            for column in range(self.half):
                self.free.rows[quadrant][column] = low_bits(self.half)
        self.free.rows[0][self.half] = low_bits(unit.middle)
        if self.n % 2:
            self.cache.strike(&self.free, offset(self.n, unit.middle or self.half, False), 0)

    cdef uint64_t count_position(self, const Position* position) noexcept nogil:
        cdef Position parts[MOST_HALF]
        cdef uint64_t total = 0
        cdef int part
        if self.signal.halted or self.count_if_it_fits(position, &total):
            return total
        # A cached strip is valid only for one position's free squares, so each part starts afresh.
        for part in range(self.place_a_queen(position, parts)):
            self.cache.clear()
            total += self.count_position(&parts[part])
        self.cache.clear()
        return total

    cdef bint count_if_it_fits(self, const Position* position, uint64_t* total) noexcept nogil:
        """Add the position's subtotal to `total`. Return False if memory runs out."""
        cdef Strip strips[4]
        cdef size_t counts[4]
        cdef char* end = self.scratch
        if not self.fetch_strips(position, strips):
            self.cache.clear()
            if not self.fetch_strips(position, strips):
                return False
        if not (
            self.make_halves(position, strips, 0, counts, &end)
            and self.make_halves(position, strips, SOUTH, counts + 2, &end)
        ):
            return False

        # A diagonal that only one half can reach never causes a clash. Shorter words join faster,
        # so cut the bits of such diagonals out.
        cdef uint64_t contested = (
            (strips[0].reach | strips[EAST].reach)
            & (strips[SOUTH].reach | strips[SOUTH + EAST].reach)
        )
        cdef size_t words = words_in(end - self.scratch, self.cache.wide)
        cdef int bits = self.cache.loops.pack(self.scratch, words, 4 * self.half - 2, ~contested)
        invariant(bit_count(contested) <= bits)
        cdef Words lists[4]
        cdef int i, top, bottom
        end = self.scratch
        for i in range(4):
            lists[i] = Words(end, counts[i])
            end += size_of(counts[i], bits > 32)
        for top in range(2):
            for bottom in range(2):
                total[0] += FULL_WEIGHT // (self.arms_tied + top + bottom) * count_disjoint(
                    &self.matcher, lists[top], lists[2 + bottom], bits, end
                )
        return True

    cdef bint fetch_strips(self, const Position* position, Strip* strips) noexcept nogil:
        cdef int quadrant
        for quadrant in range(4):
            if not self.cache.fetch(
                &position.free, quadrant, position.columns[quadrant], &strips[quadrant],
                self.scratch, self.matcher.limit,
            ):
                return False
        return True

    cdef bint make_halves(
        self, const Position* position, const Strip* strips, int west, size_t* counts, char** end
    ) noexcept nogil:
        """Append the top halves if `west` is 0, or the bottom halves if `west` is SOUTH.

        The halves whose arm ranks below the west arm come first, and then the halves whose arm ties
        with it. `counts` receives the lengths of the two lists. Return False if memory runs out.
        """
        cdef uint32_t full = low_bits(self.half), placed = position.placed_rows[west], rows, rank
        cdef uint32_t taken = placed | position.placed_rows[west + EAST]
        cdef int size = bit_count(position.columns[west])
        cdef uint32_t* below = self.row_sets
        cdef uint32_t tied[3]
        cdef size_t below_count = 0, tied_count = 0, place
        for place in range(self.lines.first[size], self.lines.first[size + 1]):
            rows = self.lines.sets[place]
            rank = DROPPED_RANK if rows & taken else arm_rank(rows | placed, full)
            invariant(tied_count < 3)   # only a pattern and its complement share a rank
            below[below_count] = tied[tied_count] = rows
            below_count += rank < self.west_rank
            tied_count += rank == self.west_rank
        return (
            self.cross(&strips[west], below, below_count, full ^ taken, &counts[0], end)
            and self.cross(&strips[west], tied, tied_count, full ^ taken, &counts[1], end)
        )

    cdef bint cross(
        self, const Strip* strips, const uint32_t* row_sets, size_t count, uint32_t open_rows,
        size_t* made, char** end,
    ) noexcept nogil:
        """Append the halves whose west queens use one of `row_sets`, and count them in `made`."""
        cdef bint wide = self.cache.wide
        cdef const uint16_t* place = self.lines.place
        cdef Crossing jobs[MOST_JOBS]
        cdef Words west, east
        cdef Words* slots
        cdef char* start = end[0]
        cdef size_t done = 0, job_count, tests, size = self.matcher.limit - self.scratch, used
        while done < count:
            # With short lists, most of the time would go to mispredicted branches. So first list
            # many jobs without branching on their contents, and then run the jobs together.
            job_count = tests = 0
            while done < count and job_count < MOST_JOBS and tests < size // 64:
                west = list_of(strips[0], place[row_sets[done]], wide)
                east = list_of(strips[EAST], place[row_sets[done] ^ open_rows], wide)
                slots = &jobs[job_count].few
                slots[west.count > east.count] = west
                slots[west.count <= east.count] = east
                tests += west.count * east.count
                job_count += west.count * east.count != 0
                done += 1
            used = end[0] - self.scratch
            if max((1 + SCRATCH_FACTOR) * used, used + 8 * tests) > size or self.signal.halted:
                return False
            end[0] = self.cache.loops.cross(jobs, job_count, wide, end[0])
            invariant(end[0] <= self.matcher.limit)
        made[0] = words_in(end[0] - start, wide)
        return True

    cdef int place_a_queen(self, const Position* position, Position* parts) noexcept nogil:
        """Split a position by the square of one more queen, and return the number of parts.

        The queen goes in the quadrant that needs the most queens. It takes the innermost open
        column there, because the diagonals of inner columns clash most often.
        """
        cdef int quadrant = 0, count = 0, other, row
        if self.signal.halted:
            return 0
        for other in range(4):
            if bit_count(position.columns[other]) > bit_count(position.columns[quadrant]):
                quadrant = other
        cdef int column = lowest_bit(position.columns[quadrant])
        for row in range(self.half):
            if (position.free.rows[quadrant][column] >> row) & 1:
                parts[count] = position[0]
                parts[count].columns[quadrant] ^= bit(column)
                parts[count].placed_rows[quadrant] |= bit(row)
                self.cache.strike(
                    &parts[count].free,
                    offset(self.n, column, quadrant & EAST), offset(self.n, row, quadrant & SOUTH),
                )
                count += 1
        return count
