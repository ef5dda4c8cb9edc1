from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "flat/checkerboard/loops.h" nogil:
    enum:
        LINES "NQ_LINES"
        BUNDLE "NQ_BUNDLE"
        MOST_LANES "NQ_MOST_LANES"
        BENCH_SLACK "NQ_BENCH_SLACK"
        MASK_TILE "NQ_MASK_TILE"
        TILES "NQ_TILES"

    ctypedef struct Lists "nq_lists":
        uint64_t* bench
        size_t stride
        uint32_t longest[MOST_LANES // BUNDLE]
        char* arena
        size_t capacity
        uint32_t* bounds

    ctypedef struct Source "nq_source":
        uint16_t node, row

    ctypedef struct RowPair "nq_row_pair":
        uint8_t first, second, gap
        uint16_t target

    ctypedef struct ColumnPair "nq_column_pair":
        uint16_t first, second

    ctypedef struct Leaf "nq_leaf":
        int digits
        uint32_t columns
        size_t pair_count
        ColumnPair pairs[LINES][LINES * LINES // 4]
        uint8_t diagonals[LINES][LINES][2]
        char* masks
        char* slice

    ctypedef struct Loops "nq_checkerboard_loops":
        size_t lanes
        bint (*grow)(Lists*, const Source*, size_t, const uint64_t*) noexcept nogil
        bint (*store)(Lists*, size_t) noexcept nogil
        unsigned (*count)(Lists*, const Leaf*, uint32_t, const RowPair*, size_t) noexcept nogil
        void (*take_lines)(char*, size_t, size_t, uint16_t*) noexcept nogil
        uint64_t (*dot)(const uint16_t*, const uint16_t*, size_t) noexcept nogil

    const Loops* checkerboard_loops "nq_checkerboard"(const char* name)
