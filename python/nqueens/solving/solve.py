"""The public ``solve``, which checks its options and chooses the way to a solution."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nqueens.base import machine
from nqueens.base.arguments import clash, integer, seed_of
from nqueens.base.limits import MOST_PUZZLE_SIDE
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Integers
from nqueens.boards.walks import most_queens
from nqueens.solving.completion import complete
from nqueens.solving.constructions import flat_solution, linear_solution, random_linear_solution
from nqueens.solving.fewer import find_with_fewer
from nqueens.solving.repairs import random_solution
from nqueens.solving.timeouts import TimeCheck, time_check

_DEFAULT_MULTIPLIER = 2


def solve(
    n: SupportsIndex | Puzzle | Sequence[int] | NDArray[np.integer[Any]],
    *,
    torus: bool = False,
    queens: int | None = None,
    seed: int | None = None,
    multiplier: int | None = None,
    shift: int | None = None,
    timeout: float | None = None,
) -> Integers | None:
    """One solution of the n x n board or of a puzzle, or None, which proves that there is none.

    Args:
        n: The side of the board, a `Puzzle`, or a list of columns with -1 for each row to fill.
        torus: Let the diagonals wrap around.
        queens: Place this many queens, with a puzzle's own, and not n. An empty row is -1.
        seed: Find a random solution, the same for the same seed. Solutions are not all equally
            likely; on a blank torus, the multiplier and the shift are drawn.
        multiplier: On a blank torus, ``column = (multiplier * row + shift) % n``. The default is 2.
        shift: The default is 0.
        timeout: Raise `TimeoutError` if a search takes more than so many seconds.

    >>> solve(6)
    array([1, 3, 5, 0, 2, 4])
    >>> solve([3, -1, -1, -1, -1, -1, -1, 4]).tolist()
    [3, 5, 7, 1, 6, 0, 2, 4]
    >>> solve(7, torus=True, multiplier=3, shift=1)
    array([1, 4, 0, 3, 6, 2, 5])
    >>> solve(3) is None
    True
    >>> int((solve(8, torus=True, queens=6) >= 0).sum())
    6
    """
    problem = make_problem(n, torus=torus, queens=queens)
    seed = seed_of(seed)
    check_time = time_check(timeout)
    multiplier = _linear_option("multiplier", multiplier, problem, seed)
    shift = _linear_option("shift", shift, problem, seed)

    queens = problem.n if problem.queens is None else int(problem.queens)
    most = most_queens(problem.n, problem.torus)
    if queens > most:
        return None
    if queens < problem.n and (problem.puzzle or most < problem.n):
        return find_with_fewer(problem, Random(seed or 0), check_time)
    board = _full_solution(problem, seed, multiplier, shift, check_time)
    if board is not None and queens < problem.n:
        board[queens:] = -1  # The queens that are not wanted are lifted off.
    return board


def _linear_option(name: str, value: int | None, problem: Problem, seed: int | None) -> int | None:
    """The multiplier or the shift, which only a blank torus takes."""
    if value is None:
        return None
    number = integer(name, value, least=None)
    if problem.queens is not None:
        raise clash(name, "queens")
    if problem.puzzle is not None:
        raise clash(name, "a puzzle")
    if not problem.torus:
        raise clash(name, "torus=False")
    if seed is not None:
        raise clash(name, "seed")
    return number


def _full_solution(
    problem: Problem,
    seed: int | None,
    multiplier: int | None,
    shift: int | None,
    check_time: TimeCheck,
) -> Integers | None:
    """With n queens, on a side whose blank board holds so many."""
    n = integer("n", problem.n, most=MOST_PUZZLE_SIDE)
    machine.require_memory(8 * n, f"a board of side {n:,}")
    if problem.puzzle is not None:
        remainder = Remainder(problem.puzzle, problem.torus, check_time)
        return complete(remainder, Random(seed or 0), check_time)
    if n < 2:
        return np.zeros(n, np.int64)
    if not problem.torus:
        return flat_solution(n) if seed is None else random_solution(n, Random(seed), check_time)
    if seed is not None:
        return random_linear_solution(n, Random(seed))
    if multiplier is None:
        multiplier = _DEFAULT_MULTIPLIER
    return linear_solution(n, multiplier, shift or 0)
