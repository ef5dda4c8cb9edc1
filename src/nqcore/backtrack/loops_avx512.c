#include "simd/isa.h"

#ifdef NQ_X86
#include "simd/avx512.h"

#include "backtrack/loops_body.h"
#endif
