/* The loops that loops.h declares, in the operations of simd/vector.h. */
#include "backtrack/loops.h"

enum { LANES = sizeof(vector) / 4 };

/* Move the two diagonal masks down a row. Stray bits of `left` past the board do no harm. */
TARGET NQ_INLINE void descend(vector *left, vector *right, int torus, int wrap) {
    const vector one = splat(1, 0), up = shift_up(*left, 1, 0), down = shift_down(*right, 1, 0);
    *left = torus ? either(up, both(shift_down(*left, wrap, 0), one)) : up;
    *right = torus ? either(down, shift_up(both(*right, one), wrap, 0)) : down;
}

/* Put the nodes of these lanes on a row's stacks, from place `at` on. */
TARGET NQ_INLINE void keep(nq_row *row, size_t at, const vector *node, int words, unsigned lanes) {
    vector packed[NQ_TRACED]; /* No store comes between, so the shuffle is looked up only once. */
    UNROLLED for (int w = 0; w < words; w++) store_kept((char *)&packed[w], node[w], lanes, 0);
    UNROLLED for (int w = 0; w < words; w++) store((char *)&row->words[w][at], packed[w]);
}

/* The arguments after `wrap` are constants, so that the compiler writes a loop for each case. */
TARGET NQ_INLINE uint32_t expand_as(nq_row *rows, int wrap, int torus, int words, int is_last) {
    const size_t end = rows[0].count;
    size_t kept = end > NQ_BATCH ? end - NQ_BATCH : 0, born = rows[1].count;
    const unsigned every = (1u << LANES) - 1;
    const uint32_t overdue = rows[1].overdue;
    const vector allowed = splat(rows[1].allowed, 0);
    const vector allowed_next = splat(is_last ? 0 : rows[2].allowed, 0);
    vector sums = splat(0, 0);
    NQ_ASSERT(born < NQ_BATCH);

    /* The lanes past the top get nodes with nothing to try and no column for a child. */
    store((char *)&rows[0].words[NQ_OPEN][end], splat(0, 0));
    store((char *)&rows[0].words[NQ_UNTRIED][end], splat(0, 0));
    for (size_t i = kept; i < end; i += LANES) {
        vector node[NQ_TRACED], child[NQ_TRACED];
        UNROLLED for (int w = 0; w < words; w++) child[w] = node[w] = load(&rows[0].words[w][i]);
        const vector queen = lowest_bits(node[NQ_UNTRIED]);
        node[NQ_UNTRIED] = differ(node[NQ_UNTRIED], queen);
        const unsigned again = every ^ disjoint_lanes(node[NQ_UNTRIED], node[NQ_UNTRIED], 0);
        keep(&rows[0], kept, node, words, again);
        kept += lanes_in(again);

        const vector open = child[NQ_OPEN] = differ(node[NQ_OPEN], queen);
        vector left = either(node[NQ_LEFT], queen), right = either(node[NQ_RIGHT], queen);
        descend(&left, &right, torus, wrap);
        child[NQ_LEFT] = left, child[NQ_RIGHT] = right;
        child[NQ_UNTRIED] = both(without(open, either(left, right)), allowed);
        if (words == NQ_BARE && is_last) {
            sums = add_bit_counts(sums, child[NQ_UNTRIED]);
            continue;
        }
        if (words == NQ_TRACED) {
            const vector carried = shift_down(node[NQ_TAG], 32 - NQ_COLUMN_BITS, 0);
            child[NQ_HIGH] = either(shift_up(node[NQ_HIGH], NQ_COLUMN_BITS, 0), carried);
            child[NQ_TAG] = either(shift_up(node[NQ_TAG], NQ_COLUMN_BITS, 0), bit_positions(queen));
        }

        descend(&left, &right, torus, wrap);
        const vector unattacked = without(open, either(left, right));
        unsigned alive = every ^ disjoint_lanes(child[NQ_UNTRIED], child[NQ_UNTRIED], 0);
        if (!is_last) alive &= every ^ disjoint_lanes(unattacked, allowed_next, 0);
        if (overdue) alive &= disjoint_lanes(open, splat(overdue, 0), 0);
        keep(&rows[1], born, child, words, alive);
        born += lanes_in(alive);
    }
    rows[0].count = kept, rows[1].count = born;

    uint32_t parts[LANES], total = 0;
    store((char *)parts, sums);
    for (int i = 0; i < LANES; i++) total += parts[i];
    return total;
}

TARGET NQ_INLINE uint32_t expand_with(nq_row *rows, int wrap, int words, int is_last) {
    if (!wrap) return is_last ? expand_as(rows, 0, 0, words, 1) : expand_as(rows, 0, 0, words, 0);
    return is_last ? expand_as(rows, wrap, 1, words, 1) : expand_as(rows, wrap, 1, words, 0);
}

TARGET static uint32_t expand(nq_row *rows, int wrap, int words, int is_last) {
    if (words == NQ_BARE) return expand_with(rows, wrap, NQ_BARE, is_last);
    if (words == NQ_TAGGED) return expand_with(rows, wrap, NQ_TAGGED, is_last);
    return expand_with(rows, wrap, NQ_TRACED, is_last);
}

const nq_backtrack_loops *FOR_THIS_SET(nq_backtrack)(void) {
    static const nq_backtrack_loops loops = {expand};
    prepare_vectors();
    return &loops;
}
