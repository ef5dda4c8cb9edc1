/* Check the join's loops, on every instruction set, against plain definitions and portable C.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "join/loops.h"

enum { MOST = 700, BYTES = 8 * MOST * 16 + NQ_SLACK };

static const nq_loops *portable;
static uint64_t state = 1;
static uint64_t first[MOST], second[MOST], expected[16 * MOST];
static _Alignas(64) char a[BYTES], b[BYTES], out[BYTES];

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

static uint64_t get(const char *list, size_t i, int wide) {
    return wide ? ((const uint64_t *)list)[i] : ((const uint32_t *)list)[i];
}

/* Sparse random words, with rubbish after them. */
static void fill(uint64_t *words, char *list, size_t count, int bits) {
    memset(list, 0xa5, BYTES);
    for (size_t i = 0; i < count; i++) {
        words[i] = next() & next() & next() & (((uint64_t)1 << bits) - 1);
        if (bits > 32) ((uint64_t *)list)[i] = words[i];
        else ((uint32_t *)list)[i] = (uint32_t)words[i];
    }
}

static uint64_t cut(uint64_t word, int position) {
    return (word & (((uint64_t)1 << position) - 1)) | word >> (position + 1) << position;
}

static int order(const void *x, const void *y) {
    return (*(const uint64_t *)x > *(const uint64_t *)y) - (*(const uint64_t *)x < *(const uint64_t *)y);
}

/* Whether a list holds the expected words, in any order. */
static int holds(const char *list, size_t count, size_t wanted, int wide) {
    static uint64_t found[16 * MOST];
    if (count != wanted) return 0;
    for (size_t i = 0; i < count; i++) found[i] = get(list, i, wide);
    qsort(found, count, 8, order);
    qsort(expected, count, 8, order);
    return !memcmp(found, expected, 8 * count);
}

static const char *check(const nq_loops *loops, int bits) {
    const int wide = bits > 32, position = (int)(next() % bits);
    const size_t size = wide ? 8 : 4, few = next() % 16, many = next() % MOST;
    size_t count = 0;

    fill(first, a, few, bits);
    fill(second, b, many, bits);
    for (size_t i = 0; i < few; i++)
        for (size_t j = 0; j < many; j++)
            if (!(first[i] & second[j])) expected[count++] = first[i] | second[j];
    nq_crossing job = {{a, few}, {b, many}};
    if (!holds(out, (loops->cross(&job, 1, wide, out) - out) / size, count, wide)) return "cross";

    size_t lacking = loops->split(b, many, position, wide, out);
    for (uint64_t has_it = 0; has_it < 2; has_it++) {
        count = 0;
        for (size_t j = 0; j < many; j++)
            if ((second[j] >> position & 1) == has_it) expected[count++] = cut(second[j], position);
        if (!holds(out + has_it * lacking * size, has_it ? many - lacking : lacking, count, wide))
            return "split";
    }

    if (bits <= NQ_TILE_BITS) {
        size_t tile = next() % 4 ? 1 + next() % loops->tile_size : loops->tile_size;
        uint64_t pairs = 0, portable_pairs = 0;
        fill(first, a, tile, bits);
        for (size_t i = 0; i < tile; i++) {
            for (size_t j = 0; j < many; j++) pairs += !(first[i] & second[j]);
            portable_pairs += portable->match(a + i * size, 1, b, many, bits);
        }
        if (loops->match(a, tile, b, many, bits) != pairs || portable_pairs != pairs) return "match";
    }

    uint64_t unused = next() & next() & next();
    int left = bits;
    memcpy(expected, second, sizeof second);
    for (int bit = 0; bit < bits && bits - left < 7; bit++) {
        if (!(unused >> bit & 1)) continue;
        for (size_t j = 0; j < many; j++) expected[j] = cut(expected[j], bit - (bits - left));
        left--;
    }
    if (loops->pack(b, many, bits, unused) != left) return "pack";
    for (size_t j = 0; j < many; j++)
        if (get(b, j, left > 32) != expected[j]) return "pack";

    if (left > 32) loops->narrow(b, many);
    for (size_t j = 0; j < many; j++)
        if (get(b, j, 0) != (uint32_t)expected[j]) return "narrow";
    return NULL;
}

int main(void) {
    const char *names[NQ_MOST_SETS];
    portable = nq_join_loops("portable");
    for (int count = nq_detect(names), i = 0; i < count; i++) {
        const nq_loops *loops = nq_join_loops(names[i]);
        for (int round = 0; round < 61 * 8; round++) {
            const char *fault = check(loops, 2 + round % 61);
            if (fault) return printf("%s: %s is wrong in round %d\n", names[i], fault, round), 1;
        }
        printf("%s ok\n", names[i]);
    }
    return 0;
}
