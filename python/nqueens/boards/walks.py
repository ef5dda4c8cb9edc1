"""Set up the walk: the kernel that meets boards with a symmetry, or with fewer queens than rows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from nqcore.backtrack import Walk
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.remainder import Remainder

#: A turn fixes the centre, and moves all other queens in groups of this size.
_GROUP_SIZES = {None: 1, "half-turn": 2, "quarter-turn": 4}


def most_queens(n: int, torus: bool) -> int:
    """How many fit on a blank board. For the torus this is Kløve's and Monsky's theorem."""
    if not torus or n < 2:
        return n - 1 if n in (2, 3) else n
    if n % 3 == 0 or n % 4 == 0:
        return n - 2
    return n - 1 if n % 2 == 0 else n


def walk_maker(problem: Problem) -> Callable[[int | None], Walk] | None:
    """A function from a seed to a new walk, or None if there can be no board.

    With no seed, a walk goes in dictionary order. A rectangle is walked as a corner of the square
    on its longer side.
    """
    n = problem.side
    rows, columns = problem.shape
    group_size = _GROUP_SIZES[problem.symmetry]
    centre = [(n // 2, n // 2)] if problem.symmetry and n % 2 else []
    puzzle = problem.puzzle or Puzzle(n, placed=centre)
    remainder = Remainder(puzzle, problem.torus)
    placed = queens_of(puzzle)
    queens = problem.wanted.start
    to_add = queens - len(placed)
    if not remainder.peaceful or to_add < 0 or to_add % group_size:
        return None
    if queens > min(most_queens(n, problem.torus), rows, columns):
        return None

    board = np.full(n, -1)
    board[placed[:, 0]] = placed[:, 1]
    allowed = np.zeros((n, n), np.uint8)
    allowed[tuple(remainder.free_squares.T)] = 1
    allowed[rows:] = 0
    allowed[:, columns:] = 0
    return partial(Walk, board.tolist(), allowed, to_add, problem.torus, group_size)
