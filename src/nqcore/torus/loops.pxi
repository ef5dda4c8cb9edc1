cdef extern from "torus/loops.h" nogil:
    enum:
        SHORT_WORDS "NQ_SHORT_WORDS"
        LONG_WORDS "NQ_LONG_WORDS"
        MOST_PLANES "NQ_MOST_PLANES"
        MOST_OPEN_LINES "NQ_MOST_OPEN_LINES"
        LONGEST_LINE "NQ_LONGEST_LINE"
        MOST_BATCHES "NQ_MOST_BATCHES"
        BATCH_BYTES "NQ_BATCH_BYTES"

    ctypedef struct Node "nq_node":
        uint64_t words[LONG_WORDS]

    ctypedef struct Search "nq_search":
        int words, bits_used
        Node root
        size_t short_squares
        uint16_t needs[MOST_PLANES][5]
        Node moves[MOST_PLANES]
        size_t line_count
        uint8_t lines_of_length[LONGEST_LINE + 1]
        uint16_t open[MOST_OPEN_LINES + 1]
        uint16_t squares[MOST_OPEN_LINES + 1][LONGEST_LINE]
        Node dead_end
        char* pool
        size_t batches
        Node* solved
        size_t most_solved

    ctypedef struct Loops "nq_torus_loops":
        size_t vector_size
        int64_t (*search)(const Search*) noexcept nogil

    const Loops* torus_loops "nq_torus"(const char* name)
