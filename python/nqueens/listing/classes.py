"""Keep only the first board of each class, for a list with ``unique``."""

from collections.abc import Iterator

import numpy as np

from nqcore.base import Signal
from nqcore.boards import least_images
from nqueens.boards.ordering import sort_keys
from nqueens.boards.problem import Problem
from nqueens.listing.batches import Boards


def first_of_class(batch: Boards, problem: Problem, signal: Signal) -> Boards:
    """The boards that come first in their classes, or all if the problem asks for no classes."""
    if not problem.unique:
        return batch
    turns = 1 if problem.unique == "shifts" else 8
    least = batch.copy()
    least_images(least, turns, problem.torus, signal)
    return np.compress(sort_keys(batch) == sort_keys(least), batch, axis=0)


def class_masks(problem: Problem) -> Iterator[list[int]]:
    """Narrower boards to search, in order, which between them hold the first board of each class.

    Each is a mask of the allowed columns for every row.
    """
    n = problem.n
    if not problem.torus:
        for distance in range((n + 1) // 2):
            yield _flat_masks(n, distance)
    elif n == 1 or problem.unique == "shifts":
        yield [1] + [_between(0, n - 1)] * (n - 1)
    else:
        for distance in range(2, n // 2 + 1):
            yield _torus_masks(n, distance)


def _flat_masks(n: int, distance: int) -> list[int]:
    """The first row's queen is so far from the corner, and no other on an edge is nearer to one."""
    masks = [_between(1, n - 2)] * n
    for row in range(distance, n - distance):
        masks[row] = _between(0, n - 1)
    masks[-1] = _between(distance, n - 1 - distance)
    masks[0] = 1 << distance
    return masks


def _torus_masks(n: int, distance: int) -> list[int]:
    """The first row's queen is in the corner, and the second row's is so far from her. Of the four
    queens in the lines next to hers, none is nearer."""
    masks = [_between(2, n - 2)] * n
    for row in range(distance, n - distance + 1):
        masks[row] = _between(0, n - 1)
    masks[-1] = _between(distance, n - distance)
    masks[0] = 1
    masks[1] = 1 << distance
    return masks


def _between(first: int, last: int) -> int:
    """The mask of these two columns and of those between them."""
    return (1 << (last + 1)) - (1 << first)
