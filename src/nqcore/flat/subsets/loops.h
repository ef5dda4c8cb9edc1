/* The hot loops of subsets.pyx, which says what words and tiles are. */
#ifndef NQ_SUBSETS_LOOPS_H
#define NQ_SUBSETS_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_LANE_BITS 4
#define NQ_LANES (1 << NQ_LANE_BITS)
#define NQ_SUMS (2 * NQ_LANE_BITS + 1)
#define NQ_SLACK 16 /* words that `place` may read or write past the end of a list */

typedef struct {
    /* Copy the words that leave a square free, with that square taken. Returns how many. The list
     * must be followed by NQ_SLACK words of 0. */
    size_t (*place)(const uint64_t *words, size_t count, uint64_t square, uint64_t *out);

    /* Replace each of a tile's 2^bits entries by the sum over the supersets of its index. */
    void (*sum_supersets)(uint32_t *tile, int bits);

    /* Multiply a square block of entries by the transpose of another. Sum k gets the products whose
     * row and column have k set bits between them. */
    void (*multiply)(const uint32_t *black, const uint32_t *white, uint64_t sums[NQ_SUMS]);
} nq_subsets_loops;

NQ_DISPATCH(nq_subsets_loops, nq_subsets)

#endif
