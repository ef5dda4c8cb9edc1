/* The loops of loops.h, written once in the operations of simd/vector.h. Each join_*.c file
 * compiles them for one instruction set. */
#include "join/loops.h"
#include "simd/transpose.h"

/* `match` looks words up in tables, a chunk of bits at a time. With six bits in a chunk, a tile's
 * tables fit in the first-level cache. Seven bits would save too few lookups to pay. */
enum { CHUNK_BITS = 6, MOST_CHUNKS = NQ_TILE_BITS / CHUNK_BITS };

NQ_INLINE size_t word_size(int wide) { return wide ? 8 : 4; }

NQ_INLINE uint64_t word_at(const char *address, int wide) {
    uint64_t long_word;
    uint32_t short_word;
    if (wide) return memcpy(&long_word, address, 8), long_word;
    return memcpy(&short_word, address, 4), short_word;
}

NQ_INLINE void put_word(char *address, uint64_t word, int wide) {
    uint32_t short_word = (uint32_t)word;
    memcpy(address, wide ? (void *)&word : (void *)&short_word, word_size(wide));
}

/* Making lists */

TARGET NQ_INLINE char *cross_words(const nq_crossing *jobs, size_t count, const int wide, char *out) {
    const size_t size = word_size(wide), lanes = sizeof(vector) / size;
    for (const nq_crossing *job = jobs; job < jobs + count; job++) {
        const char *few = job->few.start, *few_end = few + job->few.count * size;
        const char *many = job->many.start;
        for (ptrdiff_t left = (ptrdiff_t)job->many.count; left > 0; left -= lanes) {
            unsigned live = (1u << ((size_t)left < lanes ? (size_t)left : lanes)) - 1;
            vector words = load(many);
            many += sizeof(vector);
            for (const char *next = few; next < few_end; next += size) {
                vector other = splat(word_at(next, wide), wide);
                unsigned fits = disjoint_lanes(words, other, wide) & live;
                store_kept(out, either(words, other), fits, wide);
                out += lanes_in(fits) * size;
            }
        }
    }
    return out;
}

TARGET static char *cross(const nq_crossing *jobs, size_t count, int wide, char *out) {
    return wide ? cross_words(jobs, count, 1, out) : cross_words(jobs, count, 0, out);
}

TARGET NQ_INLINE size_t split_words(const char *words, size_t count, int position, const int wide,
                                    char *out) {
    const size_t size = word_size(wide);
    const uint64_t chosen = nq_bit(position), below = chosen - 1;
    const vector chosen_lanes = splat(chosen, wide), below_lanes = splat(below, wide);
    const char *end = words + count * size;
    char *front = out, *back = out + count * size;
    /* A vector store must not overwrite finished words. So first move single words until only whole
     * vectors are left. The gap between `front` and `back` is then whole vectors too. */
    for (; (size_t)(end - words) % sizeof(vector); words += size) {
        uint64_t word = word_at(words, wide), rest = (word & below) | ((word >> 1) & ~below);
        size_t has_it = (word >> position) & 1;
        put_word(front, rest, wide);
        put_word(back - size, rest, wide);
        front += (1 - has_it) * size;
        back -= has_it * size;
    }
    for (; words < end; words += sizeof(vector)) {
        vector some = load(words), rest = blend(below_lanes, some, shift_down(some, 1, wide));
        unsigned lack_it = disjoint_lanes(some, chosen_lanes, wide);
        store_split(front, back, rest, lack_it, wide);
        front += lanes_in(lack_it) * size;
        back -= sizeof(vector) - lanes_in(lack_it) * size;
    }
    NQ_ASSERT(front == back);
    return (size_t)(front - out) / size;
}

TARGET static size_t split(const char *words, size_t count, int position, int wide, char *out) {
    NQ_ASSERT(0 <= position && position < (wide ? 64 : 32));
    return wide ? split_words(words, count, position, 1, out)
                : split_words(words, count, position, 0, out);
}

/* A bit that has j cut bits below it must move down j places. Three steps, of 1, 2 and 4 places,
 * cover every j up to 7. `lands[step]` marks the places that receive a bit in that step. */
enum { STEPS = 3 };

TARGET NQ_INLINE void pack_words(char *words, size_t count, const uint64_t *lands, uint64_t kept,
                                 const int wide, const int narrow) {
    const vector kept_lanes = splat(kept, wide);
    const char *end = words + count * word_size(wide);
    vector landing[STEPS];
    UNROLLED for (int step = 0; step < STEPS; step++) landing[step] = splat(lands[step], wide);
    for (char *out = words; words < end; words += sizeof(vector)) {
        vector some = load(words);
        UNROLLED for (int step = 0; step < STEPS; step++)
            some = blend(landing[step], shift_down(some, 1 << step, wide), some);
        some = both(some, kept_lanes);
        if (narrow) store_low_halves(out, some);
        else store(out, some);
        out += sizeof(vector) >> narrow;
    }
}

TARGET static int pack(char *words, size_t count, int bits, uint64_t unused) {
    uint64_t lands[STEPS] = {0}, rest = nq_low_bits(bits);
    int cuts = 0;
    for (unused &= rest;; cuts++) {
        int last = !unused || cuts == (1 << STEPS) - 1;
        uint64_t cut = unused & (0 - unused), run = last ? rest : rest & (cut - 1);
        for (int step = 0; step < STEPS; step++)
            lands[step] |= (cuts >> step) & 1 ? run >> (cuts % (2 << step)) : 0;
        if (last) break;
        rest ^= run | cut;
        unused ^= cut;
    }
    const uint64_t kept = nq_low_bits(bits - cuts);
    if (bits <= 32) pack_words(words, count, lands, kept, 0, 0);
    else if (bits - cuts <= 32) pack_words(words, count, lands, kept, 1, 1);
    else pack_words(words, count, lands, kept, 1, 0);
    return bits - cuts;
}

TARGET static void narrow(char *words, size_t count) {
    for (size_t done = 0; done < 8 * count; done += sizeof(vector))
        store_low_halves(words + done / 2, load(words + done));
}

/* Matching a tile
 *
 * The tile is transposed into planes. Plane p is a vector with one bit for each word of the tile,
 * set if that word has bit p. A query is a word of the other list, and is cut into chunks. For each
 * value of each chunk, a table entry marks the tile's words that share no bit with that value. The
 * AND of a query's entries then marks the words that share no bit with the whole query.
 */

/* Make the planes 0 to bits - 1. The work goes eight vectors at a time, so that they stay in
 * registers. The first loop moves whole bytes, and the second moves the bits within bytes. In each
 * plane, word i lands in lane i % lanes, at bit i / lanes. */
TARGET NQ_INLINE void transpose_words(const char *tile, int bits, const int wide, vector *planes) {
    const int bytes = (int)word_size(wide);
    vector rows[8];
    for (int p = 0; p < 8; p++) {
        UNROLLED for (int i = 0; i < bytes; i++) rows[i] = load(tile + (p + 8 * i) * sizeof(vector));
        if (wide) exchange_bits(rows, bytes, 4, 32);
        exchange_bits(rows, bytes, 2, 16);
        exchange_bits(rows, bytes, 1, 8);
        UNROLLED for (int i = 0; i < bytes; i++) planes[p + 8 * i] = rows[i];
    }
    for (int p = 0; p < bits; p += 8) {
        UNROLLED for (int i = 0; i < 8; i++) rows[i] = planes[p + i];
        transpose_bits(rows, 8);
        UNROLLED for (int i = 0; i < 8; i++) planes[p + i] = rows[i];
    }
}

/* Return a mask of the bits in a plane that stand for the tile's first `count` words. */
TARGET NQ_INLINE vector places_of(size_t count, const int wide) {
    const size_t lanes = sizeof(vector) / word_size(wide);
    const uint64_t fewer = nq_low_bits((int)(count / lanes));
    static const uint32_t edge[32] = {~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u,
                                      ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u};
    return blend(load(edge + 16 - ((count % lanes) << wide)), splat((fewer << 1) | 1, wide),
                 splat(fewer, wide));
}

/* Fill the table of one chunk, which has 2^bits entries, but never fewer than eight. */
TARGET NQ_INLINE void tabulate(const vector *planes, int bits, vector in_use, vector *table) {
    vector first[8];
    first[0] = in_use;
    UNROLLED for (int value = 1; value < 8; value++)
        first[value] = without(first[value & (value - 1)], planes[nq_lowest_bit(value)]);
    UNROLLED for (int value = 0; value < 8; value++) table[value] = first[value];
    for (int high = 8; bits > 3 && high < 1 << bits; high += 8) {
        vector base = without(table[high & (high - 1)], planes[nq_lowest_bit(high)]);
        UNROLLED for (int value = 0; value < 8; value++)
            table[high + value] = both(base, first[value]);
    }
}

/* Look up one chunk of a query. The entry's byte offset comes from a rotation and a mask. A shift
 * would also work, but x86 can rotate without first copying the query. */
TARGET NQ_INLINE vector entry(const vector *tables, uint64_t query, const int chunk) {
    const int turn = (chunk * CHUNK_BITS - nq_lowest_bit(sizeof(vector))) & 63;
    const uint64_t turned = (query >> turn) | (query << (-turn & 63));
    const char *table = (const char *)(tables + (chunk << CHUNK_BITS));
    return *(const vector *)(table + (turned & (nq_low_bits(CHUNK_BITS) * sizeof(vector))));
}

TARGET NQ_INLINE vector look_up(const vector *tables, uint64_t query, const int chunks) {
    vector matches = entry(tables, query, 0);
    UNROLLED for (int chunk = 1; chunk < chunks; chunk++)
        matches = both(matches, entry(tables, query, chunk));
    return matches;
}

/* A carry-save adder: add two vectors of bits to `digits`, and return the carries. */
TARGET NQ_INLINE vector add_two(vector *digits, vector a, vector b) {
    vector carries = majority(*digits, a, b);
    *digits = xor3(*digits, a, b);
    return carries;
}

TARGET NQ_INLINE uint64_t sum_of_lanes(vector sums) {
    uint64_t lanes[sizeof(vector) / 8], total = 0;
    memcpy(lanes, &sums, sizeof sums);
    for (size_t lane = 0; lane < sizeof(vector) / 8; lane++) total += lanes[lane];
    return total;
}

TARGET NQ_INLINE uint64_t count_matches(const vector *tables, const char *queries, size_t count,
                                        const int chunks, const int wide) {
    const vector zero = splat(0, 0);
    vector ones = zero, twos = zero, fours = zero, eights = zero, singles = zero;
#define MATCHES(i) look_up(tables, word_at(queries + (i) * word_size(wide), wide), chunks)
    for (; count >= 8; count -= 8, queries += 8 * word_size(wide)) {
        vector a = add_two(&ones, MATCHES(0), MATCHES(1));
        vector b = add_two(&twos, a, add_two(&ones, MATCHES(2), MATCHES(3)));
        vector c = add_two(&ones, MATCHES(4), MATCHES(5));
        vector d = add_two(&twos, c, add_two(&ones, MATCHES(6), MATCHES(7)));
        eights = add_bit_counts(eights, add_two(&fours, b, d));
    }
    while (count--) singles = add_bit_counts(singles, MATCHES(count));
#undef MATCHES
    return 8 * sum_of_lanes(eights) + 4 * sum_of_lanes(add_bit_counts(zero, fours)) +
           2 * sum_of_lanes(add_bit_counts(zero, twos)) +
           sum_of_lanes(add_bit_counts(singles, ones));
}

TARGET NQ_INLINE uint64_t match_words(const char *tile, size_t tile_count, const char *queries,
                                      size_t count, int bits, const int wide) {
    vector planes[64], tables[MOST_CHUNKS << CHUNK_BITS];
    const vector in_use = places_of(tile_count, wide);
    const int chunks = bits <= 4 * CHUNK_BITS ? 4 : (bits + CHUNK_BITS - 1) / CHUNK_BITS;
    transpose_words(tile, bits, wide, planes);
    for (int chunk = 0; chunk < chunks; chunk++) {
        int left = bits - chunk * CHUNK_BITS;
        tabulate(planes + chunk * CHUNK_BITS, left < CHUNK_BITS ? left : CHUNK_BITS, in_use,
                 tables + (chunk << CHUNK_BITS));
    }
    /* Passing the number of chunks as a literal lets the compiler unroll the lookup. */
    if (!wide && chunks == 4) return count_matches(tables, queries, count, 4, wide);
    if (!wide && chunks == 5) return count_matches(tables, queries, count, 5, wide);
    if (!wide || chunks == 6) return count_matches(tables, queries, count, 6, wide);
    if (chunks == 7) return count_matches(tables, queries, count, 7, wide);
    return count_matches(tables, queries, count, MOST_CHUNKS, wide);
}

TARGET static uint64_t match(const char *tile, size_t tile_count, const char *queries, size_t count,
                             int bits) {
    NQ_ASSERT(tile_count <= 8 * sizeof(vector) && bits <= NQ_TILE_BITS);
    return bits > 32 ? match_words(tile, tile_count, queries, count, bits, 1)
                     : match_words(tile, tile_count, queries, count, bits, 0);
}

const nq_loops *FOR_THIS_SET(nq_join_loops)(void) {
    static const nq_loops loops = {8 * sizeof(vector), cross, split, pack, narrow, match};
    prepare_vectors();
    return &loops;
}
