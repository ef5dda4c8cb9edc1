"""The squares that textbook backtracking tries before it has one solution."""

from nqcore.backtrack import squares_tried
from nqcore.base import Signal
from nqueens.boards.problem import Problem
from nqueens.runner.scheme import Kernel, Scheme

#: The rows that a unit leaves open: enough to outweigh the step to the next unit, in Python.
OPEN_ROWS = 24
#: Up to this side, the first solution is found within milliseconds.
QUICK_SIDE = 19


class TriedScheme(Scheme):
    """A unit's digits in base n are the columns of the first rows. Every unit after the first
    solution counts 0, so the units must run in order, as one block."""

    name = "tried/1"
    sequential = True

    def __init__(self, problem: Problem) -> None:
        self.n = problem.n
        self.depth = max(self.n - OPEN_ROWS, 1)
        self.units = self.n**self.depth
        self.quick = self.n <= QUICK_SIDE

    def kernel(self, memory: int) -> Kernel:
        return _Walk(self.n, self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        return _PlainWalk(self.n, self.depth)


class _Walk:
    def __init__(self, n: int, depth: int) -> None:
        self.n = n
        self.depth = depth

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, int]:
        total = 0
        first_round = signal.round
        while start < stop and signal.round == first_round:
            queens = [start // self.n**power % self.n for power in reversed(range(self.depth))]
            safe_rows = _safe_rows(queens)
            below = 0
            is_solved = False
            if safe_rows == self.depth:
                below, is_solved = self.search(queens, signal)
            if signal.stopped:
                break

            # A square in the first rows is tried in the first unit that has a queen on it. So this
            # unit's own are those from its last digit that is not 0, to its first attacked queen.
            first_new_row = max((row for row, column in enumerate(queens) if column), default=0)
            last_tried_row = min(safe_rows, self.depth - 1)
            total += below + max(last_tried_row + 1 - first_new_row, 0)
            if is_solved:
                return stop, total

            # The other units with the same queens down to that row try nothing.
            alike_units = self.n ** (self.depth - 1 - last_tried_row)
            start = min((start // alike_units + 1) * alike_units, stop)
        return start, total

    def search(self, queens: list[int], signal: Signal) -> tuple[int, bool]:
        """The squares that are tried below some queens, and whether that ends in a solution."""
        return squares_tried(self.n, queens, signal)


class _PlainWalk(_Walk):
    def search(self, queens: list[int], signal: Signal) -> tuple[int, bool]:
        if len(queens) == self.n or signal.stopped:
            return 0, True
        tried = 0
        for column in range(self.n):
            if _attacked(queens, column):
                continue
            below, is_solved = self.search([*queens, column], signal)
            tried += below
            if is_solved:
                return tried + column + 1, True
        return tried + self.n, False


def _attacked(queens: list[int], column: int) -> bool:
    """Whether they attack this square of the next row."""
    return any(abs(column - other) in (0, len(queens) - row) for row, other in enumerate(queens))


def _safe_rows(queens: list[int]) -> int:
    """How many of them come before the first that an earlier one attacks."""
    for row, column in enumerate(queens):
        if _attacked(queens[:row], column):
            return row
    return len(queens)
