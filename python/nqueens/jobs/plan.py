"""The public ``plan`` and ``run_shard``, which take any kind of job."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nqueens import oeis
from nqueens.base.arguments import brief, clash, integer, real
from nqueens.boards.problem import any_problem, make_problem
from nqueens.counting.count import count_problem
from nqueens.counting.selection import select
from nqueens.errors import InputTypeError
from nqueens.jobs import saved
from nqueens.jobs import status as report
from nqueens.jobs.forecast import Forecast, forecast
from nqueens.jobs.job import Job, run_job
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.boards.problem import Board
    from nqueens.runner.progress import Callback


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
        workers, memory: As in `count`. There may be more workers than this machine has.
        seconds: About how long to sample.
        seed: Chooses the sample.
        options: Those of `count` that say what to count, and ``method``. ``queens`` may be "all".

    >>> print(plan(16, seconds=0.1))
    forecast for n = 16, by checkerboard, from ... of 128 units
    core-hours: ...
    """
    seconds, seed = real("seconds", seconds), integer("seed", seed)
    machine = Options(workers, memory)
    if isinstance(n, str | os.PathLike) and indices is None:
        for name in {**options, **({} if rows is None else {"rows": rows})}:
            raise clash(name, "a checkpoint")
        found = saved.load(n)
        name_of_job, counts = found.job.name, [(c.problem, c.scheme) for c in found.counts.values()]
    else:
        job = _job(n, rows, indices, options)
        name_of_job, counts = job.name, [select(problem, machine) for problem in job.problems]
    schemes = [scheme for _, scheme in counts]
    problem = name_of_job or counts[0][0].describe()
    return forecast(schemes, machine, seconds, seed)._replace(problem=problem)


def run_shard(
    n: Board | str,
    shard: tuple[int, int],
    checkpoint: saved.Path,
    *,
    rows: Iterable[int] | None = None,
    indices: Iterable[int] | None = None,
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    executor: Executor | None = None,
    **options: Any,
) -> report.Status:
    """Do part I of K of a job, where ``shard`` is ``(I, K)``, and return its checkpoint's `status`.

    The job is given as in `plan`, and the other options are those of `count`. The same call resumes
    from the checkpoint, which is a folder for ``rows`` or ``indices``. `merge` totals the shards.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     run_shard(12, (1, 3), f"{folder}/q12-1.jsonl").missing_shards
    [2, 3]
    """
    if not isinstance(checkpoint, str | os.PathLike):
        raise InputTypeError(f"checkpoint must be a path, not {brief(checkpoint)}")
    how = Options(workers, memory, progress, checkpoint, executor, Shard.of(shard))
    if (job := _job(n, rows, indices, options)).name:
        list(run_job(job, how))
    else:
        count_problem(job.problems[0], how)
    return report.status(checkpoint)


def _job(n: Any, rows: Any, indices: Any, options: dict[str, Any]) -> Job:
    if rows is None and indices is None:
        return Job.of(any_problem(n, **options))
    for name in options:
        raise clash(name, "indices" if rows is None else "rows")
    if indices is None:
        from nqueens.counting import square_counts  # It loads NumPy.

        return square_counts.job_of(make_problem(n), rows)
    if rows is not None:
        raise clash("rows", "indices")
    return oeis.job_of(n, indices)
