/* AVX-512 F and BW: the vector operations that vector.h lists. A file that defines ICELAKE may also
 * use what came with Ice Lake and Zen 4: BITALG, VPOPCNTDQ, VBMI, VBMI2 and GFNI. */
#include "simd/vector.h"
#include "simd/x86.h"

#ifdef ICELAKE
#define FOR_THIS_SET(name) name##_icelake
#define TARGET WITH_FEATURES("avx512f,avx512bw,avx512bitalg,avx512vbmi,avx512vbmi2," \
                             "avx512vpopcntdq,gfni")
#else
#define FOR_THIS_SET(name) name##_avx512
#define TARGET WITH_FEATURES("avx512f,avx512bw")
#endif
#define OPERATION TARGET NQ_INLINE

typedef __m512i vector;

OPERATION vector load(const void *address) { return _mm512_loadu_si512(address); }
OPERATION void store(char *address, vector a) { _mm512_storeu_si512(address, a); }
OPERATION vector both(vector a, vector b) { return _mm512_and_si512(a, b); }
OPERATION vector either(vector a, vector b) { return _mm512_or_si512(a, b); }
OPERATION vector differ(vector a, vector b) { return _mm512_xor_si512(a, b); }
OPERATION vector without(vector a, vector b) { return _mm512_andnot_si512(b, a); }

OPERATION void store_low_halves(char *address, vector a) {
    _mm256_storeu_si256((__m256i *)address, _mm512_cvtepi64_epi32(a));
}

OPERATION vector shift_up(vector a, int by, int wide) {
    return wide ? _mm512_slli_epi64(a, by) : _mm512_slli_epi32(a, by);
}

OPERATION vector shift_down(vector a, int by, int wide) {
    return wide ? _mm512_srli_epi64(a, by) : _mm512_srli_epi32(a, by);
}

OPERATION vector splat(uint64_t word, int wide) {
    return wide ? _mm512_set1_epi64((long long)word) : _mm512_set1_epi32((int)word);
}

#define BLENDS_IN_ONE_STEP
OPERATION vector blend(vector mask, vector set, vector clear) {
    return _mm512_ternarylogic_epi32(mask, set, clear, 0xca);
}

OPERATION vector xor3(vector a, vector b, vector c) {
    return _mm512_ternarylogic_epi32(a, b, c, 0x96);
}

OPERATION vector majority(vector a, vector b, vector c) {
    return _mm512_ternarylogic_epi32(a, b, c, 0xe8);
}

OPERATION vector lowest_bits(vector a) { return both(a, _mm512_sub_epi32(splat(0, 0), a)); }

/* As a float, bit k has the exponent 127 + k. */
OPERATION vector bit_positions(vector a) {
    vector exponents = shift_down(_mm512_castps_si512(_mm512_cvtepi32_ps(a)), 23, 0);
    return both(_mm512_sub_epi32(exponents, splat(127, 0)), splat(31, 0));
}

/* The set bits of each byte, for bytes below 16. */
OPERATION vector count_nibbles(vector a) {
    const vector in_nibble = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
    return _mm512_shuffle_epi8(in_nibble, a);
}

OPERATION vector add_bit_counts(vector sums, vector a) {
    const vector nibble = _mm512_set1_epi8(15);
    vector low = count_nibbles(both(a, nibble));
    vector high = count_nibbles(both(shift_down(a, 4, 0), nibble));
    return _mm512_add_epi64(sums, _mm512_sad_epu8(_mm512_add_epi8(low, high), splat(0, 0)));
}

OPERATION unsigned disjoint_lanes(vector a, vector b, int wide) {
    return wide ? _mm512_testn_epi64_mask(a, b) : _mm512_testn_epi32_mask(a, b);
}

/* Move these lanes to the front; the other lanes come from `rest`. */
OPERATION vector compress(vector a, unsigned lanes, vector rest, int wide) {
    return wide ? _mm512_mask_compress_epi64(rest, (__mmask8)lanes, a)
                : _mm512_mask_compress_epi32(rest, (__mmask16)lanes, a);
}

OPERATION vector reverse(vector a, int wide) {
    return wide ? _mm512_permutexvar_epi64(_mm512_set_epi64(0, 1, 2, 3, 4, 5, 6, 7), a)
                : _mm512_permutexvar_epi32(
                      _mm512_set_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), a);
}

OPERATION void store_kept(char *out, vector a, unsigned lanes, int wide) {
    store(out, compress(a, lanes, a, wide));
}

OPERATION void store_split(char *front, char *back, vector a, unsigned lanes, int wide) {
    vector arranged = compress(a, lanes, reverse(compress(a, ~lanes, a, wide), wide), wide);
    store(front, arranged);
    store(back - sizeof(vector), arranged);
}

OPERATION size_t lanes_in(unsigned lanes) { return (size_t)_mm_popcnt_u32(lanes); }

OPERATION vector load_blocks(const char *address, size_t stride) {
    vector a = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)address));
    UNROLLED for (int i = 1; i < 4; i++) {
        __m128i block = _mm_loadu_si128((const __m128i *)(address + i * stride));
        a = _mm512_mask_broadcast_i32x4(a, (__mmask16)(15 << (4 * i)), block);
    }
    return a;
}

OPERATION vector zip_low(vector a, vector b) { return _mm512_unpacklo_epi16(a, b); }
OPERATION vector zip_high(vector a, vector b) { return _mm512_unpackhi_epi16(a, b); }
OPERATION vector zip_low_bytes(vector a, vector b) { return _mm512_unpacklo_epi8(a, b); }
OPERATION vector zip_high_bytes(vector a, vector b) { return _mm512_unpackhi_epi8(a, b); }
OPERATION vector add_fields(vector a, vector b) { return _mm512_add_epi16(a, b); }

#ifdef ICELAKE
#define POPCOUNT_BITS 8
OPERATION vector popcount_bytes(vector a) { return _mm512_popcnt_epi8(a); }
#else
#define POPCOUNT_BITS 4
OPERATION vector popcount_bytes(vector a) { return count_nibbles(a); }
#endif
OPERATION vector add_byte_pairs(vector a) { return _mm512_maddubs_epi16(a, _mm512_set1_epi8(1)); }

OPERATION vector add_products(vector sums, vector a, vector b) {
    vector pairs = _mm512_madd_epi16(a, b);
    vector low = both(pairs, splat(UINT32_MAX, 1)), high = shift_down(pairs, 32, 1);
    return _mm512_add_epi64(sums, _mm512_add_epi64(low, high));
}

static void prepare_vectors(void) {}
