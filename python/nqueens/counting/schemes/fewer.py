"""The work units for counting fewer than n queens."""

import numpy as np

from nqcore.backtrack.fewer import FewerKernel
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import queens_of
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import (
    Integers,
    all_squares,
    as_squares,
    index_of,
    lines_of,
    turned,
    unattacked,
)
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.plain import TWELFTHS, PlainFewer
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    """On a blank torus every queen is as good as any other, so one stands on the origin, and the
    rest go on the squares that she leaves. A puzzle's placed queens are among the ``queens``."""
    n, queens, torus, puzzle = problem.n, problem.queens or 0, problem.torus, problem.puzzle
    if puzzle is None:
        blank = FewerScheme(n, queens - torus, torus, *_orbits(n, torus))
        if torus:
            blank.multiplier, blank.divisor = n * n, TWELFTHS * queens
        return blank
    remainder, wanted = Remainder(puzzle, torus), queens - len(queens_of(puzzle))
    if not remainder.peaceful or not 0 < wanted <= len(remainder.free_squares):
        return FormulaScheme(int(remainder.peaceful and wanted == 0))
    squares = remainder.free_squares  # With no symmetry, each is an orbit.
    return FewerScheme(n, wanted, torus, squares, np.arange(len(squares) + 1))


def _orbits(n: int, torus: bool) -> tuple[Integers, Integers]:
    """The squares by orbit, where each orbit starts, and the end. Both go by least square."""
    squares = all_squares(n)
    if torus:
        squares = squares[unattacked(squares, as_squares([0, 0]), n, torus=True)]
    least = index_of(turned(squares, n, torus), n).min(axis=0)
    order = np.argsort(least, kind="stable")
    starts = np.unique(least[order], return_index=True)[1]
    return squares[order], np.append(starts, len(squares))


class FewerScheme(Scheme):
    """The first orbit of squares that a set touches, and its second queen."""

    name = "fewer/1"
    divisor = TWELFTHS

    def __init__(
        self, n: int, queens: int, torus: bool, squares: Integers, starts: Integers
    ) -> None:
        self.n, self.queens, self.torus = n, queens, torus
        self.squares, self.starts = squares, starts
        self.units = len(squares) * (len(starts) - 1)
        self.quick = n <= 8
        self.least_memory = self.most_memory = n**4 // 8

    def kernel(self, memory: int) -> Kernel:
        lines = lines_of(self.squares, self.n, self.torus).astype(np.int32)
        return FewerKernel(lines, self.starts.astype(np.int32), self.queens)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainFewer(self.n, self.torus, self.queens, self.squares, self.starts)
