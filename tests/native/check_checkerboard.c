/* Check the checkerboard's loops, on every instruction set, against plain definitions.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <string.h>

#include "flat/checkerboard/loops.h"

enum {
    MOST = 600,  /* words in a list */
    SLOTS = 2 * NQ_MOST_FIELDS,
    SIDE = 5,    /* rows, and columns */
    PAIRS = SIDE * (SIDE - 1) / 2,
    TARGETS = 2 * NQ_MOST_FIELDS,
    VECTOR = 2 * NQ_MOST_FIELDS,
    SLOT_SHIFT = 58,
};

static uint64_t state = 1;
static _Alignas(64) uint64_t words[8 * MOST], buffer[MOST * SLOTS + 512];
static _Alignas(64) char masks[SIDE * NQ_MASK_ROW * VECTOR], accumulator[TARGETS * PAIRS * VECTOR];
static uint16_t arrays[SLOTS * TARGETS], expected[PAIRS][SLOTS][TARGETS];

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

static int is_clear(const void *bytes, size_t size) {
    while (size)
        if (((const char *)bytes)[--size]) return 0;
    return 1;
}

static int check_grow(const nq_checkerboard_loops *loops) {
    const nq_source sources[6] = {{0, 2}, {1, 0}, {2, 1}};
    uint32_t starts[5] = {0};
    uint64_t squares[3], kept[3 * MOST];
    nq_lists lists = {words, sizeof words / 8, starts};
    ptrdiff_t count = 0;
    for (int row = 0; row < 3; row++)
        squares[row] = next() % 8 ? (uint64_t)1 << next() % 64 | (uint64_t)1 << next() % 64 : 0;
    for (int node = 0; node < 3; node++) {
        const uint64_t square = squares[sources[node].row];
        starts[node + 1] = starts[node] + next() % (MOST / NQ_PADDING) * NQ_PADDING;
        for (size_t i = starts[node]; i < starts[node + 1]; i++)
            if (((words[i] = next()) & square) == square && square) kept[count++] = words[i] ^ square;
    }
    if (loops->grow(&lists, 3, sources, 3, squares) != count) return 0;
    if (memcmp(words + starts[3], kept, 8 * count) || starts[4] % NQ_PADDING) return 0;
    if (!is_clear(words + starts[3] + count, 8 * (starts[4] - starts[3] - count))) return 0;
    lists.capacity = starts[3] + count + NQ_PADDING - 1;
    return !count || loops->grow(&lists, 3, sources, 3, squares) == -1;
}

static int leaves_free(const nq_last_two *last_two, uint64_t word, int row, int column) {
    const uint8_t *bits = last_two->diagonals[row][column];
    return bits[0] != NQ_NO_PLANE && (word >> bits[0] & word >> bits[1] & 1);
}

static const char *check_count(const nq_checkerboard_loops *loops, size_t slots, int bits) {
    const size_t vector = 2 * loops->fields, column_size = NQ_TILES * vector;
    const size_t length = next() % (slots > loops->fields ? 10 * slots : MOST) % MOST;
    static nq_last_two last_two;
    nq_row_pair pairs[PAIRS + NQ_PAIRS_AHEAD] = {{0}};
    int firsts[PAIRS], seconds[PAIRS], count = 0;
    last_two = (nq_last_two){(bits + 7) / 8, SLOT_SHIFT, slots, (1 << SIDE) - 1, PAIRS, SIDE - 1};
    last_two.buffer = buffer, last_two.masks = masks, last_two.accumulator = accumulator;
    memset(masks, 0, sizeof masks);
    memset(expected, 0, sizeof expected);
    for (int first = 0; first < SIDE; first++) {
        for (int second = 0; second < SIDE; second++) {
            uint8_t *diagonals = last_two.diagonals[first][second];
            diagonals[0] = next() % 16 ? next() % bits : NQ_NO_PLANE, diagonals[1] = next() % bits;
            if (second >= first) continue;
            firsts[count] = first, seconds[count] = second;
            pairs[count] = (nq_row_pair){first, second, first - second, count * 6};
            for (int gap = 1; gap < SIDE; gap++)
                last_two.seconds[gap][count] = (gap == first - second ? NQ_LINES : second) * column_size;
            last_two.runs[first - 1] = (nq_run){first * column_size, ++count};
        }
    }
    for (size_t i = 0; i < length; i++) {
        const size_t slot = next() % slots;
        const uint64_t word = words[i] = (next() | next()) >> (64 - bits) | (uint64_t)slot << SLOT_SHIFT;
        for (int rows = 0; rows < PAIRS; rows++)
            for (int columns = 0; columns < PAIRS; columns++) {
                const int a = firsts[rows], b = seconds[rows], x = firsts[columns], y = seconds[columns];
                if (a - b == x - y) continue;
                expected[columns][slot][pairs[rows].target] +=
                    (leaves_free(&last_two, word, a, x) && leaves_free(&last_two, word, b, y)) +
                    (leaves_free(&last_two, word, a, y) && leaves_free(&last_two, word, b, x));
            }
    }

    const unsigned written = loops->count(&last_two, words, length, (1 << SIDE) - 1, pairs, PAIRS);
    if (!is_clear(buffer, sizeof buffer)) return "clearing the buffer";
    for (int columns = 0; columns < PAIRS; columns++) {
        loops->take_arrays(accumulator + columns * vector, PAIRS * vector, TARGETS, slots, arrays);
        if (memcmp(arrays, expected[columns], slots * TARGETS * 2)) return "count or take_arrays";
        for (size_t i = 0; i < slots * TARGETS; i++)
            if (arrays[i] * slots > written * (slots > loops->fields ? slots : loops->fields))
                return "the bound on counts";
    }
    return is_clear(accumulator, sizeof accumulator) ? NULL : "clearing the accumulator";
}

static int check_dot(const nq_checkerboard_loops *loops, int largest) {
    uint64_t sum = 0;
    for (int i = 0; i < 512; i++) {
        arrays[i] = largest ? 0x7fff : next() >> 49, arrays[512 + i] = largest ? 0x7fff : next() >> 49;
        sum += (uint64_t)arrays[i] * arrays[512 + i];
    }
    return loops->dot(arrays, arrays + 512, 512, arrays) == sum;
}

int main(void) {
    const char *names[NQ_MOST_SETS];
    for (int count = nq_detect(names), i = 0; i < count; i++) {
        const int lacks_popcount = !strcmp(names[i], "avx512") && !nq_has_bitalg();
        const nq_checkerboard_loops *loops = nq_checkerboard(names[i + lacks_popcount]);
        for (int round = 0; round < 400; round++) {
            const size_t slots = (size_t)1 << round % 7;
            const char *fault = !check_grow(loops) ? "grow" : !check_dot(loops, !round) ? "dot" : NULL;
            if (!fault && slots <= 2 * loops->fields)
                fault = check_count(loops, slots, 1 + round % SLOT_SHIFT);
            if (fault) return printf("%s: %s is wrong in round %d\n", names[i], fault, round), 1;
        }
        printf("%s ok\n", names[i]);
    }
    return 0;
}
