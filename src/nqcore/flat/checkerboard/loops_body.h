/* The loops that loops.h declares, in the operations of simd/vector.h. */
#include "flat/checkerboard/loops.h"

#define LOOP TARGET static
#define STEP TARGET NQ_INLINE

enum {
    WORDS = sizeof(vector) / 8, /* in a vector */
    LANES = sizeof(vector) / 2,
    BUNDLES = LANES / NQ_BUNDLE,
    ROUND = NQ_BUNDLE * sizeof(vector),
    /* A tile is this many words of each lane: one for each bit that a tally counts. */
    DEPTH = TALLIED_BITS == 0xffff ? 16 : 8,
};

#define PASTE(a) FOR_THIS_SET(a)
uint64_t PASTE(stats)[8];
#ifdef STATS
#define STAT(i,x) PASTE(stats)[i]+=(x)
#else
#define STAT(i,x)
#endif
STEP uint64_t *lane_on_bench(const nq_lists *lists, size_t bundle, size_t lane) {
    return lists->bench + (bundle * NQ_BUNDLE + lane) * lists->stride;
}

LOOP int grow(nq_lists *lists, const nq_source *sources, size_t count, const uint64_t *squares) {
    for (size_t bundle = 0; bundle < BUNDLES; bundle++) {
        uint64_t *ends[NQ_BUNDLE];
        size_t most = NQ_BENCH_SLACK, longest = 0;
        UNROLLED for (size_t i = 0; i < NQ_BUNDLE; i++) ends[i] = lane_on_bench(lists, bundle, i);
        for (const nq_source *source = sources; source < sources + count; source++) {
            const uint32_t *bounds = lists->bounds + source->node * BUNDLES + bundle;
            const char *round = lists->arena + (size_t)bounds[0] * ROUND;
            const char *end = lists->arena + (size_t)bounds[1] * ROUND;
            const vector square = splat(squares[source->row], 1);
            most += (bounds[1] - bounds[0]) * WORDS;
            STAT(0,(bounds[1]-bounds[0])*8);
            if (most > lists->stride) return 0;
            for (; round < end; round += ROUND)
                UNROLLED for (size_t i = 0; i < NQ_BUNDLE; i++) {
                    vector taken = differ(load(round + i * sizeof(vector)), square);
                    unsigned kept = disjoint_lanes(taken, square, 1);
                    store_kept((char *)ends[i], taken, kept, 1);
                    ends[i] += lanes_in(kept);
                }
        }
        UNROLLED for (size_t i = 0; i < NQ_BUNDLE; i++) {
            size_t length = (size_t)(ends[i] - lane_on_bench(lists, bundle, i));
            store((char *)ends[i], splat(0, 1));
            STAT(1,length);
            longest = length > longest ? length : longest;
        }
        lists->longest[bundle] = (uint32_t)longest;
    }
    return 1;
}

LOOP int store_lists(nq_lists *lists, size_t node) {
    uint32_t *bounds = lists->bounds + node * BUNDLES;
    const size_t stride = lists->stride;
    for (size_t bundle = 0; bundle < BUNDLES; bundle++) {
        const size_t rounds = (lists->longest[bundle] + WORDS - 1) / WORDS;
        uint64_t *words = lane_on_bench(lists, bundle, 0);
        char *out = lists->arena + (size_t)bounds[bundle] * ROUND;
        if (bounds[bundle] + rounds > lists->capacity) return 0;
        bounds[bundle + 1] = (uint32_t)(bounds[bundle] + rounds);
        for (size_t round = 0; round < rounds; round++, words += WORDS, out += ROUND)
            UNROLLED for (size_t i = 0; i < NQ_BUNDLE; i++) {
                store(out + i * sizeof(vector), load(words + i * stride));
                store((char *)(words + i * stride), splat(0, 1));
            }
    }
    return 1;
}

/* Read eight fields at each of LANES addresses. Vector i gets field i from all of them. */
STEP void transpose_fields(const char *from, size_t stride, vector fields[8]) {
    vector old[8];
    UNROLLED for (int i = 0; i < 8; i++) fields[i] = load_blocks(from + i * stride, 8 * stride);
    UNROLLED for (int step = 0; step < 3; step++) {
        UNROLLED for (int i = 0; i < 8; i++) old[i] = fields[i];
        UNROLLED for (int i = 0; i < 4; i++) {
            fields[2 * i] = zip_low(old[i], old[i + 4]);
            fields[2 * i + 1] = zip_high(old[i], old[i + 4]);
        }
    }
}

/* One step in transposing 16 x 16 bits in each field: bit b + by of vector v changes places with
 * bit b of vector v + by, for each b and v without that bit. `low` has every such b. */
STEP void exchange_bits(vector bits[16], int by, uint32_t low) {
    const vector mask = splat(low, 0);
    UNROLLED for (int i = 0; i < 16; i++) {
        if (i & by) continue;
        vector first = bits[i], second = bits[i + by];
        bits[i] = blend(mask, first, shift_up(second, by, 1));
        bits[i + by] = blend(mask, shift_down(first, by, 1), second);
    }
}

/* Take a tile off the bench, as one plane for each diagonal: a field for each lane, and in it a bit
 * for each word. */
STEP void take_planes(uint64_t *tile, size_t stride, int digit_count, vector planes[64]) {
    vector digits[DEPTH * 4]; /* by word, then by its 16-bit digit */
    for (int word = 0; word < DEPTH; word += 2)
        transpose_fields((const char *)(tile + word), 8 * stride, digits + 4 * word);
    for (int lane = 0; lane < LANES; lane++)
        UNROLLED for (int word = 0; word < DEPTH; word += WORDS)
            store((char *)(tile + lane * stride + word), splat(0, 1));
    for (int digit = 0; digit < digit_count; digit++) {
        vector bits[16];
        int word = 0;
        UNROLLED for (int i = 0; i < 16; i++)
            bits[i] = TALLIED_BITS >> i & 1 ? digits[4 * word++ + digit] : splat(0, 1);
        exchange_bits(bits, 1, 0x55555555);
        exchange_bits(bits, 2, 0x33333333);
        exchange_bits(bits, 8, 0x00ff00ff);
        exchange_bits(bits, 4, 0x0f0f0f0f);
        UNROLLED for (int i = 0; i < 16; i++) planes[16 * digit + i] = bits[i];
    }
}

/* A square's mask has a bit for each word that leaves it free. */
STEP void write_masks(const vector planes[64], const nq_leaf *leaf, uint32_t rows, vector *masks) {
    const uint32_t all_columns = leaf->columns;
    for (; rows; rows &= rows - 1) {
        const int row = nq_lowest_bit(rows);
        for (uint32_t columns = all_columns; columns; columns &= columns - 1) {
            const int column = nq_lowest_bit(columns);
            const uint8_t *bits = leaf->diagonals[row][column];
            masks[row * NQ_MASK_ROW + column] = both(planes[bits[0]], planes[bits[1]]);
        }
    }
}

/* Two rows and two columns hold two queens in two ways. Each counts the words in both masks. */
STEP vector count_pairs(const nq_leaf *leaf, const nq_row_pair *rows, size_t count, int tiles) {
    const size_t pair_count = leaf->pair_count, tile_size = NQ_MASK_TILE * sizeof(vector);
    const char *masks = leaf->masks;
    vector *slice = (vector *)leaf->slice, written = splat(0, 1);
    for (const nq_row_pair *end = rows + count; rows < end; rows++) {
        const char *first = masks + rows->first * NQ_MASK_ROW * sizeof(vector);
        const char *second = masks + rows->second * NQ_MASK_ROW * sizeof(vector);
        const nq_column_pair *columns = leaf->pairs[rows->gap];
        vector *counts = slice + rows->target * pair_count;
        for (size_t i = 0; i < pair_count; i++) {
            vector sum = splat(0, 1);
            UNROLLED for (int tile = 0; tile < tiles; tile++) {
                size_t x = columns[i].first + tile * tile_size, y = columns[i].second + tile * tile_size;
                sum = add_fields(sum, add_fields(tally(both(load(first + x), load(second + y))),
                                                 tally(both(load(first + y), load(second + x)))));
            }
            counts[i] = add_fields(counts[i], close_tally(sum));
            written = either(written, counts[i]);
        }
    }
    return written;
}

LOOP unsigned count_lists(nq_lists *lists, const nq_leaf *leaf, uint32_t rows,
                          const nq_row_pair *pairs, size_t count) {
    size_t longest = 0;
    vector planes[64], written = splat(0, 1);
    uint64_t *tile = lists->bench, parts[WORDS], all = 0;
    for (size_t i = 0; i < BUNDLES; i++)
        longest = lists->longest[i] > longest ? lists->longest[i] : longest;
    STAT(2,1);STAT(3,(longest + DEPTH - 1) / DEPTH);STAT(4,(longest + DEPTH - 1) / DEPTH*count*leaf->pair_count);STAT(5,leaf->pair_count);STAT(6,longest>0);
#ifdef STATS
 for(int l=0;l<LANES;l++)for(size_t i=0;i<longest;i++)STAT(7,lists->bench[l*lists->stride+i]!=0);
#endif
    for (size_t left = (longest + DEPTH - 1) / DEPTH, tiles; left; left -= tiles) {
        tiles = left <= NQ_TILES ? left : left < 2 * NQ_TILES ? left / 2 : NQ_TILES;
        for (size_t i = 0; i < tiles; i++, tile += DEPTH) {
            take_planes(tile, lists->stride, leaf->digits, planes);
            write_masks(planes, leaf, rows, (vector *)leaf->masks + i * NQ_MASK_TILE);
        }
        /* A constant number of tiles lets the compiler unroll the loop over them. */
        UNROLLED for (int i = 1; i <= NQ_TILES; i++)
            if (tiles == (size_t)i) written = either(written, count_pairs(leaf, pairs, count, i));
    }
    store((char *)parts, written);
    for (int i = 0; i < WORDS; i++) all |= parts[i];
    return (uint16_t)(all | all >> 16 | all >> 32 | all >> 48);
}

LOOP void take_lines(char *vectors, size_t stride, size_t count, uint16_t *lines) {
    for (size_t at = 0; at < count; at += LANES, vectors += LANES * stride) {
        for (size_t lane = 0; lane < LANES; lane += 8) {
            vector fields[8];
            transpose_fields(vectors + 2 * lane, stride, fields);
            UNROLLED for (size_t i = 0; i < 8; i++)
                store((char *)(lines + (lane + i) * count + at), fields[i]);
        }
        for (size_t i = 0; i < LANES; i++) store(vectors + i * stride, splat(0, 1));
    }
}

LOOP uint64_t dot(const uint16_t *a, const uint16_t *b, size_t count) {
    vector sums = splat(0, 1);
    uint64_t parts[WORDS], sum = 0;
    for (size_t i = 0; i < count; i += LANES) sums = add_products(sums, load(a + i), load(b + i));
    store((char *)parts, sums);
    for (int i = 0; i < WORDS; i++) sum += parts[i];
    return sum;
}

const nq_checkerboard_loops *FOR_THIS_SET(nq_checkerboard)(void) {
    static const nq_checkerboard_loops loops = {LANES,       grow,       store_lists,
                                                count_lists, take_lines, dot};
    prepare_vectors();
    return &loops;
}
