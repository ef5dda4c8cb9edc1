"""The table of counting methods.

A method is a row here, and a module of the same name in this folder. The module has a function
``scheme(problem)``, whose `Scheme` gives the units, the kernel, and a second algorithm for audits.
It is never asked for a count that a formula gives, and it ignores ``unique`` on a flat board: see
selection.py. It loads on first use, so that a count loads only its own kernels.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Literal

from nqueens.counting.problem import Kind, Problem
from nqueens.runner.scheme import Scheme


class Method:
    """``takes`` has the kinds of problem that it can count. ``preferred`` says whether it is faster
    for one than every row below it. Every machine must say the same, so that shards agree."""

    def __init__(self, name: str, takes: set[Kind], preferred: Callable[[Problem], bool]) -> None:
        self.name, self.takes, self.preferred = name, takes, preferred

    @cached_property
    def scheme(self) -> Callable[[Problem], Scheme]:
        make: Callable[[Problem], Scheme] = import_module(f"{__name__}.{self.name}").scheme
        return make


def _suits_checkerboard(problem: Problem) -> bool:
    if problem.n < 13:
        return False
    if problem.puzzle is None:
        return True
    from nqueens.counting.puzzle_costs import checkerboard_is_faster  # It loads NumPy.

    return checkerboard_is_faster(problem.puzzle)


#: Of the rows that take a problem, "auto" chooses the first that is preferred and fits in memory.
#: A board on which none is preferred is too small to repay their tables, and gets the last.
METHODS = (
    Method("checkerboard", {"flat", "puzzle"}, _suits_checkerboard),
    Method("join", {"flat"}, lambda problem: problem.n >= 12),
    Method("orbits", {"torus", "torus classes"}, lambda problem: problem.n >= 17),
    Method(
        "backtrack",
        {"flat", "puzzle", "torus", "special"},
        lambda problem: problem.kind == "puzzle",
    ),
)

NAMES = ("auto", *sorted(method.name for method in METHODS))
#: The same, for type checkers, which cannot read a table. A test holds the two together.
Name = Literal["auto", "backtrack", "checkerboard", "join", "orbits"]
