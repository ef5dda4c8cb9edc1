#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "backtrack/loops_body.h"
#endif
