from libc.stdint cimport uint64_t


cdef extern from "base/bits.h" nogil:
    int lowest_bit "nq_lowest_bit"(uint64_t word)
    int highest_bit "nq_highest_bit"(uint64_t word)
    int bit_count "nq_bit_count"(uint64_t word)
    uint64_t bit "nq_bit"(int position)
    uint64_t low_bits "nq_low_bits"(int count)
