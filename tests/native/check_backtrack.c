/* Check the row search, on every instruction set, against the published counts. It needs no
 * Python, so it can be cross-compiled and run under an emulator. */
#include <stdio.h>

#include "backtrack/loops.h"

static nq_row rows[32];

/* Search n rows, whose columns are the highest n bits unless it is the torus. Returns the number of
 * solutions, or 0 if one has a wrong tag or a path whose columns are not all different. */
static uint64_t search(const nq_backtrack_loops *loops, int n, int torus, int words) {
    const uint32_t full = (UINT32_MAX >> (32 - n)) << (torus ? 0 : 32 - n), tag = 5;
    nq_row *last = &rows[n - 1];
    uint64_t total = 0;
    memset(rows, 0, sizeof rows);
    for (int row = 0; row < n; row++) rows[row].allowed = full, rows[row].overdue = row % 2 * ~full;
    rows[0].words[NQ_OPEN][0] = rows[0].words[NQ_UNTRIED][0] = full;
    rows[0].words[NQ_TAG][0] = tag, rows[0].count = 1;
    for (nq_row *row = rows; row >= rows;) {
        if (!row->count) row--;
        else if (row < last) {
            total += loops->expand(row, torus ? n - 1 : 0, words, row + 1 == last);
            row++;
        } else {
            const size_t i = --row->count;
            uint64_t path = row->words[NQ_TAG][i];
            if (words == NQ_TRACED) {
                uint32_t taken = row->words[NQ_UNTRIED][i];
                path |= (uint64_t)row->words[NQ_HIGH][i] << 32;
                for (int r = 1; r < n; r++, path >>= NQ_COLUMN_BITS) taken |= 1u << path % 32;
                if (taken != full) return 0;
            }
            if (path != tag) return 0;
            total++;
        }
    }
    return total;
}

int main(void) {
#ifdef EMULATED_SET
    const char *names[] = {EMULATED_SET};
    const int count = 1;
#else
    const char *names[NQ_MOST_SETS];
    const int count = nq_detect(names);
#endif
    for (int i = 0; i < count; i++) {
        const nq_backtrack_loops *loops = nq_backtrack(names[i]);
        int right = 1;
        for (int words = NQ_BARE; words <= NQ_TRACED; words++)
            right &= search(loops, 4, 0, words) == 2 && search(loops, 11, 0, words) == 2680 &&
                     search(loops, 7, 1, words) == 28 && search(loops, 13, 1, words) == 4524;
        printf("%s %s\n", names[i], right ? "ok" : "is wrong");
    }
    return 0;
}
