"""The instruction sets that this CPU can run, found once at import."""

cdef extern from "simd/simd.h":
    enum:
        NQ_MOST_SETS
    int nq_detect(const Loops** found)


cdef const Loops* found[NQ_MOST_SETS]
cdef int found_count = nq_detect(found)

#: Their names, fastest first.
AVAILABLE = tuple([found[i].name.decode() for i in range(found_count)])


cdef const Loops* loops_named(str name) except NULL:
    return found[<int>AVAILABLE.index(name)]
