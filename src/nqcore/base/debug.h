/* Assertions that only a debug build checks. A failure names its line and ends the process, since
 * a kernel that runs without the GIL has no way to raise an exception. */
#ifndef NQ_DEBUG_H
#define NQ_DEBUG_H

#ifdef NQ_DEBUG
#include <stdio.h>
#include <stdlib.h>

static inline void nq_fail(const char *file, int line) {
    fprintf(stderr, "%s:%d: an invariant does not hold\n", file, line);
    abort();
}

#define NQ_ASSERT(condition) ((condition) ? (void)0 : nq_fail(__FILE__, __LINE__))
#else
/* The condition is still compiled, so that it cannot go stale, but never evaluated. */
#define NQ_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
