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
#: From n = 28 more is always quicker, but one pass over longer lists would keep Ctrl-C waiting.
MOST_WIDE_JOIN_MEMORY = 4 << 30
#: The second algorithm's bytes for each half board that its lists hold.
PLAIN_BYTES = 32


class JoinScheme(Scheme):
    """Column sets of the half-board join, with subtotals in thirds."""

    name = "join/1"
    divisor = 3
    vectorised = True

    def __init__(self, problem: Problem) -> None:
        self.n = n = problem.n
        self.units = unit_count(n)
        self.quick = n <= 13
        # Up to here the cache holds every strip that neighbouring blocks share.
        self.keep_order = n <= 21
        self._index_memory = 8 << (n // 2)
        self.least_memory = max(32768, 4 * self._index_memory)
        # A unit's lists grow about sixfold with each two rows.
        useful = max(3 * 6 ** (n // 2) // 2, 2 * self.least_memory)
        self.most_memory = min(useful, MOST_JOIN_MEMORY if n < 28 else MOST_WIDE_JOIN_MEMORY)

    def kernel(self, memory: int) -> Kernel:
        memory -= self._index_memory
        cache = memory // 3 if self.keep_order else memory // 6
        return JoinKernel(self.n, machine.instruction_set(), cache, memory - cache)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainJoinKernel(self.n, (memory - self._index_memory) // PLAIN_BYTES)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        if not self.keep_order:
            return sum(cast(JoinKernel, kernel).sample_unit(u, rng, signal)[0] for u in span)
        # In a real count, earlier units would have made the strips.
        kernel.run(span.start, span.stop, signal)
        return super().seconds(kernel, span, rng, signal)
