#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "subsets/loops_body.h"
#endif
