/* Check the loops that count any number of queens, on every instruction set, against plain ones.
 * It needs no Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>
#include <stdlib.h>

#include "subsets/loops.h"

enum { MOST_WORDS = 200, MOST_BITS = 7 };

static uint64_t random_word(void) {
    return (uint64_t)rand() << 42 ^ (uint64_t)rand() << 21 ^ (uint64_t)rand();
}

static int places(const nq_subsets_loops *loops, size_t count) {
    uint64_t words[MOST_WORDS + NQ_SLACK] = {0}, out[MOST_WORDS + NQ_SLACK];
    const uint64_t square = (uint64_t)1 << count % 32 | (uint64_t)1 << (63 - count % 29);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) words[i] = random_word();
    const size_t made = loops->place(words, count, square, out);
    for (size_t i = 0; i < count; i++)
        if ((words[i] & square) == square && out[kept++] != (words[i] ^ square)) return 0;
    return made == kept;
}

static int sums(const nq_subsets_loops *loops, int bits) {
    uint32_t before[NQ_LANES << MOST_BITS], after[NQ_LANES << MOST_BITS];
    for (int i = 0; i < NQ_LANES << bits; i++) before[i] = after[i] = rand() % 100000;
    loops->sum_supersets(after, bits);
    for (int i = 0; i < NQ_LANES << bits; i++)
        for (int set = 0; set < 1 << bits; set++)
            if (!(i / NQ_LANES & ~set)) after[i] -= before[set * NQ_LANES + i % NQ_LANES];
    for (int i = 0; i < NQ_LANES << bits; i++)
        if (after[i]) return 0;
    return 1;
}

static int multiplies(const nq_subsets_loops *loops) {
    uint32_t black[NQ_LANES * NQ_LANES], white[NQ_LANES * NQ_LANES];
    uint64_t found[NQ_SUMS];
    for (int i = 0; i < NQ_LANES * NQ_LANES; i++)
        black[i] = rand() % 500000000, white[i] = rand() % 500000000;
    loops->multiply(black, white, found);
    for (int i = 0; i < NQ_LANES * NQ_LANES; i++)
        found[__builtin_popcount(i)] -=
            (uint64_t)black[i] * white[i % NQ_LANES * NQ_LANES + i / NQ_LANES];
    for (int k = 0; k < NQ_SUMS; k++)
        if (found[k]) return 0;
    return 1;
}

int main(void) {
    const char *names[NQ_MOST_SETS];
    for (int i = 0, count = nq_detect(names); i < count; i++) {
        int right = multiplies(nq_subsets(names[i]));
        for (size_t words = 0; words <= MOST_WORDS; words++)
            right &= places(nq_subsets(names[i]), words);
        for (int bits = NQ_LANE_BITS; bits <= MOST_BITS; bits++)
            right &= sums(nq_subsets(names[i]), bits);
        printf("%s %s\n", names[i], right ? "ok" : "is wrong");
    }
    return 0;
}
