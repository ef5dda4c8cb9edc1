"""The instruction sets that this CPU can run, found once at import."""

cdef extern from "simd/isa.h":
    int nq_detect(const char** names)
    bint nq_has_bitalg()


cdef const char* names[MOST_SETS]

#: Their names, fastest first.
AVAILABLE = tuple([names[i].decode() for i in range(nq_detect(names))])
#: Whether AVX-512 can count bits here, as it can from Ice Lake and Zen 4.
HAS_BITALG = "avx512" in AVAILABLE and nq_has_bitalg()
