cdef extern from "base/debug.h" nogil:
    # Checked only in a debug build. Cython may evaluate part of a condition ahead of the macro,
    # so call only inline functions in it, which a release build then drops.
    void invariant "NQ_ASSERT"(bint condition)
