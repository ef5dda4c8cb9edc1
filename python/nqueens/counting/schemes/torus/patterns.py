"""Patterns of three or four queens, for the blank torus and its classes."""

from functools import cached_property

from nqcore.torus import PatternsKernel, Triples
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.torus.tree import MOST_WORKING_BYTES, TreeScheme
from nqueens.runner.scheme import Kernel, Scheme

#: By side, the units, and the parts of one that take about a twentieth of a second. Smaller boards
#: have 16 units.
_UNITS = {23: 2**6, 25: 2**8, 29: 2**12, 31: 2**15, 35: 2**21, 37: 2**25}
_PARTS = {29: 4, 31: 16, 35: 128, 37: 256}


def scheme(problem: Problem) -> Scheme:
    return PatternsScheme(problem.n, problem.unique)


class WeighingScheme(Scheme):
    """A scheme whose kernel weighs each solution. Subtotals are fractions."""

    vectorised = True
    largest_first: bool

    def __init__(self, n: int, unique: bool | str) -> None:
        self.n, self.quick = n, n <= 17
        self.turns = {False: 0, "shifts": 1, True: 8}[unique]
        # Classes are stabilisers over the group's order, n^2 * turns.
        self.multiplier, self.divisor = (1, 6 * self.turns) if unique else (n * n, 6)
        self.table_bytes, self.least_memory = 4 * n**4, 6 * n**4
        self.most_memory = self.least_memory + min(8 * n**4, MOST_WORKING_BYTES)

    @cached_property
    def triples(self) -> Triples:
        return Triples(self.n, self.largest_first)


class PatternsScheme(WeighingScheme, TreeScheme):
    name = "patterns/1"
    largest_first = False

    def __init__(self, n: int, unique: bool | str) -> None:
        super().__init__(n, unique)
        self.units, self.parts = _UNITS.get(n, 16), _PARTS.get(n, 1)

    def kernel(self, memory: int) -> Kernel:
        spare = max(memory - self.table_bytes, 0)
        return self.cut(PatternsKernel(self.triples, self.turns, machine.instruction_set(), spare))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus.plain_patterns import PlainPatterns

        return PlainPatterns(self.n, self.units, self.turns)
