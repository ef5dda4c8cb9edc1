"""The methods for the torus: patterns, orbits, cells and cover. torus_plain.py audits them."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING, cast

from nqcore.base import Signal
from nqcore.torus import (
    CellsKernel,
    CoverKernel,
    OrbitsKernel,
    PatternsKernel,
    TreeKernel,
    Triples,
    find_tables,
)
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import settled
from nqueens.counting.schemes.random_paths import SearchScheme
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

#: The bytes that a kernel can use for its stack of nodes and its lists. With fewer it stays exact.
MOST_WORKING_BYTES = 4 << 20
#: By side, the units, and the parts of one that take about a twentieth of a second. Smaller boards
#: have 16 units.
_UNITS = {23: 2**6, 25: 2**8, 29: 2**12, 31: 2**15, 35: 2**21, 37: 2**25}
_PARTS = {29: 4, 31: 16, 35: 128, 37: 256}


class TreeScheme(Scheme):
    """Parts of a search tree, as tree.pxi cuts it. Any number of units cuts the same count."""

    vectorised = long_units = single_units = True
    #: A forecast times a random part of each unit, of which there are so many.
    parts = 1

    def cut(self, kernel: TreeKernel) -> Kernel:
        kernel.units = self.units
        return kernel

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        tree, total = cast(TreeKernel, kernel), 0.0
        tree.units = self.units * self.parts
        for unit in span:
            part = unit * self.parts + rng.randrange(self.parts)
            total += super().seconds(tree, range(part, part + 1), rng, signal)
        tree.units = self.units
        return total * self.parts


class WeighingScheme(Scheme):
    """A scheme whose kernel weighs each solution. Subtotals are fractions."""

    vectorised = True
    largest_first: bool

    def __init__(self, problem: Problem) -> None:
        n, unique = problem.n, problem.unique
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
    """Patterns of three or four queens, for the blank torus and its classes."""

    name = "patterns/1"
    largest_first = False

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.units, self.parts = _UNITS.get(self.n, 16), _PARTS.get(self.n, 1)

    def kernel(self, memory: int) -> Kernel:
        spare = max(memory - self.table_bytes, 0)
        return self.cut(PatternsKernel(self.triples, self.turns, machine.instruction_set(), spare))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus_plain import PlainPatterns

        return PlainPatterns(self.n, self.units, self.turns)


class OrbitsScheme(WeighingScheme, SearchScheme):
    """Triples alone, with units that fix the next rows. Older checkpoints have these."""

    name = "orbits/1"
    largest_first = True
    empty_seconds = 4e-8

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        n = self.n
        self.depth = 1 if n < 23 else 2 if n < 29 else 3 if n < 31 else 4
        self.units = self.triples.count * n**self.depth

    def kernel(self, memory: int) -> Kernel:
        spare = max(memory - self.table_bytes, 0)
        return OrbitsKernel(self.triples, self.turns, machine.instruction_set(), spare, self.depth)

    def weigh(self, kernel: Kernel, span: range) -> float:
        """A few units hold most of the work, far more than their first levels suggest."""
        return super().weigh(kernel, span) ** 2

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus_plain import PlainOrbits

        return PlainOrbits(self.n, self.depth, self.turns)


@cache
def tables_of(n: int) -> list[tuple[bytes, int]]:
    """Larger tables leave fewer queens in each cell, and so prune more."""
    prime = 5 if n % 7 else 7
    return find_tables(prime, n // prime)


class CellsScheme(TreeScheme):
    """Tables of the queens in each cell, for a blank torus whose side 5 or 7 divides."""

    name = "cells/1"

    def __init__(self, problem: Problem) -> None:
        n = problem.n
        self.n, self.quick = n, n < 25
        self.units, self.parts = {25: (2**8, 1), 35: (2**17, 256)}.get(n, (4, 1))
        # The maps that fix a table may be the whole group. Ctrl-C can stop the search for the
        # tables here, but not on a worker's thread.
        self.table_bytes = 48 * n**3 + 200 * len(tables_of(n))
        self.least_memory = self.table_bytes + (1 << 18)
        self.most_memory = self.table_bytes + MOST_WORKING_BYTES

    def kernel(self, memory: int) -> Kernel:
        spare = (memory - self.table_bytes) // 2
        return self.cut(CellsKernel(self.n, tables_of(self.n), machine.instruction_set(), spare))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus_plain import PlainCells

        return PlainCells(self.n, self.units, [table for table, _ in tables_of(self.n)])


def cover(problem: Problem) -> Scheme:
    from nqueens.boards.remainder import Remainder

    remainder = Remainder.of(problem)
    return settled(remainder) or CoverScheme(remainder.row_masks(), remainder.free_count)


class CoverScheme(TreeScheme):
    """A puzzle, as an exact cover of its open lines. ``allowed`` has each row's columns."""

    name = "cover/1"
    least_memory, most_memory = 1 << 18, MOST_WORKING_BYTES

    def __init__(self, allowed: list[int], free_squares: int) -> None:
        self.allowed, self.quick = allowed, free_squares <= 160
        # Every 10 or so more free squares double the search.
        self.units = 2 ** min(max(free_squares - 200, 0) // 20, 24)
        self.parts = 2 ** min(max(free_squares - 360, 0) // 20, 15)

    def kernel(self, memory: int) -> Kernel:
        return self.cut(CoverKernel(self.allowed, machine.instruction_set(), memory // 2))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus_plain import PlainPuzzle

        return PlainPuzzle(self.allowed, self.units)
