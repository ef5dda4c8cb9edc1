"""What every counting kernel shares: numbered units, exact totals, memory and a way to stop.

It also finds the instruction sets that this CPU can run, once, at import.
"""

cimport cython
from libc.stdlib cimport calloc, free


cdef extern from "base/pages.h":
    void prefer_huge_pages "nq_prefer_huge_pages"(size_t address, size_t size)

cdef extern from "simd/isa.h":
    int nq_detect(const char** names)
    bint nq_is_icelake()

cdef enum:
    CACHE_LINE = 64

cdef const char* names[MOST_SETS]

#: The instruction sets, fastest first.
AVAILABLE = tuple([names[i].decode() for i in range(nq_detect(names))])
#: Whether AVX-512 has its byte instructions here, as it does from Ice Lake and Zen 4.
IS_ICELAKE = "avx512" in AVAILABLE and nq_is_icelake()


class Stopped(Exception):
    """A signal has stopped the work in hand."""


@cython.final
cdef class Signal:
    """Tells running kernels to report or to stop. Any thread may use a signal."""

    def stop(self) -> None:
        """Make kernels drop their current unit and return."""
        self.halted = True

    def ask_for_reports(self) -> None:
        """Make kernels return once they have finished their current unit."""
        self.asked = self.asked + 1

    def raise_if_stopped(self) -> None:
        """For work that is done in Python."""
        if self.halted:
            raise Stopped

    @property
    def stopped(self) -> bool:
        return bool(self.halted)

    @property
    def round(self) -> int:
        """A number that changes whenever reports are asked for."""
        return <unsigned int>self.asked


@cython.final
cdef class Memory:
    """Owns blocks of C memory, and frees them when the object is destroyed."""

    def __cinit__(self):
        self.blocks = []

    cdef void* take(self, size_t count, size_t size) except NULL:
        """Allocate `count` zeroed items of `size` bytes each, starting on a cache line."""
        cdef size_t address = <size_t>calloc(count + CACHE_LINE // size + 1, size)
        if not address:
            raise MemoryError(f"cannot allocate {count * size:,} bytes")
        self.blocks.append(address)
        self.taken += count * size
        prefer_huge_pages(address, count * size)
        return <void*>(address + -address % CACHE_LINE)

    def __dealloc__(self):
        for address in self.blocks or ():
            free(<void*><size_t>address)


@cython.final
cdef class Total:
    """A 128-bit sum."""

    cpdef void add(self, uint64_t amount) noexcept nogil:
        self.low += amount
        self.high += self.low < amount

    cdef void add_shifted(self, uint64_t amount, int shift) noexcept nogil:
        """Add amount * 2^shift, for a shift below 64."""
        self.add(amount << shift)
        self.high += (amount >> 1) >> (63 - shift)

    @property
    def value(self) -> int:
        return (<object>self.high << 64) | <object>self.low


cdef class Kernel:
    """Turns a range of work units into an exact subtotal.

    A kernel owns its working memory, so each thread needs its own kernel.

    A subclass defines `count_unit`, which returns one unit's subtotal. That method must poll
    `signal.halted`, and may return anything once the flag is set. If a subtotal could pass 64 bits,
    the method adds its parts to `total` instead of returning them. If the method knows that the
    next units are empty, it may set `empty_until`, and `run` then skips ahead to that unit. It may
    also count those units along with its own, as long as they are before `stop`.
    """

    def __cinit__(self):
        self.memory, self.total = Memory(), Total()

    cdef uint64_t count_unit(self, uint64_t unit) noexcept nogil:
        return 0

    cdef void close_unit(self, bint finished) noexcept nogil:
        """Keep the last unit's part of a subclass's own sums if `finished`, or else drop it."""

    cdef void fail(self, error) noexcept:
        """Make `run` drop the unit and raise `error`. `count_unit` should then return at once."""
        self.fault = error

    cdef int pick(self, int children) noexcept nogil:
        """For `sample`, choose one random child to stand for all. `children` must not be 0."""
        self.path_levels -= 1
        self.path_weight *= children
        self.path_nodes += self.path_weight
        return below(&self.path_state, children)

    def sample(self, uint64_t unit, int levels, uint64_t seed, Signal signal not None) -> tuple:
        """Go `levels` levels down a random path in a unit, and search the branch there.

        `total` is left unchanged. The result has three parts: how many branches this branch stands
        for, an estimate of the tree's nodes down to its level, and whether the path ended early.

        To support sampling, `count_unit` sets `path_nodes` to 1 if the unit is not empty, and then
        goes down the tree with `pick` for as long as `path_levels` is not 0.
        """
        cdef uint64_t low = self.total.low, high = self.total.high
        self.signal, self.path_levels, self.path_state = signal, levels, seed
        self.path_weight, self.path_nodes, self.stop = 1, 0, unit + 1
        with nogil:
            self.count_unit(unit)
            self.close_unit(False)
        self.total.low, self.total.high, levels, self.path_levels = low, high, self.path_levels, 0
        return self.path_weight, self.path_nodes, levels > 0

    def run(self, uint64_t start, uint64_t stop, Signal signal not None) -> tuple:
        """Count units from `start` until `stop` or a signal; return (next unit, subtotal)."""
        cdef unsigned int first_round = signal.asked
        cdef uint64_t low, high
        cdef bint finished
        self.signal, self.fault, self.stop, before = signal, None, stop, self.total.value
        with nogil:
            while start < stop:
                self.empty_until, low, high = 0, self.total.low, self.total.high
                self.total.add(self.count_unit(start))
                finished = not signal.halted and self.fault is None
                self.close_unit(finished)
                if not finished:
                    self.total.low, self.total.high = low, high
                    break
                start = min(max(start + 1, self.empty_until), stop)
                if signal.asked != first_round:
                    break
        if self.fault is not None:
            raise self.fault
        return start, self.total.value - before
