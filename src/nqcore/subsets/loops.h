/* The interface of the hot loops of subsets.pxi. That file defines words and tiles. */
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
    /* Place a queen on `square`: copy each word that leaves the square free, and clear the square's
     * bits in the copy. Returns the number of copies. The input list must be followed by NQ_SLACK
     * words of 0. */
    size_t (*place)(const uint64_t *words, size_t count, uint64_t square, uint64_t *out);

    /* Replace each of a tile's 2^bits entries by the sum over the supersets of its index. */
    void (*sum_supersets)(uint32_t *tile, int bits);

    /* Multiply a square block of entries, entry by entry, by the transpose of another block.
     * sums[k] gets the products whose row index and column index have k set bits in all. */
    void (*multiply)(const uint32_t *black, const uint32_t *white, uint64_t sums[NQ_SUMS]);
} nq_subsets_loops;

NQ_DISPATCH(nq_subsets_loops, nq_subsets)

#endif
