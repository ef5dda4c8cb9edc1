"""What type checkers must see. mypy reads this; an ignore that it does not need is an error."""

from typing import assert_type

from matplotlib.figure import Figure

import nqueens
from nqueens import search


def plots() -> Figure:
    return nqueens.plot.queenon(8)


def options() -> None:
    assert_type(search.csp(8, ac3=True, max_steps=9), search.Result)
    assert_type(search.simulated_annealing.steps(8, cooling=0.9, max_steps=9), search.Run)
    search.csp(8, seed=1)  # type: ignore[call-arg]
    search.backtracking.steps(8, max_steps="9")  # type: ignore[arg-type]


def answers() -> None:
    nqueens.is_solution([None, [1, 3, 0, 2], "text"], n=4)
    nqueens.is_solution([[0], None], puzzle=[nqueens.Puzzle(1), nqueens.Puzzle(4)])
    nqueens.is_solution([0], puzzle=1)  # type: ignore[arg-type]
