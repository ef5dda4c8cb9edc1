cdef extern from "checkerboard/loops.h" nogil:
    enum:
        LINES "NQ_LINES"
        MOST_FIELDS "NQ_MOST_FIELDS"
        LANES "NQ_LANES"
        SLACK "NQ_SLACK"
        NO_PLANE "NQ_NO_PLANE"
        PAIRS_AHEAD "NQ_PAIRS_AHEAD"
        TILES "NQ_TILES"
        MASK_ROW "NQ_MASK_ROW"

    ctypedef struct Lists "nq_lists":
        uint64_t* words
        uint64_t* buffer
        size_t capacity, buffer_size, top, slots
        uint32_t* starts
        int word_bytes, slot_shift

    ctypedef struct Source "nq_source":
        uint16_t node, row

    ctypedef struct RowPair "nq_row_pair":
        uint8_t first, second, gap
        uint16_t target

    ctypedef struct Run "nq_run":
        uint16_t first, end

    ctypedef struct LastTwo "nq_last_two":
        uint32_t columns
        size_t pair_count, run_count
        Run runs[LINES]
        uint16_t seconds[LINES][LINES * LINES // 2]
        uint8_t diagonals[LINES][LINES][2]
        char* masks
        char* accumulator

    ctypedef struct Layout "nq_layout":
        size_t width
        ptrdiff_t (*plant)(Lists*, const uint64_t*, size_t, size_t) noexcept nogil
        ptrdiff_t (*grow)(Lists*, size_t, const Source*, size_t, const uint64_t*) noexcept nogil
        unsigned (*count)(
            const LastTwo*, const Lists*, size_t, uint32_t, const RowPair*, size_t
        ) noexcept nogil
        void (*take_arrays)(char*, size_t, size_t, size_t, uint16_t*) noexcept nogil

    ctypedef struct Loops "nq_checkerboard_loops":
        size_t fields
        Layout words, slabs
        uint64_t (*dot)(const uint16_t*, const uint16_t*, size_t, const uint16_t*) noexcept nogil

    const Loops* checkerboard_loops "nq_checkerboard"(const char* name)
    const Loops* icelake_loops "nq_checkerboard_icelake"()
