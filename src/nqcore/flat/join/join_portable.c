#include "simd/portable.h"

#include "flat/join/loops_body.h"
