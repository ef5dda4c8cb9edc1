"""The instruction sets that this CPU can run, found once at import."""

cdef extern from "simd/isa.h":
    int nq_detect(const char** names)


cdef const char* names[MOST_SETS]

#: Their names, fastest first.
AVAILABLE = tuple([names[i].decode() for i in range(nq_detect(names))])
