/* Plain C: the vector operations that vector.h lists, on any CPU. */
#include "simd/vector.h"

#define FOR_THIS_SET(name) name##_portable
#define TARGET

typedef union {
    uint64_t wide[2];
    uint32_t narrow[4];
    uint16_t field[8];
    uint8_t byte[16];
} vector;

#define RETURN_LANES(kind, value)                                             \
    vector result;                                                            \
    for (size_t i = 0; i < sizeof result / sizeof *result.kind; i++) result.kind[i] = (value); \
    return result

NQ_INLINE vector both(vector a, vector b) { RETURN_LANES(wide, a.wide[i] & b.wide[i]); }
NQ_INLINE vector either(vector a, vector b) { RETURN_LANES(wide, a.wide[i] | b.wide[i]); }
NQ_INLINE vector differ(vector a, vector b) { RETURN_LANES(wide, a.wide[i] ^ b.wide[i]); }
NQ_INLINE vector without(vector a, vector b) { RETURN_LANES(wide, a.wide[i] & ~b.wide[i]); }
NQ_INLINE vector xor3(vector a, vector b, vector c) { return differ(a, differ(b, c)); }

NQ_INLINE vector blend(vector mask, vector set, vector clear) {
    return differ(clear, both(mask, differ(set, clear)));
}

NQ_INLINE vector majority(vector a, vector b, vector c) { return blend(differ(b, c), a, b); }

NQ_INLINE vector load(const void *address) {
    vector result;
    memcpy(&result, address, sizeof result);
    return result;
}

NQ_INLINE void store(char *address, vector a) { memcpy(address, &a, sizeof a); }

NQ_INLINE void store_low_halves(char *address, vector a) {
    const uint32_t lows[2] = {(uint32_t)a.wide[0], (uint32_t)a.wide[1]};
    memcpy(address, lows, sizeof lows);
}

NQ_INLINE vector splat(uint64_t word, int wide) {
    RETURN_LANES(wide, wide ? word : (word << 32) | word);
}

NQ_INLINE vector shift_up(vector a, int by, int wide) {
    const uint64_t stays_in_lane = (uint64_t)(uint32_t)((uint64_t)UINT32_MAX << by) * 0x100000001u;
    RETURN_LANES(wide, wide ? a.wide[i] << by : (a.wide[i] << by) & stays_in_lane);
}

NQ_INLINE vector shift_down(vector a, int by, int wide) {
    const uint64_t stays_in_lane = ((uint64_t)UINT32_MAX >> by) * 0x100000001u;
    RETURN_LANES(wide, wide ? a.wide[i] >> by : (a.wide[i] >> by) & stays_in_lane);
}

NQ_INLINE vector lowest_bits(vector a) { RETURN_LANES(narrow, a.narrow[i] & (0 - a.narrow[i])); }

NQ_INLINE vector bit_positions(vector a) {
    RETURN_LANES(narrow, (uint32_t)nq_lowest_bit(a.narrow[i] | 0x80000000u));
}

NQ_INLINE vector add_bit_counts(vector sums, vector a) {
    RETURN_LANES(wide, sums.wide[i] + nq_bit_count(a.wide[i]));
}

NQ_INLINE unsigned disjoint_lanes(vector a, vector b, int wide) {
    vector shared = both(a, b);
    unsigned lanes = 0;
    for (int i = 0; i < (wide ? 2 : 4); i++)
        lanes |= (unsigned)!(wide ? shared.wide[i] : shared.narrow[i]) << i;
    return lanes;
}

NQ_INLINE size_t lanes_in(unsigned lanes) { return (0x4332322132212110u >> (4 * lanes)) & 15; }

NQ_INLINE void store_kept(char *out, vector a, unsigned lanes, int wide) {
    const size_t size = wide ? 8 : 4;
    for (size_t i = 0; i < sizeof a / size; i++) {
        memcpy(out, (char *)&a + i * size, size);
        out += ((lanes >> i) & 1) * size;
    }
}

NQ_INLINE void store_split(char *front, char *back, vector a, unsigned lanes, int wide) {
    const size_t size = wide ? 8 : 4;
    for (size_t i = 0; i < sizeof a / size; i++) {
        memcpy(front, (char *)&a + i * size, size);
        memcpy(back - size, (char *)&a + i * size, size);
        front += ((lanes >> i) & 1) * size;
        back -= ((~lanes >> i) & 1) * size;
    }
}

NQ_INLINE vector load_blocks(const char *address, size_t stride) {
    return (void)stride, load(address);
}

NQ_INLINE vector zip_low(vector a, vector b) { RETURN_LANES(field, (i % 2 ? b : a).field[i / 2]); }

NQ_INLINE vector zip_high(vector a, vector b) {
    RETURN_LANES(field, (i % 2 ? b : a).field[4 + i / 2]);
}

NQ_INLINE vector zip_low_bytes(vector a, vector b) {
    RETURN_LANES(byte, (i % 2 ? b : a).byte[i / 2]);
}

NQ_INLINE vector zip_high_bytes(vector a, vector b) {
    RETURN_LANES(byte, (i % 2 ? b : a).byte[8 + i / 2]);
}

NQ_INLINE vector add_fields(vector a, vector b) { RETURN_LANES(wide, a.wide[i] + b.wide[i]); }

#define POPCOUNT_BITS 8

NQ_INLINE uint64_t count_in_bytes(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    return (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu;
}

NQ_INLINE vector popcount_bytes(vector a) { RETURN_LANES(wide, count_in_bytes(a.wide[i])); }

NQ_INLINE vector add_byte_pairs(vector a) {
    const uint64_t low_bytes = 0x00ff00ff00ff00ffu;
    RETURN_LANES(wide, (a.wide[i] & low_bytes) + ((a.wide[i] >> 8) & low_bytes));
}

NQ_INLINE vector add_products(vector sums, vector a, vector b) {
    for (int i = 0; i < 8; i++) sums.wide[i / 4] += (uint32_t)a.field[i] * b.field[i];
    return sums;
}

static void prepare_vectors(void) {}
