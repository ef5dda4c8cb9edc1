"""Finish a board on the torus, once few of its squares are free.

Every row, column and diagonal must be filled, so the search branches on the line of any family
with the fewest free squares. To find it quickly the free squares are packed four times over, in
one view for each family. In a view each line is a field of neighbouring bits, so one subtraction
tests every field of a word for zero, or clears the lowest bit of each.

A queen keeps her own bit, so a zero field is always a dead end. Only the forbidden triples that
include one of the first queens are pruned; the caller checks each solution for the rest.
"""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memset

from nqcore.base.bits cimport bit, highest_bit, low_bits, lowest_bit
from nqcore.base.debug cimport invariant
from nqcore.torus.triples cimport Third, shifted, thirds_of, wrap

cdef Views NOTHING


cdef inline void unite(Views* bits, const Views* more) noexcept nogil:
    cdef int w
    for w in range(WORDS):
        bits.words[w] |= more.words[w]


cdef int number_squares(Packing self, const uint32_t* free, uint8_t (*sizes)[32]) noexcept nogil:
    """List the free squares and their lines, count each line's, and return how many there are."""
    cdef int n = self.n, count = 0, row, column, view
    cdef uint32_t left
    memset(self.number_of, MOST_PACKED, sizeof(self.number_of))
    for row in range(n):
        left = free[row]
        while left:
            column = lowest_bit(left)
            left &= left - 1
            invariant(count < MOST_PACKED)
            self.squares[count] = Square(row, column)
            self.number_of[row][column] = count
            self.lines[count] = [row, column, wrap(column + row - n, n), wrap(column - row, n)]
            for view in range(VIEWS):
                sizes[view][self.lines[count][view]] += 1
            count += 1
    return count


cdef int lay_out(Packing self, int view, const uint8_t* sizes, uint16_t* starts) noexcept nogil:
    """Give each line that has free squares a field. Returns how many do, or -1 if out of room."""
    cdef int used = 64 * VIEW_WORDS * view, fields = 0, line
    for line in range(self.n):
        if not sizes[line]:
            continue
        if used % 64 + sizes[line] > 64:
            used += 64 - used % 64
        if used == 64 * VIEW_WORDS * (view + 1):
            return -1
        starts[line] = used
        self.on_line[view][line] = NOTHING
        self.lows.words[used // 64] |= bit(used % 64)
        self.highs.words[used // 64] |= bit(used % 64 + sizes[line] - 1)
        used += sizes[line]
        fields += 1
    return fields


cdef void find_survivors(Packing self, int number) noexcept nogil:
    cdef Square at = self.squares[number], banned
    cdef const Third* third
    cdef int queen, view, w
    cdef Views lost = NOTHING
    for view in range(VIEWS):
        unite(&lost, &self.on_line[view][self.lines[number][view]])
    for queen in range(self.first_queens if self.orbit else 0):
        third = thirds_of(self.triples, at, self.queens[queen])
        while third.orbit < self.orbit:
            banned = shifted(third.square, at, self.n)
            unite(&lost, &self.alone[self.number_of[banned.row][banned.column]])
            third += 1
    for w in range(WORDS):
        self.survivors[number].words[w] = ~lost.words[w] | self.alone[number].words[w]
    self.known[number] = True


cdef inline void put(Packing self, Views* live, Views* held, int number, int placed) noexcept nogil:
    cdef int w
    invariant(placed < self.n)
    if not self.known[number]:
        find_survivors(self, number)
    for w in range(WORDS):
        live.words[w] &= self.survivors[number].words[w]
    unite(held, &self.alone[number])
    self.queens[placed] = self.squares[number]


cdef inline uint64_t zero_fields(Packing self, uint64_t bits, int word) noexcept nogil:
    """The highest bit of each field that is zero."""
    cdef uint64_t highs = self.highs.words[word]
    return highs & ~((bits | highs) - self.lows.words[word] | bits)


cdef inline uint64_t thin_out(
    Packing self, const Views* old, const Views* held, Views* new, int* word
) noexcept nogil:
    """Take one bit from each open field, up to the first word in which that empties some."""
    cdef uint64_t emptied
    cdef int w
    for w in range(WORDS):
        new.words[w] = old.words[w] & old.words[w] - self.lows.words[w] | held.words[w]
        emptied = zero_fields(self, new.words[w], w)
        if emptied:
            word[0] = w
            return emptied
    return 0


cdef void search(Packing self, Views* live, Views* held, int placed) noexcept nogil:
    """Search from these free squares and queens' squares, changing both."""
    cdef Views rest, child, child_held
    cdef uint64_t found, below, choices
    cdef int w, word = 0
    while True:
        found = 0
        for w in range(WORDS):
            found |= zero_fields(self, live.words[w], w)
        if found:
            return
        if placed == self.n:
            self.on_solution(self.context)
            return
        found = thin_out(self, live, held, &rest, &word)
        if not found:
            break
        # Lines with one square left are filled together. If two clash, both their fields empty.
        choices = live.words[word]
        while found:
            below = found ^ found - 1
            put(self, live, held, self.number_at[word][highest_bit(choices & below)], placed)
            placed += 1
            found &= found - 1

    while not found:
        found = thin_out(self, &rest, held, &rest, &word)
    below = found ^ found - 1
    choices = live.words[word] & below & ~low_bits(highest_bit(self.lows.words[word] & below))
    while choices:
        child, child_held = live[0], held[0]
        put(self, &child, &child_held, self.number_at[word][lowest_bit(choices)], placed)
        search(self, &child, &child_held, placed + 1)
        choices &= choices - 1


@cython.final
cdef class Packing:
    """One thread's packed search. Its owner sets `orbit`, the first `queens` and the callback."""

    def __cinit__(self, Triples triples not None):
        self.triples = triples
        self.n = triples.n

    cdef bint complete(self, const uint32_t* free, int placed) noexcept nogil:
        """Report each solution on each row's free squares, at most MOST_PACKED in all.

        False, with nothing reported, if their fields do not fit in the views.
        """
        cdef uint8_t sizes[VIEWS][32]
        cdef uint16_t next_bit[VIEWS][32]
        cdef Views live = NOTHING, held = NOTHING
        cdef int view, number, fields, place
        memset(sizes, 0, sizeof(sizes))
        cdef int count = number_squares(self, free, sizes)
        self.lows = self.highs = NOTHING
        for view in range(VIEWS):
            fields = lay_out(self, view, sizes[view], next_bit[view])
            if fields < self.n - placed:
                return fields >= 0      # a line has no free square, so there is no solution
        for number in range(count):
            self.alone[number] = NOTHING
            for view in range(VIEWS):
                place = next_bit[view][self.lines[number][view]]
                next_bit[view][self.lines[number][view]] += 1
                self.alone[number].words[place // 64] = bit(place % 64)
                self.number_at[place // 64][place % 64] = number
        for number in range(count):
            unite(&live, &self.alone[number])
            for view in range(VIEWS):
                unite(&self.on_line[view][self.lines[number][view]], &self.alone[number])
        memset(self.known, 0, sizeof(self.known))
        self.first_queens = placed
        search(self, &live, &held, placed)
        return True
