/* The search that loops.h declares, written in the operations of simd/vector.h.
 *
 * Each round takes a batch of nodes off a stack, and pushes their children:
 *
 *   1. take_planes     Transpose the nodes into planes.
 *   2. find_shortest   Count each line's free squares, and note the shortest line so far.
 *   3. read_choices    Collect the free squares of each node's shortest line.
 *   4. list_branches   Transpose the choices back, and drop the nodes that have no square to try.
 *   5. push_children   Make a child for each square to try.
 *
 * Every solution has exactly one queen on each line, so the count is exact whichever line is
 * chosen. In a plane, node g * BYTES + i of the batch is bit g of byte i.
 */
#include "simd/transpose.h"
#include "torus/loops.h"

#define STEP TARGET NQ_INLINE

enum {
    BYTES = sizeof(vector),
    BATCH = 8 * BYTES,
    LANES = BYTES / 4, /* the branches in a vector */
    LINE_BITS = 7,
    SQUARE_BITS = 4, /* of a square's place on its line */
    /* A branch is 32 bits that say which children a node still needs. From the lowest bit up, it
     * has a mask of the chosen line's untried squares (16 bits), the node's place in the batch (9
     * bits), and the number of the line (7 bits). */
    PLACE_SHIFT = NQ_LONGEST_LINE,
    LINE_SHIFT = 32 - LINE_BITS,
    UNTRIED = (1 << PLACE_SHIFT) - 1,
};

static uint8_t counting_bytes[256];

/* The stack has `full` full batches, then one batch with `filled` nodes, then spare batches. */
typedef struct {
    uint64_t *batches[NQ_MOST_BATCHES];
    size_t full, filled, capacity;
} batch_stack;

STEP vector plane(const vector *planes, size_t offset) {
    return *(const vector *)((const char *)planes + offset);
}

STEP void take_planes(const uint64_t *nodes, const int words, int bits_used, vector *planes) {
    for (int word = 0; 64 * word < bits_used; word += 2)
        for (int group = 0; group < 8; group++) {
            const uint64_t *first = nodes + group * BYTES * words + word;
            vector bytes[16];
            UNROLLED for (int i = 0; i < 16; i++)
                bytes[i] = load_blocks((const char *)(first + i * words), 16 * 8 * words);
            transpose_blocks(bytes, 16);
            UNROLLED for (int i = 0; i < 16; i++)
                planes[64 * word + 8 * i + group] = bytes[i / 8 * 8 + order.place[i % 8]];
        }
    for (vector *eight = planes; eight < planes + bits_used; eight += 8) {
        vector bits[8];
        UNROLLED for (int i = 0; i < 8; i++) bits[i] = eight[i];
        transpose_bits(bits, 8);
        UNROLLED for (int i = 0; i < 8; i++) eight[i] = bits[i];
    }
}

/* Short nodes have no bits for squares, so work out each square's plane from its lines and cell. */
STEP void find_free_squares(const nq_search *job, vector *planes) {
    for (size_t square = 0; square < job->short_squares; square++) {
        vector free = plane(planes, job->needs[square][0]);
        UNROLLED for (int i = 1; i < 5; i++)
            free = both(free, plane(planes, job->needs[square][i]));
        planes[64 * NQ_SHORT_WORDS + square] = free;
    }
}

/* Add up `count` planes with full adders. Return the lowest bit of each sum, and write count / 2
 * planes of carries. */
STEP vector add_planes(const vector *terms, const int count, vector *carries) {
    vector sum = count ? terms[0] : splat(0, 1);
    UNROLLED for (int i = 1; i + 1 < count; i += 2) {
        carries[i / 2] = majority(sum, terms[i], terms[i + 1]);
        sum = xor3(sum, terms[i], terms[i + 1]);
    }
    if (count && count % 2 == 0) {
        carries[count / 2 - 1] = both(sum, terms[count - 1]);
        sum = differ(sum, terms[count - 1]);
    }
    return sum;
}

/* Count a line's free squares in every node, as three planes of bits. A count above 7 becomes 7. */
STEP void count_line(const vector *planes, const uint16_t *squares, const int length,
                     vector size[3]) {
    vector ones[NQ_LONGEST_LINE], twos[NQ_LONGEST_LINE / 2], fours[NQ_LONGEST_LINE / 4];
    vector eights[NQ_LONGEST_LINE / 8];
    UNROLLED for (int i = 0; i < length; i++) ones[i] = plane(planes, squares[i]);
    size[0] = add_planes(ones, length, twos);
    size[1] = add_planes(twos, length / 2, fours);
    size[2] = add_planes(fours, length / 4, eights);
    UNROLLED for (int i = 0; i < length / 8; i++)
        UNROLLED for (int bit = 0; bit < 3; bit++) size[bit] = either(size[bit], eights[i]);
}

/* A line leads in a node if the line is open and no longer than any open line before it. For each
 * line, write a plane of the nodes in which it leads. The loop over lengths is unrolled, so that
 * each length has its own straight-line code. */
STEP void find_shortest(const nq_search *job, const vector *planes, vector *leads) {
    vector least[3], size[3];
    size_t line = 1;
    least[0] = least[1] = least[2] = splat(UINT64_MAX, 1);
    UNROLLED for (int length = NQ_LONGEST_LINE; length; length--)
        for (size_t left = job->lines_of_length[length]; left; left--, line++) {
            count_line(planes, job->squares[line], length, size);
            vector longer = without(size[0], least[0]);
            UNROLLED for (int i = 1; i < 3; i++)
                longer = blend(differ(size[i], least[i]), size[i], longer);
            const vector lead = leads[line] = without(plane(planes, job->open[line]), longer);
            UNROLLED for (int i = 0; i < 3; i++) least[i] = blend(lead, size[i], least[i]);
        }
}

/* A node's chosen line is the last line that leads in it. Write the planes of that line's number,
 * and the planes that say which of its squares are free. Return a plane of the nodes that have an
 * open line. The other nodes are solved. */
STEP vector read_choices(const nq_search *job, const vector *planes, const vector *leads,
                         vector number[LINE_BITS], vector choices[NQ_LONGEST_LINE]) {
    vector decided = splat(0, 1), free[NQ_LONGEST_LINE];
    size_t line = job->line_count;
    UNROLLED for (int i = 0; i < LINE_BITS; i++) number[i] = decided;
    UNROLLED for (int length = 1; length <= NQ_LONGEST_LINE; length++) {
        free[length - 1] = splat(0, 1);
        for (size_t left = job->lines_of_length[length]; left; left--, line--) {
            const vector chosen = without(leads[line], decided);
            UNROLLED for (int i = 0; i < length; i++)
                free[i] = either(free[i], both(chosen, plane(planes, job->squares[line][i])));
            /* Build the line's number as a Gray code, which needs only one flip for each line. The
             * step from line - 1 to line flips one bit, in every node whose chosen line is this one
             * or a later one. The code is turned into binary after the loops. */
            decided = either(decided, chosen);
            number[nq_lowest_bit(line)] = differ(number[nq_lowest_bit(line)], decided);
        }
    }
    UNROLLED for (int i = LINE_BITS - 1; i; i--) number[i - 1] = differ(number[i - 1], number[i]);
    UNROLLED for (int i = 0; i < NQ_LONGEST_LINE; i++) choices[i] = free[i];
    return decided;
}

/* Append those of some branches that have a square to try, and return the list's new end. */
STEP uint32_t *keep_untried(vector branches, uint32_t *out) {
    const unsigned live = disjoint_lanes(branches, splat(UNTRIED, 0), 0) ^ ((1u << LANES) - 1);
    store_kept((char *)out, branches, live, 0);
    return out + lanes_in(live);
}

/* Turn planes into branches, and list the branches that have a square to try. Return how many there
 * are. `choices` gives a branch's two low bytes, and `top` its highest byte. The third byte is the
 * low part of the node's place, which just counts up and needs no planes. */
STEP size_t list_branches(vector choices[NQ_LONGEST_LINE], vector top[8], uint32_t *branches) {
    const int backwards = order.place[0] ? 3 : 0;
    uint32_t *out = branches;
    transpose_bits(choices, 8), transpose_bits(choices + 8, 8), transpose_bits(top, 8);
    for (int group = 0; group < 8; group++) {
        const vector place = load(counting_bytes + group * BYTES % 256);
        const vector bytes[4] = {choices[group], choices[8 + group], place, top[group]};
        const vector a = bytes[backwards], b = bytes[1 ^ backwards];
        const vector c = bytes[2 ^ backwards], d = bytes[3 ^ backwards];
        const vector firsts[2] = {zip_low_bytes(a, b), zip_high_bytes(a, b)};
        const vector seconds[2] = {zip_low_bytes(c, d), zip_high_bytes(c, d)};
        UNROLLED for (int i = 0; i < 4; i++) {
            const vector some = i % 2 ? zip_high(firsts[i / 2], seconds[i / 2])
                                      : zip_low(firsts[i / 2], seconds[i / 2]);
            out = keep_untried(some, out);
        }
    }
    return (size_t)(out - branches);
}

STEP void make_child(const uint64_t *restrict parent, const uint64_t *restrict move,
                     const int words, uint64_t *restrict child) {
    UNROLLED for (int i = 0; i < words; i++)
        child[i] = parent[i] & (words == NQ_LONG_WORDS ? move[i] : parent[i] - move[i]);
}

/* Take each branch's first untried square, and write a birth for it. That has the square's place in
 * `job->squares` in its low 16 bits, and above them the place of the parent's first word. Keep the
 * branches that have more squares to try, and return how many those are. */
STEP size_t take_squares(uint32_t *branches, size_t count, const int words, uint32_t *births) {
    uint32_t *out = branches;
    store((char *)(branches + count), splat(0, 0));
    for (size_t i = 0; i < count; i += LANES) {
        const vector some = load(branches + i), first = lowest_bits(some);
        const vector line = shift_up(shift_down(some, LINE_SHIFT, 0), SQUARE_BITS, 0);
        const vector twice = shift_up(both(some, splat((BATCH - 1) << PLACE_SHIFT, 0)), 1, 0);
        const vector sixfold = add_fields(twice, shift_up(twice, 1, 0));
        const vector parent = words == NQ_LONG_WORDS ? sixfold : twice;
        store((char *)(births + i), either(either(line, bit_positions(first)), parent));
        out = keep_untried(differ(some, first), out);
    }
    return (size_t)(out - branches);
}

/* Push every child of every branch, and return whether the stack had room. A loop over one branch's
 * children would often be mispredicted. So each pass makes one child for every branch. */
STEP int push_children(const nq_search *job, const uint64_t *parents, const int words,
                       uint32_t *branches, size_t count, batch_stack *stack) {
    const uint16_t *squares = (const uint16_t *)job->squares;
    uint32_t births[BATCH];
    for (size_t kept; count; count = kept) {
        kept = take_squares(branches, count, words, births);
        for (size_t i = 0; i < count;) {
            const size_t room = BATCH - stack->filled, stop = count - i < room ? count : i + room;
            uint64_t *child = stack->batches[stack->full] + stack->filled * words;
            stack->filled += stop - i;
            for (; i < stop; i++, child += words) {
                const nq_node *move = job->moves + squares[(uint16_t)births[i]] / BYTES;
                make_child(parents + (births[i] >> 16), move->words, words, child);
            }
            if (stack->filled < BATCH) continue;
            if (++stack->full == stack->capacity) return 0;
            stack->filled = 0;
        }
    }
    return 1;
}

/* Pop the last full batch. If no batch is full, pop the partly filled one, padded with dead ends.
 * The stack takes the memory of the batch `used` in exchange. */
STEP uint64_t *pop_batch(const nq_search *job, const int words, batch_stack *stack,
                         uint64_t *used) {
    uint64_t *batch = stack->batches[stack->full];
    stack->batches[stack->full] = used;
    if (stack->full) {
        uint64_t *filling = batch;
        batch = stack->batches[--stack->full];
        stack->batches[stack->full] = filling;
    } else {
        for (size_t i = stack->filled; i < BATCH; i++)
            memcpy(batch + i * words, &job->dead_end, 8 * words);
        stack->filled = 0;
    }
    return batch;
}

/* Add a batch's solved nodes to the `found` earlier ones, and return the new total. */
STEP size_t keep_solved(const nq_search *job, const uint64_t *nodes, const int words,
                        vector unsolved, size_t found) {
    uint64_t parts[BYTES / 8];
    store((char *)parts, unsolved);
    for (int i = 0; i < BYTES / 8; i++)
        for (uint64_t solved = ~parts[i]; solved; solved &= solved - 1, found++) {
            const int bit = nq_lowest_bit(solved);
            const uint64_t *node = nodes + (bit % 8 * BYTES + 8 * i + order.place[bit / 8]) * words;
            if (words == NQ_LONG_WORDS && found < job->most_solved)
                memcpy(job->solved + found, node, sizeof(nq_node));
        }
    return found;
}

STEP int64_t search_nodes(const nq_search *job, const int words, vector *planes, vector *leads) {
    uint64_t *nodes = (uint64_t *)job->pool;
    uint32_t branches[BATCH + LANES];
    size_t found = 0;
    batch_stack stack;
    NQ_ASSERT(2 <= job->batches && job->batches <= NQ_MOST_BATCHES);
    stack.full = 0, stack.filled = 1, stack.capacity = job->batches - 1;
    for (size_t i = 0; i < stack.capacity; i++) stack.batches[i] = nodes + (i + 1) * BATCH * words;
    memcpy(stack.batches[0], &job->root, 8 * words);
    while (stack.full || stack.filled) {
        vector choices[NQ_LONGEST_LINE], top[1 + LINE_BITS];
        nodes = pop_batch(job, words, &stack, nodes);
        take_planes(nodes, words, job->bits_used, planes);
        if (words == NQ_SHORT_WORDS) find_free_squares(job, planes);
        find_shortest(job, planes, leads);
        const vector unsolved = read_choices(job, planes, leads, top + 1, choices);
        found = keep_solved(job, nodes, words, unsolved, found);
        top[0] = splat(BATCH > 256 ? 0xf0f0f0f0 : 0, 0); /* the ninth bit of a node's place */
        const size_t count = list_branches(choices, top, branches);
        if (!push_children(job, nodes, words, branches, count, &stack)) return -1;
    }
    return words == NQ_LONG_WORDS && found > job->most_solved ? -1 : (int64_t)found;
}

TARGET static int64_t search(const nq_search *job) {
    vector planes[NQ_MOST_PLANES], leads[NQ_MOST_OPEN_LINES + 1];
    return job->words == NQ_LONG_WORDS ? search_nodes(job, NQ_LONG_WORDS, planes, leads)
                                       : search_nodes(job, NQ_SHORT_WORDS, planes, leads);
}

const nq_torus_loops *FOR_THIS_SET(nq_torus)(void) {
    static const nq_torus_loops loops = {BYTES, search};
    prepare_vectors();
    for (int i = 0; i < 256; i++) counting_bytes[i] = (uint8_t)i;
    return &loops;
}
