"""The work units for counting a large puzzle's solutions by the exact search."""

from functools import cached_property
from random import Random
from typing import cast

from nqcore.base import Signal
from nqcore.puzzles import ExactKernel
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import SEARCH_BYTES, Remainder
from nqueens.counting.schemes.formula import settled
from nqueens.counting.schemes.plain import PlainExact
from nqueens.runner.scheme import Kernel, Scheme

#: A search of so many open rows takes about a millisecond, however wide the board.
QUICK_ROWS = 8
#: A forecast times a part of a unit that has up to this many leaves: a few milliseconds.
TIMED_LEAVES = 2000


def scheme(problem: Problem) -> Scheme:
    remainder = Remainder(problem.puzzle or Puzzle(problem.n), problem.torus)
    return settled(remainder) or ExactScheme(remainder)


class ExactScheme(Scheme):
    """The open columns of the first two open rows."""

    name = "exact/1"
    single_units = True

    def __init__(self, remainder: Remainder) -> None:
        self.remainder = remainder
        self.depth = min(remainder.open_rows, 2)
        self.units = remainder.open_rows**self.depth
        self.quick = remainder.open_rows <= QUICK_ROWS
        self.least_memory = self.most_memory = SEARCH_BYTES * remainder.free_count

    def share_memory(self, workers: int, budget: int) -> tuple[int, int]:
        shares = super().share_memory(workers, budget)
        # The squares are known to fit, so list them once, on the thread that hears Ctrl-C.
        _ = self.remainder.free_lines
        return shares

    def kernel(self, memory: int) -> Kernel:
        return self.remainder.search(self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainExact(self.remainder, self.depth)

    def weigh(self, kernel: Kernel, span: range) -> float:
        rows = self.remainder.open_rows
        queens = ([(row, rows + u // rows**row % rows) for row in range(self.depth)] for u in span)
        return sum(map(self._first_squares.issuperset, queens))

    @cached_property
    def _first_squares(self) -> set[tuple[int, ...]]:
        """The free squares of the rows that a unit fixes, as the numbers of their lines."""
        lines = self.remainder.free_lines
        return set(map(tuple, lines[lines[:, 0] < self.depth, :2].tolist()))

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        search = cast(ExactKernel, kernel)
        return sum(search.estimate(unit, TIMED_LEAVES, rng, signal)[0] for unit in span)
