"""Make a job of any kind, from a caller's arguments or from the header in its folder.

The counts by square need NumPy, so they are imported where used.
"""

from collections.abc import Iterable
from typing import Any

from nqueens import oeis
from nqueens.base.arguments import clash
from nqueens.boards.problem import Problem, any_problem, make_problem
from nqueens.jobs.job import Job


def job_from_arguments(
    n: Any, rows: Iterable[int] | None, indices: Iterable[int] | None, options: dict[str, Any]
) -> Job:
    """As `plan` and `run_shard` take them."""
    if rows is None and indices is None:
        return Job.of(any_problem(n, **options))
    if options:
        raise clash(next(iter(options)), "indices" if rows is None else "rows")
    if indices is None:
        from nqueens.counting import square_counts

        return square_counts.job_of(make_problem(n), rows)
    if rows is not None:
        raise clash("rows", "indices")
    return oeis.job_of(n, indices)


def job_from_name(name: dict[str, Any], keys: list[int]) -> Job | None:
    """The job with these rows or indices, or None if it is of no known kind."""
    if name.get("job") == "oeis":
        return oeis.job_of(name["sequence"], keys)
    if name.get("job") == "square-counts":
        from nqueens.counting import square_counts

        return square_counts.job_of(Problem.from_description(name), keys)
    return None
