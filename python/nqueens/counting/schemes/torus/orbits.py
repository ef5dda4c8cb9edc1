"""Triples alone, with units that fix the next rows. Older checkpoints of the torus have these."""

from nqcore.torus import OrbitsKernel
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.search import SearchScheme
from nqueens.counting.schemes.torus.patterns import WeighingScheme
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    return OrbitsScheme(problem.n, problem.unique)


class OrbitsScheme(WeighingScheme, SearchScheme):
    name = "orbits/1"
    largest_first = True
    empty_seconds = 4e-8

    def __init__(self, n: int, unique: bool | str) -> None:
        super().__init__(n, unique)
        self.depth = 1 if n < 23 else 2 if n < 29 else 3 if n < 31 else 4
        self.units = self.triples.count * n**self.depth

    def kernel(self, memory: int) -> Kernel:
        spare = max(memory - self.table_bytes, 0)
        return OrbitsKernel(self.triples, self.turns, machine.instruction_set(), spare, self.depth)

    def weigh(self, kernel: Kernel, span: range) -> float:
        """A few units hold most of the work, far more than their first levels suggest."""
        return super().weigh(kernel, span) ** 2

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus.plain_patterns import PlainOrbits

        return PlainOrbits(self.n, self.depth, self.turns)
