/* Lists of whole words: the layout that every instruction set has, and that suits short lists.
 *
 * A list mixes the slots, and each word carries its slot in its top bits. Lists are padded with the
 * word 0, which leaves no square free.
 *
 * To be counted, a list is scattered into the buffer, where position p belongs to slot p mod slots,
 * and empty positions hold 0. A row of the buffer has a position for each field of a vector, and
 * 8 or 16 rows make a tile, so that each field of its planes has one bit from each row.
 *
 * With twice as many slots as fields, even and odd rows belong to different slots. They go to
 * different bytes of a field, so the counts are then narrow: one in each byte.
 */
#include "checkerboard/last_two.h"

#ifndef SLAB_LAYOUT /* slabs.h defines it, where it is included first */
#define SLAB_LAYOUT {0}
#endif

enum {
    DEPTH = 2 * POPCOUNT_BITS, /* the rows of a tile */
    BATCH = 8,                 /* the words that are scattered at once */
    /* The vectors that are loaded before their turn. A load may have to wait until the CPU knows
     * where earlier stores go, and here that depends on the vectors before it. */
    AHEAD = NQ_SLACK / NQ_PADDING,
};

/* Pad a node's list, which ends at `end`. Returns its length, or -1 if it does not fit. */
STEP ptrdiff_t end_list(nq_lists *lists, size_t node, uint64_t *end) {
    const size_t stop = (size_t)(end - lists->words);
    if (stop > lists->capacity - NQ_PADDING) return -1;
    UNROLLED for (int i = 0; i < NQ_PADDING; i += WORDS) store((char *)(end + i), splat(0, 1));
    lists->starts[node + 1] = (uint32_t)((stop + NQ_PADDING - 1) / NQ_PADDING * NQ_PADDING);
    return (ptrdiff_t)(stop - lists->starts[node]);
}

/* Neighbours come from different slots, so that scattering one does not wait for the last. */
LOOP ptrdiff_t plant_words(nq_lists *lists, const uint64_t *words, size_t count, size_t step) {
    if (count > lists->capacity) return -1;
    uint64_t *out = lists->words;
    for (size_t first = 0, gap = count / lists->slots + 1; first < gap; first++)
        for (size_t i = first; i < count; i += gap) *out++ = words[i * step];
    return end_list(lists, 0, out);
}

LOOP ptrdiff_t grow_words(nq_lists *lists, size_t node, const nq_source *sources, size_t count,
                          const uint64_t *squares) {
    uint32_t *starts = lists->starts;
    uint64_t *words = lists->words, *out = words + starts[node];
    const uint64_t *limit = words + lists->capacity - NQ_PADDING;
    for (const nq_source *source = sources; source < sources + count; source++) {
        const uint64_t *in = words + starts[source->node], *end = words + starts[source->node + 1];
        const uint64_t *ahead = words + starts[source[count].node];
        const vector square = splat(squares[source->row], 1);
        if (!squares[source->row]) continue;
        if (end - in > limit - out) return -1;
        vector next[AHEAD];
        UNROLLED for (int i = 0; i < AHEAD; i++) next[i] = load(in + i * WORDS);
        for (; in < end; in += NQ_PADDING, ahead += NQ_PADDING) {
            PREFETCH(ahead);
            UNROLLED for (int i = 0; i < NQ_PADDING; i += WORDS) {
                vector taken = differ(next[0], square);
                UNROLLED for (int j = 1; j < AHEAD; j++) next[j - 1] = next[j];
                next[AHEAD - 1] = load(in + i + AHEAD * WORDS);
                unsigned kept = disjoint_lanes(taken, square, 1);
                store_kept((char *)out, taken, kept, 1);
                out += lanes_in(kept);
            }
        }
    }
    return end_list(lists, node, out);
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

/* With few slots, each word would wait for the last one's position to be stored. But then all the
 * positions fit in one register, as fields of 16 bits. */
STEP void scatter_few(const uint64_t *words, size_t count, int shift, uint32_t slots,
                      uint32_t *next, uint64_t *buffer) {
    uint64_t positions = 0x0003000200010000;
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = words[i], field = word >> (shift - 4) & 0x30;
        buffer[(uint16_t)(positions >> field)] = word;
        positions += (uint64_t)slots << field;
    }
    for (uint32_t slot = 0; slot < slots; slot++) next[slot] = (uint16_t)(positions >> 16 * slot);
}

/* Scatter a list into the buffer. Returns the rows that are then in use. */
STEP size_t scatter(const nq_lists *lists, const uint64_t *words, size_t length) {
    const uint32_t slots = (uint32_t)lists->slots;
    const int shift = lists->slot_shift;
    uint64_t *buffer = lists->buffer;
    uint32_t next[2 * FIELDS], last = 0;
    for (uint32_t slot = 0; slot < 2 * FIELDS; slot++) next[slot] = slot & (slots - 1);
    if (slots <= 4 && (length + 1) * slots <= UINT16_MAX) {
        scatter_few(words, length, shift, slots, next, buffer);
    } else {
        for (; length >= BATCH; length -= BATCH, words += BATCH)
            scatter_some(words, BATCH, shift, slots, next, buffer);
        for (; length; length--, words++) scatter_some(words, 1, shift, slots, next, buffer);
    }
    for (uint32_t slot = 0; slot < 2 * FIELDS; slot++) last = next[slot] > last ? next[slot] : last;
    return ((last & ~(slots - 1)) + FIELDS - 1) / FIELDS;
}

/* Take a tile's first rows out of the buffer, as a plane for each diagonal: a field for each
 * position in a row, and in it a bit for each row. Two rows go together, one in each byte. */
STEP void take_planes(uint64_t *tile, int depth, int word_bytes, batch_planes planes,
                      size_t place) {
    vector bytes[DEPTH / 2][8];
    for (int pair = 0; pair < depth / 2; pair++, tile += 2 * FIELDS) {
        vector fields[8];
        UNROLLED for (int i = 0; i < 4; i++) {
            vector first = load(tile + i * WORDS), second = load(tile + FIELDS + i * WORDS);
            fields[2 * i] = zip_low_bytes(first, second);
            fields[2 * i + 1] = zip_high_bytes(first, second);
        }
        transpose_blocks(fields, 8);
        UNROLLED for (int i = 0; i < 8; i++) {
            store((char *)(tile + i * WORDS), splat(0, 1));
            bytes[pair][i] = fields[order.place[i]];
        }
    }
    for (int byte = 0; byte < word_bytes; byte++) {
        vector bits[8];
        UNROLLED for (int i = 0; i < depth / 2; i++) bits[i] = bytes[i][byte];
        transpose_bits(bits, depth / 2);
        UNROLLED for (int i = 0; i < 8; i++) planes[8 * byte + i][place] = bits[i];
    }
}

/* Count some words, which must fit in the buffer even if they are all in one slot. */
STEP vector count_piece(const nq_last_two *last_two, const nq_lists *lists, const uint64_t *words,
                        size_t length, uint32_t rows, const nq_row_pair *pairs, size_t count) {
    const size_t depth = scatter(lists, words, length);
    const int narrow = lists->slots > FIELDS;
    vector written = splat(0, 1);
    batch_planes planes;
    clear_no_plane(planes);
    for (size_t row = 0; row < depth;) {
        const size_t tiles = next_batch((depth - row + DEPTH - 1) / DEPTH);
        for (size_t i = 0; i < tiles; i++, row += DEPTH) {
            uint64_t *tile = lists->buffer + row * FIELDS;
            if (depth - row > DEPTH / 2) take_planes(tile, DEPTH, lists->word_bytes, planes, i);
            else take_planes(tile, DEPTH / 2, lists->word_bytes, planes, i);
        }
        const vector sums = narrow
            ? count_tiles(last_two, planes, rows, pairs, count, tiles, IN_BYTES)
            : count_tiles(last_two, planes, rows, pairs, count, tiles, IN_FIELDS);
        written = either(written, sums);
    }
    return written;
}

LOOP unsigned count_words(const nq_last_two *last_two, const nq_lists *lists, size_t length,
                          uint32_t rows, const nq_row_pair *pairs, size_t count) {
    const uint64_t *words = lists->words + lists->starts[lists->top];
    const size_t most = lists->buffer_size / lists->slots;
    vector written = splat(0, 1);
    for (size_t piece; length; length -= piece, words += piece) {
        piece = length < most ? length : most;
        written = either(written, count_piece(last_two, lists, words, piece, rows, pairs, count));
    }
    const unsigned all = any_field(written);
    return lists->slots > FIELDS ? (uint8_t)(all | (all >> 8)) : all;
}

LOOP void take_word_arrays(char *vectors, size_t stride, size_t count, size_t slots,
                           uint16_t *arrays) {
    uint8_t positions[FIELDS]; /* in a row of the buffer, of what take_planes moves to each field */
    UNROLLED for (int f = 0; f < FIELDS; f++) positions[f] = f % 8 / 2 * WORDS + f / 8 * 2 + f % 2;
    take_arrays(vectors, stride, count, slots, arrays, positions, FIELDS);
}

const nq_checkerboard_loops *FOR_THIS_SET(nq_checkerboard)(void) {
    static const nq_checkerboard_loops loops = {
        FIELDS,
        {FIELDS, plant_words, grow_words, count_words, take_word_arrays},
        SLAB_LAYOUT,
        dot,
    };
    prepare_vectors();
    return &loops;
}
