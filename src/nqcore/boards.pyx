"""Loops over whole boards and texts."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from nqcore.base cimport Memory, Signal

import numpy as np

include "boards/arrays.pxi"
include "boards/scan.pxi"
include "boards/text.pxi"
