/* Check the checkerboard's loops, on every instruction set, against plain definitions.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <string.h>

#include "checkerboard/loops.h"

enum {
    MOST = 900,  /* words in a list */
    SLOTS = 2 * NQ_MOST_FIELDS,
    SIDE = 5,    /* rows, and columns */
    PAIRS = SIDE * (SIDE - 1) / 2,
    TARGETS = 2 * NQ_MOST_FIELDS,
    VECTOR = 2 * NQ_MOST_FIELDS,
    SLOT_SHIFT = 58,
};

static uint64_t state = 1;
static _Alignas(64) uint64_t words[16 * MOST], buffer[512 * 40];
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

static int leaves_free(const nq_last_two *last_two, uint64_t word, int row, int column) {
    const uint8_t *bits = last_two->diagonals[row][column];
    return bits[0] != NQ_NO_PLANE && (word >> bits[0] & word >> bits[1] & 1);
}

/* Plant some words, grow them by two squares and then by one, and count the last two queens. */
static const char *check_layout(const nq_layout *layout, size_t fields, size_t slots, int bits) {
    const size_t item = 2 * layout->width, column_size = NQ_TILES * 2 * fields;
    const size_t planted = next() % (slots > fields ? 10 * slots : MOST) % MOST;
    const nq_source sources[6] = {{0, 0}, {0, 1}, {1, 2}};
    uint32_t starts[4 * NQ_LANES] = {0};
    uint64_t squares[3], base[2 * MOST], grown[2 * MOST];
    nq_lists lists = {words, buffer, sizeof words / 8 - NQ_SLACK, 512 * (1 + next() % 40), starts,
                      2, (bits + 7) / 8, SLOT_SHIFT, slots};
    size_t length = 0;
    for (int row = 0; row < 3; row++)
        squares[row] = next() % 8 ? (uint64_t)1 << next() % bits | (uint64_t)1 << next() % bits : 0;
    for (size_t i = 0, slot = 0; i < planted; i++) {
        while (slot + 1 < slots && next() % planted < slots) slot++;
        base[2 * i] = (next() | next()) >> (64 - bits) | (uint64_t)slot << SLOT_SHIFT;
        for (int row = 0; row < 2; row++) {
            const uint64_t word = base[2 * i], both = squares[row] | squares[2];
            if (squares[row] && squares[2] && !(squares[row] & squares[2]) && (word & both) == both)
                grown[length++] = word ^ both;
        }
    }
    static nq_last_two last_two;
    nq_row_pair pairs[PAIRS + NQ_PAIRS_AHEAD] = {{0}};
    int firsts[PAIRS], seconds[PAIRS], count = 0;
    last_two = (nq_last_two){(1 << SIDE) - 1, PAIRS, SIDE - 1};
    last_two.masks = masks, last_two.accumulator = accumulator;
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
        const uint64_t word = grown[i], slot = word >> SLOT_SHIFT;
        for (int rows = 0; rows < PAIRS; rows++)
            for (int columns = 0; columns < PAIRS; columns++) {
                const int a = firsts[rows], b = seconds[rows], x = firsts[columns], y = seconds[columns];
                if (a - b == x - y) continue;
                expected[columns][slot][pairs[rows].target] +=
                    (leaves_free(&last_two, word, a, x) && leaves_free(&last_two, word, b, y)) +
                    (leaves_free(&last_two, word, a, y) && leaves_free(&last_two, word, b, x));
            }
    }

    if (layout->plant(&lists, base, planted, 2) < 0) return "plant";
    if (layout->grow(&lists, 1, sources, 2, squares) < 0) return "grow";
    const ptrdiff_t top = layout->grow(&lists, 2, sources + 2, 1, squares);
    if (top < 0 || !top != !length) return "grow";
    const unsigned written = layout->count(&last_two, &lists, top, (1 << SIDE) - 1, pairs, PAIRS);
    if (!is_clear(buffer, sizeof buffer)) return "clearing the buffer";
    lists.capacity = NQ_PADDING + length;
    if (length && layout->grow(&lists, 2, sources + 2, 1, squares) != -1) return "the capacity";
    for (int columns = 0; columns < PAIRS; columns++) {
        layout->take_arrays(accumulator + columns * item, PAIRS * item, TARGETS, slots, arrays);
        if (memcmp(arrays, expected[columns], slots * TARGETS * 2)) return "the count";
        for (size_t i = 0; i < slots * TARGETS; i++)
            if (arrays[i] * slots > written * (slots > fields ? slots : layout->width))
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

static const char *check(const nq_checkerboard_loops *loops) {
    const char *fault = NULL;
    for (int round = 0; round < 400 && !fault; round++) {
        const size_t slots = (size_t)1 << round % 7, fields = loops->fields;
        const int bits = 1 + round % SLOT_SHIFT;
        if (!check_dot(loops, !round)) return "dot";
        if (slots <= 2 * fields) fault = check_layout(&loops->words, fields, slots, bits);
        if (slots <= loops->slabs.width && !fault)
            fault = check_layout(&loops->slabs, fields, slots, bits);
    }
    return fault;
}

int main(void) {
    const char *names[NQ_MOST_SETS];
    for (int count = nq_detect(names), i = 0; i < count; i++) {
        const char *fault = check(nq_checkerboard(names[i]));
        if (!fault && !strcmp(names[i], "avx512") && nq_is_icelake())
            fault = check(nq_checkerboard_icelake());
        if (fault) return printf("%s: %s is wrong\n", names[i], fault), 1;
        printf("%s ok\n", names[i]);
    }
    return 0;
}
