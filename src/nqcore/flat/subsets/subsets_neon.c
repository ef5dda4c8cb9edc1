#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "flat/subsets/loops_body.h"
#endif
