#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "join/loops_body.h"
#endif
