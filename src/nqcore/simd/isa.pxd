cdef extern from "simd/isa.h":
    enum:
        MOST_SETS "NQ_MOST_SETS"
