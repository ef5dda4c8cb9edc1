"""Counts that need no search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nqcore.base.kernel import Signal
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from nqueens.runner.scheme import Subtotal


class FormulaScheme(Scheme):
    """A known count, such as that of the empty board, as a single unit."""

    name = "formula/1"
    units = 1
    quick = True

    def __init__(self, count: int) -> None:
        self.count = count

    def kernel(self, memory: int) -> Kernel:
        return self

    audit_kernel = kernel

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        return stop, self.count * (stop - start)
