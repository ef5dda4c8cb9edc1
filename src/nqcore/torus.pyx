"""Count the solutions on the torus, as exact covers of its lines. Start at torus/tree.pxi."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fractions import Fraction
from itertools import accumulate, combinations, combinations_with_replacement
from math import factorial, gcd, isqrt, prod

from nqcore.base cimport (
    MOST_SETS,
    Kernel,
    Memory,
    Signal,
    bit,
    bit_count,
    invariant,
    low_bits,
    lowest_bit,
)

from nqcore.base import AVAILABLE

include "torus/board.pxi"
include "torus/loops.pxi"
include "torus/group.pxi"
include "torus/batches.pxi"
include "torus/tree.pxi"
include "torus/triples.pxi"
include "torus/weighing.pxi"
include "torus/clashes.pxi"
include "torus/patterns.pxi"
include "torus/tables.pxi"
include "torus/cells.pxi"
include "torus/plain.pxi"
