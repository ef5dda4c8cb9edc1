"""Count the non-attacking sets of k queens, on a set of squares that has eight symmetries.

An orbit is a set of squares that the symmetries take to each other, and the squares arrive sorted
by orbit. Take the first orbit that a set of queens touches, and say that m of the queens are in it.
By symmetry, it is enough to count the sets that contain that orbit's first square, each with the
weight (size of the orbit) / m. An orbit holds at most four non-attacking queens, so subtotals are
whole numbers when measured in twelfths.

Queens are placed in rising order of their squares. The candidates are the later squares that no
queen attacks, kept as a bit set. When there are many candidates, the last two queens are counted
without being placed: take all pairs of candidates, and subtract the pairs that share a line. A
tally of the candidates on each line gives the number to subtract. Two squares share at most one
line, unless they are twins, which lie half a torus apart and share both diagonals.

The third queen from last attacks only a few candidates. So for each of its squares, the kernel
takes the attacked candidates off a copy of the tallies, which is cheaper than tallying afresh.
"""

cdef enum:
    FULL_WEIGHT = 12        # the weight, in twelfths, of a set with one queen in its first orbit
    WORTH_TALLYING = 24     # Fewer candidates are quicker to try one by one.


@cython.final
cdef class FewerKernel(Kernel):
    """Counts the sets of `queens` queens.

    `lines` has the four lines of each square, in rising order. Orbit i has the squares from
    `starts[i]` to `starts[i + 1] - 1`.

    Unit `square * orbits + orbit` counts the sets whose first queen is on the orbit's first square,
    and whose second queen is on `square`. If there is only one queen, `square` must be that first
    square. With `whole_orbits`, unit `orbit` counts all the sets whose first queen is there.
    """

    cdef const int32_t[::1] starts
    cdef const int32_t[:, ::1] lines
    cdef int queens, words, line_count
    cdef bint whole_orbits
    # For each square, a bit set of the later squares that it does not attack.
    cdef uint64_t* later
    cdef uint64_t* stack
    # Each square's twin, or the square itself if it has none. NULL if there are no twins at all.
    cdef int* twins
    # The number of candidates on each line, followed by room for a working copy of those tallies.
    cdef uint16_t* on_line

    def __cinit__(
        self,
        const int32_t[:, ::1] lines,
        const int32_t[::1] starts,
        int queens,
        bint whole_orbits=False,
    ):
        cdef int squares = len(lines), square
        if queens < 1:
            raise ValueError("at least one queen is needed")
        self.lines = lines
        self.starts = starts
        self.queens = queens
        self.whole_orbits = whole_orbits
        for square in range(squares):
            self.line_count = max(self.line_count, lines[square, 3] + 1)
        self.on_line = <uint16_t*>self.memory.take(2 * self.line_count, sizeof(uint16_t))
        self.words = squares // 64 + 1
        self.later = <uint64_t*>self.memory.take(squares * self.words, sizeof(uint64_t))
        self.stack = <uint64_t*>self.memory.take(queens * self.words, sizeof(uint64_t))
        cdef int* twins = <int*>self.memory.take(squares, sizeof(int))
        cdef int* next_on_line = <int*>self.memory.take(4 * squares, sizeof(int))
        cdef int* first_on_line = <int*>self.memory.take(self.line_count, sizeof(int))
        with nogil:
            self.link_lines(next_on_line, first_on_line)
            for square in range(squares):
                twins[square] = square
            for square in range(squares):
                self.find_later(square, next_on_line, twins)

    cdef void link_lines(self, int* next_on_line, int* first_on_line) noexcept nogil:
        """For each square and each of its lines, find the line's next square, or 0 at its end."""
        cdef int square, i
        for square in reversed(range(self.lines.shape[0])):
            for i in range(4):
                next_on_line[4 * square + i] = first_on_line[self.lines[square, i]]
                first_on_line[self.lines[square, i]] = square

    cdef void find_later(self, int square, const int* next_on_line, int* twins) noexcept nogil:
        """Fill in a square's set in `later`, and note its twin if that is a later square."""
        cdef uint64_t* later = self.later + square * self.words
        cdef int word, i, other
        for word in range(square // 64, self.words):
            later[word] = ~<uint64_t>0
        later[square // 64] = ~<uint64_t>1 << (square % 64)
        later[self.words - 1] &= bit(self.lines.shape[0] % 64) - 1
        for i in range(4):
            other = next_on_line[4 * square + i]
            while other:
                later[other // 64] &= ~bit(other % 64)
                if i == 2 and self.lines[other, 3] == self.lines[square, 3]:
                    twins[square] = other
                    twins[other] = square
                    self.twins = twins
                other = next_on_line[4 * other + i]

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        if self.whole_orbits:
            self.count_orbit(unit)
            return 0
        return self.count_with_second(unit)

    cdef void count_orbit(self, int orbit) noexcept nogil:
        cdef int first = self.starts[orbit], end = self.starts[orbit + 1]
        memcpy(self.stack, self.later + first * self.words, self.words * sizeof(uint64_t))
        self.weigh(self.stack, first, self.queens - 1, first, end, 1)

    cdef uint64_t count_with_second(self, uint64_t unit) noexcept nogil:
        cdef int orbits = self.starts.shape[0] - 1, second = unit // orbits
        cdef int first = self.starts[unit % orbits], end = self.starts[unit % orbits + 1]
        cdef const uint64_t* candidates = self.later + first * self.words
        if self.queens == 1:
            self.path_nodes = second == first
            return FULL_WEIGHT * (end - first) if second == first else 0
        if not (candidates[second // 64] & bit(second % 64)):
            return 0
        cdef int wanted = self.queens - 2, count = self.narrow(candidates, second, self.stack)
        self.path_nodes = 1 + count
        while self.path_levels and count and wanted > 3:
            second = self.nth_candidate(second, self.pick(count))
            count = self.narrow(self.stack, second, self.stack)
            wanted -= 1
        if not self.signal.halted:
            self.weigh(self.stack, second, wanted, first, end, 1 + (second < end))
        return 0

    cdef int nth_candidate(self, int last, int n) noexcept nogil:
        cdef int word = last // 64
        while n >= bit_count(self.stack[word]):
            n -= bit_count(self.stack[word])
            word += 1
        return 64 * word + nth_bit(self.stack[word], n)

    cdef inline int narrow(self, const uint64_t* old, int square, uint64_t* new) noexcept nogil:
        """Write the candidates that a queen on `square` leaves, and return how many there are.

        The words of `new` before the square's own word are not written, and so hold stale bits.
        """
        cdef const uint64_t* later = self.later + square * self.words
        cdef int word, count = 0
        for word in range(square // 64, self.words):
            new[word] = old[word] & later[word]
            count += bit_count(new[word])
        return count

    cdef void weigh(
        self, uint64_t* candidates, int last, int wanted, int first, int end, int in_orbit
    ) noexcept nogil:
        """Add the weights of all the ways to place `wanted` more queens after square `last`.

        The first orbit is the squares `first` to `end - 1`, and has `in_orbit` queens so far. Each
        further queen there changes the weight, so that orbit's squares are tried one by one.
        """
        cdef uint64_t* deeper = candidates + self.words
        cdef int square
        for square in range(last + 1, end if wanted else 0):
            if candidates[square // 64] & bit(square % 64):
                candidates[square // 64] ^= bit(square % 64)
                self.narrow(candidates, square, deeper)
                self.weigh(deeper, square, wanted - 1, first, end, in_orbit + 1)
        cdef int count = self.size(candidates, last)
        cdef uint64_t weight = FULL_WEIGHT // in_orbit * (end - first)
        if wanted < 2:
            self.total.add(weight * (count if wanted else 1))
        else:
            self.complete(candidates, last, count, wanted, weight)

    cdef inline int size(self, const uint64_t* candidates, int last) noexcept nogil:
        cdef int word, count = 0
        for word in range(last // 64, self.words):
            count += bit_count(candidates[word])
        return count

    cdef void complete(
        self, uint64_t* candidates, int last, int count, int wanted, uint64_t weight
    ) noexcept nogil:
        """Add `weight` for each way to place `wanted` queens, at least 2, on `count` candidates."""
        cdef uint64_t* deeper = candidates + self.words
        cdef uint64_t total = 0, left
        cdef int word, square, after
        if wanted <= 3 and count >= WORTH_TALLYING:
            total = self.pairs(candidates, last, count)
            if wanted == 3:
                total = self.triples(candidates, last, count, total)
        else:
            for word in range(last // 64, self.words):
                left = candidates[word]
                while left and count >= wanted and not self.signal.halted:
                    square = 64 * word + lowest_bit(left)
                    left &= left - 1
                    count -= 1
                    after = self.narrow(candidates, square, deeper)
                    if wanted == 2:
                        total += after
                    elif after >= wanted - 1:
                        self.complete(deeper, square, after, wanted - 1, weight)
        if total:
            self.total.add(weight * total)

    cdef inline uint64_t pairs(
        self, const uint64_t* candidates, int last, uint64_t count
    ) noexcept nogil:
        """Count the pairs of candidates that share no line, and leave the tallies in `on_line`."""
        cdef uint16_t* on_line = self.on_line
        cdef const int32_t* lines = &self.lines[0, 0]
        cdef uint64_t attacks = 0, left
        cdef size_t word, square, i, twin
        memset(on_line, 0, self.line_count * sizeof(uint16_t))
        for word in range(<size_t>last // 64, <size_t>self.words):
            left = candidates[word]
            while left:
                square = 64 * word + lowest_bit(left)
                left &= left - 1
                for i in range(4):
                    attacks += on_line[lines[4 * square + i]]
                    on_line[lines[4 * square + i]] += 1
                if self.twins:
                    twin = self.twins[square]
                    attacks -= (candidates[twin // 64] >> (twin % 64)) & (twin > square)
        return count * (count - 1) // 2 - attacks

    cdef uint64_t triples(
        self, const uint64_t* candidates, int last, uint64_t count, uint64_t pairs
    ) noexcept nogil:
        """Count the sets of three candidates that share no line.

        Each candidate in turn is the first queen, and adds the pairs among the later candidates
        that it does not attack. Call `self.pairs` first: this method needs its result and its
        tallies.
        """
        cdef uint64_t total = 0, left, attacked, her_pairs, her_count
        cdef uint16_t* her_lines = self.on_line + self.line_count
        cdef const uint64_t* later
        cdef size_t words = self.words, word, other, square
        for word in range(<size_t>last // 64, words):
            left = candidates[word]
            while left and pairs and not self.signal.halted:
                square = 64 * word + lowest_bit(left)
                left &= left - 1
                later = self.later + square * words
                count -= 1
                pairs -= count - self.take_off(square, self.on_line, candidates, later)
                her_pairs = pairs
                her_count = count
                memcpy(her_lines, self.on_line, self.line_count * sizeof(uint16_t))
                for other in range(word, words):
                    attacked = (left if other == word else candidates[other]) & ~later[other]
                    while attacked:
                        her_count -= 1
                        her_pairs -= her_count - self.take_off(
                            64 * other + lowest_bit(attacked), her_lines, candidates, later
                        )
                        attacked &= attacked - 1
                total += her_pairs
        return total

    cdef inline uint64_t take_off(
        self, size_t square, uint16_t* on_line, const uint64_t* candidates, const uint64_t* kept
    ) noexcept nogil:
        """Take a square off the tallies, and return how many of the remaining squares it attacks.

        The remaining squares are the candidates after `square`, and the earlier ones in `kept`.
        """
        cdef const int32_t* lines = &self.lines[square, 0]
        cdef uint64_t attacks = 0
        cdef size_t i, twin
        for i in range(4):
            on_line[lines[i]] -= 1
            attacks += on_line[lines[i]]
        if self.twins:
            twin = self.twins[square]
            if twin > square or kept[twin // 64] & bit(twin % 64):
                attacks -= (candidates[twin // 64] >> (twin % 64)) & 1
        return attacks
