/* The interface of the row search. rows.pxi describes nodes, stacks and paths. */
#ifndef NQ_BACKTRACK_LOOPS_H
#define NQ_BACKTRACK_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

/* One pass expands this many nodes. That is enough to hide the mispredicted end of the loop, and
 * few enough to stay in the cache. */
#define NQ_BATCH 256
/* A stack has less than two batches, and a loop may write one vector past its top. */
#define NQ_ROOM (2 * NQ_BATCH + 16)
#define NQ_COLUMN_BITS 5

/* The words of a node. NQ_TAG is the low half of a path, and NQ_HIGH its high half. */
enum { NQ_OPEN, NQ_LEFT, NQ_RIGHT, NQ_UNTRIED, NQ_TAG, NQ_HIGH };
/* How many of those words a search uses: the masks alone, a tag that children inherit, or a path
 * that gains each queen's column. */
enum { NQ_BARE = NQ_TAG, NQ_TAGGED, NQ_TRACED };

typedef struct {
    uint32_t words[NQ_TRACED][NQ_ROOM]; /* a stack for each word of this row's nodes */
    size_t count;
    uint32_t allowed; /* the columns where this row's queen may stand */
    uint32_t overdue; /* the columns that must be taken before this row */
} nq_row;

typedef struct {
    /* Give each of the top NQ_BATCH nodes of rows[0] its lowest untried square. A parent stays if it
     * has more to try. Its child goes to rows[1] if it has a free square both there and in rows[2].
     * `wrap` is n - 1 on the torus, and 0 on a flat board.
     *
     * If rows[1] `is_last`, there is no rows[2], and bare children are not stored. The result is
     * then the number of their free squares, and otherwise it is 0. */
    uint32_t (*expand)(nq_row *rows, int wrap, int words, int is_last);
} nq_backtrack_loops;

NQ_DISPATCH(nq_backtrack_loops, nq_backtrack)

#endif
