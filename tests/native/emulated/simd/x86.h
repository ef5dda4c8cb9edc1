/* Stands in for nqcore's x86.h, so that the AVX-512 loops run on any CPU, in SIMDe's plain C. */
#ifndef NQ_X86_H
#define NQ_X86_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask8 __mmask8;
typedef simde__mmask16 __mmask16;

/* SIMDe 0.7 lacks the first of these, and misdeclares the second. */
#undef _mm512_testn_epi32_mask
#define _mm512_testn_epi32_mask(a, b) (uint16_t)~simde_mm512_test_epi32_mask(a, b)
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

/* It lacks this one too. */
static inline simde__m512 _mm512_cvtepi32_ps(simde__m512i a) {
    int32_t whole[16];
    float real[16];
    simde_mm512_storeu_si512(whole, a);
    for (int i = 0; i < 16; i++) real[i] = (float)whole[i];
    return simde_mm512_loadu_ps(real);
}

#define _mm_popcnt_u32 __builtin_popcount
#define WITH_FEATURES(features)

#endif
