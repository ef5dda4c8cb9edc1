#include "simd/portable.h"

#include "flat/checkerboard/loops_body.h"
