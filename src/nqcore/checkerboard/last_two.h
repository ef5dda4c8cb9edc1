/* Counting the last two queens in tiles, and turning the counts into the table's arrays.
 *
 * A tile holds some words on their side: it has a vector for each diagonal, called a plane, with a
 * bit for each word. The words in one 16-bit field of a plane all belong to one slot. So the AND of
 * four planes shows the words that leave two squares free, and counting the bits of each field
 * counts those words for every slot at once.
 */
#pragma once

#include "checkerboard/loops.h"
#include "simd/transpose.h"

#define LOOP TARGET static
#define STEP TARGET NQ_INLINE

enum { WORDS = sizeof(vector) / 8, FIELDS = sizeof(vector) / 2 };

/* The planes of a batch of tiles, by diagonal and then by tile. */
typedef vector batch_planes[NQ_NO_PLANE + 1][NQ_TILES];

STEP void clear_no_plane(batch_planes planes) {
    UNROLLED for (int tile = 0; tile < NQ_TILES; tile++) planes[NQ_NO_PLANE][tile] = splat(0, 1);
}

/* A square's mask has a bit for each word that leaves it free. */
STEP void write_masks(batch_planes planes, const nq_last_two *last_two, uint32_t rows, int tiles) {
    const uint32_t all_columns = last_two->columns;
    vector *const masks = (vector *)last_two->masks;
    for (; rows; rows &= rows - 1) {
        const size_t row = nq_lowest_bit(rows);
        for (uint32_t columns = all_columns; columns; columns &= columns - 1) {
            const size_t column = nq_lowest_bit(columns);
            const uint8_t *bits = last_two->diagonals[row][column];
            const vector *one = planes[bits[0]], *other = planes[bits[1]];
            vector *mask = masks + row * NQ_MASK_ROW + column * NQ_TILES;
            UNROLLED for (int tile = 0; tile < tiles; tile++)
                mask[tile] = both(one[tile], other[tile]);
        }
    }
}

/* How the accumulator keeps a vector of counts: in its bytes, in its fields, or as one field for
 * each 64 bits, which takes a quarter of the room. */
typedef enum { IN_BYTES, IN_FIELDS, IN_LANES } keeping;

STEP size_t size_of(keeping kept) { return kept == IN_LANES ? 2 * NQ_LANES : sizeof(vector); }

/* Count the bits that two masks share, in each byte or in each lane. */
STEP vector count_both(vector one, vector other, keeping kept) {
#ifdef ICELAKE
    if (kept == IN_LANES) return _mm512_popcnt_epi64(both(one, other));
#endif
    return popcount_bytes(both(one, other));
}

#ifdef ICELAKE
/* The same as _mm512_zextsi128_si512, which GCC lacks before version 10. */
STEP vector widened(__m128i low) { return _mm512_inserti32x4(_mm512_setzero_si512(), low, 0); }
#endif

/* Add such counts to those in the accumulator, and return the sums. */
STEP vector accumulate(char *counts, vector more, keeping kept) {
#ifdef ICELAKE
    if (kept == IN_LANES) {
        const vector lowest = widened(_mm_setr_epi16(0, 4, 8, 12, 16, 20, 24, 28));
        const __m128i lanes = _mm512_castsi512_si128(_mm512_permutexvar_epi16(lowest, more));
        __m128i *sums = (__m128i *)counts;
        return widened(*sums = _mm_add_epi16(*sums, lanes));
    }
#endif
    vector *sums = (vector *)counts;
    return *sums = add_fields(*sums, kept == IN_BYTES ? more : add_byte_pairs(more));
}

/* Two rows and two columns hold two queens in two ways. Each counts the words in both masks. */
STEP vector count_pairs(const nq_last_two *last_two, batch_planes planes, uint32_t free_rows,
                        const nq_row_pair *rows, size_t count, int tiles, keeping kept) {
    write_masks(planes, last_two, free_rows, tiles);
    const size_t size = size_of(kept), row_size = last_two->pair_count * size;
    const size_t run_count = last_two->run_count;
    const char *masks = last_two->masks;
    char *accumulator = last_two->accumulator;
    vector written = splat(0, 1);
    for (const nq_row_pair *last = rows + count; rows < last; rows++) {
        const char *top = masks + rows->first * NQ_MASK_ROW * sizeof(vector);
        const char *bottom = masks + rows->second * NQ_MASK_ROW * sizeof(vector);
        const uint16_t *seconds = last_two->seconds[rows->gap];
        char *counts = accumulator + rows->target * row_size;
        const char *next_counts = accumulator + rows[NQ_PAIRS_AHEAD].target * row_size;
        if (kept == IN_LANES) /* Four cache lines hold the usual number of pairs. */
            for (int line = 0; line < 4; line++) PREFETCH_NEAR(next_counts + 64 * line);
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
                    vector one_way = count_both(top_first[tile], bottom_second[tile], kept);
                    vector other_way = count_both(bottom_first[tile], top_second[tile], kept);
                    sum = add_fields(sum, add_fields(one_way, other_way));
                }
                if (kept != IN_LANES) PREFETCH(next_counts + i * size);
                written = either(written, accumulate(counts + i * size, sum, kept));
            } while (++i < end);
        }
    }
    return written;
}

/* A constant number of tiles lets the compiler unroll the loops over them. */
STEP vector count_tiles(const nq_last_two *last_two, batch_planes planes, uint32_t free_rows,
                        const nq_row_pair *rows, size_t count, size_t tiles, keeping kept) {
    switch (tiles) {
        case 1: return count_pairs(last_two, planes, free_rows, rows, count, 1, kept);
        case 2: return count_pairs(last_two, planes, free_rows, rows, count, 2, kept);
        case 3: return count_pairs(last_two, planes, free_rows, rows, count, 3, kept);
        case 4: return count_pairs(last_two, planes, free_rows, rows, count, 4, kept);
        default: return count_pairs(last_two, planes, free_rows, rows, count, NQ_TILES, kept);
    }
}

/* How many of the tiles that are left to count at once. It avoids a tiny last batch. */
STEP size_t next_batch(size_t left) {
    return left <= NQ_TILES ? left : left < 2 * NQ_TILES ? left / 2 : NQ_TILES;
}

/* The OR of a vector's fields. */
STEP unsigned any_field(vector fields) {
    uint64_t parts[WORDS], all = 0;
    store((char *)parts, fields);
    for (int i = 0; i < WORDS; i++) all |= parts[i];
    return (uint16_t)(all | (all >> 16) | (all >> 32) | (all >> 48));
}

/* Store the first byte of every field as a field, and the second `apart` fields further on. */
STEP void store_bytes_apart(uint16_t *array, size_t apart, vector fields) {
    const vector low = splat(0x00ff00ff, 0);
    store((char *)(array + (order.place[0] ? apart : 0)), both(low, fields));
    store((char *)(array + (order.place[0] ? 0 : apart)), both(low, shift_down(fields, 8, 1)));
}

/* The `take_arrays` of a layout that keeps `width` fields of counts, of which field f belongs to
 * slot positions[f] mod slots. */
STEP void take_arrays(char *vectors, size_t stride, size_t count, size_t slots, uint16_t *arrays,
                      const uint8_t *positions, size_t width) {
    for (size_t at = 0; at < count; at += FIELDS, vectors += FIELDS * stride) {
        for (size_t field = 0; field < width; field += 8) {
            vector fields[8];
            UNROLLED for (size_t i = 0; i < 8; i++)
                fields[i] = load_blocks(vectors + 2 * field + i * stride, 8 * stride);
            transpose_blocks(fields, 8);
            UNROLLED for (size_t i = 0; i < 8; i++) {
                uint16_t *array = arrays + positions[field + i] * count + at;
                if (slots > FIELDS) store_bytes_apart(array, FIELDS * count, fields[i]);
                else store((char *)array, fields[i]);
            }
        }
        for (size_t i = 0; i < FIELDS; i++) memset(vectors + i * stride, 0, 2 * width);
    }
    for (size_t half = width / 2 * count; half >= slots * count; half /= 2)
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
