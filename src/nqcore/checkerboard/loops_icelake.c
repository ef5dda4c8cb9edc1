#include "simd/isa.h"

#ifdef NQ_X86
#define ICELAKE
#include "simd/avx512.h"

#include "checkerboard/slabs.h"
#include "checkerboard/words.h"
#endif
