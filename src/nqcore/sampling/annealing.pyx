"""An unbiased sample of the flat count, by Neal's annealed importance sampling.

The states are the n! permutations, and a state's energy is its number of attacking pairs. A chain
of swaps starts from a uniform state and cools by stages. Each rise of the inverse temperature by d
multiplies the weight by exp(-d * energy). At the last temperature, the weight times the share of
the time spent on solutions has the mean (solutions) / n!, however slowly the chain mixes.
"""

from libc.math cimport exp, lgamma, log
from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

from nqcore.base.kernel cimport Memory, Signal
from nqcore.base.rng cimport below, next_random

cdef enum:
    # A swap that adds this many pairs or more is accepted by a rule of its own, without a table.
    TABLED_RISES = 8


cdef struct Chain:
    int n
    int64_t energy
    uint64_t state
    int16_t* columns
    int16_t* sums            # queens on each diagonal
    int16_t* differences     # indexed from -n


cdef inline void shift_queen(Chain* chain, int row, int change) noexcept nogil:
    chain.sums[row + chain.columns[row]] += change
    chain.differences[row - chain.columns[row]] += change


cdef int64_t run(Chain* chain, double coldness, int64_t swaps) noexcept nogil:
    """Offer so many Metropolis swaps, and return after how many the state was a solution."""
    cdef uint32_t odds[TABLED_RISES]
    cdef const int16_t* sums = chain.sums
    cdef const int16_t* differences = chain.differences
    cdef int16_t* columns = chain.columns
    cdef uint64_t state = chain.state, random, n = chain.n
    cdef int64_t solved = 0, _
    cdef int i, j, a, b, rise
    cdef double factor = exp(-coldness), threshold = 4294967295.0
    for rise in range(TABLED_RISES):
        odds[rise] = <uint32_t>threshold
        threshold *= factor
    for _ in range(swaps):
        # Any way to pick the rows that ignores the state is fair, so 16 bits each will do.
        random = next_random(&state)
        i, j = (random >> 48) * n >> 16, (random >> 32 & 0xffff) * n >> 16
        a, b = columns[i], columns[j]
        rise = (
            sums[i + b] + sums[j + a] + differences[i - b] + differences[j - a]
            - sums[i + a] - sums[j + b] - differences[i - a] - differences[j - b]
            + 4 + 2 * ((i + a == j + b) | (i - a == j - b))
        )
        if <uint32_t>random <= odds[min(max(rise, 0), TABLED_RISES - 1)] and i != j and (
            rise < TABLED_RISES or <uint32_t>random <= 4294967295.0 * exp(-coldness * rise)
        ):
            shift_queen(chain, i, -1)
            shift_queen(chain, j, -1)
            columns[i], columns[j] = b, a
            shift_queen(chain, i, 1)
            shift_queen(chain, j, 1)
            chain.energy += rise
        solved += not chain.energy
    chain.state = state
    return solved


cdef void shuffle(Chain* chain) noexcept nogil:
    cdef int row, other
    for row in range(chain.n):
        other = below(&chain.state, row + 1)
        chain.columns[row] = chain.columns[other]
        chain.columns[other] = row
    for row in range(chain.n):
        chain.energy += chain.sums[row + chain.columns[row]]
        chain.energy += chain.differences[row - chain.columns[row]]
        shift_queen(chain, row, 1)


def sample(
    int n, const double[::1] coldness, int64_t swaps, int last_stages, uint64_t seed,
    Signal signal not None,
) -> float:
    """The natural logarithm of one sample, with so many swaps at each inverse temperature, and
    `last_stages` times as many at the last."""
    if not 0 < n < 1 << 15:
        raise ValueError("no such chain")
    cdef Memory memory = Memory()
    cdef int16_t* cells = <int16_t*>memory.take(5 * n, sizeof(int16_t))
    cdef Chain chain = Chain(n, 0, seed, cells, cells + n, cells + 4 * n)
    cdef double weight = lgamma(n + 1), now = 0, solved = 0
    cdef Py_ssize_t stage, _
    with nogil:
        shuffle(&chain)
        for stage in range(coldness.shape[0]):
            weight -= (coldness[stage] - now) * chain.energy
            now = coldness[stage]
            run(&chain, now, 0 if signal.halted else swaps)
        for _ in range(last_stages):
            solved += run(&chain, now, 0 if signal.halted else swaps)
    return weight + log(solved / (last_stages * swaps))
