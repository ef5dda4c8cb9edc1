/* The vector loops of the checkerboard kernel. loops_body.h defines them.
 *
 * A word is a placement: a set bit for each diagonal that it leaves free, and in its top bits the
 * number of its slot, which tells its column pattern. The word 0 leaves no square free, so it pads
 * lists.
 *
 * A list mixes the slots until it is counted. Then its words are scattered into a buffer, where
 * position p belongs to slot p mod slots, and empty positions hold 0. A row of the buffer has a
 * position for each 16-bit field of a vector, and a tile is 8 or 16 rows. A tile is transposed, so
 * that each field has one bit from each row, and every count is then a popcount of a field.
 *
 * With twice as many slots as fields, even and odd rows belong to different slots. They go to
 * different bytes of a field, so the counts are then narrow: one in each byte.
 */
#ifndef NQ_CHECKERBOARD_LOOPS_H
#define NQ_CHECKERBOARD_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_LINES 16       /* the most rows, or columns, of one parity */
#define NQ_MOST_FIELDS 32 /* in a vector */
#define NQ_PADDING 8      /* a list takes a multiple of this many words */
#define NQ_NO_PLANE 64    /* a diagonal that is never free */
#define NQ_PAIRS_AHEAD 2  /* the row pairs past the last that are read, to prefetch their counts */
#define NQ_TILES 5        /* counted at once: more save on sums, fewer stay in the first cache */

/* Masks are vectors, by row, column and tile. Column NQ_LINES stays 0: it is never free. */
#define NQ_MASK_ROW ((NQ_LINES + 1) * NQ_TILES)

typedef struct {
    uint64_t *words;
    size_t capacity;
    uint32_t *starts; /* by node: where its list starts, and the one before it ends */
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

/* What it takes to count the last two queens under one prefix. Their columns are offsets in bytes
 * into a row of masks. */
typedef struct {
    int word_bytes; /* those that hold diagonals */
    int slot_shift; /* brings down a word's slot */
    size_t slots;   /* a power of two, up to twice the fields */
    uint32_t columns; /* those that any pair has */
    size_t pair_count, run_count;
    nq_run runs[NQ_LINES];
    /* By the rows' gap. Where the two queens would attack each other, the column is never free. */
    uint16_t seconds[NQ_LINES][NQ_LINES * NQ_LINES / 2];
    uint8_t diagonals[NQ_LINES][NQ_LINES][2]; /* by row and column, the square's two bits */
    uint64_t *buffer; /* whole tiles, with room for all of a list's words in one slot */
    char *masks;
    char *accumulator; /* vectors of counts, by row set and column pair */
} nq_last_two;

typedef struct {
    size_t fields;

    /* Make a node's list: each word of the sources that leaves squares[row] free, with that square
     * taken. A square of 0 is forbidden. Drops all later nodes. Returns the number of words, or -1
     * if they might not fit. The next `count` sources are read too, to prefetch their lists. */
    ptrdiff_t (*grow)(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                      const uint64_t *squares);

    /* Add to the accumulator the ways to give some words two more queens, in any of these pairs of
     * `rows` and any pair of columns. Returns the OR of every count that it has written; a byte
     * grows by at most 16 * NQ_TILES at a step, so none wraps unless its top bit was set. */
    unsigned (*count)(const nq_last_two *last_two, const uint64_t *words, size_t length,
                      uint32_t rows, const nq_row_pair *pairs, size_t count);

    /* Turn `count` vectors of the accumulator, `stride` bytes apart, into an array of `count`
     * entries for each slot, and clear them. The count is a multiple of the fields, and there is
     * room for twice as many arrays as fields. A slot's fields must add up to less than 2^16. */
    void (*take_arrays)(char *vectors, size_t stride, size_t count, size_t slots, uint16_t *arrays);

    /* The dot product of two arrays of entries below 2^15. It prefetches a third array. */
    uint64_t (*dot)(const uint16_t *a, const uint16_t *b, size_t count, const uint16_t *ahead);
} nq_checkerboard_loops;

NQ_DISPATCH(nq_checkerboard_loops, nq_checkerboard)

#endif
