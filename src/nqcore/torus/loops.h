/* Search an exact cover a batch of nodes at a time. loops_body.h defines the search.
 *
 * A node is a partly filled board, as a string of bits. Each line has a bit, which is set while the
 * line is open. Nodes come in two sizes:
 *
 *   short  128 bits. A square is free if five given bits are set: its four lines' and its cell's.
 *          A cell that lacks k queens is a field of k set bits, which are cleared from the lowest
 *          up. So a child is `parent & (parent - move)`, where the move has the lowest bit of each
 *          of the square's five fields.
 *   long   384 bits. Each square has a bit of its own too, and a child is `parent & move`. So a
 *          queen can rule out any other squares. She keeps her own bit, and a solved node is
 *          therefore a list of its queens.
 *
 * A batch has one node for each bit of a vector. It is transposed into planes: plane b is a vector
 * with bit b of every node. Logic on planes then finds every node's shortest open line at once.
 */
#ifndef NQ_TORUS_LOOPS_H
#define NQ_TORUS_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_SHORT_WORDS 2
#define NQ_LONG_WORDS 6
#define NQ_MOST_PLANES 384    /* a node's bits, and after those of a short node its squares */
#define NQ_MOST_OPEN_LINES 127
#define NQ_LONGEST_LINE 16
#define NQ_MOST_BATCHES 64
#define NQ_BATCH_BYTES (512 * sizeof(nq_node)) /* enough for the widest vectors */

typedef struct {
    uint64_t words[NQ_LONG_WORDS];
} nq_node;

/* One search. It names a plane by its offset in bytes: its number times `vector_size`. */
typedef struct {
    int words, bits_used; /* of a node */
    nq_node root;
    size_t short_squares;
    uint16_t needs[NQ_MOST_PLANES][5]; /* by square of a short node, the bits that keep it free */
    nq_node moves[NQ_MOST_PLANES];     /* by the square's plane */

    /* The lines to branch on, which include every open row. They count from 1, longest first. */
    size_t line_count;
    uint8_t lines_of_length[NQ_LONGEST_LINE + 1];
    uint16_t open[NQ_MOST_OPEN_LINES + 1];
    uint16_t squares[NQ_MOST_OPEN_LINES + 1][NQ_LONGEST_LINE];
    nq_node dead_end; /* fills up a batch */

    char *pool;
    size_t batches; /* that the pool holds: from 2 to NQ_MOST_BATCHES */
    nq_node *solved; /* gets the solved nodes, if they are long */
    size_t most_solved;
} nq_cover;

typedef struct {
    size_t vector_size;

    /* Count the solutions below the root. Returns -1 if the pool or `solved` is too small. */
    int64_t (*search)(const nq_cover *cover);
} nq_torus_loops;

NQ_DISPATCH(nq_torus_loops, nq_torus)

#endif
