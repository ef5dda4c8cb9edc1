#include "simd/portable.h"

#include "join/loops_body.h"
