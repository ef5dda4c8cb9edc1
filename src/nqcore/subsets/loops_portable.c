#include "simd/portable.h"

#include "subsets/loops_body.h"
