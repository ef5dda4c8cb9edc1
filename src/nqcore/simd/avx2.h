/* AVX2: the vector operations that vector.h lists. */
#include "simd/orders.h"
#include "simd/vector.h"
#include "simd/x86.h"

#define FOR_THIS_SET(name) name##_avx2
#define TARGET WITH_FEATURES("avx2")
#define OPERATION TARGET NQ_INLINE

typedef __m256i vector;

static uint8_t narrow_orders[256][8], wide_orders[16][8];

OPERATION vector load(const void *address) { return _mm256_loadu_si256((const vector *)address); }
OPERATION void store(char *address, vector a) { _mm256_storeu_si256((vector *)address, a); }
OPERATION vector both(vector a, vector b) { return _mm256_and_si256(a, b); }
OPERATION vector either(vector a, vector b) { return _mm256_or_si256(a, b); }
OPERATION vector differ(vector a, vector b) { return _mm256_xor_si256(a, b); }
OPERATION vector without(vector a, vector b) { return _mm256_andnot_si256(b, a); }
OPERATION vector xor3(vector a, vector b, vector c) { return differ(a, differ(b, c)); }

OPERATION vector majority(vector a, vector b, vector c) {
    return either(both(b, c), both(a, differ(b, c)));
}

OPERATION vector blend(vector mask, vector set, vector clear) {
    return differ(clear, both(mask, differ(set, clear)));
}

OPERATION void store_low_halves(char *address, vector a) {
    vector lows = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6));
    _mm_storeu_si128((__m128i *)address, _mm256_castsi256_si128(lows));
}

OPERATION vector shift_up(vector a, int by, int wide) {
    return wide ? _mm256_slli_epi64(a, by) : _mm256_slli_epi32(a, by);
}

OPERATION vector shift_down(vector a, int by, int wide) {
    return wide ? _mm256_srli_epi64(a, by) : _mm256_srli_epi32(a, by);
}

OPERATION vector splat(uint64_t word, int wide) {
    return wide ? _mm256_set1_epi64x((long long)word) : _mm256_set1_epi32((int)word);
}

OPERATION vector lowest_bits(vector a) { return both(a, _mm256_sub_epi32(splat(0, 0), a)); }

/* As a float, bit k has the exponent 127 + k. */
OPERATION vector bit_positions(vector a) {
    vector exponents = shift_down(_mm256_castps_si256(_mm256_cvtepi32_ps(a)), 23, 0);
    return both(_mm256_sub_epi32(exponents, splat(127, 0)), splat(31, 0));
}

/* The set bits of each byte, for bytes below 16. */
OPERATION vector count_nibbles(vector a) {
    const vector in_nibble = _mm256_setr_epi32(0x02010100, 0x03020201, 0x03020201, 0x04030302,
                                               0x02010100, 0x03020201, 0x03020201, 0x04030302);
    return _mm256_shuffle_epi8(in_nibble, a);
}

OPERATION vector add_bit_counts(vector sums, vector a) {
    const vector nibble = _mm256_set1_epi8(15);
    vector low = count_nibbles(both(a, nibble));
    vector high = count_nibbles(both(shift_down(a, 4, 0), nibble));
    return _mm256_add_epi64(sums, _mm256_sad_epu8(_mm256_add_epi8(low, high), splat(0, 0)));
}

OPERATION unsigned disjoint_lanes(vector a, vector b, int wide) {
    vector shared = both(a, b), zero = splat(0, 0);
    return wide ? _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(shared, zero)))
                : _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(shared, zero)));
}

OPERATION vector arrange(vector a, unsigned lanes, int wide) {
    const uint8_t *order = wide ? wide_orders[lanes] : narrow_orders[lanes];
    return _mm256_permutevar8x32_epi32(a, _mm256_cvtepu8_epi32(_mm_loadl_epi64((__m128i *)order)));
}

OPERATION void store_kept(char *out, vector a, unsigned lanes, int wide) {
    store(out, arrange(a, lanes, wide));
}

OPERATION void store_split(char *front, char *back, vector a, unsigned lanes, int wide) {
    vector arranged = arrange(a, lanes, wide);
    store(front, arranged);
    store(back - sizeof(vector), arranged);
}

OPERATION size_t lanes_in(unsigned lanes) { return (size_t)_mm_popcnt_u32(lanes); }

OPERATION vector load_blocks(const char *address, size_t stride) {
    vector low = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)address));
    return _mm256_inserti128_si256(low, _mm_loadu_si128((const __m128i *)(address + stride)), 1);
}

OPERATION vector zip_low(vector a, vector b) { return _mm256_unpacklo_epi16(a, b); }
OPERATION vector zip_high(vector a, vector b) { return _mm256_unpackhi_epi16(a, b); }
OPERATION vector zip_low_bytes(vector a, vector b) { return _mm256_unpacklo_epi8(a, b); }
OPERATION vector zip_high_bytes(vector a, vector b) { return _mm256_unpackhi_epi8(a, b); }
OPERATION vector add_fields(vector a, vector b) { return _mm256_add_epi16(a, b); }

/* One shuffle counts the low half of every byte. Counting both halves would take five steps more. */
#define POPCOUNT_BITS 4
OPERATION vector popcount_bytes(vector a) { return count_nibbles(a); }
OPERATION vector add_byte_pairs(vector a) { return _mm256_maddubs_epi16(a, _mm256_set1_epi8(1)); }

OPERATION vector add_products(vector sums, vector a, vector b) {
    vector pairs = _mm256_madd_epi16(a, b);
    vector low = both(pairs, splat(UINT32_MAX, 1)), high = shift_down(pairs, 32, 1);
    return _mm256_add_epi64(sums, _mm256_add_epi64(low, high));
}

static void prepare_vectors(void) {
    for (unsigned mask = 0; mask < 256; mask++) write_order(mask, 8, 1, narrow_orders[mask]);
    for (unsigned mask = 0; mask < 16; mask++) write_order(mask, 4, 2, wide_orders[mask]);
}
