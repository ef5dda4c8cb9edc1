"""The public ``sample``."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

import numpy as np

from nqueens.base import machine
from nqueens.base.arguments import integer, seed_of
from nqueens.boards.problem import make_problem
from nqueens.boards.squares import Columns, column_type
from nqueens.listing.by_places import fill_by_places
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback, reporter

if TYPE_CHECKING:
    from nqueens.boards.problem import Board


def sample(
    n: Board,
    size: int,
    *,
    seed: int | None = None,
    torus: bool = False,
    workers: int | None = None,
    progress: bool | Callback = False,
) -> Columns:
    """Random solutions, a row each. Every solution is exactly as likely, and may come twice.

    It has to count the board, several times over. A board with no solution is an error.

    Args:
        n, torus, workers: As in `solutions`.
        size: How many to draw.
        seed: The same seed gives the same boards, on any CPU and with any number of workers.
        progress: Show a bar, or call this with the boards found and ``size``.

    >>> sample(6, 3, seed=1).tolist()
    [[4, 2, 0, 5, 3, 1], [1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3]]
    """
    problem = make_problem(n, torus=torus)
    listing = Listing.of(problem, workers)
    size = integer("size", size)
    rng = random.Random(seed_of(seed))
    dtype = column_type(problem.n)
    machine.require_memory(size * (problem.n * dtype.itemsize + 1), "this sample")
    boards = np.empty((size, problem.n), dtype)
    if size:
        with reporter(progress) as report:
            fill_by_places(boards, listing, rng, report)
    return boards
