"""What the schemes share whose units are parts of a search tree, as nqcore's tree.pxi cuts it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from nqcore.base import Signal
from nqcore.torus import TreeKernel
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

#: The bytes that a kernel can use for its stack of nodes and its lists. With fewer it stays exact.
MOST_WORKING_BYTES = 4 << 20


class TreeScheme(Scheme):
    """Its units are about equal, so any number of them cuts the same count."""

    vectorised = long_units = single_units = True
    #: A forecast times a random part of each unit, of which there are so many.
    parts = 1

    def cut(self, kernel: TreeKernel) -> Kernel:
        kernel.units = self.units
        return kernel

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        tree, total = cast(TreeKernel, kernel), 0.0
        tree.units = self.units * self.parts
        for unit in span:
            part = unit * self.parts + rng.randrange(self.parts)
            total += super().seconds(tree, range(part, part + 1), rng, signal)
        tree.units = self.units
        return total * self.parts
