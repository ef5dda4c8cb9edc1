/* The loops that loops.h declares, in the operations of simd/vector.h. */
#include "subsets/loops.h"

TARGET static size_t place(const uint64_t *words, size_t count, uint64_t square, uint64_t *out) {
    const vector lines = splat(square, 1);
    const uint64_t *first = out;
    for (const uint64_t *end = words + count; words < end; words += NQ_SLACK)
        UNROLLED for (size_t i = 0; i < NQ_SLACK; i += sizeof(vector) / 8) {
            const vector taken = differ(load(words + i), lines);
            const unsigned kept = disjoint_lanes(taken, lines, 1);
            store_kept((char *)out, taken, kept, 1);
            out += lanes_in(kept);
        }
    return (size_t)(out - first);
}

/* Add the upper half of the entries to the lower half. Compilers vectorise this loop unaided. */
TARGET NQ_INLINE void fold(uint32_t *entries, size_t half) {
    for (size_t i = 0; i < half; i++) entries[i] += entries[half + i];
}

/* The recursion finishes one half of the tile before it starts the other, so that most of the work
 * stays in the first-level cache. */
TARGET static void sum_supersets(uint32_t *tile, int bits) {
    const size_t half = (size_t)NQ_LANES << (bits - 1);
    if (bits > NQ_LANE_BITS) {
        sum_supersets(tile, bits - 1), sum_supersets(tile + half, bits - 1);
        fold(tile, half);
        return;
    }
    UNROLLED for (size_t size = NQ_LANES; size < NQ_LANES * NQ_LANES; size *= 2)
        UNROLLED for (size_t at = 0; at < NQ_LANES * NQ_LANES; at += 2 * size) fold(tile + at, size);
}

/* The loops are unrolled, so that the bit counts are constants and the sums stay in registers. */
TARGET static void multiply(const uint32_t *black, const uint32_t *white, uint64_t sums[NQ_SUMS]) {
    uint64_t found[NQ_SUMS] = {0};
    UNROLLED for (int i = 0; i < NQ_LANES; i++)
        UNROLLED for (int j = 0; j < NQ_LANES; j++)
            found[nq_bit_count(i * NQ_LANES + j)] +=
                (uint64_t)black[j * NQ_LANES + i] * white[i * NQ_LANES + j];
    memcpy(sums, found, sizeof found);
}

const nq_subsets_loops *FOR_THIS_SET(nq_subsets)(void) {
    static const nq_subsets_loops loops = {place, sum_supersets, multiply};
    prepare_vectors();
    return &loops;
}
