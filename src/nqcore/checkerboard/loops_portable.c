#include "simd/portable.h"

#include "checkerboard/words.h"
