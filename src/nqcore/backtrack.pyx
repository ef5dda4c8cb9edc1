"""Searches that place one queen, or one symmetric set of queens, at a time."""

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from nqcore.base cimport (
    MOST_SETS,
    Kernel,
    Memory,
    Signal,
    below,
    bit,
    bit_count,
    invariant,
    low_bits,
    lowest_bit,
    nth_bit,
)

from nqcore.base import AVAILABLE


cdef object numpy():
    """NumPy is imported only when an array is made, as that takes longer than a small count."""
    import numpy as module

    return module


include "backtrack/rows.pxi"
include "backtrack/prefixes.pxi"
include "backtrack/listing.pxi"
include "backtrack/symmetric.pxi"
include "backtrack/fewer.pxi"
include "backtrack/walk.pxi"
include "backtrack/tried.pxi"
include "backtrack/plain.pxi"
