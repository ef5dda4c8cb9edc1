"""A plain search that counts the units of every backtracking scheme, for audits.

A piece is a queen, or a symmetric set of queens, and is given as the numbers of the lines that it
takes. The task is to choose a given number of pieces that share no line. Pieces with the same first
line form a group, and at most one piece of a group can be chosen. Each step takes the smallest
group, tries each of its pieces, and then tries leaving the group out. The search uses no bit masks
and no symmetries.
"""


@cython.final
cdef class Choices:
    """The ways to choose `wanted` of `pieces`, which are sorted by their first line."""

    cdef Memory memory
    cdef Signal signal
    cdef const int32_t[:, ::1] pieces
    cdef int wanted
    cdef char* taken
    cdef int32_t* candidates

    def __cinit__(self, const int32_t[:, ::1] pieces, int lines, int wanted):
        self.memory = Memory()
        self.pieces = pieces
        self.wanted = wanted
        self.taken = <char*>self.memory.take(lines, 1)
        self.candidates = <int32_t*>self.memory.take(len(pieces) * (wanted + 1), sizeof(int32_t))

    def count(self, Signal signal not None) -> int:
        cdef int count = self.pieces.shape[0], i
        cdef uint64_t total
        self.signal = signal
        with nogil:
            for i in range(count):
                self.candidates[i] = i
            total = self.search(self.candidates, count, 0)
        return total

    cdef uint64_t search(self, int32_t* candidates, int count, int depth) noexcept nogil:
        cdef int32_t* rest = candidates + count
        cdef int start = 0, end = 0, groups, i
        cdef uint64_t total = 0
        if depth == self.wanted:
            return 1
        if depth + 1 == self.wanted:
            return count
        while not self.signal.halted:
            groups = self.smallest_group(candidates, count, &start, &end)
            if groups < self.wanted - depth:
                break
            for i in range(start, end):
                total += self.search(
                    rest, self.compatible(candidates, count, candidates[i], rest), depth + 1
                )
            for i in range(end, count):
                candidates[i - (end - start)] = candidates[i]
            count -= end - start
        return total

    cdef int smallest_group(
        self, const int32_t* candidates, int count, int* start, int* end
    ) noexcept nogil:
        """Set the bounds of the smallest group, and return how many groups there are."""
        cdef int groups = 0, first = 0, i
        for i in range(1, count + 1):
            if i == count or self.pieces[candidates[i], 0] != self.pieces[candidates[first], 0]:
                if not groups or i - first < end[0] - start[0]:
                    start[0], end[0] = first, i
                groups += 1
                first = i
        return groups

    cdef int compatible(
        self, const int32_t* candidates, int count, int piece, int32_t* out
    ) noexcept nogil:
        cdef int width = self.pieces.shape[1], kept = 0, i, j
        cdef char clash
        for j in range(width):
            self.taken[self.pieces[piece, j]] = True
        for i in range(count):
            clash = False
            for j in range(width):
                clash |= self.taken[self.pieces[candidates[i], j]]
            out[kept] = candidates[i]
            kept += not clash
        for j in range(width):
            self.taken[self.pieces[piece, j]] = False
        return kept
