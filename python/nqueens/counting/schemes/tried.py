"""The squares that textbook backtracking tries before it has one solution."""

from nqcore.backtrack import squares_tried
from nqcore.base import Signal
from nqueens.boards.problem import Problem
from nqueens.runner.scheme import Kernel, Scheme

#: The rows that a unit leaves open: enough to outweigh the step to the next unit, in Python.
OPEN_ROWS = 24


class TriedScheme(Scheme):
    """A unit's digits in base n are the columns of the first rows. Every unit after the first
    solution counts 0, so the units must run in order, as one block."""

    name = "tried/1"
    sequential = True

    def __init__(self, problem: Problem) -> None:
        self.n, self.depth = problem.n, max(problem.n - OPEN_ROWS, 1)
        self.units, self.quick = self.n**self.depth, self.n < 20

    def kernel(self, memory: int) -> Kernel:
        return _Walk(self.n, self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        return _PlainWalk(self.n, self.depth)


class _Walk:
    def __init__(self, n: int, depth: int) -> None:
        self.n, self.depth = n, depth

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, int]:
        n, total, first_round = self.n, 0, signal.round
        while start < stop and signal.round == first_round:
            queens = [start // n**power % n for power in range(self.depth)][::-1]
            safe = next((i for i, c in enumerate(queens) if _attacked(queens[:i], c)), self.depth)
            below, is_solved = self.search(queens, signal) if safe == self.depth else (0, False)
            if signal.stopped:
                break
            # A square in the first rows is tried in the first unit that has a queen on it.
            newest = max((row for row, column in enumerate(queens) if column), default=0)
            last = min(safe, self.depth - 1)
            total += below + max(last + 1 - newest, 0)
            step = n ** (self.depth - 1 - last)
            start = stop if is_solved else min(start - start % step + step, stop)
        return start, total

    def search(self, queens: list[int], signal: Signal) -> tuple[int, bool]:
        """The squares that are tried below some queens, and whether that ends in a solution."""
        return squares_tried(self.n, queens, signal)


class _PlainWalk(_Walk):
    def search(self, queens: list[int], signal: Signal) -> tuple[int, bool]:
        if len(queens) == self.n or signal.stopped:
            return 0, True
        tried = 0
        for column in (each for each in range(self.n) if not _attacked(queens, each)):
            below, is_solved = self.search([*queens, column], signal)
            tried += below
            if is_solved:
                return tried + column + 1, True
        return tried + self.n, False


def _attacked(queens: list[int], column: int) -> bool:
    """Whether they attack this square of the next row."""
    return any(abs(column - c) in (0, len(queens) - row) for row, c in enumerate(queens))
