/* The interface of the join's vector loops. loops_body.h defines the loops.
 *
 * A list is an array of words. A word has 64 bits if the list is `wide`, and 32 bits otherwise.
 * Every loop may read and write up to NQ_SLACK bytes past the end of a list, so callers must leave
 * that much room.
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
    /* A tile is a piece of a list that is matched in one go. It holds up to this many words, which
     * is the number of bits in a vector. */
    size_t tile_size;

    /* For each job, write x | y for every x in `few` and y in `many` that share no bit. Returns the
     * end of the output. */
    char *(*cross)(const nq_crossing *jobs, size_t count, int wide, char *out);

    /* Write the words that lack bit `position`, and then the words that have it. The bit itself is
     * cut out, so the higher bits move down by one. Returns how many words lack the bit. */
    size_t (*split)(const char *words, size_t count, int position, int wide, char *out);

    /* Cut up to seven of the `unused` bits out of words of `bits` bits, in place, and return how
     * many bits are left. Both before and after, words are wide exactly if they have over 32
     * bits. */
    int (*pack)(char *words, size_t count, int bits, uint64_t unused);

    /* Make wide words narrow, in place. */
    void (*narrow)(char *words, size_t count);

    /* Count the pairs of a word in `tile` and a word in `queries` that share no bit. The tile has
     * at most tile_size words. All words are below 2^bits, where bits <= NQ_TILE_BITS. They are
     * wide if and only if bits > 32. */
    uint64_t (*match)(const char *tile, size_t tile_count, const char *queries, size_t query_count,
                      int bits);
} nq_loops;

NQ_DISPATCH(nq_loops, nq_join_loops)

#endif
