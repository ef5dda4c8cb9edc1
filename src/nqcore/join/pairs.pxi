"""Count the pairs of words, one from each of two lists, that share no bit.

Two words that both have some bit need never be compared. So split each list into the words with
that bit and the words without it:

    pairs(A, B) = pairs(A without, B) + pairs(A with, B without)

No pair on the right-hand side shares the bit, so the bit is cut out and the words get shorter. When
a further split would not pay, one list is cut into tiles (see loops.h), and a vector loop matches
each tile against the other list. The choices made here change only the time, and never the count.
"""


cdef struct Matcher:
    const Loops* loops
    char* limit                # where the scratch space ends
    volatile int* halted


cdef enum:
    # Splitting two lists all the way down takes this multiple of their size in scratch space.
    SCRATCH_FACTOR = 3
    # Costs are measured in lookups. A lookup matches one word against one tile.
    TABLE_COST = 130      # the cost of making a tile's tables
    # The fixed cost of a split. A split also costs about one lookup for every 32 bits that it
    # moves.
    SPLIT_COST = 100
    FEW_PAIRS = 100       # Up to this many pairs, trying every pair is faster than making tables.
    # Either list can be A in the formula above. If the shorter list fills at most this many tiles,
    # both choices are priced by the tiles that they fill.
    FEW_TILES = 3
    # A split chooses among this many of the highest bits, which are the most central diagonals.
    CANDIDATES = 16
    # The bit is chosen from a sample of each list. More samples choose better but take longer.
    FEW_SAMPLES = 32
    MOST_SAMPLES = 255    # The counts of a sample must fit in a byte.

# Byte i of `SPREAD[b]` is bit i of b. So adding up entries counts eight bits at once.
cdef uint64_t SPREAD[256]
cdef int byte
for byte in range(256):
    SPREAD[byte] = (SPREAD[byte >> 1] << 8) | (byte & 1)


cdef inline uint64_t word_at(Words words, size_t index, bint wide) noexcept nogil:
    return (<uint64_t*>words.start)[index] if wide else (<uint32_t*>words.start)[index]


cdef inline Words part(Words words, size_t first, size_t end, bint wide) noexcept nogil:
    return Words(words.start + size_of(first, wide), end - first)


cdef inline void sample_bits(
    Words words, size_t samples, int lowest, bint wide, uint64_t* counts
) noexcept nogil:
    """Count how many of some evenly spaced words have each candidate bit. Each count is a byte."""
    cdef size_t step = (words.count << 8) // samples, i
    cdef uint64_t word, low = 0, high = 0
    for i in range(samples):
        word = word_at(words, (i * step) >> 8, wide) >> lowest
        low += SPREAD[word & 255]
        high += SPREAD[(word >> 8) & 255]
    counts[0] = low
    counts[1] = high


cdef int best_bit(Words a, Words b, int bits) noexcept nogil:
    """Return the candidate bit that the most pairs share, as far as a sample can tell."""
    cdef int lowest = bits - CANDIDATES, i
    cdef size_t samples = min(<size_t>MOST_SAMPLES, FEW_SAMPLES + (a.count + b.count) // 128)
    cdef uint64_t in_a[2]
    cdef uint64_t in_b[2]
    cdef uint64_t clashes, best = 0
    sample_bits(a, samples, lowest, bits > 32, in_a)
    sample_bits(b, samples, lowest, bits > 32, in_b)
    for i in range(CANDIDATES):
        clashes = ((in_a[i // 8] >> (i % 8 * 8)) & 255) * ((in_b[i // 8] >> (i % 8 * 8)) & 255)
        best = max(best, clashes * CANDIDATES + i)
    return lowest + best % CANDIDATES


cdef inline size_t tile_cost(const Loops* loops, size_t tabled, size_t queries) noexcept nogil:
    return (tabled + loops.tile_size - 1) // loops.tile_size * (TABLE_COST + queries)


cdef inline size_t match_cost(const Loops* loops, size_t a, size_t b) noexcept nogil:
    return min(tile_cost(loops, a, b), tile_cost(loops, b, a))


cdef uint64_t match_tiles(const Loops* loops, Words a, Words b, int bits) noexcept nogil:
    cdef uint64_t total = 0
    cdef size_t count
    if tile_cost(loops, b.count, a.count) < tile_cost(loops, a.count, b.count):
        a, b = b, a
    while a.count:
        count = min(loops.tile_size, a.count)
        total += loops.match(a.start, count, b.start, b.count, bits)
        a = part(a, count, a.count, bits > 32)
    return total


cdef uint64_t try_all(Words a, Words b, bint wide) noexcept nogil:
    cdef uint64_t total = 0
    cdef size_t i, j
    for i in range(a.count):
        for j in range(b.count):
            total += not (word_at(a, i, wide) & word_at(b, j, wide))
    return total


cdef uint64_t count_disjoint(
    const Matcher* matcher, Words a, Words b, int bits, char* scratch
) noexcept nogil:
    """Count the pairs of words of `bits` bits that share no bit. The lists are not changed.

    The words are wide if bits > 32.
    """
    cdef const Loops* loops = matcher.loops
    cdef bint wide = bits > 32
    if a.count > b.count:
        a, b = b, a
    if not a.count or matcher.halted[0]:
        return 0
    if a.count * b.count <= FEW_PAIRS:
        return try_all(a, b, wide)

    cdef size_t words = a.count + b.count
    # Split only if the deeper splits will fit too. Running out of space there would cost far more.
    cdef bint fits = scratch + SCRATCH_FACTOR * size_of(words, wide) <= matcher.limit
    cdef bint pays = match_cost(loops, a.count, b.count) > SPLIT_COST + words + wide * words // 2
    if bits < CANDIDATES or (bits <= TILE_BITS and not pays):
        return match_tiles(loops, a, b, bits)
    if fits:
        return split_and_count(matcher, a, b, bits, scratch)
    return (
        count_disjoint(matcher, a, part(b, 0, b.count // 2, wide), bits, scratch)
        + count_disjoint(matcher, a, part(b, b.count // 2, b.count, wide), bits, scratch)
    )


cdef inline uint64_t split_and_count(
    const Matcher* matcher, Words a, Words b, int bits, char* scratch
) noexcept nogil:
    """Split copies of both lists, and count the two smaller problems. `a` is the shorter list."""
    cdef const Loops* loops = matcher.loops
    cdef bint wide = bits > 32
    invariant(scratch + size_of(a.count + b.count, wide) <= matcher.limit)
    cdef int position = best_bit(a, b, bits)
    cdef size_t a_without = loops.split(a.start, a.count, position, wide, scratch)
    cdef size_t b_without = loops.split(
        b.start, b.count, position, wide, scratch + size_of(a.count, wide)
    )
    invariant(a_without <= a.count and b_without <= b.count)
    bits -= 1
    if bits == 32:
        loops.narrow(scratch, a.count + b.count)
        wide = False
    a.start = scratch
    b.start = scratch + size_of(a.count, wide)
    scratch = b.start + size_of(b.count, wide)
    scratch += -<size_t>scratch % 64

    # Either list can be A in the module's formula. Choose the longer list, unless the shorter list
    # is small and choosing it fills the tiles better.
    if a.count > FEW_TILES * loops.tile_size or (
        match_cost(loops, a.count, b_without) + match_cost(loops, a_without, b.count - b_without)
        < match_cost(loops, a_without, b.count) + match_cost(loops, a.count - a_without, b_without)
    ):
        a, b, a_without, b_without = b, a, b_without, a_without
    return count_disjoint(matcher, part(a, 0, a_without, wide), b, bits, scratch) + count_disjoint(
        matcher, part(a, a_without, a.count, wide), part(b, 0, b_without, wide), bits, scratch
    )
