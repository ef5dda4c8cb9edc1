/* The vector loops of the checkerboard kernel. loops_body.h defines them.
 *
 * A word is a placement: a set bit for each diagonal that it leaves free. The word 0 leaves no
 * square free, so it pads lists. Lists are worked side by side, one in each lane, and each
 * NQ_BUNDLE lanes are a bundle that moves in step.
 *
 * Lists are made on the bench, where each lane has a stretch of its own, and every word that is
 * not in a list is 0. From there they are either stored or counted, and both clear the bench.
 * Stored lists lie in the arena, a bundle at a time, in rounds: a round is one vector from each
 * lane of the bundle.
 */
#ifndef NQ_CHECKERBOARD_LOOPS_H
#define NQ_CHECKERBOARD_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_LINES 16       /* the most rows, or columns, of one parity */
#define NQ_BUNDLE 8       /* as many as there are registers for their pointers */
#define NQ_MOST_LANES 32
#define NQ_BENCH_SLACK 32 /* the words past a list's end that a loop may touch */

/* Masks are vectors, by tile, row and column. Column NQ_LINES stays 0: it is never free. */
#define NQ_MASK_ROW (NQ_LINES + 1)
#define NQ_MASK_TILE (NQ_LINES * NQ_MASK_ROW + 1) /* odd, to spread tiles over the cache */
#define NQ_TILES 6 /* counted at once: more save on sums, fewer stay in the first cache */

typedef struct {
    uint64_t *bench;
    size_t stride;                                /* words from one lane to the next */
    uint32_t longest[NQ_MOST_LANES / NQ_BUNDLE]; /* the longest list of each bundle on the bench */
    char *arena;
    size_t capacity;  /* of the arena, in rounds */
    uint32_t *bounds; /* by node and bundle, the round at which its lists start */
} nq_lists;

/* A stored node, and the row of the queen that is added to its words. */
typedef struct {
    uint16_t node, row;
} nq_source;

/* The rows of the last two queens, how many rows of their parity apart they are, and the row set
 * that they complete. */
typedef struct {
    uint8_t first, second, gap;
    uint16_t target;
} nq_row_pair;

/* The columns of the last two queens, as offsets in bytes into a row of masks. */
typedef struct {
    uint16_t first, second;
} nq_column_pair;

/* What is the same for every row set under one prefix. */
typedef struct {
    int digits;       /* the 16-bit parts of a word that are in use */
    uint32_t columns; /* those that any pair has */
    size_t pair_count;
    /* By the rows' gap. Where the two queens would attack each other, a column is never free. */
    nq_column_pair pairs[NQ_LINES][NQ_LINES * NQ_LINES / 4];
    uint8_t diagonals[NQ_LINES][NQ_LINES][2]; /* by row and column, the square's two bits */
    char *masks;
    char *slice;      /* vectors of 16-bit counts, by row set and column pair */
} nq_leaf;

typedef struct {
    size_t lanes; /* the 16-bit fields in a vector */

    /* Put on the bench each word of the sources that leaves squares[row] free, with that square
     * taken. Returns 0 if they might not fit. */
    int (*grow)(nq_lists *lists, const nq_source *sources, size_t count, const uint64_t *squares);

    /* Move the bench's lists to a node, which drops all later nodes. Returns 0 if they do not fit. */
    int (*store)(nq_lists *lists, size_t node);

    /* Add to the slice the ways to give the bench's words two more queens, in any of these pairs
     * of `rows` and any of the leaf's pairs of columns. Returns the OR of every count that it has
     * written; none grows by more than 2^9 at a step, so none wraps without first reaching 2^15. */
    unsigned (*count)(nq_lists *lists, const nq_leaf *leaf, uint32_t rows, const nq_row_pair *pairs,
                      size_t count);

    /* Turn `count` vectors, `stride` bytes apart, into one line of `count` fields for each lane,
     * and clear them. The count is a multiple of the lanes. */
    void (*take_lines)(char *vectors, size_t stride, size_t count, uint16_t *lines);

    /* The dot product of two lines of fields below 2^15. */
    uint64_t (*dot)(const uint16_t *a, const uint16_t *b, size_t count);
} nq_checkerboard_loops;

NQ_DISPATCH(nq_checkerboard_loops, nq_checkerboard)

#endif
