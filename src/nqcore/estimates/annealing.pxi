"""An unbiased sample of the flat count, by Neal's annealed importance sampling.

The states are the n! permutations, and a state's energy is its number of attacking pairs. A Markov
chain starts from a uniformly random state, moves by swapping the columns of two rows, and cools in
stages. Whenever the inverse temperature rises by d, the chain's weight is multiplied by
exp(-d * energy). At the last temperature, multiply the weight by the share of the time that the
chain spends on solutions. The mean of that product is (solutions) / n!, however slowly the chain
mixes.
"""

cdef enum:
    # A table holds the odds of accepting a swap that adds fewer than this many attacking pairs. For
    # a larger rise, the odds are computed when they are needed.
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
    """Offer `swaps` Metropolis swaps. Return how many of the offers ended on a solution."""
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
        # The choice of rows need not be uniform, so long as it ignores the state. So 16 random bits
        # are enough for each row.
        random = next_random(&state)
        i, j = ((random >> 48) * n) >> 16, (((random >> 32) & 0xffff) * n) >> 16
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


def anneal(
    int n, const double[::1] coldness, int64_t swaps, int last_stages, uint64_t seed,
    Signal signal not None,
) -> float:
    """Return the natural logarithm of one sample.

    The chain is offered `swaps` swaps at each inverse temperature in `coldness`. It then measures
    its time on solutions over `last_stages * swaps` more swaps at the last temperature.
    """
    if not 0 < n < (1 << 15):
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
