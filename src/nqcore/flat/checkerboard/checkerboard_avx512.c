#include "simd/isa.h"

#ifdef NQ_X86
#define WITH_BITALG
#include "simd/avx512.h"

#include "flat/checkerboard/loops_body.h"
#endif
