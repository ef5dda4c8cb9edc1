"""Backtracking row by row, for blank boards and rectangles, and for old checkpoints of puzzles."""

from collections.abc import Sequence

from nqcore.backtrack import BacktrackKernel
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import settled
from nqueens.counting.schemes.search import SearchScheme
from nqueens.runner.scheme import Kernel, Scheme

#: A search of so many open rows takes about a millisecond.
QUICK_ROWS = 11


def scheme(problem: Problem) -> Scheme:
    if problem.puzzle is None:
        return BacktrackScheme(problem.side, problem.torus, rows=min(problem.shape))
    from nqueens.boards.remainder import Remainder

    remainder = Remainder(problem.puzzle, problem.torus)
    return settled(remainder) or BacktrackScheme(problem.n, problem.torus, remainder.row_masks())


class BacktrackScheme(SearchScheme):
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
        depth = min(max(self.rows - QUICK_ROWS, 2), 7, self.rows - 1)
        self.units = n**depth
        self.quick = n <= QUICK_ROWS
        if self.mirror:
            self.multiplier = 2
            self.units = self.units // n * ((n + 1) // 2)
        elif allowed is None and torus:
            # Each column shift of a solution is another, so the first queen is fixed.
            self.allowed[0], self.multiplier = 1, n
            depth = min(depth + 1, self.rows - 1)
            self.units = n ** (depth - 1)
        self.choices = [(1 << n) - 1] * depth

    def kernel(self, memory: int) -> Kernel:
        return BacktrackKernel(self.allowed, self.torus, self.rows, self.choices, self.mirror)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.plain import PlainBacktrack

        return PlainBacktrack(self.allowed, self.torus, self.rows, self.choices, self.mirror)
