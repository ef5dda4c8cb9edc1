"""The public ``plan``."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nqueens.base.arguments import clash, integer, real
from nqueens.counting.selection import select
from nqueens.jobs import saved
from nqueens.jobs.forecast import Forecast, forecast
from nqueens.jobs.kinds import job_from_arguments
from nqueens.runner.run import Options

if TYPE_CHECKING:
    from nqueens.boards.problem import Board


def plan(
    n: Board | saved.Path,
    *,
    rows: Iterable[int] | None = None,
    indices: Iterable[int] | None = None,
    workers: int | None = None,
    memory: int | str | None = None,
    seconds: float = 10,
    seed: int = 0,
    **options: Any,
) -> Forecast:
    """Forecast a job's time and memory, from a random sample of its work.

    Args:
        n: A board, as in `count`; an A-number, with ``indices``; or a job's checkpoint.
        rows: The job is `square_counts` for these rows, and not a count.
        indices: The job is these terms of the sequence.
        workers, memory: As in `count`. There may be more workers than this machine has, and by
            default each then gets as much memory as one here would.
        seconds: About how long to sample.
        seed: Chooses the sample.
        options: Those of `count` that say what to count, and ``method``. ``queens`` may be "all".

    >>> print(plan(16, seconds=0.1))
    forecast for n = 16, by checkerboard, from ... of 104 units
    core-hours: ...
    """
    seconds = real("seconds", seconds)
    seed = integer("seed", seed)
    how = Options(workers, memory)
    if isinstance(n, str | os.PathLike) and indices is None:
        if options or rows is not None:
            raise clash(next(iter(options), "rows"), "a checkpoint")
        found = saved.load(n)
        job = found.job
        chosen = [(records.problem, records.scheme) for records in found.counts.values()]
    else:
        job = job_from_arguments(n, rows, indices, options)
        chosen = [select(problem, how) for problem in job.problems]
    result = forecast([scheme for _, scheme in chosen], how, seconds, seed)
    return result._replace(problem=job.describe(problem for problem, _ in chosen))
