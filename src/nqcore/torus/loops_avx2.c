#include "simd/isa.h"

#ifdef NQ_X86
#include "simd/avx2.h"

#include "torus/loops_body.h"
#endif
