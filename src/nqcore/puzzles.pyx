"""Complete a board that has constraints."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nqcore.base cimport Kernel, Memory, Signal, below, invariant, next_random

from nqcore.clock import now

include "puzzles/matching.pxi"
include "puzzles/exact.pxi"
include "puzzles/repair.pxi"
