/* Transposing bits, in the operations of vector.h. Include an instruction set's header first. */

static const union {
    uint64_t word;
    uint8_t place[8]; /* in memory, of each byte from the lowest */
} order = {0x0706050403020100u};

/* One step in transposing 8 x 8 bits in each byte: bit b + by of vector v changes places with
 * bit b of vector v + by, for each b and v without that bit. `low` has every such b. Only the first
 * `used` vectors hold anything. */
TARGET NQ_INLINE void exchange_bits(vector bits[8], int used, int by, uint32_t low) {
    const vector mask = splat(low, 0);
    UNROLLED for (int i = 0; i < used; i++) {
        if (i & by) continue;
        if (i + by < used) {
            vector first = bits[i], second = bits[i + by];
#ifdef BLENDS_IN_ONE_STEP
            bits[i] = blend(mask, first, shift_up(second, by, 1));
            bits[i + by] = blend(mask, shift_down(first, by, 1), second);
#else
            vector changes = both(mask, differ(shift_down(first, by, 1), second));
            bits[i] = differ(first, shift_up(changes, by, 1));
            bits[i + by] = differ(second, changes);
#endif
        } else {
            bits[i + by] = both(mask, shift_down(bits[i], by, 1));
            bits[i] = both(mask, bits[i]);
        }
    }
}

/* In each byte, bit b of vector v changes places with bit v of vector b. Only the first `used`
 * vectors, which are 2, 4 or 8, hold anything at first. */
TARGET NQ_INLINE void transpose_bits(vector bits[8], int used) {
    exchange_bits(bits, used, 1, 0x55555555);
    exchange_bits(bits, used, 2, 0x33333333);
    exchange_bits(bits, used < 4 ? 4 : used, 4, 0x0f0f0f0f);
}
