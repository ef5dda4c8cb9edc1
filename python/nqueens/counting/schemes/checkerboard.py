"""The count by checkerboard colour, for flat boards."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, cast

from nqcore.base import Signal
from nqcore.checkerboard import CheckerboardKernel, PlainColourKernel, States, memory_range
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

#: Up to this side a forecast runs whole units, which take under a second.
MOST_TIMED_SIDE = 22
#: A thread's bytes up to n = 26, which double for every two sides more. A unit whose table is
#: larger takes several passes, which cost about what they save in fresh pages and cache misses.
USEFUL_MEMORY = 256_000_000


def checkerboard(problem: Problem) -> Scheme:
    if problem.puzzle is None:
        return CheckerboardScheme(problem.n)
    from nqueens.boards.remainder import Remainder

    remainder = Remainder.of(problem)
    found = CheckerboardScheme(problem.n, remainder.row_masks())
    return found if remainder.possible and found.units else FormulaScheme(0)


class CheckerboardScheme(Scheme):
    """Boxes of states, with subtotals in thirds. ``allowed`` has each row's columns, if not all."""

    name = "checkerboard/1"
    divisor = 3
    vectorised = long_units = True
    #: Whether an edge row and an edge column may each stand on either side of the board.
    folded = False
    #: The time of a state, where that of a plain board's is 1.
    state_cost = 1.0

    def __init__(self, n: int, allowed: list[int] | None = None) -> None:
        self.n = n
        self.allowed = allowed
        self.units = self._states.units
        self.quick = n <= 13
        self.least_memory, self._whole_table = memory_range(n, self.folded)
        self.most_memory = min(self._whole_table, USEFUL_MEMORY << max((n - 25) // 2, 0))

    @cached_property
    def _states(self) -> States:
        return States(self.n, self.allowed, self.folded)

    def kernel(self, memory: int) -> Kernel:
        instruction_set = machine.instruction_set()
        return CheckerboardKernel(self.n, instruction_set, memory, self.allowed, self.folded)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainColourKernel(self.n, self.allowed, self.folded)

    def cost(self, span: range) -> float:
        """Time goes with the states, but short lists of patterns share less of it. A state costs
        more the more queens one colour has."""
        lead, rows, even_columns, odd_columns = self._states.shape(span.start)
        states = (rows + 30) * (even_columns + 16) * (odd_columns + 16)
        return len(span) * states * self.state_cost * (1 + lead**2 / 64) * 2 / self._whole_table

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        if self.n <= MOST_TIMED_SIDE:
            return super().seconds(kernel, span, rng, signal)
        return sum(cast(CheckerboardKernel, kernel).sample_seconds(u, rng, signal) for u in span)


class FoldedScheme(CheckerboardScheme):
    """A blank even board with its edges folded, which has more symmetry. Subtotals are twelfths."""

    name = "checkerboard/2"
    divisor = 12
    folded = True
    state_cost = 2.4

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.n)
