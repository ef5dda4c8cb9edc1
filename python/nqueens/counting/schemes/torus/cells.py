"""Tables of the queens in each cell, for a blank torus whose side 5 or 7 divides."""

from functools import cache

from nqcore.torus import CellsKernel, find_tables
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.torus.tree import MOST_WORKING_BYTES, TreeScheme
from nqueens.runner.scheme import Kernel, Scheme


def scheme(problem: Problem) -> Scheme:
    return CellsScheme(problem.n)


@cache
def tables_of(n: int) -> list[tuple[bytes, int]]:
    """Larger tables leave fewer queens in each cell, and so prune more."""
    prime = 5 if n % 7 else 7
    return find_tables(prime, n // prime)


class CellsScheme(TreeScheme):
    name = "cells/1"

    def __init__(self, n: int) -> None:
        self.n, self.quick = n, n < 25
        self.units, self.parts = {25: (2**8, 1), 35: (2**17, 256)}.get(n, (4, 1))
        # The maps that fix a table may be the whole group. Ctrl-C can stop the search for the
        # tables here, but not on a worker's thread.
        self.table_bytes = 48 * n**3 + 200 * len(tables_of(n))
        self.least_memory = self.table_bytes + (1 << 18)
        self.most_memory = self.table_bytes + MOST_WORKING_BYTES

    def kernel(self, memory: int) -> Kernel:
        spare = (memory - self.table_bytes) // 2
        return self.cut(CellsKernel(self.n, tables_of(self.n), machine.instruction_set(), spare))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.torus.plain_tree import PlainCells

        return PlainCells(self.n, self.units, [table for table, _ in tables_of(self.n)])
