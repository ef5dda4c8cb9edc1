"""The public ``sample``."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

import numpy as np

from nqueens.base import machine
from nqueens.base.arguments import brief, integer, seed_of
from nqueens.base.limits import (
    MOST_COUNTED_SIDE,
    MOST_SAMPLED_CORE_HOURS,
    MOST_SAMPLED_TORUS,
)
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.squares import Columns, column_type
from nqueens.counting.costs import seconds_to_count
from nqueens.errors import InputError
from nqueens.listing.by_places import fill_by_places
from nqueens.listing.by_states import fill_by_states, suits_states
from nqueens.listing.finding import is_barren
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback, reporter

if TYPE_CHECKING:
    from nqueens.boards.problem import Board

_ADVICE = "`solve` with a seed finds random solutions, though not uniformly"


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

    A blank board may have a side of up to 32. From 24, the evenness is measured but not proved.
    A puzzle or a torus has to be counted many times over, and is refused if that would take days.
    A board with no solution is an error.

    Args:
        n, torus, workers: As in `solutions`.
        size: How many to draw.
        seed: The same seed gives the same boards, on any CPU and with any number of workers.
        progress: Show a bar, or call this with the boards found and ``size``.

    >>> sample(6, 3, seed=1).tolist()
    [[4, 2, 0, 5, 3, 1], [1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3]]
    """
    problem = make_problem(n, torus=torus)
    workers = machine.worker_count(workers)
    size = integer("size", size)
    rng = random.Random(seed_of(seed))
    _refuse_if_out_of_reach(problem)
    dtype = column_type(problem.n)
    machine.require_memory(size * (problem.n * dtype.itemsize + 1), "this sample")
    boards = np.empty((size, problem.n), dtype)
    if size:
        with reporter(progress) as report:
            if suits_states(problem, size):
                fill_by_states(boards, workers, rng, report)
            else:
                fill_by_places(boards, Listing(problem, workers), rng, report)
    return boards


def _refuse_if_out_of_reach(problem: Problem) -> None:
    if problem.puzzle:
        if seconds_to_count(problem) > MOST_SAMPLED_CORE_HOURS * 3600:
            raise InputError(
                "a sample must count its puzzle, and this one would take more than the limit of "
                f"{MOST_SAMPLED_CORE_HOURS} core-hours; {_ADVICE}"
            )
        return
    most = MOST_SAMPLED_TORUS if problem.torus else MOST_COUNTED_SIDE
    if problem.n > most and not is_barren(problem):
        what = "a sample on the torus" if problem.torus else "a sample"
        raise InputError(f"n must be at most {most} for {what}, not {brief(problem.n)}; {_ADVICE}")
