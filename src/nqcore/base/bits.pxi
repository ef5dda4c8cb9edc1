cdef extern from "base/bits.h" nogil:
    int lowest_bit "nq_lowest_bit"(uint64_t word)
    int highest_bit "nq_highest_bit"(uint64_t word)
    int bit_count "nq_bit_count"(uint64_t word)
    uint64_t bit "nq_bit"(int position)
    uint64_t low_bits "nq_low_bits"(int count)

cdef inline int nth_bit(uint64_t word, int n) noexcept nogil:
    """Return the position of the word's n-th set bit, where the lowest set bit is number 0."""
    for _ in range(n):
        word &= word - 1
    return lowest_bit(word)
