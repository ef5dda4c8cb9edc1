/* The loops that loops.h declares, in the operations of simd/vector.h. */
#include "flat/checkerboard/loops.h"
#include "simd/transpose.h"

#define LOOP TARGET static
#define STEP TARGET NQ_INLINE

enum {
    WORDS = sizeof(vector) / 8,
    FIELDS = sizeof(vector) / 2,
    DEPTH = 2 * POPCOUNT_BITS, /* the rows of a tile */
    BATCH = 8,                 /* the words that are scattered at once */
};

LOOP ptrdiff_t grow(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                    const uint64_t *squares) {
    uint32_t *starts = lists->starts;
    uint64_t *words = lists->words, *begin = words + starts[node], *out = begin;
    const uint64_t *limit = words + lists->capacity - NQ_PADDING;
    for (const nq_source *source = sources; source < sources + count; source++) {
        const uint64_t *in = words + starts[source->node], *end = words + starts[source->node + 1];
        const uint64_t *ahead = words + starts[source[count].node];
        const vector square = splat(squares[source->row], 1);
        if (!squares[source->row]) continue;
        if (end - in > limit - out) return -1;
        for (; in < end; in += NQ_PADDING, ahead += NQ_PADDING) {
            PREFETCH(ahead);
            UNROLLED for (int i = 0; i < NQ_PADDING; i += WORDS) {
                vector taken = differ(load(in + i), square);
                unsigned kept = disjoint_lanes(taken, square, 1);
                store_kept((char *)out, taken, kept, 1);
                out += lanes_in(kept);
            }
        }
    }
    if (out > limit) return -1;
    UNROLLED for (int i = 0; i < NQ_PADDING; i += WORDS) store((char *)(out + i), splat(0, 1));
    starts[node + 1] = (uint32_t)((out - words + NQ_PADDING - 1) / NQ_PADDING * NQ_PADDING);
    return out - begin;
}

/* Put some words in their slots' next positions. It is faster to find all the positions first. */
STEP void scatter_some(const uint64_t *words, int count, int shift, uint32_t slots, uint32_t *next,
                    uint64_t *buffer) {
    uint32_t positions[BATCH];
    UNROLLED for (int i = 0; i < count; i++) {
        NQ_ASSERT(words[i] >> shift < slots);
        positions[i] = next[words[i] >> shift];
        next[words[i] >> shift] = positions[i] + slots;
    }
    UNROLLED for (int i = 0; i < count; i++) buffer[positions[i]] = words[i];
}

/* Scatter a list into the buffer. Returns the rows that are then in use. */
STEP size_t scatter(const nq_last_two *last_two, const uint64_t *words, size_t length) {
    const uint32_t slots = (uint32_t)last_two->slots;
    const int shift = last_two->slot_shift;
    uint64_t *buffer = last_two->buffer;
    uint32_t next[2 * FIELDS], last = 0;
    for (uint32_t slot = 0; slot < 2 * FIELDS; slot++) next[slot] = slot & (slots - 1);
    for (; length >= BATCH; length -= BATCH, words += BATCH)
        scatter_some(words, BATCH, shift, slots, next, buffer);
    for (; length; length--, words++) scatter_some(words, 1, shift, slots, next, buffer);
    for (uint32_t slot = 0; slot < 2 * FIELDS; slot++) last = next[slot] > last ? next[slot] : last;
    return ((last & ~(slots - 1)) + FIELDS - 1) / FIELDS;
}

/* In each block, field j of vector i changes places with field i of vector j. */
STEP void transpose_fields(vector fields[8]) {
    vector old[8];
    UNROLLED for (int step = 0; step < 3; step++) {
        UNROLLED for (int i = 0; i < 8; i++) old[i] = fields[i];
        UNROLLED for (int i = 0; i < 4; i++) {
            fields[2 * i] = zip_low(old[i], old[i + 4]);
            fields[2 * i + 1] = zip_high(old[i], old[i + 4]);
        }
    }
}

/* The place, in a row of the buffer, of the position that take_planes moves to a field. */
STEP size_t position_of(size_t field) { return field % 8 / 2 * WORDS + field / 8 * 2 + field % 2; }

/* Take a tile's first rows out of the buffer, as a plane for each diagonal: a field for each
 * position in a row, and in it a bit for each row. Two rows go together, one in each byte. */
STEP void take_planes(uint64_t *tile, int depth, int word_bytes, vector *planes) {
    vector bytes[DEPTH / 2][8];
    for (int pair = 0; pair < depth / 2; pair++, tile += 2 * FIELDS) {
        vector fields[8];
        UNROLLED for (int i = 0; i < 4; i++) {
            vector first = load(tile + i * WORDS), second = load(tile + FIELDS + i * WORDS);
            fields[2 * i] = zip_low_bytes(first, second);
            fields[2 * i + 1] = zip_high_bytes(first, second);
        }
        transpose_fields(fields);
        UNROLLED for (int i = 0; i < 8; i++) {
            store((char *)(tile + i * WORDS), splat(0, 1));
            bytes[pair][i] = fields[order.place[i]];
        }
    }
    for (int byte = 0; byte < word_bytes; byte++) {
        vector bits[8];
        UNROLLED for (int i = 0; i < depth / 2; i++) bits[i] = bytes[i][byte];
        transpose_bits(bits, depth / 2);
        UNROLLED for (int i = 0; i < 8; i++) planes[8 * byte + i] = bits[i];
    }
}

/* A square's mask has a bit for each word that leaves it free. */
STEP void write_masks(const vector *planes, const nq_last_two *last_two, uint32_t rows,
                      vector *masks) {
    const uint32_t all_columns = last_two->columns;
    for (; rows; rows &= rows - 1) {
        const size_t row = nq_lowest_bit(rows);
        for (uint32_t columns = all_columns; columns; columns &= columns - 1) {
            const size_t column = nq_lowest_bit(columns);
            const uint8_t *bits = last_two->diagonals[row][column];
            masks[row * NQ_MASK_ROW + column * NQ_TILES] = both(planes[bits[0]], planes[bits[1]]);
        }
    }
}

/* Two rows and two columns hold two queens in two ways. Each counts the words in both masks. */
STEP vector count_pairs(const nq_last_two *last_two, const nq_row_pair *rows, size_t count,
                        int tiles, int narrow) {
    const size_t pair_count = last_two->pair_count, run_count = last_two->run_count;
    const char *masks = last_two->masks;
    vector *accumulator = (vector *)last_two->accumulator, written = splat(0, 1);
    for (const nq_row_pair *last = rows + count; rows < last; rows++) {
        const char *top = masks + rows->first * NQ_MASK_ROW * sizeof(vector);
        const char *bottom = masks + rows->second * NQ_MASK_ROW * sizeof(vector);
        const uint16_t *seconds = last_two->seconds[rows->gap];
        vector *counts = accumulator + rows->target * pair_count;
        const vector *next_counts = accumulator + rows[NQ_PAIRS_AHEAD].target * pair_count;
        for (size_t run = 0, i = 0; run < run_count; run++) {
            const size_t first = last_two->runs[run].first, end = last_two->runs[run].end;
            vector top_first[NQ_TILES], bottom_first[NQ_TILES];
            UNROLLED for (int tile = 0; tile < tiles; tile++) {
                top_first[tile] = ((const vector *)(top + first))[tile];
                bottom_first[tile] = ((const vector *)(bottom + first))[tile];
            }
            do {
                const vector *top_second = (const vector *)(top + seconds[i]);
                const vector *bottom_second = (const vector *)(bottom + seconds[i]);
                vector sum = splat(0, 1);
                UNROLLED for (int tile = 0; tile < tiles; tile++) {
                    vector one_way = popcount_bytes(both(top_first[tile], bottom_second[tile]));
                    vector other_way = popcount_bytes(both(bottom_first[tile], top_second[tile]));
                    sum = add_fields(sum, add_fields(one_way, other_way));
                }
                PREFETCH(next_counts + i);
                counts[i] = sum = add_fields(counts[i], narrow ? sum : add_byte_pairs(sum));
                written = either(written, sum);
            } while (++i < end);
        }
    }
    return written;
}

/* A constant number of tiles lets the compiler unroll the loops over them. */
STEP vector count_tiles(const nq_last_two *last_two, const nq_row_pair *rows, size_t count,
                        size_t tiles, int narrow) {
    switch (tiles) {
        case 1: return count_pairs(last_two, rows, count, 1, narrow);
        case 2: return count_pairs(last_two, rows, count, 2, narrow);
        case 3: return count_pairs(last_two, rows, count, 3, narrow);
        case 4: return count_pairs(last_two, rows, count, 4, narrow);
        default: return count_pairs(last_two, rows, count, NQ_TILES, narrow);
    }
}

LOOP unsigned count_words(const nq_last_two *last_two, const uint64_t *words, size_t length,
                          uint32_t rows, const nq_row_pair *pairs, size_t count) {
    const size_t depth = scatter(last_two, words, length);
    const int narrow = last_two->slots > FIELDS;
    vector planes[NQ_NO_PLANE + 1], written = splat(0, 1);
    uint64_t parts[WORDS], all = 0;
    planes[NQ_NO_PLANE] = splat(0, 1);
    for (size_t row = 0; row < depth;) {
        const size_t left = (depth - row + DEPTH - 1) / DEPTH;
        const size_t tiles = left <= NQ_TILES ? left : left < 2 * NQ_TILES ? left / 2 : NQ_TILES;
        for (size_t i = 0; i < tiles; i++, row += DEPTH) {
            uint64_t *tile = last_two->buffer + row * FIELDS;
            if (depth - row > DEPTH / 2) take_planes(tile, DEPTH, last_two->word_bytes, planes);
            else take_planes(tile, DEPTH / 2, last_two->word_bytes, planes);
            write_masks(planes, last_two, rows, (vector *)last_two->masks + i);
        }
        written = either(written, narrow ? count_tiles(last_two, pairs, count, tiles, 1)
                                         : count_tiles(last_two, pairs, count, tiles, 0));
    }
    store((char *)parts, written);
    for (int i = 0; i < WORDS; i++) all |= parts[i];
    all |= all >> 16 | all >> 32 | all >> 48;
    return narrow ? (uint8_t)(all | all >> 8) : (uint16_t)all;
}

/* Store the first byte of every field as a field, and the second `apart` fields further on. */
STEP void store_bytes_apart(uint16_t *array, size_t apart, vector fields) {
    const vector low = splat(0x00ff00ff, 0);
    store((char *)(array + (order.place[0] ? apart : 0)), both(low, fields));
    store((char *)(array + (order.place[0] ? 0 : apart)), both(low, shift_down(fields, 8, 1)));
}

LOOP void take_arrays(char *vectors, size_t stride, size_t count, size_t slots, uint16_t *arrays) {
    for (size_t at = 0; at < count; at += FIELDS, vectors += FIELDS * stride) {
        for (size_t field = 0; field < FIELDS; field += 8) {
            vector fields[8];
            UNROLLED for (size_t i = 0; i < 8; i++)
                fields[i] = load_blocks(vectors + 2 * field + i * stride, 8 * stride);
            transpose_fields(fields);
            UNROLLED for (size_t i = 0; i < 8; i++) {
                uint16_t *array = arrays + position_of(field + i) * count + at;
                if (slots > FIELDS) store_bytes_apart(array, FIELDS * count, fields[i]);
                else store((char *)array, fields[i]);
            }
        }
        for (size_t i = 0; i < FIELDS; i++) store(vectors + i * stride, splat(0, 1));
    }
    for (size_t half = FIELDS / 2 * count; half >= slots * count; half /= 2)
        for (size_t i = 0; i < half; i += FIELDS)
            store((char *)(arrays + i), add_fields(load(arrays + i), load(arrays + half + i)));
}

LOOP uint64_t dot(const uint16_t *a, const uint16_t *b, size_t count, const uint16_t *ahead) {
    vector sums = splat(0, 1);
    uint64_t parts[WORDS], sum = 0;
    for (size_t i = 0; i < count; i += FIELDS) {
        PREFETCH(ahead + i);
        sums = add_products(sums, load(a + i), load(b + i));
    }
    store((char *)parts, sums);
    for (int i = 0; i < WORDS; i++) sum += parts[i];
    return sum;
}

const nq_checkerboard_loops *FOR_THIS_SET(nq_checkerboard)(void) {
    static const nq_checkerboard_loops loops = {FIELDS, grow, count_words, take_arrays, dot};
    prepare_vectors();
    return &loops;
}
