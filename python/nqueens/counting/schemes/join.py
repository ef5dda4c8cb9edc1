"""The half-board join, for blank flat boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from nqcore.base import Signal
from nqcore.join import JoinKernel, PlainJoinKernel, unit_count
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random


#: Past this, placing a queen first is as quick as holding longer lists, below n = 28.
MOST_JOIN_MEMORY = 1 << 30
#: From that side more is always quicker, but one pass over longer lists would keep Ctrl-C waiting.
WIDE_SIDE = 28
MOST_WIDE_JOIN_MEMORY = 4 << 30
#: The second algorithm's bytes for each half board that its lists hold.
PLAIN_BYTES = 32
#: The least bytes for any board.
LEAST_MEMORY = 32768
#: Up to this side a count ends within milliseconds.
QUICK_SIDE = 13
#: Up to this side the cache holds every strip that neighbouring blocks share.
MOST_CACHED_SIDE = 21


class JoinScheme(Scheme):
    """Column sets of the half-board join, with subtotals in thirds."""

    name = "join/1"
    divisor = 3
    vectorised = True

    def __init__(self, problem: Problem) -> None:
        n = problem.n
        self.n = n
        self.units = unit_count(n)
        self.quick = n <= QUICK_SIDE
        self.keep_order = n <= MOST_CACHED_SIDE
        self._index_memory = 8 << (n // 2)
        self.least_memory = max(LEAST_MEMORY, 4 * self._index_memory)
        # A unit's lists grow about sixfold with each two rows.
        useful = max(3 * 6 ** (n // 2) // 2, 2 * self.least_memory)
        limit = MOST_JOIN_MEMORY if n < WIDE_SIDE else MOST_WIDE_JOIN_MEMORY
        self.most_memory = min(useful, limit)

    def kernel(self, memory: int) -> Kernel:
        memory -= self._index_memory
        cache = memory // 3 if self.keep_order else memory // 6
        return JoinKernel(self.n, machine.instruction_set(), cache, memory - cache)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainJoinKernel(self.n, (memory - self._index_memory) // PLAIN_BYTES)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        if not self.keep_order:
            join = cast(JoinKernel, kernel)
            return sum(join.sample_unit(unit, rng, signal)[0] for unit in span)
        # In a real count, earlier units would have made the strips.
        kernel.run(span.start, span.stop, signal)
        return super().seconds(kernel, span, rng, signal)
