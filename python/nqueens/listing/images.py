"""Make most of a blank board's list from its first boards, by a symmetry.

Those first boards are kept, at a byte for each queen. They are half of a flat board's list, and one
in n of the torus's. A board with few enough to keep is small, so backtracking finds them.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from nqueens.boards.ordering import in_order
from nqueens.boards.problem import Problem
from nqueens.boards.symmetry import corner_images
from nqueens.listing.backtracking import by_backtracking, row_masks
from nqueens.listing.batches import Boards, LazyBatch
from nqueens.listing.finding import find_boards

#: The images of so many classes are made at once, between chances for Ctrl-C.
_CLASSES_AT_ONCE = 1024


def by_mirror(problem: Problem, workers: int) -> Iterator[LazyBatch]:
    """Search the first half. The mirror takes it to the second half, and reverses its order."""
    kept = []
    for allowed in _first_half(problem.n):
        for batch in by_backtracking(problem, allowed, workers):
            kept.append(batch)
            yield LazyBatch.of(batch)
    while kept:
        batch = kept.pop()
        yield LazyBatch(len(batch), partial(_mirrored, batch))


def _first_half(n: int) -> Iterator[list[int]]:
    """The first queen is left of the middle, or she is in the middle and the second is left."""
    middle = 1 << (n // 2)
    left_of_middle = middle - 1
    yield row_masks(n, left_of_middle)
    if n % 2:
        yield row_masks(n, middle, left_of_middle)


def _mirrored(batch: Boards) -> Boards:
    count, n = batch.shape
    # `take` moves whole rows, and so is far quicker than a reversed view.
    backwards = batch.take(np.arange(count)[::-1], axis=0)
    return np.asarray(n - 1 - backwards)


def by_shifts(problem: Problem, workers: int) -> Iterator[LazyBatch]:
    """Search the torus's boards that have a queen in the corner, and shift them to each column."""
    kept = []
    for batch in by_backtracking(problem, row_masks(problem.n, 1), workers):
        kept.append(batch)
        yield LazyBatch.of(batch)
    yield from _shifts(np.concatenate(kept), range(1, problem.n))


def by_classes(problem: Problem, workers: int) -> Iterator[LazyBatch]:
    """As `by_shifts`, but make the boards with a queen in the corner from the torus's classes.

    That is quicker, but it yields nothing until the search has ended.
    """
    classes = np.concatenate(list(find_boards(problem._replace(unique=True), None, workers)))
    pieces = np.array_split(classes, len(classes) // _CLASSES_AT_ONCE + 1)
    in_corner = np.concatenate([corner_images(piece) for piece in pieces])
    yield from _shifts(in_corner, range(problem.n))


def _shifts(in_corner: Boards, first_columns: range) -> Iterator[LazyBatch]:
    """A batch for each place of the first two queens. A shift keeps the step between them."""
    n = in_corner.shape[1]
    by_step = [in_corner[in_corner[:, 1] == step] for step in range(n)]
    for first in first_columns:
        for second in range(n):
            boards = by_step[(second - first) % n]
            if len(boards):
                yield LazyBatch(len(boards), partial(_shifted, boards, first))


def _shifted(boards: Boards, shift: int) -> Boards:
    return in_order((boards + shift) % boards.shape[1])
