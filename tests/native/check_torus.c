/* Check the torus's vector search, on every instruction set, against the published counts.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <stdlib.h>

#include "torus/loops.h"

enum { MOST_SOLVED = 5000, SQUARES = 64 * NQ_SHORT_WORDS };

static _Alignas(64) char pool[NQ_MOST_BATCHES * NQ_BATCH_BYTES];
static nq_node solved[MOST_SOLVED];
static nq_search job;

static void flip(nq_node *node, int bit) { node->words[bit / 64] ^= (uint64_t)1 << bit % 64; }
static int has(const nq_node *node, int bit) { return node->words[bit / 64] >> bit % 64 & 1; }

static int line_of(int square, int family, int n) {
    const int row = square / n, column = square % n;
    const int lines[4] = {row, column, (row + column) % n, (n + column - row) % n};
    return family * n + lines[family];
}

static int attack(int a, int b, int n) {
    for (int family = 0; family < 4; family++)
        if (line_of(a, family, n) == line_of(b, family, n)) return 1;
    return 0;
}

/* The blank torus. Its lines' bits start at `first_bit`, its squares' planes at `first_plane`. */
static void begin(int n, int words, int first_bit, int first_plane, size_t size) {
    int filled[NQ_MOST_OPEN_LINES] = {0};
    memset(&job, 0, sizeof job);
    job.words = words, job.bits_used = first_bit + 4 * n;
    job.line_count = job.lines_of_length[n] = 4 * n;
    job.pool = pool, job.batches = NQ_MOST_BATCHES;
    job.solved = solved, job.most_solved = MOST_SOLVED;
    flip(&job.dead_end, first_bit);
    for (int line = 0; line < 4 * n; line++) {
        flip(&job.root, first_bit + line);
        job.open[1 + line] = (first_bit + line) * size;
    }
    for (int square = 0; square < n * n; square++)
        for (int family = 0; family < 4; family++) {
            const int line = line_of(square, family, n);
            job.squares[1 + line][filled[line]++] = (first_plane + square) * size;
        }
}

/* With `even` queens on the squares of even number, and the rest on the others. */
static int64_t count_short(const nq_torus_loops *loops, int n, int even) {
    const int lowest[2] = {0, even}, highest[2] = {even - 1, n - 1};
    begin(n, NQ_SHORT_WORDS, n + 20, SQUARES, loops->vector_size);
    for (int bit = 0; bit < n; bit++) flip(&job.root, bit);
    job.short_squares = n * n;
    for (int square = 0; square < n * n; square++) {
        for (int family = 0; family < 4; family++) {
            flip(job.moves + SQUARES + square, n + 20 + line_of(square, family, n));
            job.needs[square][family] = job.open[1 + line_of(square, family, n)];
        }
        flip(job.moves + SQUARES + square, lowest[square % 2]);
        job.needs[square][4] = highest[square % 2] * loops->vector_size;
    }
    return loops->search(&job);
}

static int64_t count_long(const nq_torus_loops *loops, int n) {
    const int first_bit = 64 * NQ_LONG_WORDS - 4 * n, first_square = first_bit - n * n;
    begin(n, NQ_LONG_WORDS, first_bit, first_square, loops->vector_size);
    for (int square = 0; square < n * n; square++) {
        nq_node *move = job.moves + first_square + square;
        flip(&job.root, first_square + square);
        memset(move, 0xff, sizeof *move);
        for (int family = 0; family < 4; family++)
            flip(move, first_bit + line_of(square, family, n));
        for (int other = 0; other < n * n; other++)
            if (other != square && attack(square, other, n)) flip(move, first_square + other);
    }
    return loops->search(&job);
}

static int compare(const void *a, const void *b) { return memcmp(a, b, sizeof(nq_node)); }

static const char *check(const nq_torus_loops *loops, int n, int64_t published) {
    const int first_square = 64 * NQ_LONG_WORDS - 4 * n - n * n;
    int64_t by_even[NQ_LONGEST_LINE + 1] = {0};
    if (count_long(loops, n) != published) return "the count of long nodes";
    qsort(solved, published, sizeof(nq_node), compare);
    for (int64_t i = 0; i < published; i++) {
        int queens = 0, even = 0;
        uint64_t lines = 0;
        for (int square = 0; square < n * n; square++) {
            if (!has(solved + i, first_square + square)) continue;
            queens++, even += square % 2 == 0;
            for (int family = 0; family < 4; family++)
                lines |= (uint64_t)1 << line_of(square, family, n);
        }
        if (queens != n || lines + 1 != (uint64_t)1 << 4 * n) return "a solution";
        if (i && !compare(solved + i, solved + i - 1)) return "a repeated solution";
        by_even[even]++;
    }
    job.most_solved = published - 1;
    if (published && loops->search(&job) != -1) return "a full list of solutions";
    job.most_solved = MOST_SOLVED, job.batches = 2;
    if (n > 10 && loops->search(&job) != -1) return "a full pool";
    for (int even = 1; even < n; even++)
        if (count_short(loops, n, even) != by_even[even]) return "the count of short nodes";
    return NULL;
}

int main(void) {
    const int64_t published[14] = {[5] = 10, [7] = 28, [11] = 88, [13] = 4524};
    const char *names[NQ_MOST_SETS];
#ifdef EMULATED_SET
    const int count = (names[0] = EMULATED_SET, 1);
#else
    const int count = nq_detect(names);
#endif
    for (int i = 0; i < count; i++) {
        for (int n = 2; n <= 13; n++) {
            const char *fault = check(nq_torus(names[i]), n, published[n]);
            if (fault) return printf("%s: %s is wrong for n = %d\n", names[i], fault, n), 1;
        }
        printf("%s ok\n", names[i]);
    }
    return 0;
}
