#include "simd/isa.h"

#ifdef NQ_X86
#define ICELAKE
#include "simd/avx512.h"

#include "checkerboard/blocks.h"
#include "checkerboard/words.h"
#endif
