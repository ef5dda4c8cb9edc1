#include "simd/portable.h"

#include "flat/subsets/loops_body.h"
