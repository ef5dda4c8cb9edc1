"""The flat board, counted one checkerboard colour at a time. Start at checkerboard/kernel.pxi."""

cimport cython
from libc.math cimport INFINITY
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs, qsort
from libc.string cimport memcpy, memmove, memset

from math import comb
from time import time_ns

from nqcore.base cimport (
    MOST_SETS,
    Kernel,
    Memory,
    Signal,
    Total,
    below,
    bit,
    bit_count,
    exactly_below,
    highest_bit,
    invariant,
    low_bits,
    lowest_bit,
    next_random,
)

from nqcore.base import AVAILABLE, IS_ICELAKE
from nqcore.clock import now

include "checkerboard/loops.pxi"
include "checkerboard/board.pxi"
include "checkerboard/rule.pxi"
include "checkerboard/rule_puzzle.pxi"
include "checkerboard/rule_odd.pxi"
include "checkerboard/rule_even.pxi"
include "checkerboard/rule_folded.pxi"
include "checkerboard/states.pxi"
include "checkerboard/rows.pxi"
include "checkerboard/stems.pxi"
include "checkerboard/groups.pxi"
include "checkerboard/table.pxi"
include "checkerboard/colour.pxi"
include "checkerboard/plain.pxi"
include "checkerboard/kernel.pxi"
include "checkerboard/sampler.pxi"
