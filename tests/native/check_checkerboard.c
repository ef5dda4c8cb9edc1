/* Check the checkerboard's loops, on every instruction set, against plain definitions.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <string.h>

#include "flat/checkerboard/loops.h"

enum {
    MOST = 600,  /* words in a list */
    LANES = 2 * NQ_MOST_FIELDS,
    SIDE = 5,    /* rows, and columns */
    PAIRS = SIDE * (SIDE - 1) / 2,
    TARGETS = 2 * NQ_MOST_FIELDS,
    VECTOR = 2 * NQ_MOST_FIELDS,
    LANE_SHIFT = 58,
};

static uint64_t state = 1;
static _Alignas(64) uint64_t words[8 * MOST], bench[MOST * LANES + 512];
static _Alignas(64) char masks[SIDE * NQ_MASK_ROW * VECTOR], slice[TARGETS * PAIRS * VECTOR];
static uint16_t lines[LANES * TARGETS], expected[PAIRS][LANES][TARGETS];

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

static int leaves_free(const nq_leaf *leaf, uint64_t word, int row, int column) {
    const uint8_t *bits = leaf->diagonals[row][column];
    return bits[0] != NQ_NO_PLANE && (word >> bits[0] & word >> bits[1] & 1);
}

static const char *check_count(const nq_checkerboard_loops *loops, size_t lanes, int bits) {
    const size_t vector = 2 * loops->fields, column_size = NQ_TILES * vector;
    const size_t length = next() % (lanes > loops->fields ? 10 * lanes : MOST) % MOST;
    static nq_leaf leaf;
    nq_row_pair pairs[PAIRS + NQ_PAIRS_AHEAD] = {{0}};
    int firsts[PAIRS], seconds[PAIRS], count = 0;
    leaf = (nq_leaf){(bits + 7) / 8, LANE_SHIFT, lanes, (1 << SIDE) - 1, PAIRS, SIDE - 1};
    leaf.bench = bench, leaf.masks = masks, leaf.slice = slice;
    memset(masks, 0, sizeof masks);
    memset(expected, 0, sizeof expected);
    for (int first = 0; first < SIDE; first++) {
        for (int second = 0; second < SIDE; second++) {
            uint8_t *diagonals = leaf.diagonals[first][second];
            diagonals[0] = next() % 16 ? next() % bits : NQ_NO_PLANE, diagonals[1] = next() % bits;
            if (second >= first) continue;
            firsts[count] = first, seconds[count] = second;
            pairs[count] = (nq_row_pair){first, second, first - second, count * 6};
            for (int gap = 1; gap < SIDE; gap++)
                leaf.seconds[gap][count] = (gap == first - second ? NQ_LINES : second) * column_size;
            leaf.runs[first - 1] = (nq_run){first * column_size, ++count};
        }
    }
    for (size_t i = 0; i < length; i++) {
        const size_t lane = next() % lanes;
        const uint64_t word = words[i] = (next() | next()) >> (64 - bits) | (uint64_t)lane << LANE_SHIFT;
        for (int rows = 0; rows < PAIRS; rows++)
            for (int columns = 0; columns < PAIRS; columns++) {
                const int a = firsts[rows], b = seconds[rows], x = firsts[columns], y = seconds[columns];
                if (a - b == x - y) continue;
                expected[columns][lane][pairs[rows].target] +=
                    (leaves_free(&leaf, word, a, x) && leaves_free(&leaf, word, b, y)) +
                    (leaves_free(&leaf, word, a, y) && leaves_free(&leaf, word, b, x));
            }
    }

    const unsigned written = loops->count(&leaf, words, length, (1 << SIDE) - 1, pairs, PAIRS);
    if (!is_clear(bench, sizeof bench)) return "clearing the bench";
    for (int columns = 0; columns < PAIRS; columns++) {
        loops->take_lines(slice + columns * vector, PAIRS * vector, TARGETS, lanes, lines);
        if (memcmp(lines, expected[columns], lanes * TARGETS * 2)) return "count or take_lines";
        for (size_t i = 0; i < lanes * TARGETS; i++)
            if (lines[i] * lanes > written * (lanes > loops->fields ? lanes : loops->fields))
                return "the bound on counts";
    }
    return is_clear(slice, sizeof slice) ? NULL : "clearing the slice";
}

static int check_dot(const nq_checkerboard_loops *loops, int largest) {
    uint64_t sum = 0;
    for (int i = 0; i < 512; i++) {
        lines[i] = largest ? 0x7fff : next() >> 49, lines[512 + i] = largest ? 0x7fff : next() >> 49;
        sum += (uint64_t)lines[i] * lines[512 + i];
    }
    return loops->dot(lines, lines + 512, 512, lines) == sum;
}

int main(void) {
    const char *names[NQ_MOST_SETS];
    for (int count = nq_detect(names), i = 0; i < count; i++) {
        const int lacks_tally = !strcmp(names[i], "avx512") && !nq_has_bitalg();
        const nq_checkerboard_loops *loops = nq_checkerboard(names[i + lacks_tally]);
        for (int round = 0; round < 400; round++) {
            const size_t lanes = (size_t)1 << round % 7;
            const char *fault = !check_grow(loops) ? "grow" : !check_dot(loops, !round) ? "dot" : NULL;
            if (!fault && lanes <= 2 * loops->fields)
                fault = check_count(loops, lanes, 1 + round % LANE_SHIFT);
            if (fault) return printf("%s: %s is wrong in round %d\n", names[i], fault, round), 1;
        }
        printf("%s ok\n", names[i]);
    }
    return 0;
}
