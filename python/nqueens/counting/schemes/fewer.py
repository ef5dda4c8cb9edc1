"""The search for a set of queens that leaves some rows or columns empty."""

import numpy as np

from nqcore.backtrack import FewerKernel
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import queens_of
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import (
    Integers,
    all_squares,
    as_squares,
    index_of,
    lines_of,
    symmetries,
    turned,
    unattacked,
)
from nqueens.counting.schemes.formula import DIGIT, FormulaScheme, known_count
from nqueens.counting.schemes.plain import TWELFTHS, PlainFewer
from nqueens.counting.schemes.search import SearchScheme
from nqueens.counting.schemes.sums import SumScheme
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    if problem.queens != "all":
        return _one_number(problem, problem.wanted.start)
    return SumScheme([(DIGIT**k, _one_number(problem, k)) for k in problem.wanted], divisor=1)


def open_squares(problem: Problem) -> tuple[Integers | None, int]:
    """Where a queen may be added, or None if those that stand clash; and how many stand."""
    if problem.puzzle is None:
        return all_squares(*problem.shape), 0
    remainder = Remainder(problem.puzzle, problem.torus)
    return remainder.free_squares if remainder.peaceful else None, len(queens_of(problem.puzzle))


def _one_number(problem: Problem, queens: int) -> Scheme:
    """On a blank torus every queen is as good as any other, so one stands on the origin, and the
    rest go on the squares that she leaves. A puzzle's placed queens are among the ``queens``."""
    n, torus = problem.side, problem.torus
    if (known := known_count(problem._replace(queens=queens))) is not None:
        return FormulaScheme(known)
    if problem.puzzle is None:
        blank = FewerScheme(n, queens - torus, torus, *_orbits(problem))
        if torus:
            blank.multiplier, blank.divisor = n * n, TWELFTHS * queens
        return blank
    squares, placed = open_squares(problem)
    if squares is None or not 0 < queens - placed <= len(squares):
        return FormulaScheme(int(squares is not None and queens == placed))
    # With no symmetry, each square is an orbit.
    return FewerScheme(n, queens - placed, torus, squares, np.arange(len(squares) + 1))


def _orbits(problem: Problem) -> tuple[Integers, Integers]:
    """The squares by orbit, where each orbit starts, and the end. Both go by least square."""
    n, squares = problem.side, all_squares(*problem.shape)
    if problem.torus:
        squares = squares[unattacked(squares, as_squares([0, 0]), n, torus=True)]
    images = turned(squares, n, torus=True) if problem.torus else symmetries(squares, problem.shape)
    least = index_of(images, n).min(axis=0)
    order = np.argsort(least, kind="stable")
    starts = np.unique(least[order], return_index=True)[1]
    return squares[order], np.append(starts, len(squares))


class FewerScheme(SearchScheme):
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
        # A unit fixes two queens, and the last three are counted without a tree to sample.
        self.single_units = queens > 5
        self.least_memory = self.most_memory = n**4 // 8

    def kernel(self, memory: int) -> Kernel:
        lines = lines_of(self.squares, self.n, self.torus).astype(np.int32)
        return FewerKernel(lines, self.starts.astype(np.int32), self.queens)

    def audit_kernel(self, memory: int) -> Kernel:
        return PlainFewer(self.n, self.torus, self.queens, self.squares, self.starts)
