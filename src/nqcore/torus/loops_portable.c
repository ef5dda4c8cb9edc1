#include "simd/portable.h"

#include "torus/loops_body.h"
