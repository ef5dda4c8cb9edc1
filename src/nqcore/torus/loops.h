/* The interface of the vector search, which counts the completions of a torus, hundreds of boards
 * at a time. loops_body.h defines the search.
 *
 * A node is a partly filled board, written as a string of bits. Each line has a bit, which is set
 * while the line is open, that is, while it has no queen. A move is a mask that places a queen on
 * one square. Nodes come in two sizes.
 *
 * A short node has 128 bits, and no bits for squares. A square is free if its four lines are open
 * and its cell (see tables.pxi) still lacks a queen. A cell that lacks k queens has a field of k
 * set bits, and a line is a field of one bit. A move has the lowest bit of each of the square's
 * five fields. The child `parent & (parent - move)` then loses the lowest set bit of each of those
 * fields. For example, a cell's field goes from 111 to 110, 100 and 000.
 *
 * A long node has 384 bits, with a bit for each free square as well. The child is `parent & move`,
 * so a move can rule out any squares, and not only the attacked ones. A move keeps the bit of its
 * own square, so the bits left in a solved node are its queens.
 *
 * A batch has as many nodes as a vector has bits. The search transposes a batch into planes: plane
 * b is a vector that holds bit b of every node. Bitwise logic on the planes then finds the shortest
 * open line of every node at once.
 */
#ifndef NQ_TORUS_LOOPS_H
#define NQ_TORUS_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

#define NQ_SHORT_WORDS 2
#define NQ_LONG_WORDS 6
/* A node's bits come first. Short nodes also get a plane for each square, after those bits. */
#define NQ_MOST_PLANES 384
#define NQ_MOST_OPEN_LINES 127
#define NQ_LONGEST_LINE 16
#define NQ_MOST_BATCHES 64
#define NQ_BATCH_BYTES (512 * sizeof(nq_node)) /* enough for the widest vectors */

typedef struct {
    uint64_t words[NQ_LONG_WORDS];
} nq_node;

/* The input and the working memory of one search. A plane is named by its offset in bytes, which is
 * its number times `vector_size`. */
typedef struct {
    int words, bits_used; /* the size of a node */
    nq_node root;
    size_t short_squares;
    /* For each square of a short node, the five planes that must be set for it to be free. */
    uint16_t needs[NQ_MOST_PLANES][5];
    nq_node moves[NQ_MOST_PLANES];     /* indexed by the number of the square's plane */

    /* The lines to branch on, which include every open row. They are numbered from 1, longest
     * first. `open` has the plane of each line, and `squares` has the planes of its squares. */
    size_t line_count;
    uint8_t lines_of_length[NQ_LONGEST_LINE + 1];
    uint16_t open[NQ_MOST_OPEN_LINES + 1];
    uint16_t squares[NQ_MOST_OPEN_LINES + 1][NQ_LONGEST_LINE];
    nq_node dead_end; /* a node with no children, to pad a batch that is not full */

    char *pool;
    size_t batches; /* how many batches the pool holds: from 2 to NQ_MOST_BATCHES */
    nq_node *solved; /* receives the solved nodes, if nodes are long */
    size_t most_solved;
} nq_search;

typedef struct {
    size_t vector_size;

    /* Count the solutions below the root. Returns -1 if the pool or `solved` is too small. */
    int64_t (*search)(const nq_search *job);
} nq_torus_loops;

NQ_DISPATCH(nq_torus_loops, nq_torus)

#endif
