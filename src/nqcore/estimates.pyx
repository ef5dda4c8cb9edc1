"""Random and numerical methods, for estimates and asymptotics."""

cimport cython
from libc.math cimport exp, lgamma, log
from libc.stdint cimport int16_t, int32_t, int64_t, uint32_t, uint64_t

from nqcore.base cimport (
    Memory,
    Signal,
    below,
    bit,
    bit_count,
    low_bits,
    lowest_bit,
    next_random,
    uniform,
)

include "estimates/descent.pxi"
include "estimates/annealing.pxi"
include "estimates/greedy.pxi"
include "estimates/queenon.pxi"
