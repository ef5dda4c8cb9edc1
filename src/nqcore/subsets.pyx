"""The count of any number of queens, by colour and sums over subsets."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from nqcore.base cimport MOST_SETS, Memory, Signal, bit, bit_count, highest_bit, invariant, low_bits

from nqcore.base import AVAILABLE

include "subsets/boxes.pxi"
