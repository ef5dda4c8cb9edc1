"""The work units for counting a puzzle's solutions."""

from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import BACKTRACK_UP_TO, Remainder
from nqueens.counting.schemes import Backtrack, Known
from nqueens.runner.scheme import Kernel, Scheme


class Exact(Scheme):
    """The open columns of the first two open rows."""

    name = "exact/1"

    def __init__(self, remainder: Remainder) -> None:
        self.remainder = remainder
        self.depth = min(len(remainder.rows), 2)
        self.units = len(remainder.rows) ** self.depth
        self.least_memory = self.most_memory = 24 * len(remainder.free_lines)

    def kernel(self, memory: int) -> Kernel:
        return self.remainder.search(self.depth)

    def checker(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.recount import ExactChecker

        return ExactChecker(self)


def puzzle_scheme(puzzle: Puzzle, torus: bool) -> Scheme:
    remainder = Remainder(puzzle, torus)
    if not remainder.possible or not len(remainder.rows):
        return Known(int(remainder.possible))
    if puzzle.n <= BACKTRACK_UP_TO:
        return Backtrack(puzzle.n, torus, remainder.row_masks())
    return Exact(remainder)
