/* The vector loops of the checkerboard kernel, which grow lists of words and count them.
 *
 * A word is a placement of some queens, with a set bit for each diagonal that they leave free. Each
 * word belongs to a slot, which stands for the columns that its first queens took.
 *
 * There are two ways to lay out a list in memory, and each has the same four loops. words.h has
 * the one for short lists, and slabs.h the one for long lists. Both end in last_two.h.
 */
#ifndef NQ_CHECKERBOARD_LOOPS_H
#define NQ_CHECKERBOARD_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_LINES 16       /* the most rows, or columns, of one parity */
#define NQ_MOST_FIELDS 32 /* in a vector */
#define NQ_LANES 8        /* the 64-bit parts of a vector that holds a slab */
#define NQ_PADDING 8      /* a list takes a multiple of this many words */
#define NQ_SLACK 32       /* the words past the lists' capacity that may be read */
#define NQ_NO_PLANE 64    /* a diagonal that is never free */
#define NQ_PAIRS_AHEAD 2  /* the row pairs past the last that are read, to prefetch their counts */
#define NQ_TILES 5        /* counted at once: more save on sums, fewer stay in the first cache */

/* Masks are vectors, by row, column and tile. Column NQ_LINES stays 0: it is never free. */
#define NQ_MASK_ROW ((NQ_LINES + 1) * NQ_TILES)

/* The lists of all the nodes, end to end. A node is a set of rows that have a queen. */
typedef struct {
    uint64_t *words, *buffer;
    size_t capacity, buffer_size; /* of those two, in words */
    /* Where each list starts, and the one before it ends. Whole words have a start for each node.
     * For slabs there is one for each slot of each node, counted in vectors. */
    uint32_t *starts;
    size_t top;                   /* the node that holds each list of the top level in turn */
    int word_bytes;               /* those that hold diagonals */
    int slot_shift;               /* brings down the slot from the top of a whole word */
    size_t slots;                 /* a power of two, up to twice the fields */
} nq_lists;

/* A node, and the row of the queen that is added to its words. */
typedef struct {
    uint16_t node, row;
} nq_source;

/* The rows of the last two queens, how many rows of their parity apart they are, and the row set
 * that they complete. */
typedef struct {
    uint8_t first, second, gap;
    uint16_t target;
} nq_row_pair;

/* The pairs of columns that have the same first column, and where in the list they end. */
typedef struct {
    uint16_t first, end;
} nq_run;

/* What it takes to count the last two queens under one stem. Their columns are offsets in bytes
 * into a row of masks. */
typedef struct {
    uint32_t columns; /* those that any pair has */
    size_t pair_count, run_count;
    nq_run runs[NQ_LINES];
    /* By the rows' gap. Where the two queens would attack each other, the column is never free. */
    uint16_t seconds[NQ_LINES][NQ_LINES * NQ_LINES / 2];
    uint8_t diagonals[NQ_LINES][NQ_LINES][2]; /* by row and column, the square's two bits */
    char *masks;
    char *accumulator; /* vectors of counts, by row set and column pair */
} nq_last_two;

typedef struct {
    /* The 16-bit counts that the accumulator keeps for each row set and column pair. */
    size_t width;

    /* Make node 0's list from `count` whole words, `step` apart. Returns as `grow` does. */
    ptrdiff_t (*plant)(nq_lists *lists, const uint64_t *words, size_t count, size_t step);

    /* Make a node's list: each word of the sources that leaves squares[row] free, with that square
     * taken. A square of 0 is forbidden. Drops all later nodes. Returns the list's length, or -1
     * if it might not fit. The next `count` sources may be read too, to prefetch their lists. */
    ptrdiff_t (*grow)(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                      const uint64_t *squares);

    /* Add to the accumulator the ways to give the top node's words two more queens, in any of these
     * pairs of `rows` and any pair of columns. Returns the OR of every count that it has written. A
     * byte grows by at most 16 * NQ_TILES at a step, so none wraps unless its top bit was set. */
    unsigned (*count)(const nq_last_two *last_two, const nq_lists *lists, size_t length,
                      uint32_t rows, const nq_row_pair *pairs, size_t count);

    /* Turn `count` items of the accumulator, `stride` bytes apart, into an array of `count`
     * entries for each slot, and clear them. The count is a multiple of the fields, and there is
     * room for twice as many arrays as fields. A slot's fields must add up to less than 2^16. */
    void (*take_arrays)(char *vectors, size_t stride, size_t count, size_t slots, uint16_t *arrays);
} nq_layout;

typedef struct {
    size_t fields;
    nq_layout words, slabs; /* slabs have a width of 0 where the CPU lacks their instructions */

    /* The dot product of two arrays of entries below 2^15. It prefetches a third array. */
    uint64_t (*dot)(const uint16_t *a, const uint16_t *b, size_t count, const uint16_t *ahead);
} nq_checkerboard_loops;

NQ_DISPATCH(nq_checkerboard_loops, nq_checkerboard)

/* AVX-512 has faster loops on a CPU for which nq_is_icelake is true. */
#ifdef NQ_X86
const nq_checkerboard_loops *nq_checkerboard_icelake(void);
#else
#define nq_checkerboard_icelake nq_checkerboard_portable
#endif

#endif
