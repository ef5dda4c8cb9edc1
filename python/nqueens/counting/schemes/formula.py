"""Counts that need no search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nqcore.base import Signal
from nqueens.base.theory import has_torus_solution
from nqueens.runner.scheme import Kernel, Scheme, Subtotal

if TYPE_CHECKING:
    from nqueens.boards.problem import Problem
    from nqueens.boards.remainder import Remainder


def known_count(problem: Problem) -> int | None:
    """The count, if the problem's size and options give it."""
    n = problem.n
    queens = problem.queens
    shorter = min(problem.shape)
    if queens == "all":
        return None if shorter else 1
    if queens is None and problem.columns is None:
        if problem.torus and not has_torus_solution(n):
            return 0
        return 1 if n < 2 and problem.puzzle is None else None
    queens = problem.wanted.start
    if queens > shorter:
        return 0
    if problem.puzzle is not None:
        return None
    if queens < 2:
        return shorter * problem.side if queens else 1
    # On the smallest tori, one queen attacks every square.
    return 0 if problem.torus and n < 4 else None


def settled(remainder: Remainder) -> Scheme | None:
    """The scheme of a puzzle that is full, or whose queens already clash."""
    if remainder.possible and remainder.open_rows:
        return None
    return FormulaScheme(int(remainder.possible))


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
