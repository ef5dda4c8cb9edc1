#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "torus/loops_body.h"
#endif
