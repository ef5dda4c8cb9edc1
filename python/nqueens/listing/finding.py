"""Choose the search that finds a problem's boards."""

from collections.abc import Iterator

import numpy as np

from nqueens.base.limits import MOST_BACKTRACKED_PUZZLE, MOST_COUNTED_SIDE
from nqueens.base.theory import has_torus_solution
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.remainder import Remainder
from nqueens.listing.backtracking import by_backtracking, row_masks
from nqueens.listing.batches import Boards
from nqueens.listing.classes import class_masks
from nqueens.listing.exact import by_exact_search
from nqueens.listing.walking import by_walking

#: Up to these sides, backtracking lists a blank board faster than the exact search does.
_MOST_BACKTRACKED_FLAT = 25
_MOST_BACKTRACKED_TORUS = 23
#: It does so on a larger board too, and on a puzzle, if so few rows are open.
_FEW_ROWS = 16


def find_boards(problem: Problem, part: Puzzle | None, workers: int) -> Iterator[Boards]:
    """The boards of a problem or of a part of it, in order and in batches that are not empty."""
    n = problem.n
    puzzle = part or problem.puzzle
    if is_walked(problem) and problem.side:
        yield from by_walking(problem)
    elif is_barren(problem):
        return
    elif n == 0:
        if not problem.queens:
            yield np.empty((1, 0), np.uint8)
    elif not is_backtracked(problem, puzzle):
        # The first board of a class on the torus has a queen in the corner.
        placed = [(0, 0)] if problem.torus and problem.unique else []
        yield from by_exact_search(problem, puzzle or Puzzle(n, placed=placed), workers)
    else:
        for allowed in _masks(problem, puzzle):
            yield from by_backtracking(problem, allowed, workers)


def is_walked(problem: Problem) -> bool:
    """Whether it has a symmetry, fewer queens or a rectangle."""
    return bool(problem.symmetry or problem.has_gaps or problem.columns is not None)


def is_barren(problem: Problem) -> bool:
    """Whether it is a torus that cannot hold n queens."""
    return problem.torus and not has_torus_solution(problem.n)


def is_backtracked(problem: Problem, part: Puzzle | None) -> bool:
    """Whether backtracking lists a part sooner than the exact search. None is the blank board."""
    n = problem.n
    open_rows = n - len(queens_of(part)) if part else n
    if open_rows <= _FEW_ROWS:
        return n <= MOST_COUNTED_SIDE
    if problem.puzzle:
        return n <= MOST_BACKTRACKED_PUZZLE
    return n <= (_MOST_BACKTRACKED_TORUS if problem.torus else _MOST_BACKTRACKED_FLAT)


def _masks(problem: Problem, puzzle: Puzzle | None) -> Iterator[list[int]]:
    """The boards to backtrack, in order, as a mask of the allowed columns for every row."""
    if puzzle is not None:
        remainder = Remainder(puzzle, problem.torus)
        if remainder.possible:
            yield remainder.row_masks()
    elif problem.unique:
        yield from class_masks(problem)
    else:
        yield row_masks(problem.n)
