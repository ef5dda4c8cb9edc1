#include "simd/isa.h"

#ifdef NQ_ARM
#include "simd/neon.h"

#include "checkerboard/words.h"
#endif
