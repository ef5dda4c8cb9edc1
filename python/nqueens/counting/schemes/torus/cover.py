"""A puzzle on the torus, as an exact cover of its open lines."""

from nqcore.torus import CoverKernel
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import Remainder
from nqueens.counting.schemes.formula import settled
from nqueens.counting.schemes.torus.plain_tree import PlainPuzzle
from nqueens.counting.schemes.torus.tree import MOST_WORKING_BYTES, TreeScheme
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    remainder = Remainder(problem.puzzle or Puzzle(problem.n), torus=True)
    return settled(remainder) or CoverScheme(remainder.row_masks(), remainder.free_count)


class CoverScheme(TreeScheme):
    """``allowed`` has each row's columns."""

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
        return PlainPuzzle(self.allowed, self.units)
