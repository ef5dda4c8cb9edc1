"""The work units for counting fewer than n queens."""

import numpy as np

from nqcore.backtrack.fewer import FewerKernel
from nqueens.boards.squares import (
    Integers,
    all_squares,
    as_squares,
    index_of,
    lines_of,
    turned,
    unattacked,
)
from nqueens.counting.schemes.recount import TWELFTHS, FewerRecount
from nqueens.runner.scheme import Kernel, Scheme


class FewerScheme(Scheme):
    """The first orbit of squares that a set touches, and its second queen.

    On the torus every queen is as good as any other, so one stands on the origin, and the rest
    go on the squares that she leaves.
    """

    name = "fewer/1"

    def __init__(self, n: int, queens: int, torus: bool) -> None:
        self.n, self.torus = n, torus
        self.queens = queens - torus
        self.multiplier, self.divisor = (n * n, TWELFTHS * queens) if torus else (1, TWELFTHS)
        squares, starts = self.orbits()
        self.units = len(squares) * (len(starts) - 1)
        self.quick = n <= 8
        self.least_memory = self.most_memory = n**4 // 8

    def orbits(self) -> tuple[Integers, Integers]:
        """The squares by orbit, where each orbit starts, and the end. Both go by least square."""
        n, squares = self.n, all_squares(self.n)
        if self.torus:
            squares = squares[unattacked(squares, as_squares([0, 0]), n, torus=True)]
        least = index_of(turned(squares, n, self.torus), n).min(axis=0)
        order = np.argsort(least, kind="stable")
        starts = np.unique(least[order], return_index=True)[1]
        return squares[order], np.append(starts, len(squares))

    def kernel(self, memory: int) -> Kernel:
        squares, starts = self.orbits()
        lines = lines_of(squares, self.n, self.torus).astype(np.int32)
        return FewerKernel(lines, starts.astype(np.int32), self.queens)

    def audit_kernel(self, memory: int) -> Kernel:
        return FewerRecount(self.n, self.torus, self.queens, *self.orbits())
