"""The methods for the torus: patterns, orbits, cells and cover. torus_plain.py audits them."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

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
#: The least that it needs for them.
LEAST_WORKING_BYTES = 1 << 18
#: Counts end within milliseconds by patterns or orbits up to this side, and by cover up to so many
#: free squares.
QUICK_SIDE = 17
QUICK_SQUARES = 160
#: A puzzle has twice the units for each so many free squares past the first number, and twice the
#: parts of a unit for each so many past the second. About half as many double its search.
SQUARES_TO_DOUBLE = 20
SQUARES_IN_ONE_UNIT = 200
SQUARES_IN_ONE_PART = 360
MOST_COVER_UNITS = 2**24
MOST_COVER_PARTS = 2**15


class _Cut(NamedTuple):
    units: int
    #: The parts of one unit, which each take about a twentieth of a second.
    parts: int = 1


#: By side. Smaller boards take the next line.
_PATTERNS_CUTS = {
    23: _Cut(2**6),
    25: _Cut(2**8),
    29: _Cut(2**12, 4),
    31: _Cut(2**15, 16),
    35: _Cut(2**21, 128),
    37: _Cut(2**25, 256),
}
_SMALL_PATTERNS_CUT = _Cut(16)
_CELLS_CUTS = {25: _Cut(2**8), 35: _Cut(2**17, 256)}
_SMALL_CELLS_CUT = _Cut(4)
#: For each value of ``unique``, the turns and reflections that join with the shifts in a class.
_TURNS = {False: 0, "shifts": 1, True: 8}
#: A weighing kernel's subtotals are in sixths, since a triple can be put in six orders.
_SIXTHS = 6
#: A unit of `orbits/1` fixes one row, and one more from each of these sides.
_DEEPER_SIDES = (23, 29, 31)


class TreeScheme(Scheme):
    """Parts of a search tree, as tree.pxi cuts it. Any number of units cuts the same count."""

    vectorised = long_units = single_units = True
    #: A forecast times a random part of each unit, of which there are so many.
    parts = 1

    def cut(self, kernel: TreeKernel) -> Kernel:
        kernel.units = self.units
        return kernel

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        tree = cast(TreeKernel, kernel)
        total = 0.0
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
        n = problem.n
        self.n = n
        self.quick = n <= QUICK_SIDE
        self.turns = _TURNS[problem.unique]
        if problem.unique:
            # Classes are stabilisers over the group's order, n^2 * turns.
            self.divisor = _SIXTHS * self.turns
        else:
            self.multiplier = n * n
            self.divisor = _SIXTHS
        self.table_bytes = 4 * n**4
        self.least_memory = 6 * n**4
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
        self.units, self.parts = _PATTERNS_CUTS.get(self.n, _SMALL_PATTERNS_CUT)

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
        self.depth = 1 + sum(self.n >= side for side in _DEEPER_SIDES)
        self.units = self.triples.count * self.n**self.depth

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
        self.n = n
        self.quick = n not in _CELLS_CUTS
        self.units, self.parts = _CELLS_CUTS.get(n, _SMALL_CELLS_CUT)
        # The maps that fix a table may be the whole group. Ctrl-C can stop the search for the
        # tables here, but not on a worker's thread.
        self.table_bytes = 48 * n**3 + 200 * len(tables_of(n))
        self.least_memory = self.table_bytes + LEAST_WORKING_BYTES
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


def _doubled(extra_squares: int) -> int:
    return 1 << (max(extra_squares, 0) // SQUARES_TO_DOUBLE)


class CoverScheme(TreeScheme):
    """A puzzle, as an exact cover of its open lines. ``allowed`` has each row's columns."""

    name = "cover/1"
    least_memory = LEAST_WORKING_BYTES
    most_memory = MOST_WORKING_BYTES

    def __init__(self, allowed: list[int], free_squares: int) -> None:
        self.allowed = allowed
        self.quick = free_squares <= QUICK_SQUARES
        self.units = min(_doubled(free_squares - SQUARES_IN_ONE_UNIT), MOST_COVER_UNITS)
        self.parts = min(_doubled(free_squares - SQUARES_IN_ONE_PART), MOST_COVER_PARTS)

    def kernel(self, memory: int) -> Kernel:
        return self.cut(CoverKernel(self.allowed, machine.instruction_set(), memory // 2))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus_plain import PlainPuzzle

        return PlainPuzzle(self.allowed, self.units)
