"""List the boards that are symmetric, rectangular, or have fewer queens than rows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from nqueens.base.threads import call
from nqueens.boards.problem import Problem
from nqueens.boards.walks import walk_maker
from nqueens.listing.batches import Boards

#: A batch has at most so many boards, and takes at most so many steps: some milliseconds.
_MOST_BOARDS = 1 << 16
_MOST_STEPS = 1 << 20


def by_walking(problem: Problem) -> Iterator[Boards]:
    """The boards of a problem whose side is at least 1. An empty row is -1, and so comes first."""
    make_walk = walk_maker(problem)
    if make_walk is None:
        return
    walk = make_walk(None)
    most = 1
    while not walk.finished:
        batch = call(partial(walk.take, most, _MOST_STEPS))
        if len(batch):
            yield np.ascontiguousarray(batch[:, : problem.n])
            most = min(4 * most, _MOST_BOARDS)
