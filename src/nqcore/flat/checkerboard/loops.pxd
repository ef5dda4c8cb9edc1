from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "flat/checkerboard/loops.h" nogil:
    enum:
        LINES "NQ_LINES"
        MOST_FIELDS "NQ_MOST_FIELDS"
        PADDING "NQ_PADDING"
        NO_PLANE "NQ_NO_PLANE"
        PAIRS_AHEAD "NQ_PAIRS_AHEAD"
        TILES "NQ_TILES"
        MASK_ROW "NQ_MASK_ROW"

    ctypedef struct Lists "nq_lists":
        uint64_t* words
        size_t capacity
        uint32_t* starts

    ctypedef struct Source "nq_source":
        uint16_t node, row

    ctypedef struct RowPair "nq_row_pair":
        uint8_t first, second, gap
        uint16_t target

    ctypedef struct Run "nq_run":
        uint16_t first, end

    ctypedef struct LastTwo "nq_last_two":
        int word_bytes, slot_shift
        size_t slots
        uint32_t columns
        size_t pair_count, run_count
        Run runs[LINES]
        uint16_t seconds[LINES][LINES * LINES // 2]
        uint8_t diagonals[LINES][LINES][2]
        uint64_t* buffer
        char* masks
        char* accumulator

    ctypedef struct Loops "nq_checkerboard_loops":
        size_t fields
        ptrdiff_t (*grow)(Lists*, size_t, const Source*, size_t, const uint64_t*) noexcept nogil
        unsigned (*count)(
            const LastTwo*, const uint64_t*, size_t, uint32_t, const RowPair*, size_t
        ) noexcept nogil
        void (*take_arrays)(char*, size_t, size_t, size_t, uint16_t*) noexcept nogil
        uint64_t (*dot)(const uint16_t*, const uint16_t*, size_t, const uint16_t*) noexcept nogil

    const Loops* checkerboard_loops "nq_checkerboard"(const char* name)
