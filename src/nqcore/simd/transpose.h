/* Transposing bits, in the operations of vector.h. Include an instruction set's header first. */

static const union {
    uint64_t word;
    uint8_t place[8]; /* in memory, of each byte from the lowest */
} order = {0x0706050403020100u};

/* One step of a transposition: vectors that are `apart` apart trade runs of `by` bits. Bit b + by
 * of vector v changes places with bit b of vector v + apart, wherever b lacks the bit `by` and v
 * lacks the bit `apart`. Only the first `used` vectors hold anything. */
TARGET NQ_INLINE void exchange_bits(vector *rows, int used, int apart, int by) {
    const vector mask = splat(UINT64_MAX / (nq_bit(by) + 1), 1);
    UNROLLED for (int i = 0; i < used; i++) {
        if (i & apart) continue;
        if (i + apart < used) {
            vector first = rows[i], second = rows[i + apart];
#ifdef BLENDS_IN_ONE_STEP
            rows[i] = blend(mask, first, shift_up(second, by, 1));
            rows[i + apart] = blend(mask, shift_down(first, by, 1), second);
#else
            vector changes = both(mask, differ(shift_down(first, by, 1), second));
            rows[i] = differ(first, shift_up(changes, by, 1));
            rows[i + apart] = differ(second, changes);
#endif
        } else {
            rows[i + apart] = both(mask, shift_down(rows[i], by, 1));
            rows[i] = both(mask, rows[i]);
        }
    }
}

/* In each byte, bit b of vector v changes places with bit v of vector b. Only the first `used`
 * vectors, which are 2, 4 or 8, hold anything at first. */
TARGET NQ_INLINE void transpose_bits(vector bits[8], int used) {
    exchange_bits(bits, used, 1, 1);
    exchange_bits(bits, used, 2, 2);
    exchange_bits(bits, used < 4 ? 4 : used, 4, 4);
}

/* In each block of 16 bytes, part j of vector i changes places with part i of vector j. There are
 * 8 vectors, whose parts are fields, or 16, whose parts are bytes. */
TARGET NQ_INLINE void transpose_blocks(vector *rows, const int count) {
    vector old[16];
    const int steps = count == 8 ? 3 : 4;
    UNROLLED for (int step = 0; step < steps; step++) {
        UNROLLED for (int i = 0; i < count; i++) old[i] = rows[i];
        UNROLLED for (int i = 0; i < count / 2; i++) {
            const vector one = old[i], other = old[i + count / 2];
            rows[2 * i] = count == 8 ? zip_low(one, other) : zip_low_bytes(one, other);
            rows[2 * i + 1] = count == 8 ? zip_high(one, other) : zip_high_bytes(one, other);
        }
    }
}
