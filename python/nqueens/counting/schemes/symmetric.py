"""The work units for flat boards that a half turn or a quarter turn leaves unchanged."""

from nqcore.backtrack import SymmetricKernel
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.search import SearchScheme
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    n, quarter = problem.n, problem.symmetry == "quarter-turn"
    # A quarter turn moves queens in fours, and fixes only the centre.
    return FormulaScheme(0) if quarter and n % 4 > 1 else SymmetricScheme(n, quarter)


class SymmetricScheme(SearchScheme):
    """The innermost pairs, or fours, of a board that a turn leaves unchanged."""

    empty_seconds = 2.5e-8

    def __init__(self, n: int, quarter: bool) -> None:
        half = n // 2
        self.name = "quarter-turn/1" if quarter else "half-turn/1"
        self.n, self.quarter = n, quarter
        self.sets = half // 2 if quarter else half
        self.depth = min(max(self.sets - (6 if quarter else 7), 1), 5)
        self.units = half * (half if quarter else 2 * half) ** (self.depth - 1)
        self.multiplier = 2**self.sets if quarter else 2
        self.quick = self.sets <= 7

    def kernel(self, memory: int) -> Kernel:
        return SymmetricKernel(self.n, self.quarter, self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.plain import PlainSymmetric

        return PlainSymmetric(self.n, self.quarter, self.sets, self.depth)
