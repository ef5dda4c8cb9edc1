cdef extern from "join/loops.h" nogil:
    enum:
        SLACK "NQ_SLACK"
        TILE_BITS "NQ_TILE_BITS"

    ctypedef struct Words "nq_words":
        char* start
        size_t count

    ctypedef struct Crossing "nq_crossing":
        Words few, many

    ctypedef struct Loops "nq_loops":
        size_t tile_size
        char* (*cross)(const Crossing*, size_t, int, char*) noexcept nogil
        size_t (*split)(const char*, size_t, int, int, char*) noexcept nogil
        int (*pack)(char*, size_t, int, uint64_t) noexcept nogil
        void (*narrow)(char*, size_t) noexcept nogil
        uint64_t (*match)(const char*, size_t, const char*, size_t, int) noexcept nogil

    const Loops* join_loops "nq_join_loops"(const char* name)


cdef inline size_t size_of(size_t words, bint wide) noexcept nogil:
    return words << (2 + wide)


cdef inline size_t words_in(size_t size, bint wide) noexcept nogil:
    return size >> (2 + wide)
