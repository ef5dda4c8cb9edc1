/* The vector loops of the join. loops_body.h defines them.
 *
 * A list is an array of words: 64 bits each if `wide`, else 32. Every loop may read and write up
 * to NQ_SLACK bytes past the end of a list, so callers leave that much room.
 */
#ifndef NQ_JOIN_LOOPS_H
#define NQ_JOIN_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_SLACK 4096
#define NQ_TILE_BITS 48

typedef struct {
    char *start;
    size_t count;
} nq_words;

typedef struct {
    nq_words few, many;
} nq_crossing;

typedef struct {
    /* How many words one tile holds: the bits in a vector. */
    size_t tile_size;

    /* For each job, write x | y for each x of `few` and y of `many` that share no bit. Returns
     * the end. */
    char *(*cross)(const nq_crossing *jobs, size_t count, int wide, char *out);

    /* Write the words that lack bit `position`, then those that have it. The bit itself is cut
     * out: those above it move down by one. Returns how many words lack it. */
    size_t (*split)(const char *words, size_t count, int position, int wide, char *out);

    /* Cut up to seven of the `unused` bits out of words of `bits` bits, in place, and return how
     * many bits are left. Before and after, words are wide if and only if bits > 32. */
    int (*pack)(char *words, size_t count, int bits, uint64_t unused);

    /* Make wide words narrow, in place. */
    void (*narrow)(char *words, size_t count);

    /* Count the pairs of a word of `tile` (at most tile_size) and a word of `queries` that share
     * no bit. All words are below 2^bits, where bits <= NQ_TILE_BITS; they are wide if and
     * only if bits > 32. */
    uint64_t (*match)(const char *tile, size_t tile_count, const char *queries, size_t query_count,
                      int bits);
} nq_loops;

NQ_DISPATCH(nq_loops, nq_join_loops)

#endif
