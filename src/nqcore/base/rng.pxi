# Random numbers that are the same on every platform: Steele, Lea and Flood's SplitMix64.

cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    state[0] += 0x9e3779b97f4a7c15ULL
    cdef uint64_t mixed = (state[0] ^ (state[0] >> 30)) * 0xbf58476d1ce4e5b9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebULL
    return mixed ^ (mixed >> 31)


cdef inline uint32_t below(uint64_t* state, uint32_t bound) noexcept nogil:
    """A number from 0 to bound - 1, with a bias of under bound / 2^32."""
    return ((next_random(state) >> 32) * bound) >> 32


cdef inline double uniform(uint64_t* state) noexcept nogil:
    """A number from 0 up to, but not including, 1."""
    return (next_random(state) >> 11) * (1.0 / 9007199254740992.0)


cdef inline uint64_t exactly_below(uint64_t* state, uint64_t bound) noexcept nogil:
    """A number from 0 to bound - 1, with no bias. The bound must be from 1 to 2^63."""
    cdef uint64_t mask = low_bits(highest_bit(bound) + 1)
    cdef uint64_t number = next_random(state) & mask
    while number >= bound:
        number = next_random(state) & mask
    return number
