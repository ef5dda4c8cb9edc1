/* Lists in slabs of 64 words: the layout that suits long lists, on CPUs from Ice Lake and Zen 4.
 *
 * A slab keeps its words' bytes apart. Its first vector has byte 0 of all 64 words, its second
 * has byte 1, and so on. A square's two diagonals lie in two of those vectors, so two tests filter
 * the whole slab, and one shuffle of each vector moves the words that are kept.
 *
 * Each slot of a node has slabs of its own, and the last is padded with the word 0, which leaves
 * no square free. So a list is always sorted by slot, and can be counted where it lies.
 */
#include "checkerboard/last_two.h"

enum {
    SLAB = sizeof(vector), /* its words */
    FEWEST_BYTES = 6,       /* Boards with shorter words have no long lists, outside the tests. */
    SLABS_AHEAD = 3,       /* that are prefetched */
};

STEP size_t bytes_of(const nq_lists *lists) {
    return lists->word_bytes < FEWEST_BYTES ? FEWEST_BYTES : (size_t)lists->word_bytes;
}

/* The words must come in order of their slots. */
LOOP ptrdiff_t plant_slabs(nq_lists *lists, const uint64_t *words, size_t count, size_t step) {
    const size_t size = bytes_of(lists) * SLAB;
    char *const all = (char *)lists->words;
    size_t end = 0, i = 0;
    for (size_t slot = 0; slot < lists->slots; lists->starts[++slot] = (uint32_t)(end / SLAB)) {
        for (size_t place = 0; i < count && words[i * step] >> lists->slot_shift == slot; i++) {
            if (!place) {
                if (end + size > lists->capacity * sizeof *words) return -1;
                memset(all + end, 0, size);
                end += size;
            }
            uint64_t word = words[i * step];
            for (size_t at = end - size + place; at < end; at += SLAB, word >>= 8)
                all[at] = (char)word;
            place = (place + 1) % SLAB;
        }
    }
    return (ptrdiff_t)(end / SLAB);
}

/* The bytes 0 to 63. */
STEP vector in_order(void) {
    const uint64_t first = 0x0706050403020100, by = 0x0808080808080808;
    return _mm512_set_epi64(first + 7 * by, first + 6 * by, first + 5 * by, first + 4 * by,
                            first + 3 * by, first + 2 * by, first + by, first);
}

/* A source, and the square that its words must leave free. Each byte of the square is here four
 * times, so that one load spreads it over a vector. */
typedef struct {
    uint32_t bytes[8];
    uint32_t bits[2], vectors[2]; /* where its two diagonals are in a slab */
    const uint32_t *starts;       /* by slot */
} filter;

STEP void make_filter(filter *by, uint64_t square, const uint32_t *starts) {
    const uint32_t one = nq_lowest_bit(square), other = nq_highest_bit(square);
    const __m256i bytes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)square));
    _mm256_storeu_si256((__m256i *)by->bytes, _mm256_mullo_epi32(bytes, _mm256_set1_epi8(1)));
    by->bits[0] = 0x01010101u << (one % 8), by->vectors[0] = one / 8;
    by->bits[1] = 0x01010101u << (other % 8), by->vectors[1] = other / 8;
    by->starts = starts;
}

/* A bit for each word of a slab that leaves the square free. */
STEP uint64_t leave_free(const vector *slab, const filter *by) {
    const __mmask64 one = _mm512_test_epi8_mask(slab[by->vectors[0]], splat(by->bits[0], 0));
    return _mm512_mask_test_epi8_mask(one, slab[by->vectors[1]], splat(by->bits[1], 0));
}

/* Grow one slot's slabs, and return where they end. The words that are kept gather in registers,
 * and go to memory only as whole slabs. */
STEP vector *grow_slot(const vector *all, const filter *filters, const filter *last, size_t slot,
                       vector *out, int bytes) {
    vector slab[8], words[8];
    size_t filled = 0;
    UNROLLED for (int i = 0; i < bytes; i++) slab[i] = splat(0, 0);
    for (const filter *by = filters; by < last; by++) {
        const vector *in = all + by->starts[slot], *end = all + by->starts[slot + 1];
        for (; in < end; in += bytes) {
            /* `from` lists the words that are kept, starting at the slab's first empty place and
             * wrapping around. So one shuffle fills this slab, and another starts the next. */
            const uint64_t kept = leave_free(in, by), empty = UINT64_MAX << filled;
            const vector turn = _mm512_sub_epi8(in_order(), _mm512_set1_epi8((char)filled));
            const vector from = _mm512_permutexvar_epi8(
                turn, _mm512_mask_compress_epi8(in_order(), kept, in_order()));
            UNROLLED for (int i = 0; i < bytes; i++) {
                PREFETCH_NEAR(in + SLABS_AHEAD * bytes + i);
                words[i] = differ(in[i], splat(by->bytes[i], 0));
                slab[i] = _mm512_mask_permutexvar_epi8(slab[i], empty, from, words[i]);
            }
            filled += _mm_popcnt_u64(kept);
            if (filled < SLAB) continue;
            filled -= SLAB;
            UNROLLED for (int i = 0; i < bytes; i++)
                *out++ = slab[i], slab[i] = _mm512_permutexvar_epi8(from, words[i]);
        }
    }
    if (!filled) return out;
    UNROLLED for (int i = 0; i < bytes; i++)
        *out++ = _mm512_maskz_mov_epi8(~(UINT64_MAX << filled), slab[i]);
    return out;
}

STEP ptrdiff_t grow_bytes(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                          const uint64_t *squares, int bytes) {
    const size_t slots = lists->slots;
    uint32_t *starts = lists->starts + node * slots;
    vector *const all = (vector *)lists->words, *out = all + starts[0];
    filter filters[NQ_LINES], *last = filters;
    size_t most = starts[0];
    for (const nq_source *source = sources; source < sources + count; source++) {
        if (!squares[source->row]) continue;
        make_filter(last, squares[source->row], lists->starts + source->node * slots);
        most += last->starts[slots] - last->starts[0];
        last++;
    }
    if (most * WORDS > lists->capacity) return -1;
    for (size_t slot = 0; slot < slots; starts[++slot] = (uint32_t)(out - all))
        out = grow_slot(all, filters, last, slot, out, bytes);
    return out - (all + starts[0]);
}

/* A constant number of bytes lets the compiler keep a slab in registers. */
LOOP ptrdiff_t grow_slabs(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                           const uint64_t *squares) {
    switch (bytes_of(lists)) {
        case 6: return grow_bytes(lists, node, sources, count, squares, 6);
        case 7: return grow_bytes(lists, node, sources, count, squares, 7);
        default: return grow_bytes(lists, node, sources, count, squares, 8);
    }
}

/* From one byte of a tile's words, 64 words in each vector, make the planes of its 8 diagonals. */
STEP void transpose_byte(vector rows[8], vector planes[8][NQ_TILES], size_t tile) {
    const vector each_bit = splat(0x8040201008040201, 1);
    const uint64_t first = 0x3830282018100800, by = 0x0101010101010101;
    const vector by_bit = _mm512_set_epi64(first + 7 * by, first + 6 * by, first + 5 * by,
                                           first + 4 * by, first + 3 * by, first + 2 * by,
                                           first + by, first);
    vector pairs[8], halves[8];
    /* Transpose the bits of each 8 words. Then gather the bytes of each diagonal, so that each
     * vector has a 64-bit part of every plane. */
    UNROLLED for (int i = 0; i < 8; i++) {
        const vector turned = _mm512_gf2p8affine_epi64_epi8(each_bit, rows[i], 0);
        rows[i] = _mm512_permutexvar_epi8(by_bit, turned);
    }
    /* Part j of vector i changes places with part i of vector j. */
    UNROLLED for (int i = 0; i < 4; i++) {
        pairs[i] = _mm512_unpacklo_epi64(rows[2 * i], rows[2 * i + 1]);
        pairs[i + 4] = _mm512_unpackhi_epi64(rows[2 * i], rows[2 * i + 1]);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        halves[i] = _mm512_shuffle_i64x2(pairs[2 * i], pairs[2 * i + 1], 0x88);
        halves[i + 4] = _mm512_shuffle_i64x2(pairs[2 * i], pairs[2 * i + 1], 0xdd);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        planes[i][tile] = _mm512_shuffle_i64x2(halves[2 * i], halves[2 * i + 1], 0x88);
        planes[i + 4][tile] = _mm512_shuffle_i64x2(halves[2 * i], halves[2 * i + 1], 0xdd);
    }
}

/* A tile takes one slab for each of a plane's 64-bit lanes. The slots share the lanes equally. */
LOOP unsigned count_slabs(const nq_last_two *last_two, const nq_lists *lists, size_t length,
                           uint32_t rows, const nq_row_pair *pairs, size_t count) {
    static const vector no_words[8];
    const size_t bytes = bytes_of(lists), slots = lists->slots;
    const int shift = nq_lowest_bit(slots);
    const uint32_t *starts = lists->starts + lists->top * slots;
    const uint32_t step = (uint32_t)(NQ_LANES * bytes) >> shift; /* a slot's vectors in a tile */
    vector written = splat(0, 1);
    batch_planes planes;
    uint32_t longest = 0;
    for (const uint32_t *range = starts; range < starts + slots; range++)
        longest = range[1] - range[0] > longest ? range[1] - range[0] : longest;
    clear_no_plane(planes);
    for (size_t left = (longest + step - 1) / step, done = 0, tiles; left; left -= tiles) {
        tiles = next_batch(left);
        for (size_t i = 0; i < tiles; i++, done += step) {
            const vector *slabs[NQ_LANES];
            UNROLLED for (size_t lane = 0; lane < NQ_LANES; lane++) {
                const uint32_t *range = starts + (lane & (slots - 1));
                const size_t at = range[0] + done + (lane >> shift) * bytes;
                slabs[lane] = at < range[1] ? (const vector *)lists->words + at : no_words;
            }
            for (size_t byte = 0; byte < bytes; byte++) {
                vector lanes[NQ_LANES];
                UNROLLED for (int j = 0; j < NQ_LANES; j++) lanes[j] = slabs[j][byte];
                transpose_byte(lanes, planes + 8 * byte, i);
            }
        }
        written = either(written, count_tiles(last_two, planes, rows, pairs, count, tiles, IN_LANES));
    }
    return any_field(written);
}

LOOP void take_slab_arrays(char *vectors, size_t stride, size_t count, size_t slots,
                            uint16_t *arrays) {
    static const uint8_t positions[NQ_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    take_arrays(vectors, stride, count, slots, arrays, positions, NQ_LANES);
}

#define SLAB_LAYOUT {NQ_LANES, plant_slabs, grow_slabs, count_slabs, take_slab_arrays}
