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

#define _mm_popcnt_u32 __builtin_popcount
#define WITH_FEATURES(features)

#endif
