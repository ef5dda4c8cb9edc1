"""Count flat boards by joining top halves with bottom halves. Start at join/kernel.pxi."""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from math import comb

from nqcore.base cimport (
    MOST_SETS,
    Kernel,
    Memory,
    Signal,
    bit,
    bit_count,
    highest_bit,
    invariant,
    low_bits,
    lowest_bit,
)

from nqcore.base import AVAILABLE
from nqcore.clock import now

include "join/loops.pxi"
include "join/column_sets.pxi"
include "join/pairs.pxi"
include "join/strips.pxi"
include "join/kernel.pxi"
include "join/plain.pxi"
