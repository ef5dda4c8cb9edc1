/* NEON: the vector operations that vector.h lists. A vector is two registers, which halves the
 * scalar work for each word. */
#include <arm_neon.h>

#include "simd/orders.h"
#include "simd/vector.h"

#define FOR_THIS_SET(name) name##_neon
#define TARGET

typedef struct {
    uint32x4_t low, high;
} vector;

static uint8_t narrow_orders[256][32], wide_orders[16][32], lane_counts[256];

NQ_INLINE vector pair(uint32x4_t low, uint32x4_t high) {
    vector result;
    result.low = low;
    result.high = high;
    return result;
}

NQ_INLINE vector load(const void *address) {
    return pair(vld1q_u32((const uint32_t *)address), vld1q_u32((const uint32_t *)address + 4));
}

NQ_INLINE void store(char *address, vector a) {
    vst1q_u32((uint32_t *)address, a.low);
    vst1q_u32((uint32_t *)address + 4, a.high);
}

NQ_INLINE void store_low_halves(char *address, vector a) {
    vst1q_u32((uint32_t *)address, vuzp1q_u32(a.low, a.high));
}

NQ_INLINE vector splat(uint64_t word, int wide) {
    uint32x4_t half = wide ? vreinterpretq_u32_u64(vdupq_n_u64(word)) : vdupq_n_u32((uint32_t)word);
    return pair(half, half);
}

#define ON_HALVES(operation, a, b) pair(operation(a.low, b.low), operation(a.high, b.high))
NQ_INLINE vector both(vector a, vector b) { return ON_HALVES(vandq_u32, a, b); }
NQ_INLINE vector either(vector a, vector b) { return ON_HALVES(vorrq_u32, a, b); }
NQ_INLINE vector differ(vector a, vector b) { return ON_HALVES(veorq_u32, a, b); }
NQ_INLINE vector without(vector a, vector b) { return ON_HALVES(vbicq_u32, a, b); }

#define BLENDS_IN_ONE_STEP
NQ_INLINE vector blend(vector mask, vector set, vector clear) {
    return pair(vbslq_u32(mask.low, set.low, clear.low), vbslq_u32(mask.high, set.high, clear.high));
}

NQ_INLINE vector xor3(vector a, vector b, vector c) { return differ(a, differ(b, c)); }
NQ_INLINE vector majority(vector a, vector b, vector c) { return blend(differ(b, c), a, b); }

NQ_INLINE uint32x4_t shift(uint32x4_t a, int by, int wide) {
    return wide ? vreinterpretq_u32_u64(vshlq_u64(vreinterpretq_u64_u32(a), vdupq_n_s64(by)))
                : vshlq_u32(a, vdupq_n_s32(by));
}

NQ_INLINE vector shift_up(vector a, int by, int wide) {
    return pair(shift(a.low, by, wide), shift(a.high, by, wide));
}

NQ_INLINE vector shift_down(vector a, int by, int wide) { return shift_up(a, -by, wide); }

NQ_INLINE vector lowest_bits(vector a) { return both(a, ON_HALVES(vsubq_u32, splat(0, 0), a)); }

NQ_INLINE vector bit_positions(vector a) {
    return without(splat(31, 0), pair(vclzq_u32(a.low), vclzq_u32(a.high)));
}

NQ_INLINE vector add_bit_counts(vector sums, vector a) {
    uint8x16_t in_bytes =
        vaddq_u8(vcntq_u8(vreinterpretq_u8_u32(a.low)), vcntq_u8(vreinterpretq_u8_u32(a.high)));
    uint64x2_t low = vpadalq_u32(vreinterpretq_u64_u32(sums.low), vpaddlq_u16(vpaddlq_u8(in_bytes)));
    return pair(vreinterpretq_u32_u64(low), sums.high);
}

NQ_INLINE unsigned disjoint_lanes(vector a, vector b, int wide) {
    static const uint16_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    vector meet = ON_HALVES(vtstq_u32, a, b);
    /* One 16-bit flag per lane; for wide lanes, four flags and then four that rule nothing in. */
    uint16x8_t flags = wide ? vcombine_u16(vmovn_u32(vpmaxq_u32(meet.low, meet.high)),
                                           vdup_n_u16(0xffff))
                            : vcombine_u16(vmovn_u32(meet.low), vmovn_u32(meet.high));
    return vaddvq_u16(vbicq_u16(vld1q_u16(lane_bits), flags));
}

NQ_INLINE vector arrange(vector a, unsigned lanes, int wide) {
    const uint8_t *order = wide ? wide_orders[lanes] : narrow_orders[lanes];
    uint8x16x2_t bytes;
    bytes.val[0] = vreinterpretq_u8_u32(a.low);
    bytes.val[1] = vreinterpretq_u8_u32(a.high);
    return pair(vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vld1q_u8(order))),
                vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vld1q_u8(order + 16))));
}

NQ_INLINE void store_kept(char *out, vector a, unsigned lanes, int wide) {
    store(out, arrange(a, lanes, wide));
}

NQ_INLINE void store_split(char *front, char *back, vector a, unsigned lanes, int wide) {
    vector arranged = arrange(a, lanes, wide);
    store(front, arranged);
    store(back - sizeof(vector), arranged);
}

NQ_INLINE size_t lanes_in(unsigned lanes) { return lane_counts[lanes]; }

NQ_INLINE vector load_blocks(const char *address, size_t stride) {
    return pair(vld1q_u32((const uint32_t *)address), vld1q_u32((const uint32_t *)(address + stride)));
}

#define AS_FIELDS(half) vreinterpretq_u16_u32(half)
#define ON_FIELDS(operation, a, b)                                             \
    pair(vreinterpretq_u32_u16(operation(AS_FIELDS(a.low), AS_FIELDS(b.low))), \
         vreinterpretq_u32_u16(operation(AS_FIELDS(a.high), AS_FIELDS(b.high))))
#define AS_BYTES(half) vreinterpretq_u8_u32(half)
#define ON_BYTES(operation, a, b)                                           \
    pair(vreinterpretq_u32_u8(operation(AS_BYTES(a.low), AS_BYTES(b.low))), \
         vreinterpretq_u32_u8(operation(AS_BYTES(a.high), AS_BYTES(b.high))))
NQ_INLINE vector zip_low(vector a, vector b) { return ON_FIELDS(vzip1q_u16, a, b); }
NQ_INLINE vector zip_high(vector a, vector b) { return ON_FIELDS(vzip2q_u16, a, b); }
NQ_INLINE vector zip_low_bytes(vector a, vector b) { return ON_BYTES(vzip1q_u8, a, b); }
NQ_INLINE vector zip_high_bytes(vector a, vector b) { return ON_BYTES(vzip2q_u8, a, b); }
NQ_INLINE vector add_fields(vector a, vector b) { return ON_FIELDS(vaddq_u16, a, b); }

#define POPCOUNT_BITS 8

NQ_INLINE vector popcount_bytes(vector a) {
    return pair(vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(a.low))),
                vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(a.high))));
}

NQ_INLINE vector add_byte_pairs(vector a) {
    return pair(vreinterpretq_u32_u16(vpaddlq_u8(vreinterpretq_u8_u32(a.low))),
                vreinterpretq_u32_u16(vpaddlq_u8(vreinterpretq_u8_u32(a.high))));
}

NQ_INLINE uint32x4_t add_half_products(uint32x4_t sums, uint16x8_t a, uint16x8_t b) {
    uint32x4_t pairs = vmlal_high_u16(vmull_u16(vget_low_u16(a), vget_low_u16(b)), a, b);
    return vreinterpretq_u32_u64(vpadalq_u32(vreinterpretq_u64_u32(sums), pairs));
}

NQ_INLINE vector add_products(vector sums, vector a, vector b) {
    return pair(add_half_products(sums.low, AS_FIELDS(a.low), AS_FIELDS(b.low)),
                add_half_products(sums.high, AS_FIELDS(a.high), AS_FIELDS(b.high)));
}

static void prepare_vectors(void) {
    for (unsigned mask = 0; mask < 256; mask++) {
        write_order(mask, 8, 4, narrow_orders[mask]);
        lane_counts[mask] = (uint8_t)nq_bit_count(mask);
    }
    for (unsigned mask = 0; mask < 16; mask++) write_order(mask, 4, 8, wide_orders[mask]);
}
