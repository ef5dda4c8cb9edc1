"""Backtracking, for any problem.

Checkpoints also name this method for the problems that have a search of their own: symmetric
boards, fewer queens and puzzles. The last two need NumPy, and so load only when they are counted.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nqcore.backtrack.backtrack import BacktrackKernel
from nqueens.counting.problem import Problem
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.symmetric import symmetric_scheme
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle


def scheme(problem: Problem) -> Scheme:
    if problem.queens is not None:
        from nqueens.counting.schemes.fewer import fewer_scheme

        return fewer_scheme(problem.n, problem.queens, problem.torus, problem.puzzle)
    if problem.puzzle is not None:
        return _puzzle_scheme(problem.puzzle, problem.torus)
    if problem.symmetry:
        return symmetric_scheme(problem.n, quarter=problem.symmetry == "quarter-turn")
    return BacktrackScheme(problem.n, problem.torus)


def _puzzle_scheme(puzzle: Puzzle, torus: bool) -> Scheme:
    from nqueens.boards.remainder import BACKTRACK_UP_TO, Remainder
    from nqueens.counting.schemes.exact import ExactScheme

    remainder = Remainder(puzzle, torus)
    if not remainder.possible or not remainder.open_rows:
        return FormulaScheme(int(remainder.possible))
    if puzzle.n <= BACKTRACK_UP_TO:
        return BacktrackScheme(puzzle.n, torus, remainder.row_masks())
    return ExactScheme(remainder)


class BacktrackScheme(Scheme):
    """Prefixes of the first rows. ``allowed`` has each row's mask of columns, for a puzzle."""

    name = "backtrack/1"

    def __init__(
        self, n: int, torus: bool, allowed: Sequence[int] | None = None, rows: int | None = None
    ) -> None:
        self.n, self.torus = n, torus
        self.rows = n if rows is None else rows
        self.allowed = list(allowed or [(1 << n) - 1] * n)
        self.mirror = allowed is None and self.rows > 2 and not torus
        # A unit has about eleven rows left: enough nodes to fill the kernel's batches.
        self.depth = min(max(self.rows - 11, 2), 7, self.rows - 1)
        self.units = n**self.depth
        self.quick = n <= 11
        if self.mirror:
            self.multiplier = 2
            self.units = self.units // n * ((n + 1) // 2)
        elif allowed is None and torus:
            # Each column shift of a solution is another, so the first queen is fixed.
            self.allowed[0], self.multiplier = 1, n
            self.depth = min(self.depth + 1, self.rows - 1)
            self.units = n ** (self.depth - 1)

    def kernel(self, memory: int) -> Kernel:
        return BacktrackKernel(self.allowed, self.torus, self.rows, self.depth, self.mirror)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.recount import BacktrackRecount

        return BacktrackRecount(self.allowed, self.torus, self.rows, self.depth, self.mirror)
