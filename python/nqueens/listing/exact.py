"""List boards by the exact search, which takes puzzles of any side.

That search finds boards in any order. So a part of the puzzle has its boards sorted if they are
few, and is otherwise split on its first open row.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from nqcore.base import Signal
from nqueens.base.threads import map_in_order
from nqueens.boards.ordering import in_order
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, with_queens
from nqueens.boards.remainder import ENDLESS_PATIENCE, Remainder
from nqueens.boards.squares import as_squares
from nqueens.listing.batches import Boards
from nqueens.listing.classes import first_of_class

#: At first a part is split unless it has fewer boards than this, for a prompt first batch.
_FIRST_SORTED = 2
#: Later, up to so many queens' worth of boards are sorted at once.
_MOST_SORTED_QUEENS = 1 << 16


class _Unsearched(NamedTuple):
    """A part of the puzzle, by the squares of the queens that it adds."""

    queens: list[list[int]]


def by_exact_search(problem: Problem, puzzle: Puzzle, workers: int) -> Iterator[Boards]:
    """The boards that complete a puzzle."""
    most = _FIRST_SORTED
    stack: list[_Unsearched | Boards] = [_Unsearched([])]  # The first in order is on top.
    while stack:
        top = stack[-1]
        if isinstance(top, _Unsearched):
            chosen = _next_to_search(stack, workers)
            search = partial(_search, problem, puzzle, most)
            results = map_in_order(search, list(chosen.values()), workers)
            for index, result in zip(chosen, results, strict=True):
                stack[index : index + 1] = reversed(result)
            continue
        stack.pop()
        if len(top):
            yield top
            most = min(2 * most, max(_MOST_SORTED_QUEENS // puzzle.n, _FIRST_SORTED))


def _next_to_search(stack: list[_Unsearched | Boards], workers: int) -> dict[int, _Unsearched]:
    """Up to a part for each worker, by their indices, from the top down.

    Workers look only a little way ahead, which bounds the boards that wait their turn.
    """
    chosen: dict[int, _Unsearched] = {}
    for index in reversed(range(len(stack))[-2 * workers :]):
        part = stack[index]
        if isinstance(part, _Unsearched) and len(chosen) < workers:
            chosen[index] = part
    return chosen


def _search(
    problem: Problem, puzzle: Puzzle, most: int, part: _Unsearched, signal: Signal
) -> list[_Unsearched | Boards]:
    """What takes a part's place: its boards, or its own parts if it has ``most`` boards or more."""
    with_part = with_queens(puzzle, as_squares(part.queens))
    remainder = Remainder(with_part, problem.torus, signal.raise_if_stopped)
    if not remainder.possible:
        return []
    found, finished = remainder.search().find(most, ENDLESS_PATIENCE, 0, signal)
    if signal.stopped or not found:
        return []
    if not finished:
        squares = remainder.first_free_squares().tolist()
        return [_Unsearched([*part.queens, square]) for square in squares]
    boards = remainder.board(remainder.squares_at(found))
    batch = in_order(boards.astype(np.min_scalar_type(puzzle.n - 1)))
    return [first_of_class(batch, problem, signal)]
