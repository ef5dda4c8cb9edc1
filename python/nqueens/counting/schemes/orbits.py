"""Orbits of triples, for the blank torus and its classes."""

from functools import cached_property

from nqcore.torus.orbits import OrbitsKernel
from nqcore.torus.triples import Triples
from nqueens.boards.problem import Problem
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    return OrbitsScheme(problem.n, problem.unique)


class OrbitsScheme(Scheme):
    """An orbit of triples and the next queens, on the torus. Subtotals are fractions."""

    name = "orbits/1"

    def __init__(self, n: int, unique: bool | str) -> None:
        self.n = n
        self.turns = {False: 0, "shifts": 1, True: 8}[unique]
        self.depth = 1 if n < 23 else 2 if n < 29 else 3 if n < 31 else 4
        self.units = self.triples.count * n**self.depth
        self.quick = n <= 17
        self.least_memory = self.most_memory = 6 * n**4
        # Classes are stabilisers over the group's order, n^2 * turns.
        self.multiplier, self.divisor = (1, 6 * self.turns) if unique else (n * n, 6)

    @cached_property
    def triples(self) -> Triples:
        return Triples(self.n)

    def kernel(self, memory: int) -> Kernel:
        return OrbitsKernel(self.triples, self.depth, self.turns)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.plain import PlainOrbits

        return PlainOrbits(self.n, self.depth, self.turns)
